import type { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { forEach, chunksOf, sorted, type Job } from '../job.js';
import { MAX_HULL_VERTICES } from '../limits.js';
import { areaNormal, findBounds, longestSide, pickPoints } from '../points.js';
import { COPLANAR, polygonsOf, trueCorners, type Polygon } from './polygons.js';
import { straysOf } from './strays.js';
import { weightierVertices } from './thinning.js';
import { GRID, Quickhull } from './quickhull.js';

/** In grid steps: points this close to one plane are flat, and this close to one line have no hull. */
const THIN = 2 * COPLANAR;
/** Under a cap, Quickhull stops at this many vertices, which leaves plenty to choose from. */
const CANDIDATES = 5000;

/** Rounds points to the grid that `Quickhull` needs, stretched over the longest side of their `bounds`. */
export function* snapToGrid<T extends Float64Array | Int32Array>(
  points: Float64Array,
  bounds: Aabb,
  grid: T,
): Job<T> {
  const { x, y, z } = bounds.min;
  const scale = GRID / (longestSide(bounds) || 1);
  // For speed: `Math.round` has a branch that goes either way.
  for (const { from, to } of chunksOf(grid.length / 3)) {
    for (let i = 3 * from; i < 3 * to; i += 3) {
      grid[i] = Math.floor((points[i] - x) * scale + 0.5);
      grid[i + 1] = Math.floor((points[i + 1] - y) * scale + 0.5);
      grid[i + 2] = Math.floor((points[i + 2] - z) * scale + 0.5);
    }
    yield;
  }
  return grid;
}

/** The point whose offset from `origin` measures most, and how much. */
function* farthest(
  grid: Float64Array,
  origin: Vec3,
  measure: (offset: Vec3) => number,
): Job<[point: number, reach: number]> {
  const offset = new Vec3();
  let [best, reach] = [0, 0];
  for (const { from, to } of chunksOf(grid.length / 3)) {
    for (let point = from; point < to; point++) {
      const size = measure(offset.load(grid, 3 * point).sub(origin));
      if (size > reach) [best, reach] = [point, size];
    }
    yield;
  }
  return [best, reach];
}

/** Up to four points that span the rest: two if all lie on a line, three if in a plane. */
function* spanningPoints(grid: Float64Array, thin = THIN): Job<number[]> {
  const origin = new Vec3().load(grid, 0);
  const [a] = yield* farthest(grid, origin, (offset) => offset.lengthSquared());
  const [b] = yield* farthest(grid, origin.load(grid, 3 * a), (offset) => offset.lengthSquared());
  const direction = new Vec3()
    .load(grid, 3 * b)
    .sub(origin)
    .normalize();
  const [c, square] = yield* farthest(grid, origin, (offset) =>
    offset.cross(offset, direction).lengthSquared(),
  );
  if (square <= thin * thin) return [a, b];
  areaNormal(grid, a, b, c, direction).normalize();
  const [d, height] = yield* farthest(grid, origin, (offset) => Math.abs(offset.dot(direction)));
  return height <= thin ? [a, b, c] : [a, b, c, d];
}

/** A hull around some of a grid's points. `sources` has their numbers in the grid, unless they are all of them. */
interface Selection {
  hull: Quickhull;
  sources?: number[];
}

/** Builds the hull again around other points, and returns whether it could. */
function* select(selection: Selection, grid: Float64Array, chosen: number[]): Job<boolean> {
  const sources = yield* sorted(chosen, (a, b) => a - b);
  const fewer = yield* pickPoints(grid, sources);
  const span = yield* spanningPoints(fewer, 0.1);
  // A hull that is itself hardly thicker than rounding could lose a dimension.
  if (span.length < 4) return false;
  selection.hull = yield* Quickhull.around(fewer, span);
  selection.sources = sources;
  return true;
}

function* solidFaces(
  grid: Float64Array,
  span: readonly number[],
  maxVertices: number,
  slack: number,
): Job<Polygon[]> {
  const mostVertices = Math.min(Math.max(2 * maxVertices, CANDIDATES), MAX_HULL_VERTICES + 1);
  const kept: Selection = { hull: yield* Quickhull.around(grid, span, mostVertices) };
  if (kept.hull.vertexCount > MAX_HULL_VERTICES) {
    throw new Error(
      `A hull may have ${MAX_HULL_VERTICES} vertices, but these points give more. Set maxVertices to ${MAX_HULL_VERTICES / 2} or less.`,
    );
  }
  yield 0.4;
  const sourceOf = (vertex: number): number => kept.sources?.[vertex] ?? vertex;
  const corners = yield* trueCorners(kept.hull);
  if (3 * corners.length < grid.length) yield* select(kept, grid, corners);
  const isCapped = kept.hull.vertexCount > maxVertices;
  while (kept.hull.vertexCount > maxVertices) {
    const weightier = yield* weightierVertices(kept.hull, maxVertices);
    if (!(yield* select(kept, grid, weightier.map(sourceOf)))) break;
  }
  while (isCapped && kept.sources && slack < Infinity) {
    const strays = yield* straysOf(kept.hull, grid, corners, Math.max(slack, THIN));
    if (!strays.length || !(yield* select(kept, grid, [...kept.sources, ...strays]))) break;
  }
  yield 0.7;
  const polygons = yield* polygonsOf(kept.hull);
  yield* forEach(polygons, (polygon) => (polygon.corners = polygon.corners.map(sourceOf)));
  return polygons;
}

/** The outline of flat points is the base of a pyramid built on their shadow. */
function* flatFaces(
  grid: Float64Array,
  [a, b, c]: readonly number[],
  maxVertices: number,
  slack: number,
): Job<Polygon[]> {
  const normal = areaNormal(grid, a, b, c, new Vec3()).normalize();
  const leans = [normal.x, normal.y, normal.z];
  const up = leans.reduce((best, lean, axis) => (Math.abs(lean) > Math.abs(leans[best]) ? axis : best), 0);
  const apex = grid.length / 3;
  const pyramid = new Float64Array(grid.length + 3);
  yield* forEach(grid, (value, i) => (pyramid[i] = i % 3 === up ? 0 : value));
  for (let axis = 0; axis < 3; axis++) {
    const middle = Math.round((grid[3 * a + axis] + grid[3 * b + axis] + grid[3 * c + axis]) / 3);
    pyramid[3 * apex + axis] = axis === up ? GRID : middle;
  }
  const faces = yield* solidFaces(pyramid, [a, b, c, apex], maxVertices + 1, slack * Math.abs(leans[up]));
  const { corners } = faces.find((face) => !face.corners.includes(apex))!;
  if (leans[up] > 0) normal.negate();
  return [
    { corners, normal },
    { corners: [...corners].reverse(), normal: new Vec3().sub(normal) },
  ];
}

/** The faces of the points' hull: two if they are flat, and none if they lie on a line. */
export function* hullFaces(points: Float64Array, maxVertices: number, slack: number): Job<Polygon[]> {
  const bounds = yield* findBounds(points);
  const grid = yield* snapToGrid(points, bounds, new Float64Array(points.length));
  const span = yield* spanningPoints(grid);
  if (span.length < 3) return [];
  return yield* (span.length < 4 ? flatFaces : solidFaces)(
    grid,
    span,
    maxVertices,
    (slack * GRID) / longestSide(bounds),
  );
}
