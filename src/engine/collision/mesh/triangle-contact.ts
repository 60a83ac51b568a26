/** Measures a convex shape against one triangle after another. For speed, it settles most without a full GJK search. */
import { Vec3 } from '../../math/vec3.js';
import { loadCorner } from '../../shapes/mesh/read-triangles.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { operationsOf } from '../../shapes/operations.js';
import type { ConvexShape, TriangleShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';
import { SupportPoint } from '../convex/convex-pair.js';
import { ConvexContact } from '../manifold/convex-contact.js';
import { hasSharpEdge } from './internal-edges.js';
import { wayFromTriangle } from './nearest-point.js';

/** A centre nearer to a triangle than this share of the slop gives no trustworthy direction. */
const ON_TRIANGLE = 1e-3;

const way = new Vec3();
const heading = new Vec3();
const direction = new Vec3();
const point = new Vec3();
const extreme = new SupportPoint();

export class TriangleContact extends ConvexContact {
  readonly triangle = new Triangle();
  /** The shape's, in the mesh's frame. */
  readonly centre = new Vec3();
  /** A plane that has shown a triangle to be beyond the margin. It usually does for the next few too. */
  private readonly clearNormal = new Vec3();
  private clearHeight = 0;
  /** The shape's last support vertex. */
  private vertex = 0;

  /** Call it once `pair.transform` is set. */
  begin(shape: ConvexShape): void {
    this.pair.transform.apply(this.centre, shape.mass.center);
    this.clearHeight = -Infinity;
    this.vertex = 0;
  }

  /** Returns whether the triangle is within the margin. If so it is in `triangle` and `pair`, and `closest` is filled. */
  measureTriangle(mesh: TriangleShape, index: number, shape: ConvexShape, collision: Collision): boolean {
    if (this.isBehindClearPlane(mesh, index)) return false;
    const { pair, closest, centre } = this;
    const isOverFace = wayFromTriangle(mesh, index, centre, way);
    const distance = way.length();
    // A skin is never more than half the slop.
    const reach = collision.margin + collision.slop / 2;
    if (distance - shape.outerRadius > reach) return false;
    const isOffIt = collision.fastPaths && distance > ON_TRIANGLE * collision.slop;
    if (isOffIt && shape.kind !== 'sphere') {
      heading.copy(way).scale(1 / distance);
      const lowest = this.lowestPoint(shape, heading).dot(heading) - shape.convexRadius;
      if (lowest - centre.dot(heading) + distance > reach) return false;
    }

    pair.setShapes(this.triangle.load(mesh, index), shape).addSkin(collision.slop);
    if (!isOffIt) return this.measure(collision);
    if (shape.kind !== 'sphere') return this.measureFromFace(mesh, index, collision);
    closest.distance = distance;
    closest.normal.copy(way).scale(1 / distance);
    closest.pointA.difference(closest.pointB.copy(centre), way);
    this.graze.isFlat = isOverFace;
    return this.isNear(collision);
  }

  /** Starts from the point of the shape that is lowest over the triangle's plane. Often that is the answer. */
  private measureFromFace(mesh: TriangleShape, index: number, collision: Collision): boolean {
    const { pair, closest, triangle } = this;
    const { gjk } = this.search;
    const normal = closest.normal.copy(triangle.normal);
    if (normal.dot(way) < 0) normal.negate();
    closest.pointB.copy(this.lowestPoint(pair.b, normal));
    pair.vertexB = this.vertex;
    closest.distance = direction.difference(closest.pointB, pair.a.mass.center).dot(normal);
    const gap = closest.distance - pair.convexRadius;
    if (gap > collision.margin) return false;

    closest.pointA.copy(closest.pointB).addScaled(normal, -closest.distance);
    if (gap > -collision.slop && triangle.holds(closest.pointA, collision.slop)) {
      this.graze.isFlat = !pair.isCurved;
      return this.isNear(collision);
    }
    // Wholly in front of a triangle that has no sharp edge, only the points over its face can touch it. Clipping finds
    // those of a face, but not those of a curved side.
    const hasFaces = !pair.isCurved && pair.b.convexRadius === 0;
    if (hasFaces && gap > -collision.slop && !hasSharpEdge(mesh, index, triangle.normal, normal)) {
      // The graze test needs a point that is on the triangle.
      closest.pointA.difference(this.centre, way);
      this.graze.isFlat = true;
      this.isNear(collision);
      this.replaceNormal(normal);
      return true;
    }
    if (this.measure(collision)) return true;
    pair.support(this.clearNormal.copy(gjk.direction), extreme);
    this.clearHeight =
      extreme.onA.sub(extreme.point).dot(gjk.direction) - pair.convexRadius - collision.margin;
    return false;
  }

  /** The point of the shape's core that is lowest along `up`. Both are in the mesh's frame. */
  lowestPoint(shape: ConvexShape, up: Vec3): Vec3 {
    const { transform } = this.pair;
    transform.rotateInverse(direction, up).negate();
    this.vertex = operationsOf(shape).support(shape, direction, point, this.vertex);
    return transform.apply(point, point);
  }

  private isBehindClearPlane(mesh: TriangleShape, index: number): boolean {
    for (let i = 0; i < 3; i++) {
      if (!(loadCorner(mesh, index, i, point).dot(this.clearNormal) < this.clearHeight)) return false;
    }
    return true;
  }
}
