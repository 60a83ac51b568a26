/** Checks a vehicle's options and controls. What it returns is replaced and never changed, so snapshots share it. */
import {
  capRate,
  checkReach,
  readBoolean,
  readFinite,
  readNonNegative,
  readOffset,
  readOptions,
  readPositive,
  refuse,
} from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { readSize } from '../../shapes/limits.js';
import { cylinder } from '../../shapes/primitives/cylinder.js';
import type { Shape } from '../../shapes/shape.js';
import type { VehicleControls, WheelOptions } from './vehicle-types.js';

export const WHEEL_OPTIONS = [
  'position',
  'radius',
  'width',
  'travel',
  'frequency',
  'dampingRatio',
  'friction',
  'rollingFriction',
  'steered',
  'driven',
] as const;

export interface WheelSettings extends Readonly<Required<WheelOptions>> {
  readonly position: Vec3;
  /** A cylinder, whose Y is the axle. */
  readonly shape: Shape;
}

export type Controls = Readonly<Required<VehicleControls>>;

export const NO_CONTROLS: Controls = { torque: 0, steer: 0, brake: 0 };

export function readWheel(name: string, options: WheelOptions, unitsPerMeter: number): WheelSettings {
  const radius = readSize(`${name}.radius`, readOptions('wheel options', options, WHEEL_OPTIONS).radius);
  const { width = radius / 2, travel = 0.2 * unitsPerMeter, frequency = 1.5, dampingRatio = 0.7 } = options;
  const { friction = 1, rollingFriction = 0.01, steered = false, driven = false } = options;
  return {
    position: readOffset(`${name}.position`, options.position, new Vec3()),
    radius,
    width,
    shape: cylinder(radius, readSize(`${name}.width`, width)),
    travel: readSize(`${name}.travel`, travel, true),
    frequency: capRate(readPositive(`${name}.frequency`, frequency)),
    dampingRatio: capRate(readNonNegative(`${name}.dampingRatio`, dampingRatio)),
    friction: capRate(readNonNegative(`${name}.friction`, friction)),
    rollingFriction: capRate(readNonNegative(`${name}.rollingFriction`, rollingFriction)),
    steered: readBoolean(`${name}.steered`, steered),
    driven: readBoolean(`${name}.driven`, driven),
  };
}

export function readWheels(
  wheels: readonly WheelOptions[] | undefined,
  unitsPerMeter: number,
): WheelSettings[] {
  if (!Array.isArray(wheels) || wheels.length === 0) refuse('wheels', 'a list of one or more', wheels);
  return Array.from(wheels, (wheel, i) => readWheel(`wheels[${i}]`, wheel, unitsPerMeter));
}

function readTorque(name: string, value: unknown): number {
  checkReach(name, readFinite(name, value));
  return value as number;
}

function readBrake(name: string, value: unknown): number {
  return value === Infinity ? value : readNonNegative(name, value);
}

/** Returns `last` itself if the value is the same. */
function readForWheels(
  name: string,
  value: Controls['torque'] | undefined,
  last: Controls['torque'],
  read: (name: string, value: unknown) => number,
): Controls['torque'] {
  if (!Array.isArray(value)) return value === undefined ? last : read(name, value);
  const list = Array.from(value, (item, i) => read(`${name}[${i}]`, item));
  const isSame = Array.isArray(last) && last.length === list.length && list.every((it, i) => it === last[i]);
  return isSame ? last : list;
}

/** Returns `last` itself if nothing has changed. */
export function readControls(given: VehicleControls, last: Controls): Controls {
  const { steer = last.steer } = readOptions('controls', given, ['torque', 'steer', 'brake']);
  if (!(Math.abs(readFinite('steer', steer)) <= Math.PI / 2))
    refuse('steer', 'from -π/2 to π/2 radians', steer);
  const torque = readForWheels('torque', given.torque, last.torque, readTorque);
  const brake = readForWheels('brake', given.brake, last.brake, readBrake);
  return torque === last.torque && steer === last.steer && brake === last.brake
    ? last
    : { torque, steer, brake };
}
