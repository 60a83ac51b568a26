import { Vec3 } from '../math/vec3.js';
import type { ConvexShape } from '../shapes/shape.js';
import { FACE_AXES, type BoxSat } from './box-sat.js';
import { SupportPoint, type ConvexPair } from './convex-pair.js';
import type { Feature } from './feature.js';
import type { Collision } from './manifold.js';
import type { Separation } from './separation.js';

/** A face whose normal has a greater cosine with the contact's can stand in for it. */
const ALIKE = 0.7;
/** A face turned further away than this cosine is the shape's far side. */
const OPPOSITE = -0.5;
/** A graze is never deeper than this share of a shape's inner radius, or thin things would slip under walls. */
const THINNESS = 0.25;

/** Flat features slide on to a face if they leave its plane by less than this share of their way. */
const SLIDING = 0.05;

const extreme = /* @__PURE__ */ new SupportPoint();
const witness = /* @__PURE__ */ new Vec3();

/**
 * A body that slides over flush boxes has sunk a little into one, and so meets the side or the edge of the
 * next. That is no impact: the next box's top face clears the body, within the slop, all the way in.
 */
export class Graze {
  /** How far B is about to move, in A's frame. */
  readonly motion = new Vec3();
  /** The face that clears the pair, from A to B in A's frame, and the gap along it. */
  readonly normal = new Vec3();
  gap = 0;
  private tolerance = 0;
  /** The share of the motion after which the contact would be deeper than a graze. */
  private time = 0;

  constructor(
    private readonly pair: ConvexPair,
    private readonly closest: Separation,
  ) {}

  /** Whether `normal` is so like the contact's that it should replace it. Otherwise there is no contact. */
  get isAlike(): boolean {
    return this.normal.dot(this.closest.normal) > ALIKE;
  }

  /** Returns whether the contact is shallow enough to be a graze. */
  start({ slop }: Collision): boolean {
    this.tolerance = Math.min(slop, THINNESS * this.pair.thinnest());
    const room = this.closest.distance - this.pair.rounding + this.tolerance;
    const closing = -this.motion.dot(this.closest.normal);
    this.time = closing > room ? room / closing : 1;
    return room > 0;
  }

  findAmongAxes(sat: BoxSat): boolean {
    for (let axis = 0; axis < FACE_AXES; axis++) {
      this.gap = sat.gaps[axis];
      if (axis === sat.axis || this.gap < -this.tolerance) continue;
      sat.direction(axis, this.normal);
      if (!this.isAlike && this.staysClear()) return true;
    }
    return false;
  }

  /** Tries the feature's face and those around it.  A `curved` contact's normal turns as it moves. */
  findAround({ face }: Feature, isOnB: boolean, curved: boolean): boolean {
    if (face < 0) return false;
    const shape = isOnB ? this.pair.b : this.pair.a;
    const { faceStarts, faceNeighbours } = shape.core;
    if (isOnB) this.pair.transform.applyInverse(witness, this.closest.pointA);
    else witness.copy(this.closest.pointB);
    for (let i = faceStarts[face] - 1, first = i; i < faceStarts[face + 1]; i++) {
      if (this.clears(shape, i === first ? face : faceNeighbours[i], isOnB, curved)) return true;
    }
    return false;
  }

  private clears({ core: { planes } }: ConvexShape, face: number, isOnB: boolean, curved: boolean): boolean {
    const { pair, normal, motion, closest } = this;
    // The other shape's nearest point must be clear, which is cheaper to ask than whether all of it is.
    const height = normal.load(planes, 4 * face).dot(witness) - planes[4 * face + 3];
    if (height - pair.rounding < -this.tolerance) return false;
    if (isOnB) pair.transform.rotate(normal, normal).negate();
    const likeness = normal.dot(closest.normal);
    if (likeness < OPPOSITE) return false;
    if (likeness > ALIKE) {
      const rising = motion.dot(normal);
      const headingOn = likeness * rising - motion.dot(closest.normal);
      if (headingOn <= 1e-6 * this.tolerance + (curved ? 0 : Math.abs(rising) / SLIDING)) return false;
    }
    this.gap = -pair.support(normal, extreme).point.dot(normal) - pair.rounding;
    return this.staysClear();
  }

  private staysClear(): boolean {
    return this.gap + this.time * Math.min(this.motion.dot(this.normal), 0) >= -this.tolerance;
  }
}
