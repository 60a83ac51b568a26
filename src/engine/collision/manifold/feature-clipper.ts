import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { Clipper } from './clip.js';
import type { ConvexPair } from '../convex/convex-pair.js';
import { Corners, mixIds, type Corner } from '../../shapes/corners.js';
import { ContactFeature } from './contact-feature.js';
import type { Collision } from '../collision.js';
import { alignFrame, Patch } from './patch.js';
import type { Separation } from '../separation.js';

/** The share of the slop within which a corner counts as on a side, or as deep as the closest point (the witness). */
const TOLERANCE = 0.1;

/** A face whose normal has a greater cosine with the contact's is what the other shape stands on. */
const LEVEL = 0.999;
const WITNESS_ID = 0x3fffffff;

const IDENTITY = new Transform();
const point = new Vec3();

/** Turns one closest point into a contact patch, by clipping one shape's facing feature against the other's. */
export class FeatureClipper {
  readonly onA = new ContactFeature(0);
  readonly onB = new ContactFeature(1);
  readonly patch = new Patch();
  private readonly clipper = new Clipper();
  private readonly nearby = new Corners();
  /** The contact's frame seen from A. */
  private readonly frame = new Transform();
  /** The heights of the two cores over the point being added. */
  private heightA = 0;
  private heightB = 0;

  constructor(
    private readonly pair: ConvexPair,
    private readonly closest: Separation,
  ) {}

  choose(): void {
    const { onA, onB, pair } = this;
    onA.direction.copy(this.closest.normal);
    pair.transform.rotateInverse(onB.direction, onA.direction).negate();
    onA.choose(pair.a, pair.operationsA, pair.vertexA);
    onB.choose(pair.b, pair.operationsB, pair.vertexB);
  }

  /** Fills `patch` from the chosen features. `placeA` is A's frame in world space. */
  clip(placeA: Transform, collision: Collision): void {
    const { onA, onB, pair, frame, patch, clipper } = this;
    patch.frame.compose(placeA, alignFrame(frame, this.closest.normal));
    patch.count = 0;
    patch.spansFaces = false;
    patch.isDisc = pair.isCurved;
    onA.frame.relative(frame, IDENTITY);
    onB.frame.relative(frame, pair.transform);
    onA.gather(pair.a, pair.operationsA, collision);
    onB.gather(pair.b, pair.operationsB, collision);
    clipper.tolerance = TOLERANCE * collision.slop;

    // A is the reference whenever it can be, whichever face lies flatter, so that ids never swap sides.
    if (onA.isPolygon) this.addOver(onA, clipper.clip(onB.corners, onA, false), collision);
    else if (onB.isPolygon) this.addOver(onB, clipper.clip(onA.corners, onB, false), collision);

    this.addNearby(pair.b, onB, onA, collision);
    this.addNearby(pair.a, onA, onB, collision);
  }

  /** Adds what clipping misses: both ends of two edges that run together, and the witness if no point is as deep. */
  includeNearest(collision: Collision): void {
    const { patch, closest, frame } = this;
    if (this.onA.corners.count === 2 && this.onB.corners.count === 2) this.addAlongside(collision);
    const enough = closest.distance - this.pair.convexRadius + TOLERANCE * collision.slop;
    for (let i = 0; i < patch.count; i++) if (patch.items[i].separation <= enough) return;
    const witness = this.nearby.items[0];
    const { x, y, z } = frame.rotateInverse(point, closest.pointA);
    witness.x = x;
    witness.y = y;
    witness.id = WITNESS_ID;
    this.heightA = z;
    this.heightB = z + closest.distance;
    this.add(witness, collision);
  }

