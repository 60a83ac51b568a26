import { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { ContainmentSearch } from './containment-search.js';
import { NearestSearch, scaleOf } from './nearest-search.js';
import { OverlapSearch } from './overlap-search.js';
import { deepOverlap, standsOnCopy, VERTEX_PRECISION, PenetrationSearch } from './penetration-search.js';

/** Triangles are sunk by no more than this share of the shapes' size, or small ones would pass each other. */
const MOST_SUNK = 1e-3;

const nearest = new NearestSearch();
const containment = new ContainmentSearch();
const overlap = new OverlapSearch();
const penetration = new PenetrationSearch();
const moved = new Transform();
const scratch = new Separation();

/** Against a half space, the deepest part's way out is the whole shape's. */
function hasHalfSpace(a: Shape, b: Shape): boolean {
  return a.kind === 'halfSpace' || b.kind === 'halfSpace';
}

/** `shapeDistance` for a pair that is not both convex. A depth well over `enough` is not measured. */
export function nonconvexDistance(
  a: Shape,
  transformA: Transform,
  b: Shape,
  transformB: Transform,
  out: Separation,
  reach: number,
  enough = Infinity,
): boolean {
  const precision = hasHalfSpace(a, b) ? 0 : VERTEX_PRECISION * scaleOf(a, b);
  const roughBelow = precision > 0 ? precision : -Infinity;
  if (!nearest.run(a, transformA, b, transformB, Math.max(reach, precision), deepOverlap(a, b), roughBelow)) {
    if (!containment.run(a, transformA, b, transformB)) return false;
    nearest.run(a, transformA, b, transformB, Infinity);
  }
  out.copy(nearest.found);
  if (precision === 0) return out.distance <= reach;

  if (out.distance > precision) {
    if (containment.run(a, transformA, b, transformB))
      penetration.find(a, transformA, b, transformB, out, enough);
  } else if (overlap.run(a, transformA, b, transformB, precision)) {
    penetration.find(a, transformA, b, transformB, out, enough);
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
  if (distance >= 0) {
    if (nearest.run(a, transformA, b, transformB, distance, distance)) return true;
    return containment.run(a, transformA, b, transformB);
  }
  if (!overlap.run(a, transformA, b, transformB, Math.min(-distance, MOST_SUNK * scaleOf(a, b))))
    return false;
  const precision = VERTEX_PRECISION * scaleOf(a, b);
  if (
    !standsOnCopy(a, transformA, b, transformB) &&
    nearest.run(a, transformA, b, transformB, precision, distance, precision)
  ) {
    if (nearest.isEnough) return true;
    // Mostly the deepest pair's own way out, made a little longer, serves for all.
    moved.copy(transformB).position.addScaled(nearest.found.normal, -distance - 2 * precision);
    if (-distance > 2 * precision && !overlap.run(a, transformA, b, moved, precision)) return false;
  }
  return nonconvexDistance(a, transformA, b, transformB, scratch, distance, -distance);
}
