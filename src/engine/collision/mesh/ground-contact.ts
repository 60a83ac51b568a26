/**
 * A triangle pushes a shape towards the side that its centre is on, so a body that is put partly into a mesh may go
 * down through it, or stay wedged. A height field has an up. A shape that passes through its surface is lifted out by
 * the points that are underground, and its underside stops nothing, or a stool's buried feet would hold it down.
 */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { Clearance } from '../../shapes/height-field/clearance.js';
import type { HeightGrid } from '../../shapes/height-field/height-grid.js';
import type { ConvexShape } from '../../shapes/shape.js';
import type { Collision } from '../collision.js';
import { patchOnHalfSpace } from '../manifold/half-space-contact.js';
import { alignFrame } from '../manifold/patch.js';
import { isThin, THROUGH_GROUND } from '../tolerances.js';
import type { TriangleContact } from './triangle-contact.js';

/** A contact whose normal has a smaller cosine (45°) with the way out would hold a sunk shape back. */
const HELPING = 0.7;
/** A normal with a greater cosine to a triangle's comes from its face, and not from an edge. */
const ON_FACE = 0.999;
const CENTRE_ID = 0x3ffffffd;

const clearance = new Clearance();
const low = new Vec3();
const high = new Vec3();
const point = new Vec3();
const plane = new Transform();

export class GroundContact {
  /** Whether the shape's centre is on or under the surface. */
  isUnder = false;
  private grid!: HeightGrid;
  /** The deepest point that shows the shape to be sunk. Its distance is infinite while there is none. */
  private readonly deepest = new Clearance();

  constructor(private readonly contact: TriangleContact) {}

  begin(grid: HeightGrid): void {
    this.grid = grid;
    this.isUnder = grid.isOver(this.contact.centre);
    this.deepest.distance = Infinity;
  }

  /** Takes note of the triangle that was just measured, and returns whether it may push the shape as a mesh's would. */
  meet(index: number, collision: Collision): boolean {
    const { grid } = this;
    const { closest, pair, triangle } = this.contact;
    if (this.isUnder || closest.distance < pair.convexRadius) this.checkSunk(collision);
    const alignment = closest.normal.dot(triangle.normal);
    const gap = closest.distance - pair.convexRadius;
    if (alignment < 0 && gap < -THROUGH_GROUND * collision.slop) {
      // The ground has come through the shape, as a hump does through the middle of a board.
      if (this.deepest.distance === Infinity) {
        this.deepest.distance = gap;
        this.deepest.normal.copy(triangle.normal);
      }
      const first = collision.manifoldCount;
      this.contact.replaceNormal(triangle.normal);
      this.contact.addPoints(collision, false);
      collision.qualifyIds(first, index);
      return false;
    }
    if (!this.isUnder) return true;
    // The rim of a hole is solid from every side.
    const isRim = (grid.neighbourOf(index, 0) | grid.neighbourOf(index, 1) | grid.neighbourOf(index, 2)) < 0;
    return isRim && Math.abs(alignment) < ON_FACE;
  }

  /** If the shape is sunk, adds the contacts that lift it, in place of those from `first` on that would hold it. */
  lift(
    fieldPlace: Transform,
    shape: ConvexShape,
    place: Transform,
    first: number,
    collision: Collision,
  ): void {
    if (this.deepest.distance === Infinity) return;
    const up = fieldPlace.rotate(high, this.deepest.normal);
    const { manifolds, manifoldCount } = collision;
    collision.manifoldCount = first;
    for (let i = first; i < manifoldCount; i++) {
      const manifold = manifolds[i];
      if (manifold.normal.dot(up) < HELPING) continue;
      manifolds[i] = manifolds[collision.manifoldCount];
      manifolds[collision.manifoldCount++] = manifold;
    }
    // Against a plane above all of the shape, its patch is the whole of its lowest face.
    place.apply(alignFrame(plane, up).position, shape.mass.center).addScaled(up, shape.outerRadius);
    const { items, count } = patchOnHalfSpace(plane, shape, place, collision);
    for (let i = 0; i < count; i++) {
      plane.apply(point, point.set(items[i].x, items[i].y, items[i].separation));
      this.addPoint(fieldPlace, items[i].id, collision);
    }
    if (!this.isUnder) return;
    place.apply(point, shape.mass.center).addScaled(up, -shape.innerRadius);
    this.addPoint(fieldPlace, CENTRE_ID, collision);
  }

  /** Looks at the line through the shape from its lowest to its highest point, as the triangle sees them. */
  private checkSunk(collision: Collision): void {
    const { grid, contact, deepest } = this;
    const { normal, shape } = contact.triangle;
    const { b } = contact.pair;
    const through = THROUGH_GROUND * collision.slop;
    low.copy(contact.lowestPoint(b, normal)).addScaled(normal, -b.convexRadius);
    if (!(grid.measure(low, clearance).distance < -through)) {
      if (!this.isUnder) return;
      grid.measure(low.copy(contact.centre), clearance);
    }
    if (clearance.distance >= deepest.distance) return;
    high.copy(contact.lowestPoint(b, high.copy(normal).negate())).addScaled(normal, b.convexRadius);
    const top = point.difference(high, shape.mass.center).dot(normal);
    if (top < through && !isThin(b, collision)) return;
    // A plank that leans in a hole is both over and under the ground, but has none on one side of where it crosses.
    const rise = high.sub(low).dot(normal);
    for (let side = -1; side <= 1 && rise > 0; side += 2) {
      const share = Math.min(Math.max(1 - (top + side * through) / rise, 0), 1);
      if (grid.triangleUnder(point.copy(low).addScaled(high, share)) < 0) return;
    }
    deepest.distance = clearance.distance;
    deepest.normal.copy(clearance.normal);
  }

  /** Adds `point`, which is in world space, if it is within the margin of the ground. */
  private addPoint(fieldPlace: Transform, id: number, collision: Collision): void {
    const { distance, normal } = this.grid.measure(fieldPlace.applyInverse(low, point), clearance);
    if (!(distance <= collision.margin)) return;
    const manifold = collision.addManifold();
    const added = manifold.points[manifold.pointCount++];
    added.position.copy(point).addScaled(fieldPlace.rotate(manifold.normal, normal), -distance / 2);
    added.separation = distance;
    added.id = id;
  }
}
