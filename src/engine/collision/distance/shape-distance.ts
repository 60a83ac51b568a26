import type { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { convexDistance } from '../convex/convex-distance.js';
import { Separation } from '../separation.js';
import { TIE } from './nearest-search.js';
import { nonconvexDistance, nonconvexWithin } from './nonconvex-distance.js';
import { isConvex } from '../../shapes/convex-shape.js';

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
  if (isConvex(a) && isConvex(b)) return convexDistance(a, transformA, b, transformB, out, reach);
  return nonconvexDistance(a, transformA, b, transformB, out, reach);
}

/** Whether the signed distance is at most `distance`, which may be negative. It stops at the first proof. */
export function shapesWithin(
  a: Shape,
  transformA: Transform,
  b: Shape,
  transformB: Transform,
  distance: number,
): boolean {
  if (!isConvex(a) || !isConvex(b)) return nonconvexWithin(a, transformA, b, transformB, distance);
  const tie = TIE * Math.min(a.outerRadius, b.outerRadius);
  return shapeDistance(a, transformA, b, transformB, scratch, distance + tie);
}
