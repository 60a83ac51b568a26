import type { Aabb } from '../../math/aabb.js';
import { refuse } from '../../math/input.js';
import { snapToGrid } from '../hull/hull-faces.js';
import { filled, chunksOf, joined, type Job } from '../job.js';
import { MAX_TRIANGLES, readSize } from '../limits.js';
import { compact, findBounds, longestSide, readPoints, type Soup } from '../points.js';

/** In steps of the hull's grid, 2.4e-7 of the mesh's size: vertices this close on every axis are one. */
const WELD = 16;
/** Welding looks in cells of 2⁸ grid steps. */
const CELL_BITS = 8;

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Links the pairs of each major in a list that starts in `heads`. Returns each one's next, or -1. */
function* linkByMajor(majors: Int32Array, heads: Int32Array): Job<Int32Array> {
  const links = new Int32Array(majors.length);
  for (const { from, to } of chunksOf(majors.length)) {
    for (let pair = majors.length - 1 - from; pair >= majors.length - to; pair--) {
      links[pair] = heads[majors[pair]];
      heads[majors[pair]] = pair;
    }
    yield;
  }
  return links;
}

/** For each pair of a major and a minor, the index of the first pair that equals it. Both are below `range`. */
export function* firstEquals(majors: Int32Array, minors: Int32Array, range: number): Job<Int32Array> {
  const heads = yield* filled(new Int32Array(range), -1);
  // Each link is overwritten by its answer.
  const firsts = yield* linkByMajor(majors, heads);
  const firstWithMinor = yield* filled(new Int32Array(range), -1);
  for (const { from, to } of chunksOf(range)) {
    for (let major = from; major < to; major++) {
      for (let pair = heads[major], next; pair >= 0; pair = next) {
        next = firsts[pair];
        const seen = firstWithMinor[minors[pair]];
        firsts[pair] = firstWithMinor[minors[pair]] = seen >= 0 && majors[seen] === major ? seen : pair;
      }
    }
    yield;
  }
  return firsts;
}

/** The shift keeps round coordinates away from the borders of cells. */
function cellOf(coordinate: number): number {
  return (coordinate + 85) >> CELL_BITS;
}

/** A cell's place in a hash table whose length is a power of two. */
function slotOf(table: Int32Array, x: number, y: number, z: number): number {
  return mix(mix(mix(0, x), y), z) & (table.length - 1);
}

/** A point in the table that lies within `WELD` of the one at `at`, or -1. */
function findNear(grid: Int32Array, heads: Int32Array, nextInCell: Int32Array, at: number): number {
  const x = grid[at];
  const y = grid[at + 1];
  const z = grid[at + 2];
  for (let i = cellOf(x - WELD); i <= cellOf(x + WELD); i++) {
    for (let j = cellOf(y - WELD); j <= cellOf(y + WELD); j++) {
      for (let k = cellOf(z - WELD); k <= cellOf(z + WELD); k++) {
        for (let p = heads[slotOf(heads, i, j, k)]; p >= 0; p = nextInCell[p]) {
          const gap = Math.max(
            Math.abs(grid[3 * p] - x),
            Math.abs(grid[3 * p + 1] - y),
            Math.abs(grid[3 * p + 2] - z),
          );
          if (gap <= WELD) return p;
        }
      }
    }
  }
  return -1;
}

/** For each point, the first that lies within `WELD` of it. */
function* weldTargets(grid: Int32Array): Job<Int32Array> {
  const targets = new Int32Array(grid.length / 3);
  const heads = yield* filled(new Int32Array(1 << (32 - Math.clz32(targets.length))), -1);
  const nextInCell = new Int32Array(targets.length);
  for (const { from, to } of chunksOf(targets.length)) {
    for (let point = from; point < to; point++) {
      targets[point] = findNear(grid, heads, nextInCell, 3 * point);
      if (targets[point] >= 0) continue;
      const slot = slotOf(
        heads,
        cellOf(grid[3 * point]),
        cellOf(grid[3 * point + 1]),
        cellOf(grid[3 * point + 2]),
      );
      nextInCell[point] = heads[slot];
      targets[point] = heads[slot] = point;
    }
    yield;
  }
  return targets;
}

/** Replaces each index by the value there, in place. An index of -1 stays. */
export function* lookUp(values: Int32Array, indices: Int32Array): Job<Int32Array> {
  for (const { from, to } of chunksOf(indices.length)) {
    for (let i = from; i < to; i++) if (indices[i] >= 0) indices[i] = values[indices[i]];
    yield;
  }
  return indices;
}

/** The three numbers of each of the chosen triangles. */
export function* pickTriangles(triangles: Int32Array, chosen: ArrayLike<number>): Job<Int32Array> {
  const picked = new Int32Array(3 * chosen.length);
  for (const { from, to } of chunksOf(chosen.length)) {
    for (let i = from; i < to; i++) {
      const at = 3 * chosen[i];
      picked[3 * i] = triangles[at];
      picked[3 * i + 1] = triangles[at + 1];
      picked[3 * i + 2] = triangles[at + 2];
    }
    yield;
  }
  return picked;
}

