import { Aabb } from '../math/aabb.js';
import type { BoxPath } from '../math/box-path.js';
import { Vec3 } from '../math/vec3.js';
import { RaySpan } from './ray-span.js';
import type { Lists } from './shape.js';

const source = new Aabb();
const corner = new Vec3();
const edge = new Vec3();
const offset = new Vec3();

/** A ray and its nearest hit so far. A shape's `castRay` reports to it through `hitSpan` or `hitPolygon`. */
export class Ray extends RaySpan {
  /** How far it goes. Each hit shortens it. */
  distance = 0;
  /** Outward at the hit, of any length. */
  readonly hitNormal = new Vec3();
  /** The `Leaf.index` of the part that was hit, or 0 if the shape is no compound. */
  part = 0;
  /** Whether the part in hand has been hit. */
  isHit = false;
  /** How far it runs inside the solid that it starts in, through all the parts that adjoin. No hit counts there. */
  insideUntil = 0;

  /** Lays a path along the ray, as wide as its tolerance. */
  aim(path: BoxPath): void {
    source.min.copy(this.origin);
    source.max.copy(this.origin);
    path.set(source.grow(this.tolerance), this.direction);
  }

  /** Takes the span that has been clipped as a solid in its way. */
  hitSpan(): void {
    const { enter, exit, insideUntil, tolerance } = this;
    if (this.isEmpty || (enter < -tolerance && exit < tolerance)) return;
    if (enter < (insideUntil ? insideUntil + tolerance : -tolerance))
      this.insideUntil = Math.max(insideUntil, exit);
    else this.hit(enter, this.normal);
  }

  /**
   * Tests the convex polygon whose vertices are named from `start` to `end` of `loop`, anticlockwise about its unit
   * `normal`. Its edges reach out by the tolerance, so no seam leaks.
   */
  hitPolygon(
    normal: Vec3,
    vertices: Float64Array,
    loop: Lists,
    start: number,
    end: number,
    isTwoSided: boolean,
  ): void {
    const { origin, direction, tolerance } = this;
    const rate = normal.dot(direction);
    corner.load(vertices, 3 * loop[end - 1]).sub(origin);
    const distance = corner.dot(normal) / rate;
    const isAhead = rate < 0 ? distance >= -tolerance : isTwoSided && distance > tolerance;
    if (!isAhead || Math.abs(rate) < 1e-12) return;
    for (let at = start; at < end; at++) {
      offset.copy(corner).addScaled(direction, -distance);
      edge.copy(corner).sub(corner.load(vertices, 3 * loop[at]).sub(origin));
      const inset = offset.cross(edge, offset).dot(normal);
      if (inset < 0 && inset < -tolerance * edge.length()) return;
    }
    this.hit(distance, offset.copy(normal).scale(-rate));
  }

  private hit(distance: number, normal: Vec3): void {
    // Of two surfaces met at once the first stays, or the flat end inside a capsule could win at its rim.
    if (distance > this.distance + (this.isHit ? -this.tolerance : this.tolerance)) return;
    this.isHit = true;
    this.distance = Math.min(Math.max(distance, 0), this.distance);
    this.hitNormal.copy(normal);
  }
}
