/** The names, materials and sensors of a compound's parts. A part is known by its `Leaf.index`. */
import { capRate, readBoolean, readNonNegative, readPositive, readText } from '../math/input.js';
import type { PartOptions, SensorParts, Shape } from './shape.js';

export const NO_OPTIONS: Readonly<PartOptions> = {};

export function readPartOptions(label: string, part: PartOptions): Readonly<PartOptions> {
  const { name, density, friction, restitution, sensor } = part;
  const options: PartOptions = {};
  if (name !== undefined) options.name = readText(`${label}.name`, name);
  if (density !== undefined) options.density = readPositive(`${label}.density`, density);
  if (friction !== undefined) options.friction = capRate(readNonNegative(`${label}.friction`, friction));
  if (restitution !== undefined)
    options.restitution = capRate(readNonNegative(`${label}.restitution`, restitution));
  if (sensor !== undefined && readBoolean(`${label}.sensor`, sensor)) options.sensor = true;
  return Object.keys(options).length > 0 ? options : NO_OPTIONS;
}

export function hasPartOptions(shape: Shape): boolean {
  return shape.kind === 'compound' && shape.partOptions !== null;
}

export function optionsOfPart(shape: Shape, part: number): Readonly<PartOptions> {
  return (shape.kind === 'compound' && shape.partOptions?.[part]) || NO_OPTIONS;
}

export function isSameMaterial(shape: Shape, part: number, other: number): boolean {
  const first = optionsOfPart(shape, part);
  const second = optionsOfPart(shape, other);
  return first.friction === second.friction && first.restitution === second.restitution;
}

export function sensorsOf(shape: Shape): SensorParts | null {
  return shape.kind === 'compound' ? shape.sensors : null;
}

export function isAllSensors(shape: Shape): boolean {
  return sensorsOf(shape)?.hasSolid === false;
}

/** A shape in which the sensor parts count as much as the rest. */
export function withSensors(shape: Shape): Shape {
  return sensorsOf(shape)?.whole ?? shape;
}
