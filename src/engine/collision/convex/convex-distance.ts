import type { Transform } from '../../math/transform.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { ConvexPair } from './convex-pair.js';
import { Epa } from './epa.js';
import { Gjk } from './gjk.js';
import type { Separation } from '../separation.js';

/** The one pair that the narrowphase works on, and the searches over it. Every use sets it anew. */
export const pair = new ConvexPair();
export const gjk = new Gjk(pair);
export const epa = new Epa(pair);

/** Runs a started `gjk`, then EPA if need be. False if beyond its reach; else `out` is for the cores, in A's frame. */
export function separateCores(out: Separation): boolean {
  const status = gjk.run();
  if (status === 'beyond') return false;
  if (status === 'apart') gjk.read(out);
  else epa.start(gjk.simplex).run().read(out);
  return true;
}

/** The exact signed distance. Returns false, and leaves `out` unspecified, if it is more than `reach`. */
export function convexDistance(
  a: ConvexShape,
  transformA: Transform,
  b: ConvexShape,
  transformB: Transform,
  out: Separation,
  reach = Infinity,
): boolean {
  pair.set(a, transformA, b, transformB);
  gjk.start().reach = reach;
  if (!separateCores(out)) return false;
  const { normal, pointA, pointB } = out;
  out.distance -= pair.rounding;
  transformA.rotate(normal, normal);
  transformA.apply(pointA, pointA).addScaled(normal, a.rounding);
  transformA.apply(pointB, pointB).addScaled(normal, -b.rounding);
  return out.distance <= reach;
}
