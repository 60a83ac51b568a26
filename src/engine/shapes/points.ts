import { Aabb } from '../math/aabb.js';
import { readVector, refuse } from '../math/input.js';
import { Vec3, type VectorInput } from '../math/vec3.js';
import { clearBox, includePoints } from './flat-boxes.js';
import { chunksOf, filled, inChunks, joined, LONG_CHUNK, type Job } from './job.js';
import { MAX_POINTS } from './limits.js';

/** Points as x y z in a row, in a plain or typed array, or as a list of vectors. */
export type PointsInput = ArrayLike<number> | readonly VectorInput[];

/** How many points a job reads between pauses. */
const RUN = LONG_CHUNK / 4;

function areFinite(numbers: Float64Array, from: number, to: number): boolean {
  for (let i = from; i < to; i++) if (!Number.isFinite(numbers[i])) return false;
  return true;
}

/** Copies points into x y z in a row. */
export function* readPoints(name: string, value: unknown): Job<Float64Array> {
  const list = value as ArrayLike<unknown> | null | undefined;
  if (typeof list !== 'object' || !list?.length)
    refuse(name, 'a list of numbers or vectors, not empty', value);
  const isFlat = typeof list[0] !== 'object';
  const count = isFlat ? list.length / 3 : list.length;
  if (count % 1) refuse(`The length of ${name}`, 'a multiple of 3, for x y z in a row', list.length);
  if (count > MAX_POINTS) refuse(`The number of ${name}`, `at most ${MAX_POINTS}`, count);
  if (list instanceof Float32Array || list instanceof Float64Array) {
    // For speed, these are copied whole. The loop below names any number that is wrong.
    const copy = yield* joined(Float64Array, [list]);
    let isSound = true;
    yield* inChunks(copy.length, (from, to) => (isSound &&= areFinite(copy, from, to)), LONG_CHUNK);
    if (isSound) return copy;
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

function inRuns(points: Float64Array, work: (run: Float64Array) => void): Job {
  return inChunks(
    points.length / 3,
    (from, to) => work(to - from < points.length / 3 ? points.subarray(3 * from, 3 * to) : points),
    RUN,
  );
}

/** `boundsOfPoints` as a job. */
export function* findBounds(points: Float64Array): Job<Aabb> {
  const box = new Float64Array(6);
  clearBox(box, 0);
  yield* inRuns(points, (run) => includePoints(box, run));
  return new Aabb().load(box, 0);
}

export function longestSide({ min, max }: Aabb): number {
  return Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
}

/** The distance from `center` to the farthest point. */
export function radiusAbout(center: Vec3, points: Float64Array): number {
  let square = 0;
  for (let i = 0; i < points.length; i += 3) {
    const x = points[i] - center.x;
    const y = points[i + 1] - center.y;
    const z = points[i + 2] - center.z;
    square = Math.max(square, x * x + y * y + z * z);
  }
  return Math.sqrt(square);
}

/** `radiusAbout` as a job. */
export function* findRadius(center: Vec3, points: Float64Array): Job<number> {
  let radius = 0;
  yield* inRuns(points, (run) => (radius = Math.max(radius, radiusAbout(center, run))));
  return radius;
}

/** The points with the given indices, in that order. */
export function* pickPoints(points: Float64Array, indices: ArrayLike<number>): Job<Float64Array> {
  const picked = new Float64Array(3 * indices.length);
  for (const { from, to } of chunksOf(indices.length, RUN)) {
    for (let i = from; i < to; i++) {
      const at = 3 * indices[i];
      picked[3 * i] = points[at];
      picked[3 * i + 1] = points[at + 1];
      picked[3 * i + 2] = points[at + 2];
    }
    yield;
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

/** Keeps only the points that triangles use, in the order of first use. `triangles` is renumbered in place. */
export function* compact(points: Float64Array, triangles: Int32Array): Job<Soup> {
  const used = new Int32Array(points.length / 3);
  const numbers = yield* filled(new Int32Array(used.length), -1);
  let count = 0;
  for (const { from, to } of chunksOf(triangles.length, RUN)) {
    for (let i = from; i < to; i++) {
      const point = triangles[i];
      if (numbers[point] < 0) {
        used[count] = point;
        numbers[point] = count++;
      }
      triangles[i] = numbers[point];
    }
    yield;
  }
  return { vertices: yield* pickPoints(points, used.subarray(0, count)), triangles };
}
