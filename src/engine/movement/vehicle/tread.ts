/**
 * Drops a wheel on flat faces and straight edges in closed form. That is for speed: GJK takes tens of steps on a cylinder.
 * All is in the wheel's frame, where x is up the suspension and y along the axle.
 */
import { Vec3 } from '../../math/vec3.js';

const point = new Vec3();

export class Tread {
  radius = 0;
  halfWidth = 0;
  /** The last answer: how far the wheel drops, and where and how the surface meets it. */
  travel = 0;
  readonly point = new Vec3();
  readonly normal = new Vec3();

  /** Takes a surface's `normal`, and finds the `point` of the wheel that meets it first. */
  face(normal: Vec3): void {
    const { x, y, z } = this.normal.copy(normal);
    const factor = -this.radius / Math.sqrt(x * x + z * z);
    this.point.set(x * factor, -Math.sign(y) * this.halfWidth, z * factor);
  }

  /** Drops it on the plane through `corner` that faces up along `normal`. */
  dropOnPlane(normal: Vec3, corner: Vec3): void {
    this.face(normal);
    this.point.x -= this.travel = point.difference(this.point, corner).dot(normal) / normal.x;
  }

  /** Whether `point` is in a triangle, seen from above. */
  isOver(corners: readonly Vec3[]): boolean {
    const { y, z } = this.point;
    let sides = 0;
    for (let i = 0; i < 3; i++) {
      const from = corners[i];
      const to = corners[(i + 1) % 3];
      const side = (to.y - from.y) * (z - from.z) - (to.z - from.z) * (y - from.y);
      sides |= side > 0 ? 1 : side < 0 ? 2 : 0;
    }
    return sides !== 3;
  }

  /** Takes an edge for the answer if the wheel meets it before `travel`. Seen along the axle, that is a circle on a line. */
  dropOnEdge(from: Vec3, to: Vec3): void {
    const { radius, halfWidth } = this;
    const { x: dx, y: dy, z: dz } = point.difference(to, from);
    // The part of the edge that is within the wheel's width.
    const side = dy < 0 ? -halfWidth : halfWidth;
    const first = dy === 0 ? (Math.abs(from.y) > halfWidth ? 2 : 0) : Math.max(0, (-side - from.y) / dy);
    const last = dy === 0 ? 1 : Math.min(1, (side - from.y) / dy);
    if (first > last) return;
    const tangent =
      dz === 0 ? +(dx > 0) : (radius * dx) / (Math.abs(dz) * Math.sqrt(dx * dx + dz * dz)) - from.z / dz;
    const along = Math.max(first, Math.min(last, tangent));
    point.scale(along).add(from);
    const height = Math.sqrt(radius * radius - point.z * point.z);
    if (!(-point.x - height < this.travel)) return;
    this.travel = -point.x - height;
    this.point.copy(point);
    // Where the wheel's side cuts the edge short, the normal leans so as to be square to the edge.
    const isCut = along > 0 && along < 1 && along !== tangent;
    this.normal.set(height, isCut ? (point.z * dz - height * dx) / dy : 0, -point.z).normalize();
  }
}
