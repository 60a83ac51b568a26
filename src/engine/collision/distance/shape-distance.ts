import type { Transform } from '../../math/transform.js';
import type { ConvexShape, Shape } from '../../shapes/shape.js';
import { convexDistance } from '../convex/convex-distance.js';
import { Separation } from '../separation.js';

/** Distances that differ by less than this share of the shapes' size are the same. */
export const TIE = 1e-13;

const scratch = new Separation();

/**
 * The signed distance of any two shapes: exact when they are apart or convex, and otherwise a short way out.
 * Returns false, and leaves `out` unspecified, if it is more than `reach`.
 */
export function shapeDistance(
  a: Shape,
  transformA: Transform,
  b: Shape,
  transformB: Transform,
  out: Separation,
  reach = Infinity,
): boolean {
  const algorithms = a.algorithms ?? b.algorithms;
  if (algorithms) return algorithms.distance(a, transformA, b, transformB, out, reach);
  return convexDistance(a as ConvexShape, transformA, b as ConvexShape, transformB, out, reach);
}

/** Whether the signed distance is at most `distance`, which may be negative. It stops at the first proof. */
export function shapesWithin(
  a: Shape,
  transformA: Transform,
  b: Shape,
  transformB: Transform,
  distance: number,
): boolean {
  const algorithms = a.algorithms ?? b.algorithms;
  if (algorithms) return algorithms.within(a, transformA, b, transformB, distance);
  const tie = TIE * Math.min(a.outerRadius, b.outerRadius);
  return shapeDistance(a, transformA, b, transformB, scratch, distance + tie);
}
