import type { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { copySeparation, nearest, scaleOf } from './nearest-search.js';
import { overlap } from './overlap-search.js';
import { deepEnough, ROUNDING, wayOut } from './penetration-search.js';

/** Triangles are sunk by no more than this share of the shapes' size, or small ones would pass each other. */
const MOST_SUNK = 1e-3;

const scratch = new Separation();

/** Whether one pair of parts tells all: nothing is hollow, and the deepest pair's way out is the whole's. */
function isSimple(a: Shape, b: Shape): boolean {
  return a.kind === 'halfSpace' || b.kind === 'halfSpace';
}

/** `shapeDistance` for a pair that is not both convex. */
export function nonconvexDistance(
  a: Shape,
  transformA: Transform,
  b: Shape,
  transformB: Transform,
  out: Separation,
  reach: number,
): boolean {
  const rounding = isSimple(a, b) ? 0 : ROUNDING * scaleOf(a, b);
  if (!nearest.run(a, transformA, b, transformB, Math.max(reach, rounding), deepEnough(a, b))) {
    if (!overlap.holds(a, transformA, b, transformB)) return false;
    nearest.run(a, transformA, b, transformB, Infinity);
  }
  copySeparation(nearest.found, out);
  if (rounding === 0) return out.distance <= reach;

  if (out.distance > rounding) {
    if (overlap.holds(a, transformA, b, transformB)) wayOut.find(a, transformA, b, transformB, out);
  } else if (overlap.run(a, transformA, b, transformB, rounding)) {
    wayOut.find(a, transformA, b, transformB, out);
  } else {
    wayOut.aim(a, transformA, b, transformB, out);
  }
  return out.distance <= reach;
}

/** `shapesWithin` for a pair that is not both convex. */
export function nonconvexWithin(
  a: Shape,
  transformA: Transform,
  b: Shape,
  transformB: Transform,
  distance: number,
): boolean {
  if (isSimple(a, b)) return nearest.run(a, transformA, b, transformB, distance, distance);
  const sunk = Math.min(-distance, MOST_SUNK * scaleOf(a, b));
  if (sunk > 0 && !overlap.run(a, transformA, b, transformB, sunk)) return false;
  if (nearest.run(a, transformA, b, transformB, distance, distance)) return true;
  if (sunk > 0) return nonconvexDistance(a, transformA, b, transformB, scratch, distance);
  return overlap.holds(a, transformA, b, transformB);
}
