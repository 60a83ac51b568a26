import { Box3, BufferAttribute, BufferGeometry, type Color, DynamicDrawUsage, Sphere, Vector3 } from 'three';
import type { Vector } from '../../engine/index.js';

const FIRST_CAPACITY = 256;

/** Coloured vertices gathered into one geometry, so that any number of marks is one draw call. */
export class Batch {
  /** A new one each time that the batch grows: `WebGPURenderer` of some versions misses new attributes. */
  geometry!: BufferGeometry;
  private positions = new Float32Array(0);
  private colors = new Float32Array(0);
  private length = 0;

  constructor() {
    this.grow();
    this.finish();
  }

  add({ x, y, z }: Vector, { r, g, b }: Color): void {
    if (this.length === this.positions.length) this.grow();
    const { positions, colors, length } = this;
    positions[length] = x;
    positions[length + 1] = y;
    positions[length + 2] = z;
    colors[length] = r;
    colors[length + 1] = g;
    colors[length + 2] = b;
    this.length += 3;
  }

  /** Shows what has been added since the last call. */
  finish(): void {
    const { geometry, length } = this;
    geometry.setDrawRange(0, length / 3);
    for (const attribute of [geometry.attributes.position, geometry.attributes.color] as BufferAttribute[]) {
      if (length === 0) break;
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, length);
      attribute.needsUpdate = true;
    }
    this.length = 0;
  }

  private grow(): void {
    // Frees the smaller buffers on the GPU.
    if (this.length > 0) this.geometry.dispose();
    this.geometry = new BufferGeometry();
    // Empty bounds keep the overlay out of whatever measures the scene.
    this.geometry.boundingBox = new Box3();
    this.geometry.boundingSphere = new Sphere(new Vector3(), 0);
    this.positions = this.widen('position', this.positions);
    this.colors = this.widen('color', this.colors);
  }

  private widen(name: string, old: Float32Array): Float32Array<ArrayBuffer> {
    const array = new Float32Array(2 * old.length || 3 * FIRST_CAPACITY);
    array.set(old);
    this.geometry.setAttribute(name, new BufferAttribute(array, 3).setUsage(DynamicDrawUsage));
    return array;
  }
}
