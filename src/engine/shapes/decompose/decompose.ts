/**
 * Approximate convex decomposition: covers a triangle mesh with a few convex hulls.
 *
 * - Measure the air around the model on a grid (`air.ts`), after covering small holes in its surface (`holes.ts`).
 * - Judge each fragment of the surface by its chords, the straight lines between its points. A convex solid contains all
 *   its chords, so the deepest air on one says how concave the fragment is (`concavity.ts`).
 * - Cut the most concave fragment in two with a plane (`fragment.ts`), until all are convex enough or there are too many.
 * - Wrap each fragment in a hull, and merge the hulls that take in least air together (`merging.ts`).
 *
 * Chords are drawn at random from a fixed seed, so the same mesh always gives the same hulls.
 */
import { readCount, readOptions, readPositive, refuse } from '../../math/input.js';
import { seededRandom } from '../../math/random.js';
import { compoundJob } from '../compound.js';
import {
  bareHullAround,
  hullAround,
  hullShape,
  readMaxVertices,
  USUAL_SLACK,
  USUAL_VERTICES,
} from '../hull/convex-hull.js';
import { during, finish, inTurn, joined, type Job } from '../job.js';
import { findPieces, groupsOf } from '../mesh/pieces.js';
import { pickTriangles, readSoup, refuseArealess } from '../mesh/soup.js';
import { compact, findBounds, longestSide, type PointsInput, type Soup } from '../points.js';
import type { CompoundPart, CompoundShape, HullShape } from '../shape.js';
import { Air } from './air.js';
import { Concavity } from './concavity.js';
import { buriedCorners, splitFragment, type Fragment } from './fragment.js';
import { withHolesCovered } from './holes.js';
import { mergeHulls, type Wrap } from './merging.js';

const MOST_PARTS = 256;
/** Cutting goes this many fragments past `maxParts`, and merging then undoes the cuts that did least. */
const SPARE_FRAGMENTS = 80;
/** As a share of the model's size: a face this close to a cut lies in it, even if its points were quantised. */
const IN_PLANE = 2e-4;
/** As a share of the model's size: a hole in the surface up to this wide is a flaw, not a way in. */
const WIDEST_FLAW = 0.1;
/** As shares of the model's size: the range of the cells in which air is measured. */
const FINEST_CELL = 0.001;
const COARSEST_CELL = 0.02;
/** A fragment is cut if its concavity passes this share of what is allowed: sampled chords can miss the deepest. */
const CUT_THRESHOLD = 0.8;

/** The options of `decompose`. */
export interface DecomposeOptions {
  /** The most hulls, from 1 to 256. Default: 32. */
  maxParts?: number;
  /** How far a hull may stand off the surface, as a share of the longest side, if `maxParts` allows. Default: 0.01. */
  tolerance?: number;
  /** The most vertices in each hull, 4 or more. Default: 64, and more where a round surface needs them. */
  maxVertices?: number;
}

/** What `decompose` returns: a compound of hulls, all at its origin and unturned. */
export interface DecomposedShape extends CompoundShape {
  /** The hulls. */
  readonly parts: readonly (CompoundPart & { readonly shape: HullShape })[];
}

/** The first fragments: the model's connected pieces, or the whole model if it has more than `maxPieces` of them. */
function* piecesOf({ vertices, triangles }: Soup, labels: Int32Array, maxPieces: number): Job<Fragment[]> {
  const groups = yield* groupsOf(labels);
  const pieces: Fragment[] = [];
  for (const list of groups.length > maxPieces ? [yield* joined(Int32Array, groups)] : groups) {
    pieces.push({ ...(yield* compact(vertices, yield* pickTriangles(triangles, list))), cuts: [] });
  }
  return pieces;
}

/**
 * Covers a concave mesh with hulls, so that a dynamic body can have its shape. The mesh need not be watertight.
 * `positions` are in world units; without `indices`, each three in a row are a triangle.
 */
export function decompose(
  positions: PointsInput,
  indices?: ArrayLike<number> | null,
  options: DecomposeOptions = {},
): DecomposedShape {
  return finish(decomposeJob(positions, indices, options));
}

export function* decomposeJob(
  positions: PointsInput,
  indices: ArrayLike<number> | null | undefined,
  options: DecomposeOptions,
): Job<DecomposedShape> {
  readOptions('decompose options', options, ['maxParts', 'tolerance', 'maxVertices']);
  const { maxParts = 32, tolerance = 0.01, maxVertices = USUAL_VERTICES } = options;
  if (readCount('maxParts', maxParts, 1) > MOST_PARTS) refuse('maxParts', `at most ${MOST_PARTS}`, maxParts);
  readPositive('tolerance', tolerance);
  readMaxVertices(maxVertices);
  const soup = yield* during(0, 0.05, readSoup('decompose', positions, indices));
  const size = longestSide(yield* findBounds(soup.vertices));
  const { labels, neighbours } = yield* during(0.05, 0.1, findPieces(soup.triangles));
  const covered = yield* withHolesCovered(soup, neighbours, size * WIDEST_FLAW);
  const cell = size * Math.min(Math.max(tolerance, FINEST_CELL), COARSEST_CELL);
  const air = yield* during(0.1, 0.25, Air.around(covered, cell));
  // `Air` leaves half a cell out of each depth, so the tolerance does too.
  const allowedDepth = Math.max(size * tolerance - air.cell / 2, air.cell / 2);
  const slack = size * IN_PLANE;
  const random = seededRandom(1);

  const maxFragments = maxParts + SPARE_FRAGMENTS;
  const pending: Concavity[] = [];
  const settled: Concavity[] = [];
  for (const piece of yield* piecesOf(soup, labels, maxFragments / 2))
    pending.push(yield* Concavity.of(piece, air, random));
  while (pending.length && pending.length + settled.length < maxFragments) {
    const deepest = pending.sort((a, b) => a.depth - b.depth).pop()!;
    const cut = deepest.depth > CUT_THRESHOLD * allowedDepth && (yield* deepest.bestCut(slack));
    const halves = cut
      ? (yield* splitFragment(deepest.fragment, cut, slack)).filter((half) => half.triangles.length)
      : [];
    if (halves.length < 2) settled.push(deepest);
    else for (const half of halves) pending.push(yield* Concavity.of(half, air, random));
    yield 0.25 + (0.15 * (pending.length + settled.length)) / maxFragments;
  }

  const wraps: Wrap[] = [];
  yield* during(
    0.4,
    0.65,
    inTurn([...settled, ...pending], function* ({ fragment }) {
      const cloud = yield* joined(Float64Array, [fragment.vertices, buriedCorners(fragment, air, slack)]);
      const hull = yield* bareHullAround(cloud, maxVertices);
      if (hull) wraps.push({ hull, clouds: [cloud] });
    }),
  );
  if (!wraps.length) refuseArealess('decompose');
  const merged = yield* during(0.65, 0.85, mergeHulls(wraps, air, random, maxParts, allowedDepth));
  const hullSlack = options.maxVertices === undefined ? size * USUAL_SLACK : Infinity;
  const parts = yield* during(
    0.85,
    1,
    inTurn(merged, function* ({ hull, clouds }) {
      const shape = yield* hullAround(yield* joined(Float64Array, clouds), maxVertices, hullSlack);
      return { shape: shape ?? (yield* hullShape(hull)) };
    }),
  );
  return (yield* during(1, 1, compoundJob(parts))) as DecomposedShape;
}
