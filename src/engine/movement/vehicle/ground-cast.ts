/** A cast of a wheel down its suspension. It passes over walls, so that one beside the wheel does not hide the floor. */
import { Separation } from '../../collision/separation.js';
import { LinearCast } from '../../collision/sweep/linear-cast.js';
import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { operationsOf } from '../../shapes/operations.js';
import { Ray } from '../../shapes/ray.js';
import type { Shape, SimpleShape } from '../../shapes/shape.js';
import { itemsInBounds } from '../../shapes/tree-query.js';
import { Tread } from './tread.js';
import type { WheelSettings } from './wheel-settings.js';

/** The cosine of the steepest surface, against the suspension, that a wheel stands on: 75°. Anything steeper is a wall. */
export const STEEPEST = 0.25;
/** How far an edge's normal may lean along the axle. A tyre is soft: it climbs a kerb that it meets at a slant. */
const MOST_LEAN = 0.25;
/** In radii. An edge must stand this much above a face to count, so that no seam does. */
const SEAM = 1e-6;
/** In radii: how far inside an edge to look for the face on top of it. */
const INSET = 0.01;
/** Cosines past these mean the same face, and the same smooth surface. */
const SAME_FACE = 1 - 1e-12;
const SAME_SURFACE = 0.99;
/** With this many triangles near the wheel, it pays to rank the tree's boxes. */
const MANY_TRIANGLES = 32;

const bounds = new Aabb();
const items: number[] = [];
const tread = new Tread();
const edge = new Separation();
const ray = new Ray(0);
/** The wheel's frame, seen from the piece in hand. */
const relative = new Transform();
const corners = [new Vec3(), new Vec3(), new Vec3()];
const normal = new Vec3();
const vector = new Vec3();

function limitLean(edgeNormal: Vec3): void {
  const { x, y, z } = edgeNormal;
  const most = MOST_LEAN * Math.sqrt(x * x + z * z);
  if (Math.abs(y) > most) edgeNormal.set(x, Math.sign(y) * most, z).normalize();
}

export class GroundCast extends LinearCast {
  /** Set once it has come near anything but ground. */
  mayBeWalled = false;
  /** Where the centres of the wheel and of its chassis are now, in world space. Set them before a drop. */
  readonly hub = new Vec3();
  readonly chassis = new Vec3();

  /**
   * `start` has its x up the suspension. Unlike a plain cast's, `travel` is negative where the wheel starts in the ground,
   * and infinite for no hit. `hit` has the point on the ground, its part, and its outward normal.
   */
  drop(wheel: WheelSettings, start: Transform, shape: Shape, place: Transform, reach: number): void {
    tread.radius = wheel.radius;
    tread.halfWidth = wheel.width / 2;
    this.parts.direction.set(-start.xx, -start.yx, -start.zx);
    this.travel = Infinity;
    this.run(wheel.shape, start, shape, place, reach);
  }

  /** For speed, only along the wheel's own axes. */
  override bound(): number {
    const { a, b } = this;
    a.box.compare(b.box);
    const { gaps } = a.box;
    if (gaps[1] > 0 || gaps[2] > 0 || gaps[4] > 0 || gaps[5] > 0 || gaps[0] > 0) return Infinity;
    return gaps[3];
  }

