/** A body's mass and how it is spread, from its shape, its parts' densities and its own options. */
import { Quat } from '../../math/quat.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import { massOfLeaves } from '../../shapes/mass.js';
import type { MassProperties, Shape } from '../../shapes/shape.js';

interface Weighed {
  shape: Shape;
  isAnchor: boolean;
  density: number;
  mass?: number;
  centerOfMass?: Vector;
  inertia?: Vector;
  spread: MassProperties;
}

const offset = new Vec3();

export function massOf({ mass, density, spread, isAnchor }: Weighed, unitsPerMeter: number): number {
  if (isAnchor) return mass ?? 1;
  return mass ?? (density * spread.weighedVolume) / (unitsPerMeter * unitsPerMeter * unitsPerMeter);
}

/** For most bodies this is the shape's own `mass`. */
export function spreadOf(settings: Omit<Weighed, 'spread'>, unitsPerMeter: number): MassProperties {
  const { shape, density, centerOfMass, inertia } = settings;
  const hasDensities = shape.kind === 'compound' && shape.partOptions?.some((part) => part.density);
  const spread = hasDensities ? massOfLeaves(shape.leaves, density) : shape.mass;
  if (!centerOfMass && !inertia) return spread;
  const mass = massOf({ ...settings, spread }, unitsPerMeter);
  return {
    center: centerOfMass ? new Vec3().copy(centerOfMass) : spread.center,
    moments: inertia ? new Vec3().copy(inertia).scale(1 / mass) : spread.moments,
    axes: inertia ? new Quat() : spread.axes,
    weighedVolume: spread.weighedVolume,
  };
}

/** How far the centre of mass is from the shape's own, which the shape's radii are measured from. */
export function eccentricityOf({ shape, spread }: Weighed): number {
  return offset.difference(spread.center, shape.mass.center).length();
}
