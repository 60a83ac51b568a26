import { Vec3 } from '../../math/vec3.js';
import { middleOf } from '../../shapes/polytope.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { FACE_AXES, type BoxSat } from '../convex/box-sat.js';
import { SupportPoint, type ConvexPair } from '../convex/convex-pair.js';
import type { Feature } from '../../shapes/feature.js';
import type { Collision } from '../collision.js';
import type { Separation } from '../separation.js';

/** A face whose normal has a greater cosine (45°) with the contact's can replace that normal. */
const SIMILAR_NORMAL = 0.7;
const SAME_NORMAL = 1 - 1e-9;
/** A face turned further away than this cosine is the shape's far side. */
const FAR_SIDE = -0.5;
/** A graze is never deeper than this share of a shape's inner radius, or a card would slip under a wall. */
const MAX_DEPTH_SHARE = 0.25;
/** A body slides on to a face, as opposed to landing on it, if its path makes less than this slope with the face. */
const SLIDING_SLOPE = 0.05;
/** A step's motion under this share of the tolerance is standing still. */
const STILL = 1e-4;
/** Shapes farther apart than this share of the tolerance do not bear on each other yet. */
const UNLOADED = 0.05;

const extreme = new SupportPoint();
const witness = new Vec3();

/**
 * Finds ghost collisions at seams. A crate that slides over floor tiles has sunk a little into one, so it runs into
 * the side of the next and would catch there. But along that tile's top face it overlaps by less than the slop, now
 * and for the rest of the approach. A contact that some nearby face clears in this way is a graze: it is dropped, or,
 * if its normal is similar, takes that face's normal.
 */
export class GrazeTest {
  /** How far B is about to move, in A's frame. */
  readonly motion = new Vec3();
  /** The face that clears the pair, from A to B in A's frame. */
  readonly normal = new Vec3();
  /** Whether that face takes the contact over. Otherwise there is no contact. */
  takesOver = false;
  /** Whether the contact's normal comes from a face or two crossed edges, and so does not turn as B moves. */
  isFlat = false;
  /** The normals of the triangles around a contact on a mesh's ridge: the first `neighbourCount`. */
  readonly neighbours: Vec3[] = [];
  neighbourCount = 0;
  /** The gap along `normal`, and the most overlap along it that still clears. */
  private gap = 0;
  private tolerance = 0;
  /** The motion against the contact's normal. */
  private closing = 0;
  /** The share of the motion after which the contact would be deeper than a graze. */
  private time = 0;

  constructor(
    private readonly pair: ConvexPair,
    private readonly closest: Separation,
  ) {}

  /** Whether a contact of two boxes is a graze, by the gaps that SAT has measured. */
  findAmongAxes(sat: BoxSat, collision: Collision): boolean {
    if (!this.start(collision)) return false;
    const { normal } = this.closest;
    for (let axis = 0; axis < FACE_AXES; axis++) {
      this.gap = sat.gapAlong(axis);
      if (axis === sat.axis || this.gap < -this.tolerance) continue;
      const { x, y, z } = sat.direction(axis, this.normal);
      if (x * normal.x + y * normal.y + z * normal.z < SIMILAR_NORMAL && this.staysClear()) return true;
    }
    return false;
  }

  /** Whether any other contact is a graze, by the neighbouring triangles and the faces round each feature. */
  findAmongFaces(onA: Feature, onB: Feature, collision: Collision): boolean {
    if (!this.start(collision)) return false;
    const { a, b } = this.pair;
    for (let i = 0; i < this.neighbourCount; i++) {
      this.normal.copy(this.neighbours[i]);
      if (this.clears()) return true;
      this.normal.negate();
      if (this.clears()) return true;
    }
    return (
      (!isSmallerHull(a, b) && this.findAround(a, onA, false)) ||
      (!isSmallerHull(b, a) && this.findAround(b, onB, true))
    );
  }

  /** Returns whether the contact is shallow enough to be a graze. */
  private start({ slop }: Collision): boolean {
    this.tolerance = Math.min(slop, MAX_DEPTH_SHARE * this.pair.leastInnerRadius());
    const room = this.closest.distance - this.pair.convexRadius + this.tolerance;
    this.closing = -this.motion.dot(this.closest.normal);
    this.time = this.closing > room ? room / this.closing : 1;
    return room > 0;
  }

  /** Tries the feature's face and those around it, or the nearer cap of a cylinder. */
  private findAround(shape: ConvexShape, { face }: Feature, isOnB: boolean): boolean {
    const { pair, normal } = this;
    if (!(isOnB ? pair.operationsB : pair.operationsA).chooseFace) return false;
    if (isOnB) pair.transform.applyInverse(witness, this.closest.pointA);
    else witness.copy(this.closest.pointB);
    // The other shape's nearest point must be clear, which is cheaper to ask than whether all of it is.
    const least = pair.convexRadius - this.tolerance;
    if (face < 0) {
      normal.set(0, witness.y < 0 ? -1 : 1, 0);
      return Math.abs(witness.y) - shape.core.vertices[4] >= least && this.clears(isOnB);
    }
    const { planes, faces } = shape.core;
    for (let i = middleOf(faces, face), end = faces[face + 1]; i <= end; i++) {
      const at = 4 * (i < end ? faces[i] : face);
      if (normal.load(planes, at).dot(witness) - planes[at + 3] >= least && this.clears(isOnB)) return true;
    }
    return false;
  }

  /** Whether the face whose normal is in `normal` clears the pair. With `isOnB` it is B's, in B's frame. */
  private clears(isOnB = false): boolean {
    const { pair, normal, motion, closest, tolerance } = this;
    if (isOnB) pair.transform.rotate(normal, normal).negate();
    const cosine = normal.dot(closest.normal);
    if (cosine < FAR_SIDE || cosine > SAME_NORMAL) return false;
    this.takesOver = false;
    if (cosine > SIMILAR_NORMAL) {
      // A cap has no edges to run on to, and a lone triangle is no floor for a face of the other shape to slide over.
      if (isOnB ? pair.operationsB.isCurved || pair.a.innerRadius === 0 : pair.operationsA.isCurved)
        return false;
      // How fast B moves on to the face: the closing speed, less the part of it that is along the face's normal.
      const rising = motion.x * normal.x + motion.y * normal.y + motion.z * normal.z;
      const runningOn = cosine * rising + this.closing;
      this.takesOver = runningOn > STILL * tolerance + (this.isFlat ? Math.abs(rising) / SLIDING_SLOPE : 0);
      // A ball at rest beside a seam has a slanted speculative contact with it. That would be recycled, and would
      // act as a bump once the ball rolls, so it is dropped.
      const canRoll = pair.convexRadius > 0 || pair.isCurved;
      const isIdle =
        canRoll &&
        !this.isFlat &&
        runningOn > -STILL * tolerance &&
        closest.distance - pair.convexRadius > UNLOADED * tolerance;
      if (!this.takesOver && !isIdle) return false;
    }
    this.gap = -pair.support(normal, extreme).point.dot(normal) - pair.convexRadius;
    return this.staysClear();
  }

  private staysClear(): boolean {
    return this.gap + this.time * Math.min(this.motion.dot(this.normal), 0) >= -this.tolerance;
  }
}

/** For speed: of two solids with faces the larger is the floor, so a smaller hull's faces need not be tried. */
function isSmallerHull(shape: ConvexShape, other: ConvexShape): boolean {
  const isSolid = (other.kind === 'box' || other.kind === 'hull') && other.innerRadius > 0;
  return shape.kind === 'hull' && isSolid && other.outerRadius > shape.outerRadius;
}
