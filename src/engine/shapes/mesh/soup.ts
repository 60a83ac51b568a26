import { refuse } from '../../math/input.js';
import { snapToGrid } from '../hull/hull-faces.js';
import { MAX_TRIANGLES, readSize } from '../limits.js';
import { boundsOfPoints, compact, longestSide, readPoints, type Soup } from '../points.js';

/** In steps of the hull's grid, 2.4e-7 of the mesh's size: vertices this close on every axis are one. */
const WELD = 16;
/** Welding looks in cells of 2⁸ grid steps. */
const CELL_BITS = 8;

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** A table with a power of two of empty slots, at least twice `count`. */
function hashTable(count: number): Int32Array {
  return new Int32Array(2 << (32 - Math.clz32(count))).fill(-1);
}

/** For each tuple of `width` whole numbers, the index of the first tuple that equals it. */
export function firstEquals(tuples: Int32Array, width: number): Int32Array {
  const firsts = new Int32Array(tuples.length / width);
  const table = hashTable(firsts.length);
  const mask = table.length - 1;
  for (let tuple = 0; tuple < firsts.length; tuple++) {
    let slot = 0;
    for (let i = 0; i < width; i++) slot = mix(slot, tuples[width * tuple + i]);
    for (slot &= mask; ; slot = (slot + 1) & mask) {
      if (table[slot] < 0) table[slot] = tuple;
      let same = 0;
      while (same < width && tuples[width * table[slot] + same] === tuples[width * tuple + same]) same++;
      if (same === width) break;
    }
    firsts[tuple] = table[slot];
  }
  return firsts;
}

/** For each point, the first that lies within `WELD` of it. */
function weldTargets(points: Float64Array): Int32Array {
  const grid = snapToGrid(points);
  const targets = new Int32Array(points.length / 3);
  const heads = hashTable(targets.length);
  const nextInCell = new Int32Array(targets.length);
  // The shift keeps round coordinates away from the borders of cells.
  const cell = (at: number, shift: number): number => (grid[at] + shift + 85) >> CELL_BITS;
  const slotOf = (x: number, y: number, z: number): number => mix(mix(mix(0, x), y), z) & (heads.length - 1);
  const isNear = (a: number, b: number): boolean => Math.abs(grid[a] - grid[b]) <= WELD;
  const findNear = (at: number): number => {
    for (let x = cell(at, -WELD); x <= cell(at, WELD); x++) {
      for (let y = cell(at + 1, -WELD); y <= cell(at + 1, WELD); y++) {
        for (let z = cell(at + 2, -WELD); z <= cell(at + 2, WELD); z++) {
          for (let p = heads[slotOf(x, y, z)]; p >= 0; p = nextInCell[p]) {
            if (isNear(at, 3 * p) && isNear(at + 1, 3 * p + 1) && isNear(at + 2, 3 * p + 2)) return p;
          }
        }
      }
    }
    return -1;
  };
  for (let point = 0; point < targets.length; point++) {
    targets[point] = findNear(3 * point);
    if (targets[point] >= 0) continue;
    const slot = slotOf(cell(3 * point, 0), cell(3 * point + 1, 0), cell(3 * point + 2, 0));
    nextInCell[point] = heads[slot];
    targets[point] = heads[slot] = point;
  }
  return targets;
}

/** The three numbers of each of the chosen triangles. */
export function pickTriangles(triangles: Int32Array, chosen: ArrayLike<number>): Int32Array {
  const picked = new Int32Array(3 * chosen.length);
  for (let i = 0; i < picked.length; i++) picked[i] = triangles[3 * chosen[(i / 3) | 0] + (i % 3)];
  return picked;
}

/** Two triangles back to back both stay, as where solids touch, unless the whole mesh is doubled like that. */
function withoutRepeats(corners: Int32Array): Int32Array {
  const sorted = new Int32Array(corners.length);
  const sides = new Uint8Array(corners.length / 3);
  for (let i = 0; i < corners.length; i += 3) {
    const [a, b, c] = [corners[i], corners[i + 1], corners[i + 2]];
    sorted[i] = Math.min(a, b, c);
    sorted[i + 1] = Math.max(a, b, c);
    sorted[i + 2] = a + b + c;
    if (a !== b && b !== c && c !== a) sides[i / 3] = +(a < b) + +(b < c) + +(c < a);
  }
  const firsts = firstEquals(sorted, 3);
  const sidesSeen = new Uint8Array(sides.length);
  const kept: number[] = [];
  sides.forEach((side, triangle) => {
    if (side & ~sidesSeen[firsts[triangle]]) kept.push(triangle);
    sidesSeen[firsts[triangle]] |= side;
  });
  const isDoubled = kept.every((triangle) => sidesSeen[firsts[triangle]] === 3);
  return pickTriangles(corners, isDoubled ? kept.filter((triangle) => firsts[triangle] === triangle) : kept);
}

function readCorners(maker: string, indices: unknown, pointCount: number): Int32Array {
  const list = indices as ArrayLike<number> | null | undefined;
  const count = list == null ? pointCount : list.length;
  if (list == null && count % 3) {
    refuse(`Without indices, the number of ${maker} positions`, 'a multiple of 3', count);
  }
  if (!count || count % 3) refuse(`${maker} indices`, 'a list of three indices for each triangle', list);
  if (count > 3 * MAX_TRIANGLES)
    refuse(`The number of ${maker} triangles`, `at most ${MAX_TRIANGLES}`, count / 3);
  return new Int32Array(count).map((_, i) => {
    const index = list ? list[i] : i;
    if (Number.isInteger(index) && index >= 0 && index < pointCount) return index;
    return refuse(`${maker} indices[${i}]`, `a whole number from 0 to ${pointCount - 1}`, index);
  });
}

/** Joins vertices that coincide, and drops triangles that repeat a corner or another triangle. */
export function weld({ vertices, triangles }: Soup): Soup {
  const targets = weldTargets(vertices);
  return compact(vertices, withoutRepeats(triangles.map((corner) => targets[corner])));
}

/** Reads and welds the arguments of `maker`. Unused points take no part, not even in the mesh's size. */
export function readSoup(maker: string, positions: unknown, indices: unknown): Soup {
  const points = readPoints(`${maker} positions`, positions);
  const soup = compact(points, readCorners(maker, indices, points.length / 3));
  readSize(`The size of the ${maker} positions`, longestSide(boundsOfPoints(soup.vertices)));
  const welded = weld(soup);
  return welded.triangles.length ? welded : refuseArealess(maker);
}

export function refuseArealess(maker: string): never {
  return refuse(`The number of ${maker} triangles that have an area`, '1 or more', 0);
}
