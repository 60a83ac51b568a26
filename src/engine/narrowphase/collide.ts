import { Aabb } from '../math/aabb.js';
import { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { boundsOf } from '../shapes/bounds.js';
import { isConvex } from '../shapes/kinds.js';
import type { CompoundShape, Shape } from '../shapes/shape.js';
import { itemsInBounds } from '../shapes/tree-query.js';
import { contact } from './convex-contact.js';
import { pair } from './convex-distance.js';
import { collideHalfSpace } from './half-space-contact.js';
import { Collision } from './manifold.js';
import { mergeManifolds, renamePoints } from './merge-manifolds.js';
import { collideMesh } from './mesh-contact.js';
import { collideSpheres } from './sphere-contact.js';

/** Holds a manifold for each pair of parts until they are merged. */
const parts = /* @__PURE__ */ new Collision();
const relative = /* @__PURE__ */ new Transform();
const bounds = /* @__PURE__ */ new Aabb();
const motion = /* @__PURE__ */ new Vec3();
/** Scratch for the compound on each side. */
const leafPlaces = [/* @__PURE__ */ new Transform(), /* @__PURE__ */ new Transform()];
const leavesFound: number[][] = [[], []];

/** Each kind of contact is written for one order: the shape of lower rank is its A. */
function rank({ kind }: Shape): number {
  if (kind === 'box') return 1;
  if (kind === 'sphere') return 3;
  return kind === 'mesh' || kind === 'halfSpace' ? 0 : 2;
}

function collideInOrder(
  a: Shape,
  placeA: Transform,
  b: Shape,
  placeB: Transform,
  collision: Collision,
): void {
  if (!isConvex(b)) return;
  if (a.kind === 'halfSpace') return collideHalfSpace(placeA, b, placeB, collision);
  contact.place(placeA, motion);
  if (a.kind === 'mesh') return collideMesh(a, placeA, b, placeB, collision);
  if (a.kind === 'compound') return;
  pair.set(a, placeA, b, placeB).thicken(collision.slop);
  contact.collide(collision, collision !== parts);
}

/** Collides two shapes of which neither is a compound. */
function collideLeaves(a: Shape, placeA: Transform, b: Shape, placeB: Transform, collision: Collision): void {
  motion.copy(collision.motion);
  if (rank(a) <= rank(b)) return collideInOrder(a, placeA, b, placeB, collision);
  const first = collision.manifoldCount;
  motion.negate();
  collideInOrder(b, placeB, a, placeA, collision);
  for (let i = first; i < collision.manifoldCount; i++) collision.manifolds[i].normal.negate();
}

/** Collides each leaf that is near the other shape. `side` is 0 if the compound is A, and 1 if it is B. */
function collideCompound(
  compound: CompoundShape,
  place: Transform,
  other: Shape,
  otherPlace: Transform,
  side: number,
): void {
  const found = leavesFound[side];
  const leafPlace = leafPlaces[side];
  boundsOf(other, relative.relative(place, otherPlace), bounds).grow(parts.margin);
  const count = itemsInBounds(compound.tree, bounds, found);
  for (let i = 0; i < count; i++) {
    const { shape, transform } = compound.leaves[found[i]];
    const first = parts.manifoldCount;
    leafPlace.compose(place, transform);
    if (side === 0) collideParts(shape as Shape, leafPlace, other, otherPlace);
    else collideParts(other, otherPlace, shape as Shape, leafPlace);
    renamePoints(parts, first, found[i]);
  }
}

function collideParts(a: Shape, placeA: Transform, b: Shape, placeB: Transform): void {
  if (a.kind === 'compound') collideCompound(a, placeA, b, placeB, 0);
  else if (b.kind === 'compound') collideCompound(b, placeB, a, placeA, 1);
  else collideLeaves(a, placeA, b, placeB, parts);
}

function isComposite({ kind }: Shape): boolean {
  return kind === 'compound' || kind === 'mesh';
}

/** Finds the manifolds of two shapes, in either order. Meshes and half spaces do not meet one another. */
export function collide(a: Shape, b: Shape, collision: Collision): void {
  const { transformA, transformB } = collision;
  collision.manifoldCount = 0;
  collision.gap = Infinity;
  if (a.kind === 'sphere' && b.kind === 'sphere' && collision.fastPaths)
    return collideSpheres(a, b, collision);
  if (!isComposite(a) && !isComposite(b)) return collideLeaves(a, transformA, b, transformB, collision);

  parts.manifoldCount = 0;
  // Parts beyond the margin are never looked at, so no more than that is known.
  parts.gap = parts.margin = collision.margin;
  parts.slop = collision.slop;
  parts.fastPaths = collision.fastPaths;
  parts.motion.copy(collision.motion);
  collideParts(a, transformA, b, transformB);
  collision.gap = parts.gap;
  mergeManifolds(parts, a.kind === 'sphere' || b.kind === 'sphere', collision);
}
