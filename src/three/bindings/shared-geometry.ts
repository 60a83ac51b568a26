import type { BufferGeometry } from 'three';
import type { GeometryArgs } from '../fit/primitive-collider.js';
import { isDisposed } from './resources.js';

export type GeometryClass = new (...args: never[]) => BufferGeometry;

const latest = new Map<GeometryClass, { geometry: BufferGeometry; key: string }>();

/** Reuses the latest geometry of its class, so that a run of equal components builds and uploads just one. */
export function sharedGeometry(Geometry: GeometryClass, args: GeometryArgs): BufferGeometry {
  const key = args.join();
  const last = latest.get(Geometry);
  if (last?.key === key && !isDisposed(last.geometry)) return last.geometry;
  const geometry = new Geometry(...(args as never[]));
  latest.set(Geometry, { geometry, key });
  return geometry;
}
