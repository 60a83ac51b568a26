import { Vec3 } from '../../math/vec3.js';
import { convexShape } from '../convex-shape.js';
import { readSize } from '../limits.js';
import type { ConvexOperations } from '../operation-types.js';
import { outlineRevolved } from '../outline.js';
import type { PrimitiveShape } from '../shape.js';
import { centredBounds, pointCore, sharing, uprightMass } from './common.js';

const ORIGIN = new Vec3();

const makeSphere = sharing((radius: number) => {
  const volume = (4 / 3) * Math.PI * radius * radius * radius;
  const moment = 0.4 * radius * radius;
  return convexShape('sphere', {
    volume,
    mass: uprightMass(volume, moment, moment, moment),
    bounds: centredBounds(radius, radius, radius),
    innerRadius: radius,
    outerRadius: radius,
    convexRadius: radius,
    core: pointCore(),
  });
});

/** A sphere around the origin, with `radius` in world units. */
export function sphere(radius: number): PrimitiveShape {
  return makeSphere(readSize('sphere radius', radius));
}

/** @internal A point with a convex radius. */
export const SPHERE: ConvexOperations = {
  isCurved: false,
  isAxisymmetric: false,
  castRay: (shape, ray) => ray.reset().clipSphere(0, shape.convexRadius).hitSpan(),
  outline: outlineRevolved,
  addCorners: (_, feature) => feature.addCorner(ORIGIN, 0),

  bounds({ bounds }, { position }, out) {
    out.min.copy(position).add(bounds.min);
    out.max.copy(position).add(bounds.max);
    return out;
  },

  support(_shape, _direction, out) {
    out.copy(ORIGIN);
    return 0;
  },
};
