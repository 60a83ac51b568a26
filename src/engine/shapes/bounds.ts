/** The two ways to bound a placed shape that several kinds share. */
import type { Aabb } from '../math/aabb.js';
import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import type { ConvexShape } from './shape.js';

const point = new Vec3();
const reach = new Vec3();

/** The box around the shape's own box. It is tight for a box, and costs the same for any shape. */
export function transformedBounds({ bounds: local }: { bounds: Aabb }, t: Transform, out: Aabb): Aabb {
  const { x, y, z } = reach.difference(local.max, local.min).scale(0.5);
  t.apply(point, point.copy(local.min).add(local.max).scale(0.5));
  reach.x = Math.abs(t.xx) * x + Math.abs(t.xy) * y + Math.abs(t.xz) * z;
  reach.y = Math.abs(t.yx) * x + Math.abs(t.yy) * y + Math.abs(t.yz) * z;
  reach.z = Math.abs(t.zx) * x + Math.abs(t.zy) * y + Math.abs(t.zz) * z;
  out.min.difference(point, reach);
  out.max.copy(point).add(reach);
  return out;
}

/** The tight box around the core's vertices and the convex radius. */
export function coreBounds({ core: { vertices }, convexRadius }: ConvexShape, t: Transform, out: Aabb): Aabb {
  let lowX = Infinity;
  let lowY = Infinity;
  let lowZ = Infinity;
  let highX = -Infinity;
  let highY = -Infinity;
  let highZ = -Infinity;
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = t;
  for (let i = 0; i < vertices.length; i += 3) {
    const x = xx * vertices[i] + xy * vertices[i + 1] + xz * vertices[i + 2];
    const y = yx * vertices[i] + yy * vertices[i + 1] + yz * vertices[i + 2];
    const z = zx * vertices[i] + zy * vertices[i + 1] + zz * vertices[i + 2];
    if (x < lowX) lowX = x;
    if (x > highX) highX = x;
    if (y < lowY) lowY = y;
    if (y > highY) highY = y;
    if (z < lowZ) lowZ = z;
    if (z > highZ) highZ = z;
  }
  out.min.set(lowX - convexRadius, lowY - convexRadius, lowZ - convexRadius).add(t.position);
  out.max.set(highX + convexRadius, highY + convexRadius, highZ + convexRadius).add(t.position);
  return out;
}
