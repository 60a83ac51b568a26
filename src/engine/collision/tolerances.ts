import type { ConvexShape } from '../shapes/shape.js';

/** In metres: surfaces this close touch, and neither overlap nor stop a move along them. */
export const TOUCH = 1e-4;

/** In slops: a shape that reaches farther into a height field is sunk in it, which one that rests or lands is not. */
export const THROUGH_GROUND = 2;

/**
 * The one meaning of "thin": the shape's centre is within two slops of its surface, as a card's or a sheet's is. Such a
 * shape can sink in as far as its centre between one collision and the next, and be pushed out on the wrong side.
 */
export function isThin({ innerRadius }: ConvexShape, { slop }: { slop: number }): boolean {
  return innerRadius < 2 * slop;
}
