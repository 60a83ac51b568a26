import { RimAlgorithms } from './collision/manifold/rim.js';
import { buildCapsule, buildCone, buildCylinder, type CylinderOptions } from './shapes/primitives.js';
import type { PrimitiveShape } from './shapes/shape.js';

export type { RimAlgorithms };

const RIM_ALGORITHMS = new RimAlgorithms();

function equip(shape: PrimitiveShape): PrimitiveShape {
  shape.rim = RIM_ALGORITHMS;
  shape.axial = true;
  return shape;
}

/** A capsule along Y, in world units. `length` is that of the straight part; at 0 the shape is a sphere. */
export function capsule(radius: number, length: number): PrimitiveShape {
  const shape = buildCapsule(radius, length);
  if (length > 0) shape.axial = true;
  return shape;
}

/** A truly round cylinder along Y, in world units, with the origin halfway up. */
export function cylinder(radius: number, height: number, options: CylinderOptions = {}): PrimitiveShape {
  return equip(buildCylinder(radius, height, options));
}

/** A truly round cone with its tip up, in world units, with the origin halfway up. */
export function cone(radius: number, height: number): PrimitiveShape {
  return equip(buildCone(radius, height));
}
