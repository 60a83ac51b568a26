import { ENDLESS } from '../limits.js';
import type { ShapeOperations } from '../operation-types.js';
import type { HalfSpaceShape } from '../shape.js';
import { centredBounds, uprightMass } from './common.js';

/** A plane's normal this close to an axis differs from it only by rounding. */
const ALIGNED = 1e-13;
/** Its wireframe is this many one-metre cells each way from its origin. */
const GRID_REACH = 10;

/** All that lies behind three's `PlaneGeometry`, at z ≤ 0, without end. For fixed bodies only. */
export function halfSpace(): HalfSpaceShape {
  const bounds = centredBounds(ENDLESS, ENDLESS, ENDLESS);
  bounds.max.z = 0;
  return {
    kind: 'halfSpace',
    volume: Infinity,
    mass: uprightMass(1, 1, 1, 1),
    bounds,
    innerRadius: ENDLESS,
    outerRadius: ENDLESS,
  };
}

/** @internal */
export const HALF_SPACE: ShapeOperations<HalfSpaceShape> = {
  castRay: (_, ray) => ray.reset().clipPlane(0, 0, 1, 0).hitSpan(),

  /** Endless, but for one side when the plane lies across a world axis. */
  bounds(_, { xz, yz, zz, position }, out) {
    out.min.set(-ENDLESS, -ENDLESS, -ENDLESS);
    out.max.set(ENDLESS, ENDLESS, ENDLESS);
    if (Math.abs(yz) + Math.abs(zz) < ALIGNED) (xz > 0 ? out.max : out.min).x = position.x;
    if (Math.abs(xz) + Math.abs(zz) < ALIGNED) (yz > 0 ? out.max : out.min).y = position.y;
    if (Math.abs(xz) + Math.abs(yz) < ALIGNED) (zz > 0 ? out.max : out.min).z = position.z;
    return out;
  },

  outline(_, lines) {
    for (let i = -GRID_REACH; i <= GRID_REACH; i++) {
      lines.push(i, -GRID_REACH, 0, i, GRID_REACH, 0, -GRID_REACH, i, 0, GRID_REACH, i, 0);
    }
  },
};
