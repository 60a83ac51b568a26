import { Aabb } from '../math/aabb.js';
import { readVector, refuse } from '../math/input.js';
import { Vec3, type VectorInput } from '../math/vec3.js';
import { clearBox, includePoints } from './flat-boxes.js';
import { MAX_POINTS } from './limits.js';

/** Points as x y z in a row, in a plain or typed array, or as a list of vectors. */
export type PointsInput = ArrayLike<number> | readonly VectorInput[];

function areFinite(numbers: Float64Array): boolean {
  for (let i = 0; i < numbers.length; i++) if (!Number.isFinite(numbers[i])) return false;
  return true;
}

/** Copies points into x y z in a row. */
export function readPoints(name: string, value: unknown): Float64Array {
  const list = value as ArrayLike<unknown> | null | undefined;
  if (typeof list !== 'object' || !list?.length)
    refuse(name, 'a list of numbers or vectors, not empty', value);
  const isFlat = typeof list[0] !== 'object';
  const count = isFlat ? list.length / 3 : list.length;
  if (count % 1) refuse(`The length of ${name}`, 'a multiple of 3, for x y z in a row', list.length);
  if (count > MAX_POINTS) refuse(`The number of ${name}`, `at most ${MAX_POINTS}`, count);
  if (list instanceof Float32Array || list instanceof Float64Array) {
    // For speed, these are copied whole. The loop below names any number that is wrong.
    const copy = new Float64Array(list);
    if (areFinite(copy)) return copy;
  }
  const points = new Float64Array(3 * count);
  const point = new Vec3();
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (!isFlat) readVector(`${name}[${i}]`, item, point).store(points, 3 * i);
    else if (Number.isFinite(item)) points[i] = item as number;
    else refuse(`${name}[${i}]`, 'a finite number', item);
  }
  return points;
}

export function boundsOfPoints(points: Float64Array): Aabb {
  const box = new Float64Array(6);
  clearBox(box, 0);
  includePoints(box, points);
  return new Aabb().load(box, 0);
}

export function longestSide({ min, max }: Aabb): number {
  return Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
}

/** The distance from `center` to the farthest point. */
export function radiusAbout(center: Vec3, points: Float64Array): number {
  const point = new Vec3();
  let square = 0;
  for (let i = 0; i < points.length; i += 3) {
    square = Math.max(square, point.load(points, i).sub(center).lengthSquared());
  }
  return Math.sqrt(square);
}

/** The points with the given indices, in that order. */
export function pickPoints(points: Float64Array, indices: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(3 * indices.length);
  for (let i = 0; i < indices.length; i++) {
    const from = 3 * indices[i];
    picked[3 * i] = points[from];
    picked[3 * i + 1] = points[from + 1];
    picked[3 * i + 2] = points[from + 2];
  }
  return picked;
}

/** The normal of the triangle with corners of these indices, as long as twice its area. */
export function areaNormal(points: Float64Array, a: number, b: number, c: number, out: Vec3): Vec3 {
  // For speed it is in plain numbers: builders call it for every triangle.
  const ux = points[3 * b] - points[3 * a];
  const uy = points[3 * b + 1] - points[3 * a + 1];
  const uz = points[3 * b + 2] - points[3 * a + 2];
  const vx = points[3 * c] - points[3 * a];
  const vy = points[3 * c + 1] - points[3 * a + 1];
  const vz = points[3 * c + 2] - points[3 * a + 2];
  out.x = uy * vz - uz * vy;
  out.y = uz * vx - ux * vz;
  out.z = ux * vy - uy * vx;
  return out;
}

/** The edge after this one in its triangle. Edge 3t + i leads from corner i of triangle t to the next. */
export function nextEdge(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}

/** Triangles as x y z for each vertex and three indices for each triangle. */
export interface Soup {
  readonly vertices: Float64Array;
  readonly triangles: Int32Array;
}

/** Numbers points in the order of first use, in place. `used` gets their old numbers. Returns how many there are. */
function renumber(corners: Int32Array, used: Int32Array): number {
  const numbers = new Int32Array(used.length).fill(-1);
  let count = 0;
  for (let i = 0; i < corners.length; i++) {
    const point = corners[i];
    if (numbers[point] < 0) {
      used[count] = point;
      numbers[point] = count++;
    }
    corners[i] = numbers[point];
  }
  return count;
}

/** Keeps only the points that triangles use, in the order of first use. `triangles` is renumbered in place. */
export function compact(points: Float64Array, triangles: Int32Array): Soup {
  const used = new Int32Array(points.length / 3);
  return { vertices: pickPoints(points, used.subarray(0, renumber(triangles, used))), triangles };
}
