import type { Transform } from '../../math/transform.js';
import type { ConvexShape } from '../../shapes/shape.js';
import type { Separation } from '../separation.js';
import { ConvexSearch } from './convex-search.js';

const search = new ConvexSearch();

/** The exact signed distance. Returns false, and leaves `out` unspecified, if it is more than `reach`. */
export function convexDistance(
  a: ConvexShape,
  transformA: Transform,
  b: ConvexShape,
  transformB: Transform,
  out: Separation,
  reach = Infinity,
): boolean {
  const { pair, gjk } = search;
  pair.set(a, transformA, b, transformB);
  gjk.start().reach = reach;
  if (!search.separateCores(out)) return false;
  const { normal, pointA, pointB } = out;
  out.distance -= pair.convexRadius;
  transformA.rotate(normal, normal);
  transformA.apply(pointA, pointA).addScaled(normal, a.convexRadius);
  transformA.apply(pointB, pointB).addScaled(normal, -b.convexRadius);
  out.partA = out.partB = 0;
  return out.distance <= reach;
}
