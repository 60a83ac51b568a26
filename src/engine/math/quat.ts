import type { Vec3 } from './vec3.js';

/** A rotation as getters return it. three's `Quaternion` is one. */
export interface Rotation {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** A quaternion as arguments take it: an x y z w tuple, or anything with those four. */
export type RotationInput = Readonly<Rotation> | readonly number[];

/** The engine's working quaternion. It uses no `Math.sin` or `atan`, whose last bits differ between engines. */
export class Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  set(x: number, y: number, z: number, w: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  copy(q: Readonly<Rotation>): this {
    return this.set(q.x, q.y, q.z, q.w);
  }

  load(array: ArrayLike<number>, at: number): this {
    this.x = array[at];
    this.y = array[at + 1];
    this.z = array[at + 2];
    this.w = array[at + 3];
    return this;
  }

  store(array: Float64Array | Float32Array, at: number): void {
    array[at] = this.x;
    array[at + 1] = this.y;
    array[at + 2] = this.z;
    array[at + 3] = this.w;
  }

  invert(): this {
    return this.set(-this.x, -this.y, -this.z, this.w);
  }

  /** Becomes the rotation `b` followed by `a`. Either may be this one. */
  product(a: Quat, b: Quat): this {
    const { x, y, z, w } = a;
    const { x: bx, y: by, z: bz, w: bw } = b;
    this.x = w * bx + x * bw + y * bz - z * by;
    this.y = w * by + y * bw + z * bx - x * bz;
    this.z = w * bz + z * bw + x * by - y * bx;
    this.w = w * bw - x * bx - y * by - z * bz;
    return this;
  }

  normalize(): this {
    const { x, y, z, w } = this;
    const factor = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    this.x = x * factor;
    this.y = y * factor;
    this.z = z * factor;
    this.w = w * factor;
    return this;
  }

  /** Turns `v` in place. */
  rotate(v: Vec3): Vec3 {
    const { x, y, z, w } = this;
    const tx = 2 * (y * v.z - z * v.y);
    const ty = 2 * (z * v.x - x * v.z);
    const tz = 2 * (x * v.y - y * v.x);
    v.x += w * tx + y * tz - z * ty;
    v.y += w * ty + z * tx - x * tz;
    v.z += w * tz + x * ty - y * tx;
    return v;
  }

  /** Becomes the turn about `v` by its length in radians: a series for a small part of it, then doubled. */
  setRotationVector(v: Vec3): this {
    let part = 0.5;
    let square = (v.x * v.x + v.y * v.y + v.z * v.z) / 4;
    for (; square > 0.01 && part > 0; square /= 4) part /= 2;
    let sine =
      part * (1 - square * (1 / 6 - square * (1 / 120 - square * (1 / 5040 - square * (1 / 362880)))));
    let cosine = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720 - square * (1 / 40320))));
    for (; part < 0.5 && part > 0; part *= 2) {
      sine *= 2 * cosine;
      cosine = 2 * cosine * cosine - 1;
    }
    this.x = v.x * sine;
    this.y = v.y * sine;
    this.z = v.z * sine;
    this.w = cosine;
    return this;
  }

  /** The axis times the angle of the shorter way round: halved until a series for the arctangent holds. */
  toRotationVector(out: Vec3): Vec3 {
    const { x, y, z } = this;
    const sineSquared = x * x + y * y + z * z;
    let run = Math.abs(this.w);
    for (let i = 0; i < 5; i++) run += Math.sqrt(run * run + sineSquared);
    const t = sineSquared / (run * run);
    const series = 1 - t * (1 / 3 - t * (1 / 5 - t * (1 / 7 - t / 9)));
    const factor = ((this.w < 0 ? -64 : 64) * series) / run;
    out.x = x * factor;
    out.y = y * factor;
    out.z = z * factor;
    return out;
  }

  /** The turn in world space that leads from `start` to this rotation, as axis times angle. */
  turnFrom({ x, y, z, w }: Quat, out: Vec3): Vec3 {
    // Grouped so that equal rotations give exactly no turn.
    between.x = w * this.x - x * this.w + (y * this.z - z * this.y);
    between.y = w * this.y - y * this.w + (z * this.x - x * this.z);
    between.z = w * this.z - z * this.w + (x * this.y - y * this.x);
    between.w = w * this.w + x * this.x + y * this.y + z * this.z;
    return between.toRotationVector(out);
  }

  /** Copies into a caller's quaternion, or into a new plain one. */
  export<T extends Rotation = Rotation>(target = { x: 0, y: 0, z: 0, w: 1 } as T): T {
    target.x = this.x;
    target.y = this.y;
    target.z = this.z;
    target.w = this.w;
    return target;
  }
}

const between = new Quat();