/** For each triangle, its corners by rising number, and its side: 1 or 2 by its winding, or 0 if it repeats a corner. */
function* sortCorners(corners: Int32Array): Job<Int32Array[]> {
  const count = corners.length / 3;
  const columns = [0, 1, 2, 3].map(() => new Int32Array(count));
  const [lows, middles, highs, sides] = columns;
  for (const { from, to } of chunksOf(count)) {
    for (let triangle = from; triangle < to; triangle++) {
      const a = corners[3 * triangle];
      const b = corners[3 * triangle + 1];
      const c = corners[3 * triangle + 2];
      lows[triangle] = Math.min(a, b, c);
      highs[triangle] = Math.max(a, b, c);
      middles[triangle] = a + b + c - lows[triangle] - highs[triangle];
      if (a !== b && b !== c && c !== a) sides[triangle] = +(a < b) + +(b < c) + +(c < a);
    }
    yield;
  }
  return columns;
}

/** Two triangles back to back both stay, as where solids touch, unless the whole mesh is doubled like that. */
function* withoutRepeats(corners: Int32Array, pointCount: number): Job<Int32Array> {
  const count = corners.length / 3;
  const [lows, middles, highs, sides] = yield* sortCorners(corners);
  const firsts = yield* firstEquals(
    yield* firstEquals(lows, highs, pointCount),
    middles,
    Math.max(count, pointCount),
  );
  const sidesSeen = new Uint8Array(count);
  const unique = new Int32Array(count);
  let uniqueCount = 0;
  for (const { from, to } of chunksOf(count)) {
    for (let triangle = from; triangle < to; triangle++) {
      if (sides[triangle] & ~sidesSeen[firsts[triangle]]) unique[uniqueCount++] = triangle;
      sidesSeen[firsts[triangle]] |= sides[triangle];
    }
    yield;
  }
  let isDoubled = true;
  for (const { from, to } of chunksOf(uniqueCount)) {
    for (let i = from; i < to && isDoubled; i++) isDoubled = sidesSeen[firsts[unique[i]]] === 3;
    yield;
  }
  if (uniqueCount === count && !isDoubled) return corners;
  let keptCount = 0;
  for (const { from, to } of chunksOf(uniqueCount)) {
    for (let i = from; i < to; i++)
      if (!isDoubled || firsts[unique[i]] === unique[i]) unique[keptCount++] = unique[i];
    yield;
  }
  return yield* pickTriangles(corners, unique.subarray(0, keptCount));
}

function* readCorners(maker: string, indices: unknown, pointCount: number): Job<Int32Array> {
  const list = indices as ArrayLike<number> | null | undefined;
  const count = list == null ? pointCount : list.length;
  if (list == null && count % 3) {
    refuse(`Without indices, the number of ${maker} positions`, 'a multiple of 3', count);
  }
  if (!count || count % 3) refuse(`${maker} indices`, 'a list of three indices for each triangle', list);
  if (count > 3 * MAX_TRIANGLES)
    refuse(`The number of ${maker} triangles`, `at most ${MAX_TRIANGLES}`, count / 3);
  const corners = new Int32Array(count);
  for (const { from, to } of chunksOf(count)) {
    for (let i = from; i < to; i++) {
      const index = list ? list[i] : i;
      if (Number.isInteger(index) && index >= 0 && index < pointCount) corners[i] = index;
      else refuse(`${maker} indices[${i}]`, `a whole number from 0 to ${pointCount - 1}`, index);
    }
    yield;
  }
  return corners;
}

/** Joins vertices that coincide, and drops triangles that repeat a corner or another triangle. */
export function* weld({ vertices, triangles }: Soup, bounds: Aabb): Job<Soup> {
  const targets = yield* weldTargets(yield* snapToGrid(vertices, bounds, new Int32Array(vertices.length)));
  yield 0.5;
  const corners = yield* lookUp(targets, yield* joined(Int32Array, [triangles]));
  return yield* compact(vertices, yield* withoutRepeats(corners, targets.length));
}

/** Reads and welds the arguments of `maker`. Unused points take no part, not even in the mesh's size. */
export function* readSoup(maker: string, positions: unknown, indices: unknown): Job<Soup> {
  const points = yield* readPoints(`${maker} positions`, positions);
  const corners = yield* readCorners(maker, indices, points.length / 3);
  const soup = indices == null ? { vertices: points, triangles: corners } : yield* compact(points, corners);
  const bounds = yield* findBounds(soup.vertices);
  readSize(`The size of the ${maker} positions`, longestSide(bounds));
  const welded = yield* weld(soup, bounds);
  return welded.triangles.length ? welded : refuseArealess(maker);
}

export function refuseArealess(maker: string): never {
  return refuse(`The number of ${maker} triangles that have an area`, '1 or more', 0);
}
