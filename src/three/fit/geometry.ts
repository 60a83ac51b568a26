import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { MAX_TRIANGLES } from '../../engine/shapes/limits.js';
import { areaNormal, compact, type Soup } from '../../engine/shapes/points.js';

/** How many results a geometry remembers, so that dragging a size slider does not fill the memory. */
const MAX_REMEMBERED = 12;

/** What a geometry draws, in doubles, and what has been worked out from that. */
export class GeometryData implements Soup {
  readonly vertices: Float64Array;
  readonly triangles: Int32Array;
  /** Whether positions were stored in 16 bits or fewer, which rounds them far more than single precision. */
  readonly isQuantised: boolean;
  /** Filled in when a hull first needs them. */
  outerPoints?: Float64Array;
  private readonly remembered: { key: readonly unknown[]; value: unknown }[] = [];

  constructor(
    geometry: BufferGeometry,
    readonly state: readonly unknown[],
  ) {
    const { index, drawRange } = geometry;
    const { position } = geometry.attributes;
    const start = Math.max(drawRange.start, 0);
    const count = Math.min((index ?? position).count, drawRange.start + drawRange.count) - start;
    if (count > 3 * MAX_TRIANGLES)
      refuse("A geometry's triangle count", `at most ${MAX_TRIANGLES}`, count / 3);
    const points = new Float64Array(3 * position.count);
    for (let i = 0; i < position.count; i++) {
      points[3 * i] = position.getX(i);
      points[3 * i + 1] = position.getY(i);
      points[3 * i + 2] = position.itemSize > 2 ? position.getZ(i) : 0;
    }
    const corners = new Int32Array(Math.max(count, 0)).map((_, i) => index?.getX(start + i) ?? start + i);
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
    const drawn = points.subarray(3 * start, 3 * (start + count));
    // Points that make no whole number of triangles are a cloud, meant for a hull.
    this.vertices =
      index || count % 3 === 0 ? soup.vertices : Float64Array.from([...soup.vertices, ...drawn]);
    this.triangles = soup.triangles;
    this.isQuantised = position.array.BYTES_PER_ELEMENT < 4;
  }

  remember<T>(key: readonly unknown[], make: () => T): T {
    const { remembered } = this;
    const at = remembered.findIndex((entry) => sameItems(entry.key, key));
    const entry = at < 0 ? { key, value: make() } : remembered.splice(at, 1)[0];
    if (remembered.unshift(entry) > MAX_REMEMBERED) remembered.pop();
    return entry.value as T;
  }
}

const cache = new WeakMap<BufferGeometry, GeometryData>();

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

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

export function dataOf(geometry: BufferGeometry): GeometryData {
  const state = appendGeometryState(geometry, []);
  let data = cache.get(geometry);
  if (!data || !sameItems(data.state, state)) cache.set(geometry, (data = new GeometryData(geometry, state)));
  return data;
}
