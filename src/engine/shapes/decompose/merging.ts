import type { Aabb } from '../../math/aabb.js';
import { randomIndex, type Random } from '../../math/random.js';
import { Vec3 } from '../../math/vec3.js';
import { hullAround } from '../hull/convex-hull.js';
import { unpackLists } from '../polytope.js';
import type { HullShape } from '../shape.js';
import type { Air } from './air.js';
import { joinPoints } from './fragment.js';

// How many chords from one hull to the other judge a pair: at first, and at most.
const FEW_CHORDS = 3;
const MANY_CHORDS = 75;
/**
 * This share of the gap between two hulls' boxes counts as air. Otherwise two distant hulls would merge for free
 * whenever the chords between them ran inside the model.
 */
const GAP_SHARE = 0.5;

interface Pair {
  a: HullShape;
  b: HullShape;
  /** The deepest air found so far in their merged hull. A closer look can only raise it. */
  depth: number;
  chords: number;
  /** The merged hull, once the pair has been judged in full. */
  hull?: HullShape;
}

function gapBetween(a: Aabb, b: Aabb): number {
  return Math.max(
    0,
    ...(['x', 'y', 'z'] as const).flatMap((k) => [a.min[k] - b.max[k], b.min[k] - a.max[k]]),
  );
}

/** The deepest air on a hull's edges, and on lines across its faces. */
function depthOnFaces({ core: { vertices, faces } }: HullShape, air: Air): number {
  const [from, to, middle] = [new Vec3(), new Vec3(), new Vec3()];
  let depth = 0;
  for (const corners of unpackLists(faces)) {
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
export function mergeHulls(
  hulls: readonly HullShape[],
  air: Air,
  random: Random,
  maxParts: number,
  tolerance: number,
): HullShape[] {
  const [from, to] = [new Vec3(), new Vec3()];
  const pickPoint = ({ core: { vertices } }: HullShape, out: Vec3): Vec3 =>
    out.load(vertices, 3 * randomIndex(random, vertices.length / 3));
  const sampleChords = (pair: Pair, chords: number): Pair => {
    for (; pair.chords < chords; pair.chords++) {
      pair.depth = Math.max(pair.depth, air.depthAlong(pickPoint(pair.a, from), pickPoint(pair.b, to)));
    }
    return pair;
  };
  const deepestFirst = (p: Pair, q: Pair): number => q.depth - p.depth;

  const parts = new Set<HullShape>();
  let pairs: Pair[] = [];
  const add = (b: HullShape): void => {
    for (const a of parts)
      pairs.push(
        sampleChords({ a, b, depth: GAP_SHARE * gapBetween(a.bounds, b.bounds), chords: 0 }, FEW_CHORDS),
      );
    parts.add(b);
  };
  hulls.forEach(add);
  pairs.sort(deepestFirst);
  for (let pair; (pair = pairs.pop()) && (parts.size > maxParts || pair.depth <= tolerance);) {
    const { a, b, hull } = pair;
    if (!hull) {
      if (pair.chords < MANY_CHORDS) sampleChords(pair, 5 * pair.chords);
      else {
        pair.hull = hullAround(joinPoints(a.core.vertices, b.core.vertices), Infinity) ?? a;
        pair.depth = Math.max(pair.depth, depthOnFaces(pair.hull, air));
      }
      let at = pairs.length;
      while (at > 0 && pairs[at - 1].depth < pair.depth) at--;
      pairs.splice(at, 0, pair);
      continue;
    }
    parts.delete(a);
    parts.delete(b);
    pairs = pairs.filter((left) => parts.has(left.a) && parts.has(left.b));
    add(hull);
    pairs.sort(deepestFirst);
  }
  return [...parts];
}
