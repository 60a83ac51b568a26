import { Vec3 } from './vec3.js';

/** An axis-aligned box. */
export class Aabb {
  readonly min = new Vec3();
  readonly max = new Vec3();

  copy(box: Aabb): this {
    this.min.copy(box.min);
    this.max.copy(box.max);
    return this;
  }

  /** Reads six numbers: the low corner, then the high one. */
  load(array: ArrayLike<number>, at: number): this {
    this.min.load(array, at);
    this.max.load(array, at + 3);
    return this;
  }

  store(array: Float64Array | Float32Array, at: number): void {
    this.min.store(array, at);
    this.max.store(array, at + 3);
  }

  /** Holds nothing, ready for `include`. */
  clear(): this {
    this.min.set(Infinity, Infinity, Infinity);
    this.max.set(-Infinity, -Infinity, -Infinity);
    return this;
  }

  include({ x, y, z }: Vec3): this {
    const { min, max } = this;
    min.set(Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
    max.set(Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z));
    return this;
  }

  /** Boxes that only touch meet too. */
  meets({ min, max }: Aabb): boolean {
    return (['x', 'y', 'z'] as const).every(
      (axis) => this.min[axis] <= max[axis] && min[axis] <= this.max[axis],
    );
  }

  grow(margin: number): this {
    const { min, max } = this;
    min.set(min.x - margin, min.y - margin, min.z - margin);
    max.set(max.x + margin, max.y + margin, max.z + margin);
    return this;
  }

  /** Stretches to hold the box all along a move. */
  sweep({ x, y, z }: Vec3): this {
    (x < 0 ? this.min : this.max).x += x;
    (y < 0 ? this.min : this.max).y += y;
    (z < 0 ? this.min : this.max).z += z;
    return this;
  }
}
