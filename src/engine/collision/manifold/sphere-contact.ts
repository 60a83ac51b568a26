import type { ConvexShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';

/** Two spheres, straight in world space. */
export function collideSpheres(a: ConvexShape, b: ConvexShape, collision: Collision): void {
  const from = collision.transformA.position;
  const to = collision.transformB.position;
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  const separation = distance - a.convexRadius - b.convexRadius;
  if (separation > collision.margin) {
    collision.gap = separation;
    return;
  }
  const manifold = collision.addManifold();
  const point = manifold.points[0];
  if (distance > 0) manifold.normal.set(x, y, z).scale(1 / distance);
  else manifold.normal.set(0, 1, 0);
  manifold.pointCount = 1;
  point.position.copy(from).addScaled(manifold.normal, a.convexRadius + separation / 2);
  point.separation = separation;
  point.id = 0;
}
