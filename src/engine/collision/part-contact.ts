import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { isConvex } from '../shapes/convex-shape.js';
import { hasTriangles } from '../shapes/mesh/read-triangles.js';
import type { SimpleShape } from '../shapes/shape.js';
import type { Collision } from './collision.js';
import { ConvexContact } from './manifold/convex-contact.js';
import { collideCornersWithBox } from './manifold/corner-contact.js';
import { patchOnHalfSpace } from './manifold/half-space-contact.js';
import { collideMesh } from './mesh/mesh-contact.js';
import type { NearestSurface } from './mesh/nearest-surface.js';

const contact = new ConvexContact();
/** Of the ordered pair's B against its A. */
const motion = new Vec3();

/** Each method is written for one order of the pair: the shape of lower rank is its A. */
function rank({ kind }: SimpleShape): number {
  if (kind === 'box') return 1;
  if (kind === 'sphere') return 3;
  return kind === 'mesh' || kind === 'heightField' || kind === 'halfSpace' ? 0 : 2;
}

function collideInOrder(
  a: SimpleShape,
  placeA: Transform,
  b: SimpleShape,
  placeB: Transform,
  collision: Collision,
  surface: NearestSurface,
): void {
  if (!isConvex(b)) return;
  if (hasTriangles(a)) collideMesh(a, placeA, b, placeB, motion, collision, surface);
  else if (a.kind === 'halfSpace') patchOnHalfSpace(placeA, b, placeB, collision).write(collision);
  else if (!(
    collision.fastPaths &&
    a.kind === 'box' &&
    collideCornersWithBox(a, placeA, b, placeB, collision)
  )) {
    contact.place(placeA, motion).pair.set(a, placeA, b, placeB).addSkin(collision.slop);
    contact.collide(collision);
  }
}

/** Adds the manifolds of two shapes of which neither is a compound. A thin shape on a mesh also fills `surface`. */
export function collideParts(
  a: SimpleShape,
  placeA: Transform,
  b: SimpleShape,
  placeB: Transform,
  collision: Collision,
  surface: NearestSurface,
): void {
  motion.copy(collision.motion);
  if (rank(a) <= rank(b)) return collideInOrder(a, placeA, b, placeB, collision, surface);
  const first = collision.manifoldCount;
  motion.negate();
  collideInOrder(b, placeB, a, placeA, collision, surface);
  for (let i = first; i < collision.manifoldCount; i++) collision.manifolds[i].normal.negate();
}
