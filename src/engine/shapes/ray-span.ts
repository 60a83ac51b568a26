import { Vec3 } from '../math/vec3.js';

const nearest = new Vec3();

/** The stretch of a line that lies inside a convex solid: all of it at first, then clipped surface by surface. */
export class RaySpan {
  readonly origin = new Vec3();
  /** A unit vector. */
  readonly direction = new Vec3();
  enter = 0;
  exit = 0;
  /** Outward at `enter`, of any length. */
  readonly normal = new Vec3();

  /** `tolerance` is the length below which rounding could open a seam or hide a surface. */
  constructor(public tolerance: number) {}

  get isEmpty(): boolean {
    return this.enter > this.exit + this.tolerance;
  }

  reset(): this {
    this.enter = -Infinity;
    this.exit = Infinity;
    return this;
  }

  /** Keeps what has (x, y, z) · p ≤ offset. */
  clipPlane(x: number, y: number, z: number, offset: number): this {
    const { origin, direction } = this;
    const room = offset - x * origin.x - y * origin.y - z * origin.z;
    const rate = x * direction.x + y * direction.y + z * direction.z;
    const crossing = room / rate;
    if (rate > 0) this.exit = Math.min(this.exit, crossing);
    else if (rate === 0) this.exit = room < 0 ? -Infinity : this.exit;
    else if (crossing > this.enter) {
      this.enter = crossing;
      this.normal.set(x, y, z);
    }
    return this;
  }

  /** Keeps what is behind all of a polytope's planes. */
  clipPlanes(planes: Float64Array): this {
    for (let at = 0; at < planes.length && !this.isEmpty; at += 4) {
      this.clipPlane(planes[at], planes[at + 1], planes[at + 2], planes[at + 3]);
    }
    return this;
  }

  /** Keeps what is in a sphere whose centre is on the y axis. */
  clipSphere(height: number, radius: number): this {
    return this.clipQuadric(height, radius, 0, 1);
  }

  /** Keeps what is in a cylinder or cone along y that is centred on the origin. */
  clipFrustum(halfHeight: number, bottomRadius: number, topRadius: number): this {
    this.clipPlane(0, 1, 0, halfHeight).clipPlane(0, -1, 0, halfHeight);
    return this.clipQuadric(
      0,
      (topRadius + bottomRadius) / 2,
      (topRadius - bottomRadius) / (2 * halfHeight),
      0,
    );
  }

  /**
   * Keeps what has x² + z² + yWeight × y² ≤ (radius + slope × y)², with y measured from `height`. A weight of 1
   * makes a sphere, and 0 the endless side of a cylinder or cone.
   */
  clipQuadric(height: number, radius: number, slope: number, yWeight: number): this {
    const { direction } = this;
    const { x: dx, y: dy, z: dz } = direction;
    // Solving from the point nearest the centre keeps the digits of a ray that comes from far away.
    nearest.copy(this.origin).y -= height;
    const shift = -nearest.dot(direction);
    const { x, y, z } = nearest.addScaled(direction, shift);
    const width = radius + slope * y;
    const widening = slope * dy;
    const a = dx * dx + dz * dz + yWeight * dy * dy - widening * widening;
    const b = x * dx + z * dz + yWeight * y * dy - width * widening;
    const c = x * x + z * z + yWeight * y * y - width * width;
    const discriminant = b * b - a * c;
    if (c > 0 && a >= 0 && (discriminant < 0 || (a === 0 && b === 0))) this.exit = -Infinity;
    if (a === 0 && b === 0) return this;

    const root = Math.sqrt(Math.max(discriminant, 0));
    const q = b < 0 ? root - b : -root - b;
    const first = q / a;
    const second = q === 0 ? 0 : c / q;
    const enter = b < 0 ? second : first;
    // A line steeper than a cone's side crosses it once. The other root is on the cone's mirror image.
    if (a >= 0 || widening < 0) this.exit = Math.min(this.exit, shift + (b < 0 ? first : second));
    if ((a >= 0 || widening > 0) && shift + enter > this.enter) {
      this.enter = shift + enter;
      const { normal } = this;
      normal.copy(nearest).addScaled(direction, enter).y *= yWeight;
      normal.normalize().y -= slope;
    }
    return this;
  }
}
