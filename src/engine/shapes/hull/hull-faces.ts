import type { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { MAX_HULL_VERTICES } from '../limits.js';
import { areaNormal, boundsOfPoints, longestSide, pickPoints } from '../points.js';
import { COPLANAR, polygonsOf, trueCorners, type Polygon } from './polygons.js';
import { straysOf } from './strays.js';
import { weightierVertices } from './thinning.js';
import { GRID, Quickhull } from './quickhull.js';

/** In grid steps: points this close to one plane are flat, and this close to one line have no hull. */
const THIN = 2 * COPLANAR;
/** Under a cap, Quickhull stops at this many vertices, which leaves plenty to choose from. */
const CANDIDATES = 5000;

/** Rounds points to the grid that `Quickhull` needs, stretched over the longest side of their `bounds`. */
export function snapToGrid<T extends Float64Array | Int32Array>(
  points: Float64Array,
  bounds: Aabb,
  grid: T,
): T {
  const { x, y, z } = bounds.min;
  const scale = GRID / (longestSide(bounds) || 1);
  // For speed: `Math.round` has a branch that goes either way.
  for (let i = 0; i < grid.length; i += 3) {
    grid[i] = Math.floor((points[i] - x) * scale + 0.5);
    grid[i + 1] = Math.floor((points[i + 1] - y) * scale + 0.5);
    grid[i + 2] = Math.floor((points[i + 2] - z) * scale + 0.5);
  }
  return grid;
}

/** Up to four points that span the rest: two if all lie on a line, three if in a plane. */
function spanningPoints(grid: Float64Array, thin = THIN): number[] {
  const origin = new Vec3().load(grid, 0);
  const offset = new Vec3();
  let reach = 0;
  const farthest = (squareOf: () => number): number => {
    let best = 0;
    reach = 0;
    for (let point = 0; 3 * point < grid.length; point++) {
      offset.load(grid, 3 * point).sub(origin);
      const square = squareOf();
      if (square > reach) [best, reach] = [point, square];
    }
    return best;
  };
  const a = farthest(() => offset.lengthSquared());
  origin.load(grid, 3 * a);
  const b = farthest(() => offset.lengthSquared());
  const direction = new Vec3()
    .load(grid, 3 * b)
    .sub(origin)
    .normalize();
  const c = farthest(() => offset.cross(offset, direction).lengthSquared());
  if (reach <= thin * thin) return [a, b];
  areaNormal(grid, a, b, c, direction).normalize();
  const d = farthest(() => Math.abs(offset.dot(direction)));
  return reach <= thin ? [a, b, c] : [a, b, c, d];
}

function solidFaces(
  grid: Float64Array,
  span: readonly number[],
  maxVertices: number,
  slack: number,
): Polygon[] {
  const mostVertices = Math.min(Math.max(2 * maxVertices, CANDIDATES), MAX_HULL_VERTICES + 1);
  let hull = new Quickhull(grid, span, mostVertices);
  if (hull.vertexCount > MAX_HULL_VERTICES) {
    throw new Error(
      `A hull may have ${MAX_HULL_VERTICES} vertices, but these points give more. Set maxVertices to ${MAX_HULL_VERTICES / 2} or less.`,
    );
  }
  let sources: number[] | undefined;
  const sourceOf = (vertex: number): number => sources?.[vertex] ?? vertex;
  const rebuildFrom = (points: number[]): boolean => {
    const fewer = pickPoints(
      grid,
      points.sort((a, b) => a - b),
    );
    const fewerSpan = spanningPoints(fewer, 0.1);
    // A hull that is itself hardly thicker than rounding could lose a dimension.
    if (fewerSpan.length < 4) return false;
    hull = new Quickhull(fewer, fewerSpan);
    sources = points;
    return true;
  };
  const corners = trueCorners(hull);
  if (3 * corners.length < grid.length) rebuildFrom(corners);
  const isCapped = hull.vertexCount > maxVertices;
  while (hull.vertexCount > maxVertices && rebuildFrom(weightierVertices(hull, maxVertices).map(sourceOf)));
  while (isCapped && sources && slack < Infinity) {
    const strays = straysOf(hull, grid, corners, Math.max(slack, THIN));
    if (!strays.length || !rebuildFrom([...sources, ...strays])) break;
  }
  const polygons = polygonsOf(hull);
  for (const polygon of polygons) polygon.corners = polygon.corners.map(sourceOf);
  return polygons;
}

/** The outline of flat points is the base of a pyramid built on their shadow. */
function flatFaces(
  grid: Float64Array,
  [a, b, c]: readonly number[],
  maxVertices: number,
  slack: number,
): Polygon[] {
  const normal = areaNormal(grid, a, b, c, new Vec3()).normalize();
  const leans = [normal.x, normal.y, normal.z];
  const up = leans.reduce((best, lean, axis) => (Math.abs(lean) > Math.abs(leans[best]) ? axis : best), 0);
  const apex = grid.length / 3;
  const pyramid = new Float64Array(grid.length + 3).map((_, i) => (i % 3 === up ? 0 : grid[i]));
  for (let axis = 0; axis < 3; axis++) {
    const middle = Math.round((grid[3 * a + axis] + grid[3 * b + axis] + grid[3 * c + axis]) / 3);
    pyramid[3 * apex + axis] = axis === up ? GRID : middle;
  }
  const faces = solidFaces(pyramid, [a, b, c, apex], maxVertices + 1, slack * Math.abs(leans[up]));
  const { corners } = faces.find((face) => !face.corners.includes(apex))!;
  if (leans[up] > 0) normal.negate();
  return [
    { corners, normal },
    { corners: [...corners].reverse(), normal: new Vec3().sub(normal) },
  ];
}

/** The faces of the points' hull: two if they are flat, and none if they lie on a line. */
export function hullFaces(points: Float64Array, maxVertices: number, slack: number): Polygon[] {
  const bounds = boundsOfPoints(points);
  const grid = snapToGrid(points, bounds, new Float64Array(points.length));
  const span = spanningPoints(grid);
  if (span.length < 3) return [];
  return (span.length < 4 ? flatFaces : solidFaces)(
    grid,
    span,
    maxVertices,
    (slack * GRID) / longestSide(bounds),
  );
}
