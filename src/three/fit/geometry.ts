import { Vector3, type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute } from 'three';
import type { Aabb } from '../../engine/math/aabb.js';
import { refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { MAX_TRIANGLES } from '../../engine/shapes/limits.js';
import { areaNormal, compact, type Soup } from '../../engine/shapes/points.js';
import type { DrawRange } from './copies.js';
import { Memo, sameItems } from './memo.js';
import type { Pose } from './pose.js';

/** What a geometry draws, in doubles, and what has been worked out from that. */
export class GeometryData extends Memo implements Soup {
  readonly vertices: Float64Array;
  readonly triangles: Int32Array;
  /** Whether positions were stored in 16 bits or fewer, which rounds them far more than single precision. */
  readonly isQuantised: boolean;
  /** Filled in when a hull first needs them. */
  outerPoints?: Float64Array;
  bounds?: Aabb;

  constructor(geometry: BufferGeometry, drawRange: DrawRange, pose?: Pose) {
    super();
    const { index } = geometry;
    const { position } = geometry.attributes;
    const start = Math.max(drawRange.start, 0);
    const count = Math.min((index ?? position).count, drawRange.start + drawRange.count) - start;
    if (count > 3 * MAX_TRIANGLES)
      refuse("A geometry's triangle count", `at most ${MAX_TRIANGLES}`, count / 3);
    const corners = new Int32Array(Math.max(count, 0)).map((_, i) => index?.getX(start + i) ?? start + i);
    // Only the run of vertices that is in use, as a batch has many geometries in one.
    const first = corners.reduce((least, corner) => Math.min(least, corner), position.count);
    const last = corners.reduce((most, corner) => Math.max(most, corner), -1);
    const points = new Float64Array(3 * Math.max(Math.min(last + 1, position.count) - first, 0));
    const point = new Vector3();
    for (let i = first, at = 0; at < points.length; i++, at += 3) {
      if (pose) pose.figure.getVertexPosition(i, point);
      else point.set(position.getX(i), position.getY(i), position.itemSize > 2 ? position.getZ(i) : 0);
      point.toArray(points, at);
    }
    for (let i = 0; i < corners.length; i++) corners[i] -= first;
    const normal = new Vec3();
    let kept = 0;
    for (let i = 0; i + 2 < count; i += 3) {
      const size = areaNormal(points, corners[i], corners[i + 1], corners[i + 2], normal).lengthSquared();
      if (!(size < Infinity)) {
        const name = `The positions of triangle ${i / 3} of geometry '${geometry.name || geometry.type}'`;
        refuse(name, 'finite numbers', size);
      }
      if (size > 0) for (let corner = i; corner < i + 3; corner++) corners[kept++] = corners[corner];
    }
    const soup = compact(points, corners.subarray(0, kept));
    // Points that make no whole number of triangles are a cloud, meant for a hull.
    this.vertices =
      index || count % 3 === 0 ? soup.vertices : Float64Array.from([...soup.vertices, ...points]);
    this.triangles = soup.triangles;
    this.isQuantised = position.array.BYTES_PER_ELEMENT < 4;
  }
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

export function dataOf(
  geometry: BufferGeometry,
  range: DrawRange = geometry.drawRange,
  pose?: Pose,
): GeometryData {
  const state = appendGeometryState(geometry, []);
  if (!sameItems(cache.get(geometry)?.state ?? [], state))
    cache.set(geometry, { state, ranges: new Map(), held: new WeakMap() });
  const { ranges, held } = cache.get(geometry)!;
  const name = `${range.start} ${range.count}`;
  if (!ranges.has(name)) ranges.set(name, new Memo());
  const data =
    (pose && held.get(pose)) ??
    ranges.get(name)!.remember(pose?.key ?? [], () => new GeometryData(geometry, range, pose));
  if (pose) held.set(pose, data);
  return data;
}
