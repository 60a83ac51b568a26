import { RimAlgorithms } from './narrowphase/rim.js';
import { buildCone, buildCylinder, type CylinderOptions } from './shapes/primitives.js';
import type { PrimitiveShape } from './shapes/shape.js';

export type { RimAlgorithms };

const RIM_ALGORITHMS = /* @__PURE__ */ new RimAlgorithms();

function equip(shape: PrimitiveShape): PrimitiveShape {
  shape.rim = RIM_ALGORITHMS;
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
