import { Vec3 } from '../math/vec3.js';
import type { ConvexShape } from '../shapes/shape.js';
import type { ConvexPair } from './convex-pair.js';
import type { Collision } from './manifold.js';
import type { Separation } from './separation.js';

const clearance = /* @__PURE__ */ new Vec3();

/** Two spheres, straight in world space. */
export function collideSpheres(a: ConvexShape, b: ConvexShape, collision: Collision): void {
  const from = collision.transformA.position;
  const to = collision.transformB.position;
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  const separation = distance - a.rounding - b.rounding;
  if (separation > collision.margin) {
    collision.gap = separation;
    return;
  }
  const manifold = collision.addManifold();
  const point = manifold.points[0];
  if (distance > 0) manifold.normal.set(x, y, z).scale(1 / distance);
  else manifold.normal.set(0, 1, 0);
  manifold.pointCount = 1;
  point.position.copy(from).addScaled(manifold.normal, a.rounding + separation / 2);
  point.separation = separation;
  point.id = 0;
}

/** How the box A stands to the centre of the sphere B. Returns whether a face is nearest, not an edge or corner. */
export function separateBoxAndCentre({ a, transform }: ConvexPair, out: Separation): boolean {
  const { normal, pointA, pointB } = out;
  const { x, y, z } = pointB.copy(transform.position);
  const half = a.bounds.max;
  clearance.set(Math.abs(x) - half.x, Math.abs(y) - half.y, Math.abs(z) - half.z);
  const sidesPassed = +(clearance.x > 0) + +(clearance.y > 0) + +(clearance.z > 0);
  if (sidesPassed > 1) {
    out.distance = normal
      .set(Math.max(clearance.x, 0), Math.max(clearance.y, 0), Math.max(clearance.z, 0))
      .length();
    normal.scale(1 / out.distance);
  } else {
    out.distance = Math.max(clearance.x, clearance.y, clearance.z);
    if (clearance.y === out.distance) normal.set(0, 1, 0);
    else if (clearance.x === out.distance) normal.set(1, 0, 0);
    else normal.set(0, 0, 1);
  }
  if (x < 0) normal.x = -normal.x;
  if (y < 0) normal.y = -normal.y;
  if (z < 0) normal.z = -normal.z;
  pointA.copy(pointB).addScaled(normal, -out.distance);
  return sidesPassed < 2;
}
