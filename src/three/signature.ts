import type { Object3D } from 'three';

/** Refills `out` with what a fit reads from an object. */
export type SignatureReader = (object: Object3D, out: unknown[]) => unknown[];

const scratch: unknown[] = [];

/** Remembers what a collider was fitted to. */
export class Signature {
  private values: unknown[] | null = null;

  get isEmpty(): boolean {
    return !this.values?.length;
  }

  /** Reads it again, and says whether it changed. */
  update(object: Object3D, read: SignatureReader): boolean {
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
