import { Aabb } from '../math/aabb.js';
import { Transform } from '../math/transform.js';
import { boundsOf } from '../shapes/bounds.js';
import { isConvex } from '../shapes/kinds.js';
import type { CompoundShape, Shape } from '../shapes/shape.js';
import { itemsInBounds } from '../shapes/tree-query.js';
import { guardCentre } from './mesh/centre-point.js';
import { collideLeaves } from './collide.js';
import { collideHalfSpace } from './manifold/half-space-contact.js';
import { Collision } from './manifold/manifold.js';
import { mergeManifolds, renamePoints } from './manifold/merge-manifolds.js';
import { collideMesh } from './mesh/mesh-contact.js';

/** Holds a manifold for each pair of parts until they are merged. */
const parts = new Collision();
const relative = new Transform();
const bounds = new Aabb();
/** Scratch for the compound on each side. */
const leafPlaces = [new Transform(), new Transform()];
const leavesFound: number[][] = [[], []];

/** Collides a mesh or a half space with a shape that is no compound. */
export function collideSurface(
  a: Shape,
  placeA: Transform,
  b: Shape,
  placeB: Transform,
  collision: Collision,
): void {
  if (!isConvex(b)) return;
  if (a.kind === 'mesh') collideMesh(a, placeA, b, placeB, collision);
  else collideHalfSpace(placeA, b, placeB, collision);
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
  else collideLeaves(a, placeA, b, placeB, parts, false);
}

function isComposite({ kind }: Shape): boolean {
  return kind === 'compound' || kind === 'mesh';
}

/** `collide` for a pair that is not both convex. */
export function collideNonconvex(a: Shape, b: Shape, collision: Collision): void {
  const { transformA, transformB } = collision;
  if (!isComposite(a) && !isComposite(b)) return collideLeaves(a, transformA, b, transformB, collision, true);

  parts.manifoldCount = 0;
  parts.mayRock = false;
  // Parts beyond the margin are never looked at, so no more than that is known.
  parts.gap = parts.margin = collision.margin;
  parts.slop = collision.slop;
  parts.fastPaths = collision.fastPaths;
  parts.motion.copy(collision.motion);
  collideParts(a, transformA, b, transformB);
  collision.gap = parts.gap;
  collision.mayRock = parts.mayRock;
  mergeManifolds(parts, a, b, collision);
  if (a.kind === 'mesh' && isConvex(b)) guardCentre(transformA, b, transformB, 1, collision);
  else if (b.kind === 'mesh' && isConvex(a)) guardCentre(transformB, a, transformA, -1, collision);
}
