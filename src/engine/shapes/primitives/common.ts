/** What the makers of primitives share. */
import { Aabb } from '../../math/aabb.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { packLists, polytope, topologyOf, type Topology } from '../polytope.js';
import type { MassProperties, Polytope, PrimitiveShape } from '../shape.js';

const POINT: Topology = { faces: packLists([]), links: packLists([[]]) };
/** A polygon of two corners links each to the other. */
const SEGMENT: Topology = { ...POINT, links: topologyOf([[0, 1]]).links };
const NO_PLANES = new Float64Array(0);
const MAX_RECENT = 256;

/** For speed, equal calls of a maker get the same shape: a step over many equal bodies then stays in the cache. */
export function sharing<Sizes extends unknown[]>(
  make: (...sizes: Sizes) => PrimitiveShape,
): (...sizes: Sizes) => PrimitiveShape {
  const recent = new Map<string, PrimitiveShape>();
  return (...sizes) => {
    const key = sizes.join();
    let shape = recent.get(key);
    if (!shape) {
      if (recent.size === MAX_RECENT) recent.clear();
      recent.set(key, (shape = make(...sizes)));
    }
    return shape;
  };
}

/** A core that is the origin. */
export function pointCore(): Polytope {
  return polytope(new Float64Array(3), NO_PLANES, POINT);
}

/** A core along y. Vertex 0 is its lower end. */
export function segmentCore(halfLength: number): Polytope {
  return polytope(Float64Array.of(0, -halfLength, 0, 0, halfLength, 0), NO_PLANES, SEGMENT);
}

/** From half sizes. */
export function centredBounds(x: number, y: number, z: number): Aabb {
  const bounds = new Aabb();
  bounds.min.set(-x, -y, -z);
  bounds.max.set(x, y, z);
  return bounds;
}

/** For a shape whose principal axes are its own. `x`, `y` and `z` are its moments of inertia for a unit of mass. */
export function uprightMass(
  weighedVolume: number,
  x: number,
  y: number,
  z: number,
  centerY = 0,
): MassProperties {
  const center = new Vec3().set(0, centerY, 0);
  return { center, moments: new Vec3().set(x, y, z), axes: new Quat(), weighedVolume };
}
