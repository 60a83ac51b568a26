import { Vec3 } from '../../math/vec3.js';
import { coreBounds } from '../bounds.js';
import { convexShape } from '../convex-shape.js';
import { readSize } from '../limits.js';
import type { ConvexOperations } from '../operation-types.js';
import { outlineRevolved } from '../outline.js';
import type { PrimitiveShape } from '../shape.js';
import { centredBounds, segmentCore, sharing, uprightMass } from './common.js';
import { sphere } from './sphere.js';

const point = new Vec3();

const makeCapsule = /* @__PURE__ */ sharing((radius: number, length: number) => {
  const square = radius * radius;
  const solidLength = length + (4 / 3) * radius;
  const volume = Math.PI * square * solidLength;
  const tubeShare = length / solidLength;
  const capShare = 1 - tubeShare;
  const along = square * (0.5 * tubeShare + 0.4 * capShare);
  const across =
    tubeShare * (square / 4 + (length * length) / 12) +
    capShare * (0.4 * square + length * (length / 4 + 0.375 * radius));
  return convexShape('capsule', {
    volume,
    mass: uprightMass(volume, across, along, across),
    bounds: centredBounds(radius, length / 2 + radius, radius),
    innerRadius: radius,
    outerRadius: length / 2 + radius,
    convexRadius: radius,
    core: segmentCore(length / 2),
  });
});

/** A capsule along Y, in world units. `length` is that of the straight part; at 0 the shape is a sphere. */
export function capsule(radius: number, length: number): PrimitiveShape {
  readSize('capsule radius', radius);
  if (readSize('capsule length', length, true) === 0) return sphere(radius);
  return makeCapsule(radius, length);
}

/** @internal A segment with a convex radius. */
export const CAPSULE: ConvexOperations = {
  isCurved: false,
  isAxisymmetric: true,
  bounds: coreBounds,
  outline: outlineRevolved,

  castRay({ core, bounds, convexRadius }, ray) {
    for (let end = 0; end < 2; end++)
      ray
        .reset()
        .clipSphere(core.vertices[3 * end + 1], convexRadius)
        .hitSpan();
    ray
      .reset()
      .clipFrustum(bounds.max.y - convexRadius, convexRadius, convexRadius)
      .hitSpan();
  },

  support({ core }, { y }, out, start) {
    const end = y === 0 ? start : +(y > 0);
    out.load(core.vertices, 3 * end);
    return end;
  },

  addCorners({ core }, feature) {
    for (let end = 0; end < 2; end++) feature.addCorner(point.load(core.vertices, 3 * end), end);
  },
};
