import { Vec3 } from '../../math/vec3.js';
import { middleOf } from '../../shapes/polytope.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { isRound } from '../../shapes/support.js';
import { FACE_AXES, type BoxSat } from '../convex/box-sat.js';
import { SupportPoint, type ConvexPair } from '../convex/convex-pair.js';
import type { Feature } from './feature.js';
import type { Collision } from './manifold.js';
import type { Separation } from '../separation.js';

/** A face whose normal has a greater cosine with the contact's can stand in for it. */
const ALIKE = 0.7;
const SAME = 1 - 1e-9;
/** A face turned further away than this cosine is the shape's far side. */
const OPPOSITE = -0.5;
/** A graze is never deeper than this share of a shape's inner radius, or thin things would slip under walls. */
const THINNESS = 0.25;
/** Flat features slide on to a face if they leave its plane by less than this share of their way. */
const SLIDING = 0.05;
/** A step's motion under this share of the tolerance is standing still. */
const STILL = 1e-4;
/** Shapes farther apart than this share of the tolerance do not bear on each other yet. */
const UNLOADED = 0.05;

const extreme = new SupportPoint();
const witness = new Vec3();

/**
 * A body that slides over flush boxes has sunk a little into one, and so meets the side or the edge of the
 * next. That is no impact: the next box's top face clears the body, within the slop, all the way in.
 */
export class Graze {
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

  findAmongAxes(sat: BoxSat, collision: Collision): boolean {
    if (!this.start(collision)) return false;
    const { normal } = this.closest;
    for (let axis = 0; axis < FACE_AXES; axis++) {
      this.gap = sat.gaps[axis];
      if (axis === sat.axis || this.gap < -this.tolerance) continue;
      const { x, y, z } = sat.direction(axis, this.normal);
      if (x * normal.x + y * normal.y + z * normal.z < ALIKE && this.staysClear()) return true;
    }
    return false;
  }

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
      (!isOutranked(a, b) && this.findAround(a, onA, false)) ||
      (!isOutranked(b, a) && this.findAround(b, onB, true))
    );
  }

  /** Returns whether the contact is shallow enough to be a graze. */
  private start({ slop }: Collision): boolean {
    this.tolerance = Math.min(slop, THINNESS * this.pair.thinnest());
    const room = this.closest.distance - this.pair.rounding + this.tolerance;
    this.closing = -this.motion.dot(this.closest.normal);
    this.time = this.closing > room ? room / this.closing : 1;
    return room > 0;
  }

  /** Tries the feature's face and those around it, or the nearer cap of a cylinder. */
  private findAround(shape: ConvexShape, { face }: Feature, isOnB: boolean): boolean {
    const { pair, normal } = this;
    if (shape.rounding > 0) return false;
    if (isOnB) pair.transform.applyInverse(witness, this.closest.pointA);
    else witness.copy(this.closest.pointB);
    // The other shape's nearest point must be clear, which is cheaper to ask than whether all of it is.
    const least = pair.rounding - this.tolerance;
    if (face < 0) {
      normal.set(0, witness.y < 0 ? -1 : 1, 0);
      return Math.abs(witness.y) - shape.bounds.max.y >= least && this.clears(isOnB);
    }
    const { planes, faces } = shape.core;
    for (let i = middleOf(faces, face), end = faces[face + 1]; i <= end; i++) {
      const at = 4 * (i < end ? faces[i] : face);
      if (normal.load(planes, at).dot(witness) - planes[at + 3] >= least && this.clears(isOnB)) return true;
    }
    return false;
  }

  private clears(isOnB = false): boolean {
    const { pair, normal, motion, closest, tolerance } = this;
    if (isOnB) pair.transform.rotate(normal, normal).negate();
    const likeness = normal.dot(closest.normal);
    if (likeness < OPPOSITE || likeness > SAME) return false;
    this.takesOver = false;
    if (likeness > ALIKE) {
      // A cap has no edges to run on to, and a lone triangle is no floor for a face of the other shape to slide over.
      if (isOnB ? isRound(pair.b) || pair.a.innerRadius === 0 : isRound(pair.a)) return false;
      const rising = motion.x * normal.x + motion.y * normal.y + motion.z * normal.z;
      const headingOn = likeness * rising + this.closing;
      this.takesOver = headingOn > STILL * tolerance + (this.isFlat ? Math.abs(rising) / SLIDING : 0);
      // A ball at rest beside a seam must not be left a slanted contact to run into when it starts to roll.
      const canRoll = pair.rounding > 0 || isRound(pair.a) || isRound(pair.b);
      const isIdle =
        canRoll &&
        !this.isFlat &&
        headingOn > -STILL * tolerance &&
        closest.distance - pair.rounding > UNLOADED * tolerance;
      if (!this.takesOver && !isIdle) return false;
    }
    this.gap = -pair.support(normal, extreme).point.dot(normal) - pair.rounding;
    return this.staysClear();
  }

  private staysClear(): boolean {
    return this.gap + this.time * Math.min(this.motion.dot(this.normal), 0) >= -this.tolerance;
  }
}

/** Of two solids with faces the larger is the floor, so the smaller hull's faces need not be tried. */
function isOutranked(shape: ConvexShape, other: ConvexShape): boolean {
  const isSolid = (other.kind === 'box' || other.kind === 'hull') && other.innerRadius > 0;
  return shape.kind === 'hull' && isSolid && other.outerRadius > shape.outerRadius;
}