  /** For speed, a plain query of the tree finds the few triangles under a wheel. */
  protected override enter(): boolean {
    const { a, b, limit } = this;
    if (!b.isTriangle) return true;
    const { radius, halfWidth } = tread;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, position } = relative.relative(b.transform, a.transform);
    vector.set(
      (Math.abs(xx) + Math.abs(xz)) * radius + Math.abs(xy) * halfWidth,
      (Math.abs(yx) + Math.abs(yz)) * radius + Math.abs(yy) * halfWidth,
      (Math.abs(zx) + Math.abs(zz)) * radius + Math.abs(zy) * halfWidth,
    );
    bounds.min.difference(position, vector);
    bounds.max.copy(position).add(vector);
    bounds.sweep(vector.set(xx, yx, zx).scale(-limit));
    const count = itemsInBounds(b.tree, bounds, items, MANY_TRIANGLES);
    if (count >= MANY_TRIANGLES) return true;
    for (let i = 0; i < count; i++) {
      b.loadTriangle(items[i]);
      this.visit();
    }
    return false;
  }

  protected override visit(): void {
    const { a, b, hit } = this;
    if (!(b.isTriangle ? this.dropOnTriangle() : this.dropOnSolid())) return;
    // What lies above the wheel's centre is not under it.
    if (tread.normal.x < STEEPEST || tread.point.x > 0) {
      this.mayBeWalled = true;
      return;
    }
    this.limit = this.travel = tread.travel;
    a.transform.apply(hit.pointB, tread.point);
    a.transform.rotate(hit.normal, tread.normal);
    hit.partB = b.part;
  }

  private dropOnTriangle(): boolean {
    const { a, b, limit } = this;
    for (let i = 0; i < 3; i++) a.transform.applyInverse(corners[i], vector.load(b.corners, 3 * i));
    normal
      .cross(normal.difference(corners[1], corners[0]), vector.difference(corners[2], corners[0]))
      .normalize();
    // A mesh may be met from either side, but a height field's underside stops nothing.
    if (normal.x < 0 && b.shape.kind === 'mesh') normal.negate();
    // A wall's triangles have edges that face up, inside the wall.
    // And under a car on its side, the cast may start below the ground and meet it from behind.
    if (normal.x < STEEPEST || (this.isBehind(this.hub) && this.isBehind(this.chassis))) {
      this.mayBeWalled = true;
      return false;
    }
    tread.dropOnPlane(normal, corners[0]);
    if (tread.isOver(corners)) return tread.travel < limit + SEAM * tread.radius;
    const reach = limit - SEAM * tread.radius;
    if (tread.travel >= reach) return false;
    tread.travel = reach;
    for (let i = 0; i < 3; i++) tread.dropOnEdge(corners[i], corners[(i + 1) % 3]);
    limitLean(tread.normal);
    return tread.travel < reach;
  }

  /** Of the triangle in hand. */
  private isBehind(point: Vec3): boolean {
    return this.a.transform.applyInverse(vector, point).sub(corners[0]).dot(normal) < 0;
  }

  /** Casts a ray down from the start's height at a point's y and z. Leaves the normal that it finds in `normal`. */
  private probe({ y, z }: Vec3): boolean {
    const shape = this.b.shape as SimpleShape;
    relative.apply(ray.origin, vector.set(0, y, z));
    relative.rotate(ray.direction, vector.set(-1, 0, 0));
    ray.distance = this.limit + 2 * tread.radius;
    ray.tolerance = ray.insideUntil = 0;
    ray.isHit = false;
    operationsOf(shape).castRay(shape, ray);
    if (ray.isHit) relative.rotateInverse(normal, ray.hitNormal).normalize();
    return ray.isHit && normal.x >= STEEPEST;
  }

  /** If the point of the wheel that would meet a face first is over that face, nothing else on a convex solid can be higher. */
  private dropOnSolid(): boolean {
    const { a, b, parts, limit } = this;
    relative.relative(b.transform, a.transform);
    if (this.probe(vector.set(0, 0, 0))) {
      tread.face(normal);
      if (this.probe(tread.point) && normal.dot(tread.normal) > SAME_FACE) {
        tread.travel = tread.point.x + ray.distance;
        tread.point.x = -ray.distance;
        return tread.travel < limit + SEAM * tread.radius;
      }
    }
    this.mayBeWalled = true;
    if (!parts.isStopped(limit)) return false;
    const closing = parts.normal.dot(parts.direction);
    const travel = parts.readHit(edge);
    // An overlap at the start, with the way out to the side, is with a wall.
    if (closing <= 0 || (closing < STEEPEST && edge.distance < -parts.touch)) return false;
    a.transform.applyInverse(tread.point, edge.pointB);
    // At a glancing angle the quotient is unsure, but no point lifts a wheel's bottom above itself.
    tread.travel = Math.max(travel + edge.distance / closing, -tread.point.x - tread.radius);
    a.transform.rotateInverse(tread.normal, edge.normal).negate();
    if (Math.abs(tread.normal.y) > MOST_LEAN) {
      const hasTop = this.probe(vector.copy(tread.point).addScaled(tread.normal, -INSET * tread.radius));
      if (hasTop && normal.dot(tread.normal) < SAME_SURFACE) limitLean(tread.normal);
    }
    return tread.travel < limit - SEAM * tread.radius;
  }
}
