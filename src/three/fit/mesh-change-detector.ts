import type { Mesh, Object3D } from 'three';
import { appendGeometryState } from './geometry.js';

/** Refills `out` with what a fit reads from an object. */
export type MeshStateReader = (object: Object3D, out: unknown[]) => unknown[];

/** Reads a mesh's own geometry, whatever its children. The result is empty while that has no vertices. */
export const readGeometryState: MeshStateReader = (mesh, out) => {
  const { geometry } = mesh as Mesh;
  out.length = 0;
  return geometry.attributes.position ? appendGeometryState(geometry, out) : out;
};

const scratch: unknown[] = [];

/** Remembers what a collider was fitted to. */
export class MeshChangeDetector {
  private values: unknown[] | null = null;

  get isEmpty(): boolean {
    return !this.values?.length;
  }

  /** Reads the object again, and returns whether it has changed. */
  update(object: Object3D, read: MeshStateReader): boolean {
    const next = read(object, scratch);
    const { values } = this;
    let same = values?.length === next.length;
    for (let i = 0; same && i < next.length; i++) same = Object.is(next[i], values![i]);
    if (!same) this.values = next.slice();
    // Or it would keep the last geometries alive.
    scratch.fill(null);
    return !same;
  }
}
