/** The narrowphase's entry: from any two shapes down to pairs of parts, and back up to a few manifolds. */
import { Transform } from '../math/transform.js';
import { isConvex } from '../shapes/convex-shape.js';
import { hasTriangles } from '../shapes/mesh/read-triangles.js';
import { boundsOf } from '../shapes/operations.js';
import { PartWalk } from '../shapes/part-walk.js';
import type { CompoundShape, Shape, SimpleShape, TriangleShape } from '../shapes/shape.js';
import { Collision } from './collision.js';
import { mergeManifolds } from './manifold/merge-manifolds.js';
import { collideSpheres } from './manifold/sphere-contact.js';
import { addCentrePoint } from './mesh/centre-point.js';
import { NearestSurface } from './mesh/nearest-surface.js';
import { NearFilter } from './near-filter.js';
import { collideParts } from './part-contact.js';

/** Holds a manifold for each pair of parts, and for each triangle, until they are merged. */
const unmerged = new Collision();
unmerged.cache = null;
const surface = new NearestSurface();
const relative = new Transform();
/** For a compound that is A, and for one that is B. */
const [walkA, walkB] = [0, 1].map(() => ({
  parts: new PartWalk(),
  near: new NearFilter(),
  place: new Transform(),
}));

/** Marks the points of the unmerged manifolds from `first` on as lying on a part of A, or else of B. */
function markPart(first: number, index: number, isA: boolean): void {
  unmerged.qualifyIds(first, index);
  for (let i = first; i < unmerged.manifoldCount; i++) {
    const { points, pointCount } = unmerged.manifolds[i];
    for (let j = 0; j < pointCount; j++) {
      if (isA) points[j].partA = index;
      else points[j].partB = index;
    }
  }
}

/** Collides each part that is near the other shape. */
function collideCompound(
  compound: CompoundShape,
  compoundPlace: Transform,
  other: Shape,
  otherPlace: Transform,
  isA: boolean,
): void {
  const { parts, near, place } = isA ? walkA : walkB;
  boundsOf(other, relative.relative(compoundPlace, otherPlace), near.bounds);
  near.margin = unmerged.margin;
  near.gap = Infinity;
  for (parts.start(compound, near); parts.next();) {
    const { shape, transform, index } = parts.leaf;
    const first = unmerged.manifoldCount;
    place.compose(compoundPlace, transform);
    if (isA) collideUnmerged(shape, place, other, otherPlace);
    else collideUnmerged(other, otherPlace, shape, place);
    markPart(first, index, isA);
  }
  if (near.gap < unmerged.gap) unmerged.gap = near.gap;
}

function collideUnmerged(a: Shape, placeA: Transform, b: Shape, placeB: Transform): void {
  if (a.kind === 'compound') collideCompound(a, placeA, b, placeB, true);
  else if (b.kind === 'compound') collideCompound(b, placeB, a, placeA, false);
  else collideParts(a, placeA, b, placeB, unmerged, surface);
}

function collideAndMerge(a: Shape, b: Shape, collision: Collision): void {
  const { transformA, transformB } = collision;
  unmerged.clear();
  unmerged.margin = collision.margin;
  unmerged.listLoaded = collision.listLoaded;
  unmerged.slop = collision.slop;
  unmerged.fastPaths = collision.fastPaths;
  unmerged.motion.copy(collision.motion);
  collideUnmerged(a, transformA, b, transformB);
  collision.gap = unmerged.gap;
  collision.mayRock = unmerged.mayRock;
  if (unmerged.manifoldCount === 0) return;
  mergeManifolds(unmerged, a, b, collision);
  if (hasTriangles(a) && isConvex(b)) addCentrePoint(surface, transformA, b, transformB, true, collision);
  else if (hasTriangles(b) && isConvex(a))
    addCentrePoint(surface, transformB, a, transformA, false, collision);
}

function givesOneManifold(shape: Shape): shape is Exclude<SimpleShape, TriangleShape> {
  return shape.kind !== 'compound' && !hasTriangles(shape);
}

/** Finds the manifolds of two shapes, in either order. Meshes and half spaces do not meet one another. */
export function collide(a: Shape, b: Shape, collision: Collision): void {
  collision.clear();
  if (a.kind === 'sphere' && b.kind === 'sphere' && collision.fastPaths) collideSpheres(a, b, collision);
  else if (givesOneManifold(a) && givesOneManifold(b)) {
    collideParts(a, collision.transformA, b, collision.transformB, collision, surface);
  } else collideAndMerge(a, b, collision);
}
