import type { Quat, RotationInput } from './quat.js';
import { Vec3, type VectorInput } from './vec3.js';

/** Where a shape stands. */
export interface Pose {
  /** In world units. Default: the origin. */
  position?: VectorInput;
  /** How it is turned. Default: unturned. */
  quaternion?: RotationInput;
}

/** A rigid frame: `yx` is the y component of its x axis. Every `out` may be the input too. */
export class Transform {
  readonly position = new Vec3();
  xx = 1;
  xy = 0;
  xz = 0;
  yx = 0;
  yy = 1;
  yz = 0;
  zx = 0;
  zy = 0;
  zz = 1;

  setRotation({ x, y, z, w }: Quat): this {
    this.xx = 1 - 2 * (y * y + z * z);
    this.xy = 2 * (x * y - z * w);
    this.xz = 2 * (x * z + y * w);
    this.yx = 2 * (x * y + z * w);
    this.yy = 1 - 2 * (x * x + z * z);
    this.yz = 2 * (y * z - x * w);
    this.zx = 2 * (x * z - y * w);
    this.zy = 2 * (y * z + x * w);
    this.zz = 1 - 2 * (x * x + y * y);
    return this;
  }

  /** Writes the x, y and z axes in turn. */
  storeAxes(array: Float64Array, at: number): void {
    array[at] = this.xx;
    array[at + 1] = this.yx;
    array[at + 2] = this.zx;
    array[at + 3] = this.xy;
    array[at + 4] = this.yy;
    array[at + 5] = this.zy;
    array[at + 6] = this.xz;
    array[at + 7] = this.yz;
    array[at + 8] = this.zz;
  }

  copy(t: Transform): this {
    this.position.copy(t.position);
    this.xx = t.xx;
    this.xy = t.xy;
    this.xz = t.xz;
    this.yx = t.yx;
    this.yy = t.yy;
    this.yz = t.yz;
    this.zx = t.zx;
    this.zy = t.zy;
    this.zz = t.zz;
    return this;
  }

  /** Becomes `child`, given in `parent`'s frame, seen from outside. Neither may be this one. */
  compose(parent: Transform, child: Transform): this {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = parent;
    this.xx = xx * child.xx + xy * child.yx + xz * child.zx;
    this.xy = xx * child.xy + xy * child.yy + xz * child.zy;
    this.xz = xx * child.xz + xy * child.yz + xz * child.zz;
    this.yx = yx * child.xx + yy * child.yx + yz * child.zx;
    this.yy = yx * child.xy + yy * child.yy + yz * child.zy;
    this.yz = yx * child.xz + yy * child.yz + yz * child.zz;
    this.zx = zx * child.xx + zy * child.yx + zz * child.zx;
    this.zy = zx * child.xy + zy * child.yy + zz * child.zy;
    this.zz = zx * child.xz + zy * child.yz + zz * child.zz;
    parent.apply(this.position, child.position);
    return this;
  }

  /** Becomes `other` seen from `frame`. Neither may be this one. */
  relative(frame: Transform, other: Transform): this {
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = frame;
    this.xx = xx * other.xx + yx * other.yx + zx * other.zx;
    this.xy = xx * other.xy + yx * other.yy + zx * other.zy;
    this.xz = xx * other.xz + yx * other.yz + zx * other.zz;
    this.yx = xy * other.xx + yy * other.yx + zy * other.zx;
    this.yy = xy * other.xy + yy * other.yy + zy * other.zy;
    this.yz = xy * other.xz + yy * other.yz + zy * other.zz;
    this.zx = xz * other.xx + yz * other.yx + zz * other.zx;
    this.zy = xz * other.xy + yz * other.yy + zz * other.zy;
    this.zz = xz * other.xz + yz * other.yz + zz * other.zz;
    frame.applyInverse(this.position, other.position);
    return this;
  }

  rotate(out: Vec3, { x, y, z }: Vec3): Vec3 {
    out.x = this.xx * x + this.xy * y + this.xz * z;
    out.y = this.yx * x + this.yy * y + this.yz * z;
    out.z = this.zx * x + this.zy * y + this.zz * z;
    return out;
  }

  rotateInverse(out: Vec3, { x, y, z }: Vec3): Vec3 {
    out.x = this.xx * x + this.yx * y + this.zx * z;
    out.y = this.xy * x + this.yy * y + this.zy * z;
    out.z = this.xz * x + this.yz * y + this.zz * z;
    return out;
  }

  apply(out: Vec3, point: Vec3): Vec3 {
    return this.rotate(out, point).add(this.position);
  }

  applyInverse(out: Vec3, point: Vec3): Vec3 {
    return this.rotateInverse(out, out.difference(point, this.position));
  }
}
