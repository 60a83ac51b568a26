import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import type { ConvexShape, Shape } from '../shapes/shape.js';
import { contact } from './manifold/convex-contact.js';
import { pair } from './convex/convex-distance.js';
import type { Collision } from './manifold/manifold.js';
import { collideSpheres } from './manifold/sphere-contact.js';

const motion = new Vec3();

/** Each kind of contact is written for one order: the shape of lower rank is its A. */
function rank({ kind, algorithms }: Shape): number {
  if (kind === 'box') return 1;
  if (kind === 'sphere') return 3;
  return algorithms ? 0 : 2;
}

function collideInOrder(
  a: Shape,
  placeA: Transform,
  b: Shape,
  placeB: Transform,
  collision: Collision,
  isWhole: boolean,
): void {
  contact.place(placeA, motion);
  if (a.algorithms) return a.algorithms.collideSurface(a, placeA, b, placeB, collision);
  pair.set(a as ConvexShape, placeA, b as ConvexShape, placeB).thicken(collision.slop);
  contact.collide(collision, isWhole);
}

/** Collides two shapes of which neither is a compound. `isWhole` says that neither is a part of one either. */
export function collideLeaves(
  a: Shape,
  placeA: Transform,
  b: Shape,
  placeB: Transform,
  collision: Collision,
  isWhole: boolean,
): void {
  motion.copy(collision.motion);
  if (rank(a) <= rank(b)) return collideInOrder(a, placeA, b, placeB, collision, isWhole);
  const first = collision.manifoldCount;
  motion.negate();
  collideInOrder(b, placeB, a, placeA, collision, isWhole);
  for (let i = first; i < collision.manifoldCount; i++) collision.manifolds[i].normal.negate();
}

/** Finds the manifolds of two shapes, in either order. Meshes and half spaces do not meet one another. */
export function collide(a: Shape, b: Shape, collision: Collision): void {
  collision.manifoldCount = 0;
  collision.gap = Infinity;
  if (a.kind === 'sphere' && b.kind === 'sphere' && collision.fastPaths)
    return collideSpheres(a, b, collision);
  const algorithms = a.algorithms ?? b.algorithms;
  if (algorithms) algorithms.collide(a, b, collision);
  else collideLeaves(a, collision.transformA, b, collision.transformB, collision, true);
}
