import { refuse } from '../math/input.js';

/** The range of a shape's sizes, in world units. Beyond it, inertia overflows the solver's numbers. */
const MIN_SIZE = 1e-9;
export const MAX_SIZE = 1e9;

/** Stands for "without end" in bounds, where a true infinity would turn areas into NaN. */
export const ENDLESS = 1e30;

export function readSize(name: string, value: unknown, mayBeZero = false): number {
  const isSize = typeof value === 'number' && value >= MIN_SIZE && value <= MAX_SIZE;
  if (isSize || (mayBeZero && value === 0)) return value;
  return refuse(name, `${mayBeZero ? '0 or ' : ''}a number from 1e-9 to 1e9`, value);
}

/** The most points that a hull or a mesh is built from, and the most triangles in a mesh. */
export const MAX_POINTS = 6_000_000;
export const MAX_TRIANGLES = 2_000_000;
/** The most heights along each side of a height field. */
export const MAX_FIELD_SIDE = 4097;
/** The most of a hull's points that may be its vertices. */
export const MAX_HULL_VERTICES = 400_000;
/** The most parts in a compound, counting those of the compounds in it. */
export const MAX_PARTS = 250_000;
