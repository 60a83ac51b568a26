/** Finds the triangles that a convex shape may touch. Of a flat face it takes only those under the shape's corners. */
import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Triangle } from '../../shapes/mesh/triangle.js';
import { boundsOf } from '../../shapes/operations.js';
import type { ConvexShape, TriangleShape } from '../../shapes/shape.js';
import { itemsInBounds } from '../../shapes/tree-query.js';
import type { Collision } from '../collision.js';
import { patchOnHalfSpace } from '../manifold/half-space-contact.js';
import { alignFrame } from '../manifold/patch.js';
import { FLAT_SLOPE, FlatWalk } from './flat-walk.js';
import { wayFromTriangle } from './nearest-point.js';

/** A shape that reaches through a plane by more slops than this is not standing on it, and meets every triangle. */
const THROUGH = 4;

const bounds = new Aabb();
const around = new Aabb();
const plane = new Transform();
const centre = new Vec3();
const point = new Vec3();
const way = new Vec3();
const nearby: number[] = [];

export class NearTriangles {
  /** The first `count` are the answer. */
  readonly items: number[] = [];
  count = 0;
  private shape!: ConvexShape;
  private place!: Transform;
  private collision!: Collision;
  /** Where the shape stands on flat faces: x y z, and how far the triangle under that may be. */
  private readonly feet: number[] = [];
  private feetEnd = 0;
  private readonly walk = new FlatWalk((triangle) => this.standOn(triangle));

  /** `place` is the shape's in the mesh's frame. */
  find(mesh: TriangleShape, shape: ConvexShape, place: Transform, collision: Collision): void {
    this.shape = shape;
    this.place = place;
    this.collision = collision;
    this.feetEnd = 0;
    this.count = this.walk.find(mesh, boundsOf(shape, place, bounds).grow(collision.margin), this.items);
    for (let at = 0; at < this.feetEnd; at += 4) this.addTriangleUnder(mesh, at);
  }

  private standOn({ normal, shape: { mass } }: Triangle): boolean {
    const { shape, place, collision } = this;
    const height = place.apply(centre, shape.mass.center).sub(mass.center).dot(normal);
    alignFrame(plane, point.copy(normal).scale(height < 0 ? -1 : 1)).position.copy(mass.center);
    const { items, count } = patchOnHalfSpace(plane, shape, place, collision);
    for (let i = 0; i < count; i++) if (items[i].separation < -THROUGH * collision.slop) return false;
    for (let i = 0; i < count; i++) this.addFoot(point.set(items[i].x, items[i].y, 0));
    // The triangle under a thin shape's centre tells which side it is on.
    if (count > 0) this.addFoot(plane.rotateInverse(point, centre).set(point.x, point.y, 0));
    return true;
  }

  /** Takes a point in the frame of `plane`. */
  private addFoot(foot: Vec3): void {
    const { feet } = this;
    const reach = FLAT_SLOPE * foot.length() + this.collision.slop;
    plane.apply(foot, foot);
    feet[this.feetEnd++] = foot.x;
    feet[this.feetEnd++] = foot.y;
    feet[this.feetEnd++] = foot.z;
    feet[this.feetEnd++] = reach;
  }

  private addTriangleUnder(mesh: TriangleShape, at: number): void {
    const { items, feet } = this;
    around
      .clear()
      .include(point.load(feet, at))
      .grow(feet[at + 3]);
    let best = -1;
    let nearest = Infinity;
    for (let i = itemsInBounds(mesh.tree, around, nearby) - 1; i >= 0; i--) {
      wayFromTriangle(mesh, nearby[i], point, way);
      if (way.lengthSquared() >= nearest) continue;
      nearest = way.lengthSquared();
      best = nearby[i];
    }
    if (best >= 0 && (this.count === 0 || items.lastIndexOf(best, this.count - 1) < 0))
      items[this.count++] = best;
  }
}
