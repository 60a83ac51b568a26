import type { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { NearestSearch, scaleOf } from './nearest-search.js';
import { OverlapSearch } from './overlap-search.js';
import { deepOverlap, VERTEX_PRECISION, PenetrationSearch } from './penetration-search.js';

/** Triangles are sunk by no more than this share of the shapes' size, or small ones would pass each other. */
const MOST_SUNK = 1e-3;

const nearest = new NearestSearch();
const overlap = new OverlapSearch();
const penetration = new PenetrationSearch();
const scratch = new Separation();

/** Against a half space, the deepest part's way out is the whole shape's. */
function hasHalfSpace(a: Shape, b: Shape): boolean {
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
  const precision = hasHalfSpace(a, b) ? 0 : VERTEX_PRECISION * scaleOf(a, b);
  if (!nearest.run(a, transformA, b, transformB, Math.max(reach, precision), deepOverlap(a, b))) {
    if (!overlap.findContained(a, transformA, b, transformB)) return false;
    nearest.run(a, transformA, b, transformB, Infinity);
  }
  out.copy(nearest.found);
  if (precision === 0) return out.distance <= reach;

  if (out.distance > precision) {
    if (overlap.findContained(a, transformA, b, transformB))
      penetration.find(a, transformA, b, transformB, out);
  } else if (overlap.run(a, transformA, b, transformB, precision)) {
    penetration.find(a, transformA, b, transformB, out);
  } else {
    penetration.findLeavingNormal(a, transformA, b, transformB, out);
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
  if (hasHalfSpace(a, b)) return nearest.run(a, transformA, b, transformB, distance, distance);
  const sunk = Math.min(-distance, MOST_SUNK * scaleOf(a, b));
  if (sunk > 0 && !overlap.run(a, transformA, b, transformB, sunk)) return false;
  if (nearest.run(a, transformA, b, transformB, distance, distance)) return true;
  if (sunk > 0) return nonconvexDistance(a, transformA, b, transformB, scratch, distance);
  return overlap.findContained(a, transformA, b, transformB);
}
