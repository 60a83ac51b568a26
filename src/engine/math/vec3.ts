/** A vector as getters return it. three's `Vector3` is one. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A vector as arguments take it: a tuple, or anything with `x`, `y` and `z`. */
export type VectorInput = Readonly<Vector> | readonly number[];

/**
 * The engine's working vector. Only numbers may ever be stored in it: one `undefined` makes V8 box
 * every later write to every Vec3.
 */
export class Vec3 {
  x = 0;
  y = 0;
  z = 0;

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(v: Readonly<Vector>): this {
    this.x = v.x;
    this.y = v.y;
    this.z = v.z;
    return this;
  }

  load(array: ArrayLike<number>, at: number): this {
    this.x = array[at];
    this.y = array[at + 1];
    this.z = array[at + 2];
    return this;
  }

  store(array: Float64Array | Float32Array, at: number): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
  }

  add(v: Vec3): this {
    this.x += v.x;
    this.y += v.y;
    this.z += v.z;
    return this;
  }

  sub(v: Vec3): this {
    this.x -= v.x;
    this.y -= v.y;
    this.z -= v.z;
    return this;
  }

  addScaled(v: Vec3, factor: number): this {
    this.x += v.x * factor;
    this.y += v.y * factor;
    this.z += v.z * factor;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  negate(): this {
    this.x = -this.x;
    this.y = -this.y;
    this.z = -this.z;
    return this;
  }

  /** Becomes a − b. */
  difference(a: Vec3, b: Vec3): this {
    this.x = a.x - b.x;
    this.y = a.y - b.y;
    this.z = a.z - b.z;
    return this;
  }

  /** Becomes a × b. Either may be this vector. */
  cross(a: Vec3, b: Vec3): this {
    const x = a.y * b.z - a.z * b.y;
    const y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    this.x = x;
    this.y = y;
    return this;
  }

  /** Becomes a unit vector at right angles to the unit vector `v`. */
  perpendicular(v: Vec3): this {
    return (Math.abs(v.x) > 0.5 ? this.set(v.y, -v.x, 0) : this.set(0, v.z, -v.y)).normalize();
  }

  isZero(): boolean {
    return this.x === 0 && this.y === 0 && this.z === 0;
  }

  dot(v: Vec3): number {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  lengthSquared(): number {
    const { x, y, z } = this;
    return x * x + y * y + z * z;
  }

  length(): number {
    const { x, y, z } = this;
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** A zero vector stays zero. */
  normalize(): this {
    const { x, y, z } = this;
    const square = x * x + y * y + z * z;
    const factor = square > 0 ? 1 / Math.sqrt(square) : 1;
    this.x = x * factor;
    this.y = y * factor;
    this.z = z * factor;
    return this;
  }

  /** Copies into a caller's vector, or into a new plain one. */
  export<T extends Vector = Vector>(target = { x: 0, y: 0, z: 0 } as T): T {
    target.x = this.x;
    target.y = this.y;
    target.z = this.z;
    return target;
  }
}
