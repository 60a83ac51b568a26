import type { Aabb } from '../../math/aabb.js';
import { randomIndex, type Random } from '../../math/random.js';
import { Vec3 } from '../../math/vec3.js';
import { MinHeap } from '../../storage/min-heap.js';
import { bareHullAround, type BareHull } from '../hull/convex-hull.js';
import { during, joined, type Job } from '../job.js';
import { boundsOfPoints } from '../points.js';
import type { Air } from './air.js';

// How many chords from one hull to the other judge a pair: at first, and at most.
const FEW_CHORDS = 3;
const MANY_CHORDS = 75;
/**
 * This share of the gap between two hulls' boxes counts as air. Otherwise two distant hulls would merge for free
 * whenever the chords between them ran inside the model.
 */
const GAP_SHARE = 0.5;

/** A hull, which may be simplified, and the lists of points that it stands for. */
export interface Wrap {
  hull: BareHull;
  clouds: Float64Array[];
}

interface Part extends Wrap {
  bounds: Aabb;
}

interface Pair {
  a: Part;
  b: Part;
  /** The deepest air found so far in their merged hull. A closer look can only raise it. */
  depth: number;
  chords: number;
  /** The merged hull, once the pair has been judged in full. */
  hull: BareHull | undefined;
}

function gapBetween(a: Aabb, b: Aabb): number {
  const above = Math.max(a.min.x - b.max.x, a.min.y - b.max.y, a.min.z - b.max.z);
  const below = Math.max(b.min.x - a.max.x, b.min.y - a.max.y, b.min.z - a.max.z);
  return Math.max(0, above, below);
}

/** The deepest air on a hull's edges, and on lines across its faces. */
function depthOnFaces({ vertices, polygons }: BareHull, air: Air): number {
  const [from, to, middle] = [new Vec3(), new Vec3(), new Vec3()];
  let depth = 0;
  for (const { corners } of polygons) {
    middle.set(0, 0, 0);
    for (const corner of corners) middle.addScaled(from.load(vertices, 3 * corner), 1 / corners.length);
    corners.forEach((corner, i) => {
      const next = corners[(i + 1) % corners.length];
      from.load(vertices, 3 * corner);
      to.load(vertices, 3 * next);
      if (corner < next)
        depth = Math.max(depth, air.depthAlong(from, to), air.depthAlong(from.add(to).scale(0.5), middle));
    });
  }
  return depth;
}

/**
 * Merges hulls greedily, always the two whose merged hull takes in the shallowest air, while there are more than
 * `maxParts` or that air is no deeper than `tolerance`.
 *
 * A hull for every pair would be slow, so pairs are judged lazily. The best pair gets a closer look (five times
 * the chords, and at last its real hull) and goes back into the queue. It is merged only if it is still the best
 * after that.
 */
export function* mergeHulls(
  wraps: readonly Wrap[],
  air: Air,
  random: Random,
  maxParts: number,
  tolerance: number,
): Job<Wrap[]> {
  const [from, to] = [new Vec3(), new Vec3()];
  const pickPoint = ({ hull: { vertices } }: Part, out: Vec3): Vec3 =>
    out.load(vertices, 3 * randomIndex(random, vertices.length / 3));
  const sampleChords = (pair: Pair, chords: number): Pair => {
    for (; pair.chords < chords; pair.chords++) {
      pair.depth = Math.max(pair.depth, air.depthAlong(pickPoint(pair.a, from), pickPoint(pair.b, to)));
    }
    return pair;
  };

  const parts = new Set<Part>();
  const pairs = new MinHeap<Pair>();
  const add = ({ hull, clouds }: Wrap): void => {
    const b = { hull, clouds, bounds: boundsOfPoints(hull.vertices) };
    for (const a of parts) {
      const pair = { a, b, depth: GAP_SHARE * gapBetween(a.bounds, b.bounds), chords: 0, hull: undefined };
      pairs.push(pair, sampleChords(pair, FEW_CHORDS).depth);
    }
    parts.add(b);
  };
  for (const wrap of wraps) {
    add(wrap);
    yield;
  }
  for (let pair; (pair = pairs.pop()) && (parts.size > maxParts || pair.depth <= tolerance);) {
    const { a, b, hull } = pair;
    const share = 1 - parts.size / wraps.length;
    yield share;
    if (!parts.has(a) || !parts.has(b)) continue;
    if (hull) {
      parts.delete(a);
      parts.delete(b);
      add({ hull, clouds: [...a.clouds, ...b.clouds] });
      continue;
    }
    if (pair.chords < MANY_CHORDS) sampleChords(pair, 5 * pair.chords);
    else {
      const points = yield* joined(Float64Array, [a.hull.vertices, b.hull.vertices]);
      pair.hull = (yield* during(share, share, bareHullAround(points, Infinity))) ?? a.hull;
      pair.depth = Math.max(pair.depth, depthOnFaces(pair.hull, air));
    }
    pairs.push(pair, pair.depth);
  }
  return [...parts];
}
