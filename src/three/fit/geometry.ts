import { Vector3, type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute } from 'three';
import type { Aabb } from '../../engine/math/aabb.js';
import { refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { chunksOf, inChunks, joined, SHORT_CHUNK, type Job } from '../../engine/shapes/job.js';
import { MAX_TRIANGLES } from '../../engine/shapes/limits.js';
import { areaNormal, compact, findBounds, type Soup } from '../../engine/shapes/points.js';
import type { DrawRange } from './copies.js';
import { Memo, sameItems } from './memo.js';
import type { Pose } from './pose.js';

/** What a geometry draws, in doubles, and what has been worked out from that. */
export class GeometryData extends Memo implements Soup {
  /** Filled in when a hull first needs them. */
  outerPoints?: Float64Array;

  /** `isQuantised` says that positions were stored in 16 bits or fewer, which rounds them far more than single precision. */
  constructor(
    readonly vertices: Float64Array,
    readonly triangles: Int32Array,
    readonly bounds: Aabb,
    readonly isQuantised: boolean,
  ) {
    super();
  }
}

/** A range's corners, and only the run of vertices that they use, as a batch has many geometries in one. */
function* readRange(
  { index, attributes: { position } }: BufferGeometry,
  range: DrawRange,
  pose?: Pose,
): Job<Soup> {
  const start = Math.max(range.start, 0);
  const count = Math.min((index ?? position).count, range.start + range.count) - start;
  if (count > 3 * MAX_TRIANGLES) refuse("A geometry's triangle count", `at most ${MAX_TRIANGLES}`, count / 3);
  const triangles = new Int32Array(Math.max(count, 0));
  let [first, last] = [position.count, -1];
  for (const { from, to } of chunksOf(triangles.length)) {
    for (let i = from; i < to; i++) {
      triangles[i] = index ? index.getX(start + i) : start + i;
      first = Math.min(first, triangles[i]);
      last = Math.max(last, triangles[i]);
    }
    yield;
  }
  for (const { from, to } of chunksOf(first && triangles.length)) {
    for (let i = from; i < to; i++) triangles[i] -= first;
    yield;
  }
  const vertices = new Float64Array(3 * Math.max(Math.min(last + 1, position.count) - first, 0));
  const point = new Vector3();
  const read = (from: number, to: number): void => {
    for (let i = first + from; i < first + to; i++) {
      if (pose) pose.figure.getVertexPosition(i, point);
      else point.set(position.getX(i), position.getY(i), position.itemSize > 2 ? position.getZ(i) : 0);
      point.toArray(vertices, 3 * (i - first));
    }
  };
  yield* inChunks(vertices.length / 3, read, pose && SHORT_CHUNK);
  return { vertices, triangles };
}

function* readData(geometry: BufferGeometry, range: DrawRange, pose?: Pose): Job<GeometryData> {
  const isIndexed = Boolean(geometry.index);
  const isQuantised = geometry.attributes.position.array.BYTES_PER_ELEMENT < 4;
  const { vertices: points, triangles: corners } = yield* readRange(geometry, range, pose);
  yield 0.5;
  const normal = new Vec3();
  let kept = 0;
  for (const { from, to } of chunksOf(Math.floor(corners.length / 3))) {
    for (let i = 3 * from; i < 3 * to; i += 3) {
      const size = areaNormal(points, corners[i], corners[i + 1], corners[i + 2], normal).lengthSquared();
      if (!(size < Infinity)) {
        const name = `The positions of triangle ${i / 3} of geometry '${geometry.name || geometry.type}'`;
        refuse(name, 'finite numbers', size);
      }
      if (size > 0) for (let corner = i; corner < i + 3; corner++) corners[kept++] = corners[corner];
    }
    yield;
  }
  const soup = yield* compact(points, corners.subarray(0, kept));
  // Points that make no whole number of triangles are a cloud, meant for a hull.
  const isCloud = !isIndexed && corners.length % 3 !== 0;
  const vertices = isCloud ? yield* joined(Float64Array, [soup.vertices, points]) : soup.vertices;
  return new GeometryData(vertices, soup.triangles, yield* findBounds(vertices), isQuantised);
}

/** What has been read from a geometry since it last changed. */
interface Readings {
  state: readonly unknown[];
  /** For each range, the data of its latest poses. */
  ranges: Map<string, Memo>;
  /** The poses that bodies still hold, however many there are. */
  held: WeakMap<Pose, GeometryData>;
}

const cache = new WeakMap<BufferGeometry, Readings>();

/** Appends the values that change when what a geometry draws does. */
export function appendGeometryState(geometry: BufferGeometry, out: unknown[]): unknown[] {
  const { index, drawRange } = geometry;
  const position = geometry.attributes.position as BufferAttribute & Partial<InterleavedBufferAttribute>;
  out.push(
    position,
    (position.data ?? position).version,
    index,
    index?.version,
    drawRange.start,
    drawRange.count,
  );
  return out;
}

export function* dataOf(
  geometry: BufferGeometry,
  range: DrawRange = geometry.drawRange,
  pose?: Pose,
): Job<GeometryData> {
  const state = appendGeometryState(geometry, []);
  if (!sameItems(cache.get(geometry)?.state ?? [], state))
    cache.set(geometry, { state, ranges: new Map(), held: new WeakMap() });
  const { ranges, held } = cache.get(geometry)!;
  const name = `${range.start} ${range.count}`;
  if (!ranges.has(name)) ranges.set(name, new Memo());
  const data =
    (pose && held.get(pose)) ??
    (yield* ranges.get(name)!.remember(pose?.key ?? [], () => readData(geometry, range, pose)));
  if (pose) held.set(pose, data);
  return data;
}