  private add({ x, y, id }: Corner, { margin, slop }: Collision): void {
    const { heightA, heightB, pair } = this;
    const least = this.closest.distance - pair.convexRadius;
    const measured = heightB - heightA - pair.convexRadius;
    // A shape that barely touches a triangle's edge may reach far below its plane. That is no overlap.
    if (measured > margin || (least > -slop && measured < least - 2 * slop)) return;
    const separation = Math.max(measured, least);
    const corner = this.patch.add();
    corner.x = x;
    corner.y = y;
    corner.z = (heightA + pair.a.convexRadius + heightB - pair.b.convexRadius) / 2;
    corner.separation = separation;
    corner.id = id;
  }

  /** Adds clipped corners, each measured against the plane of the reference face. */
  private addOver(reference: ContactFeature, { items, count }: Corners, collision: Collision): void {
    const { normal } = reference;
    const { x, y, z } = reference.corners.items[0];
    const slopeX = normal.x / normal.z;
    const slopeY = normal.y / normal.z;
    const isA = reference === this.onA;
    for (let i = 0; i < count; i++) {
      const corner = items[i];
      const height = z - slopeX * (corner.x - x) - slopeY * (corner.y - y);
      this.heightA = isA ? height : corner.z;
      this.heightB = isA ? corner.z : height;
      this.add(corner, collision);
    }
  }

  /** Adds the vertices round a hull's face that are within the margin, if it stands on a level face. */
  private addNearby(
    shape: ConvexShape,
    own: ContactFeature,
    other: ContactFeature,
    collision: Collision,
  ): void {
    // A many-sided face is a disc's if the margin reaches the far side, whose vertices would count as nearby.
    const marginReachesFarSide = 3 * shape.innerRadius < collision.margin;
    if (own.corners.count > 4 && marginReachesFarSide) {
      this.patch.isDisc = true;
      return;
    }
    if (shape.kind !== 'hull' || !other.isPolygon || Math.abs(other.normal.z) < LEVEL) return;
    const { nearby } = this;
    nearby.count = 0;
    own.gatherNearby(shape, collision, nearby);
    if (nearby.count > 0) this.patch.spansFaces = true;
    this.addOver(other, this.clipper.clip(nearby, other, true), collision);
  }

  /** Two segments that run together touch at both ends of the stretch that they share. */
  private addAlongside(collision: Collision): void {
    const { a, b } = this.pair;
    const onA = this.onA.corners.items;
    const onB = this.onB.corners.items;
    const { x, y, z } = onA[0];
    const alongX = onA[1].x - x;
    const alongY = onA[1].y - y;
    const square = alongX * alongX + alongY * alongY;
    const start = ((onB[0].x - x) * alongX + (onB[0].y - y) * alongY) / square;
    const end = ((onB[1].x - x) * alongX + (onB[1].y - y) * alongY) / square;
    const low = Math.max(Math.min(start, end), 0);
    const high = Math.min(Math.max(start, end), 1);
    // The lines may stray sideways until the curved surfaces around them have parted by the tolerance.
    const { tolerance } = this.clipper;
    const radiusA = a.convexRadius + Math.min(a.bottomRadius, a.topRadius) + tolerance;
    const radii = radiusA + b.convexRadius + Math.min(b.bottomRadius, b.topRadius) + tolerance;
    const widthSquared = 2 * radii * tolerance;
    if (!((high - low) * (high - low) * square > 4 * widthSquared)) return;

    const corner = this.nearby.items[0];
    for (let i = 0; i < 2; i++) {
      const shareA = i === 0 ? low : high;
      const shareB = (shareA - start) / (end - start);
      const offX = onB[0].x + shareB * (onB[1].x - onB[0].x) - x - shareA * alongX;
      const offY = onB[0].y + shareB * (onB[1].y - onB[0].y) - y - shareA * alongY;
      if (offX * offX + offY * offY > widthSquared) continue;
      corner.x = x + shareA * alongX + (offX * radiusA) / radii;
      corner.y = y + shareA * alongY + (offY * radiusA) / radii;
      corner.id = mixIds(onA[i].id, onB[0].edge);
      this.heightA = z + shareA * (onA[1].z - z);
      this.heightB = onB[0].z + shareB * (onB[1].z - onB[0].z);
      this.add(corner, collision);
    }
  }
}
