import type { Aabb } from '../math/aabb.js';
import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { ENDLESS } from './limits.js';
import type { ConvexShape, Shape } from './shape.js';

/** Up to this many vertices, visiting each costs less than the extra pairs that a loose box brings. */
const TIGHT_VERTICES = 32;
/** A plane's normal this close to an axis is rounding away from it. */
const ALIGNED = 1e-13;

const point = new Vec3();
const reach = new Vec3();

/** The box around a box that is given in the frame `t`. `out` may be `local`. */
export function transformBounds(local: Aabb, t: Transform, out: Aabb): Aabb {
  const { x, y, z } = reach.difference(local.max, local.min).scale(0.5);
  t.apply(point, point.copy(local.min).add(local.max).scale(0.5));
  reach.x = Math.abs(t.xx) * x + Math.abs(t.xy) * y + Math.abs(t.xz) * z;
  reach.y = Math.abs(t.yx) * x + Math.abs(t.yy) * y + Math.abs(t.yz) * z;
  reach.z = Math.abs(t.zx) * x + Math.abs(t.zy) * y + Math.abs(t.zz) * z;
  out.min.difference(point, reach);
  out.max.copy(point).add(reach);
  return out;
}

function coreBounds({ core: { vertices }, rounding }: ConvexShape, t: Transform, out: Aabb): Aabb {
  let lowX = Infinity;
  let lowY = Infinity;
  let lowZ = Infinity;
  let highX = -Infinity;
  let highY = -Infinity;
  let highZ = -Infinity;
  for (let i = 0; i < vertices.length; i += 3) {
    const { x, y, z } = t.apply(point, point.load(vertices, i));
    if (x < lowX) lowX = x;
    if (x > highX) highX = x;
    if (y < lowY) lowY = y;
    if (y > highY) highY = y;
    if (z < lowZ) lowZ = z;
    if (z > highZ) highZ = z;
  }
  out.min.set(lowX - rounding, lowY - rounding, lowZ - rounding);
  out.max.set(highX + rounding, highY + rounding, highZ + rounding);
  return out;
}

export function halfSpaceBounds({ xz, yz, zz, position }: Transform, out: Aabb): Aabb {
  out.min.set(-ENDLESS, -ENDLESS, -ENDLESS);
  out.max.set(ENDLESS, ENDLESS, ENDLESS);
  if (Math.abs(yz) + Math.abs(zz) < ALIGNED) (xz > 0 ? out.max : out.min).x = position.x;
  if (Math.abs(xz) + Math.abs(zz) < ALIGNED) (yz > 0 ? out.max : out.min).y = position.y;
  if (Math.abs(xz) + Math.abs(yz) < ALIGNED) (zz > 0 ? out.max : out.min).z = position.z;
  return out;
}

/** A box around a placed shape: the tightest for primitives and small hulls. */
export function boundsOf(shape: Shape, transform: Transform, out: Aabb): Aabb {
  switch (shape.kind) {
    case 'sphere':
    case 'capsule':
      return coreBounds(shape, transform, out);
    case 'cylinder':
    case 'cone':
      return shape.rim!.boundsOf(shape, transform, out);
    case 'halfSpace':
      return shape.algorithms!.halfSpaceBounds(transform, out);
    case 'hull':
      if (shape.core.vertices.length <= 3 * TIGHT_VERTICES) return coreBounds(shape, transform, out);
  }
  return transformBounds(shape.bounds, transform, out);
}
