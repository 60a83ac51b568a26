/** Readers for what callers pass in. Each throws before it writes, so bad input changes nothing. */
import { Quat } from './quat.js';
import type { Pose, Transform } from './transform.js';
import { Vec3 } from './vec3.js';

const SHOWN_ITEMS = 6;

function describe(value: unknown, nested = false): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (nested) return '…';
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const keys = isList
    ? Array.from({ length: Math.min((value as unknown[]).length, SHOWN_ITEMS + 1) }, (_, i) => i)
    : Object.keys(value);
  const items = keys
    .slice(0, SHOWN_ITEMS)
    .map((key) => (isList ? '' : `${key}: `) + describe((value as Record<string, unknown>)[key], true));
  if (keys.length > SHOWN_ITEMS) items.push('…');
  return isList ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
}

/** Throws the one form of input error: the argument's name, what is allowed and what was given. */
export function refuse(name: string, allowed: string, given: unknown): never {
  throw new Error(`${name} must be ${allowed}, but got ${describe(given)}.`);
}

const isFiniteNumber = Number.isFinite as (value: unknown) => value is number;

export function readFinite(name: string, value: unknown): number {
  return isFiniteNumber(value) ? value : refuse(name, 'a finite number', value);
}

export function readPositive(name: string, value: unknown): number {
  return isFiniteNumber(value) && value > 0 ? value : refuse(name, 'a finite number above 0', value);
}

export function readNonNegative(name: string, value: unknown): number {
  return isFiniteNumber(value) && value >= 0 ? value : refuse(name, 'a finite number, 0 or more', value);
}

export function readCount(name: string, value: unknown, least = 0): number {
  const isCount = isFiniteNumber(value) && Number.isInteger(value) && value >= least;
  return isCount ? value : refuse(name, `a whole number, ${least} or more`, value);
}

export function readBoolean(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : refuse(name, 'true or false', value);
}

export function readText(name: string, value: unknown): string {
  return typeof value === 'string' ? value : refuse(name, 'a string', value);
}

export function readChoice<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  return refuse(name, `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`, value);
}

type Components = Partial<Record<'x' | 'y' | 'z' | 'w' | 'length' | number, unknown>> | null | undefined;

export function readVector(name: string, value: unknown, out: Vec3): Vec3 {
  const v = value as Components;
  const isTuple = v?.length === 3;
  const x = isTuple ? v[0] : v?.x;
  const y = isTuple ? v[1] : v?.y;
  const z = isTuple ? v[2] : v?.z;
  if (isFiniteNumber(x) && isFiniteNumber(y) && isFiniteNumber(z)) return out.set(x, y, z);
  return refuse(name, 'three finite numbers, as [x, y, z] or { x, y, z }', value);
}

/** In world units or radians: the largest length, offset or angle that the solver's single precision can work with. */
export const MAX_REACH = 1e15;
/** A rate, coefficient or motor target this large already acts as an endless one, and a larger could overflow the solver. */
const MAX_RATE = 1e9;

export function checkReach(name: string, size: number, given: unknown = size): void {
  if (Math.abs(size) > MAX_REACH) refuse(name, 'within 1e15 of 0', given);
}

/** As `readVector`, for a point that the solver measures from. */
export function readOffset(name: string, value: unknown, out: Vec3): Vec3 {
  checkReach(name, readVector(name, value, out).length(), value);
  return out;
}

export function capRate(value: number): number {
  return Math.max(-MAX_RATE, Math.min(MAX_RATE, value));
}

/** Normalises, but leaves a unit quaternion's bits alone, so that a pose read out and given back is the same. */
export function readQuaternion(name: string, value: unknown, out: Quat): Quat {
  const q = value as Components;
  const isTuple = q?.length === 4;
  const x = isTuple ? q[0] : q?.x;
  const y = isTuple ? q[1] : q?.y;
  const z = isTuple ? q[2] : q?.z;
  const w = isTuple ? q[3] : q?.w;
  if (isFiniteNumber(x) && isFiniteNumber(y) && isFiniteNumber(z) && isFiniteNumber(w)) {
    const square = x * x + y * y + z * z + w * w;
    if (Math.abs(square - 1) < 1e-14) return out.set(x, y, z, w);
    if (square > 0 && square < Infinity) return out.set(x, y, z, w).normalize();
  }
  return refuse(name, 'four finite numbers, not all 0, as [x, y, z, w] or { x, y, z, w }', value);
}

const turn = new Quat();

export function readPose(name: string, value: unknown, out: Transform): Transform {
  if (typeof value !== 'object' || value === null || 'length' in value) {
    refuse(name, 'an object with position and quaternion', value);
  }
  const { position = [0, 0, 0], quaternion = [0, 0, 0, 1] } = value as Pose;
  readQuaternion(`${name}.quaternion`, quaternion, turn);
  readVector(`${name}.position`, position, out.position);
  return out.setRotation(turn);
}

const warned = new Set<string>();

/** An unknown option is most often a misspelling, but may be the caller's own data, so it only warns, once. */
export function readOptions<T extends object>(name: string, value: T, known: readonly string[]): T {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(name, 'an object', value);
  for (const key in value) {
    if (known.includes(key) || warned.has(name + key)) continue;
    warned.add(name + key);
    console.warn(`react-three-bodies: '${key}' is ignored. The ${name} are ${known.join(', ')}.`);
  }
  return value;
}

/** A unit vector, from one of any length. */
export function readDirection(name: string, value: unknown, out = new Vec3()): Vec3 {
  const { x, y, z } = readVector(name, value, out);
  // Dividing by the largest first keeps the square from overflowing or vanishing.
  const size = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (size === 0) refuse(name, 'longer than 0', value);
  return out.set(x / size, y / size, z / size).normalize();
}

export function readGroupNames(name: string, value: readonly string[]): readonly string[] {
  const isList = Array.isArray(value) && value.every((group) => typeof group === 'string');
  return isList ? value : refuse(name, 'an array of group names', value);
}
