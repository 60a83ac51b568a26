import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { middleOf } from '../shapes/polytope.js';
import type { ConvexShape, Lists, Shape } from '../shapes/shape.js';
import { RaySpan } from './ray-span.js';

const corner = new Vec3();
const edge = new Vec3();
/** The normal of the polygon that is being cast at. */
export const facing = new Vec3();
const offset = new Vec3();

/** Finds where a ray first enters a shape, in closed form for every kind. */
export class Ray extends RaySpan {
  /** How far it goes. Each hit shortens it. */
  distance = 0;
  /** Outward at the hit, of any length. */
  readonly hitNormal = new Vec3();
  private found = false;
  /** How far it runs inside the solid that it starts in, through all the parts that adjoin. */
  private buried = 0;

  /** `tolerance` is the length below which rounding could open a seam or hide a surface. */
  constructor(readonly tolerance: number) {
    super();
  }

  /** Whether `origin` and `direction` meet the placed shape within `reach`. */
  cast(shape: Shape, transform: Transform, reach: number): boolean {
    this.buried = 0;
    for (let before = -1; this.buried > before;) {
      before = this.buried;
      this.found = false;
      this.distance = reach;
      this.castPlaced(shape, transform);
    }
    return this.found;
  }

  castPlaced(shape: Shape | ConvexShape, transform: Transform): void {
    const { origin, direction, hitNormal, found } = this;
    const outerOrigin = new Vec3().copy(origin);
    const outerDirection = new Vec3().copy(direction);
    transform.applyInverse(origin, origin);
    transform.rotateInverse(direction, direction);
    this.found = false;
    if (shape.algorithms) shape.algorithms.castRay(this, shape as Shape);
    else this.castConvex(shape as ConvexShape);
    if (this.found) transform.rotate(hitNormal, hitNormal);
    this.found ||= found;
    origin.copy(outerOrigin);
    direction.copy(outerDirection);
  }

  private castConvex({ kind, core, rounding, bounds, bottomRadius, topRadius }: ConvexShape): void {
    const { vertices, planes, faces } = core;
    if (kind === 'box' || kind === 'hull') {
      if (planes.length === 8) {
        facing.load(planes, 0);
        return this.castPolygon(vertices, faces, faces[0], middleOf(faces, 0), true);
      }
      this.reset();
      for (let at = 0; at < planes.length; at += 4) {
        this.clipPlane(planes[at], planes[at + 1], planes[at + 2], planes[at + 3]);
      }
      return this.meetSpan();
    }
    // A capsule is a ball at each end of a cylinder.
    for (let at = 1; rounding > 0 && at < vertices.length; at += 3) {
      this.reset().clipRound(vertices[at], rounding, 0, 1).meetSpan();
    }
    if (vertices.length === 3) return;
    const half = bounds.max.y - rounding;
    const slope = rounding ? 0 : (topRadius - bottomRadius) / (2 * half);
    this.reset().clipPlane(0, 1, 0, half).clipPlane(0, -1, 0, half);
    this.clipRound(0, rounding || (topRadius + bottomRadius) / 2, slope, 0).meetSpan();
  }

  /** The polygon's normal is in `facing`. Its edges reach out by the tolerance, so no seam leaks. */
  castPolygon(vertices: Float64Array, loop: Lists, start: number, end: number, sheet: boolean): void {
    const { origin, direction, tolerance } = this;
    const rate = facing.dot(direction);
    const distance =
      corner
        .load(vertices, 3 * loop[end - 1])
        .sub(origin)
        .dot(facing) / rate;
    const isAhead = rate < 0 ? distance >= -tolerance : sheet && distance > tolerance;
    if (!isAhead || Math.abs(rate) < 1e-12) return;
    for (let at = start; at < end; at++) {
      offset.copy(corner).addScaled(direction, -distance);
      edge.copy(corner).sub(corner.load(vertices, 3 * loop[at]).sub(origin));
      if (offset.cross(edge, offset).dot(facing) < -tolerance * edge.length()) return;
    }
    this.hit(distance, facing.scale(-rate));
  }

  meetSpan(): void {
    const { enter, exit, buried, tolerance } = this;
    if (enter > exit + tolerance || (enter < -tolerance && exit < tolerance)) return;
    if (enter < (buried ? buried + tolerance : -tolerance)) this.buried = Math.max(buried, exit);
    else this.hit(enter, this.normal);
  }

  private hit(distance: number, normal: Vec3): void {
    // Of two parts met at once the first stays, or the flat end inside a capsule could win at its rim.
    if (distance > this.distance + (this.found ? -this.tolerance : this.tolerance)) return;
    this.found = true;
    this.distance = Math.min(Math.max(distance, 0), this.distance);
    this.hitNormal.copy(normal);
  }
}
