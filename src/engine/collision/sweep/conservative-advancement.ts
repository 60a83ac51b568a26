import { Vec3 } from '../../math/vec3.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { support } from '../../shapes/support.js';
import { gjk, pair, separateCores } from '../convex/convex-distance.js';
import { SupportPoint } from '../convex/convex-pair.js';
import { RelativeMotion } from './moving-shape.js';
import { Separation } from '../separation.js';

const MAX_AXES = 64;
const MAX_SAMPLES = 32;
const MAX_ROOT_STEPS = 40;
/** The search ends within this share of the depth. */
const TOLERANCE = 0.05;
/** A pair that starts out overlapping may go deeper by this share of its thinner shape's inner radius. */
const DEEPER = 0.1;

const closest = new Separation();
const extreme = new SupportPoint();
const down = new Vec3();

/**
 * Conservative advancement along separating axes. The gap along any one axis is never more than the signed
 * distance, so time can safely run on until that gap is used up. Then the shapes give a new axis.
 */
export class Advancement {
  readonly motion = new RelativeMotion();
  /** The overlap that counts as an impact. */
  depth = 0;
  /** Whether an overlap that has used up its room may deepen by only a hundredth of `depth` in a step. */
  isFirm = true;
  /** The earliest impact so far. No search goes past it. */
  earliest = 1;
  /** The gap along the axis at `motion.time`. */
  private gap = 0;
  private target = 0;
  private tolerance = 0;
  private isHalfSpace = false;

  /** Brings `earliest` forward to the impact of two convex shapes. Without `a`, that side is a half space. */
  search(a: ConvexShape | null, b: ConvexShape): void {
    const { motion } = this;
    this.isHalfSpace = !a;
    pair.setShapes(a ?? b, b);
    if (a) pair.thicken(this.depth);
    motion.time = 0;
    if (!this.findAxis()) return;

    // Past half of this, the way out would be on the far side.
    const thickness = a ? a.innerRadius + b.innerRadius + pair.skin : Infinity;
    const depth = Math.min(this.depth, thickness / 2);
    const room = Math.max((thickness + this.gap) / 4, depth / (this.isFirm ? 100 : 2));
    const deeper = Math.min(Math.max(DEEPER * pair.thinnest(), depth / 2), room);
    this.target = this.gap > -depth / 2 ? -depth : this.gap - deeper;
    this.tolerance = TOLERANCE * Math.min(depth, 2 * room);
    for (let axes = 0; axes < MAX_AXES && this.gap > this.target + this.tolerance; axes++) {
      if (!this.advance() || !this.findAxis()) return;
    }
    this.earliest = motion.time;
  }

  /** Returns false if the shapes are too far apart to meet in the time left. */
  private findAxis(): boolean {
    const { motion } = this;
    if (this.isHalfSpace) {
      this.measure();
      return true;
    }
    motion.place(pair.transform);
    gjk.start().reach = motion.travel * (this.earliest - motion.time);
    if (!separateCores(closest)) return false;
    this.gap = closest.distance - pair.rounding;
    return true;
  }

  private measure(): void {
    const transform = this.motion.place(pair.transform);
    if (this.isHalfSpace) {
      support(pair.b, down.set(-transform.zx, -transform.zy, -transform.zz), extreme.point);
      this.gap = transform.position.z - down.dot(extreme.point) - pair.b.rounding;
    } else this.gap = -pair.support(closest.normal, extreme).point.dot(closest.normal) - pair.rounding;
  }

  /** Runs on until the gap along the axis is at the target. Returns false if it never is. */
  private advance(): boolean {
    const { motion, target, tolerance } = this;
    // Turning makes the gap dip between two moments, so they are taken near enough to miss no real dip.
    const stride = Math.max(Math.sqrt(this.depth / motion.bend), 1 / MAX_SAMPLES);
    let early: number;
    let earlyGap: number;
    do {
      if (motion.time >= this.earliest) return false;
      early = motion.time;
      earlyGap = this.gap;
      motion.time = Math.min(early + stride, this.earliest);
      this.measure();
    } while (this.gap >= target);

    let late = motion.time;
    let lateGap = this.gap;
    for (let step = 0; step < MAX_ROOT_STEPS && Math.abs(this.gap - target) > tolerance / 2; step++) {
      // A secant step is exact for a straight move. Halving in between keeps a curved one from stalling.
      motion.time = early + (late - early) * (step & 1 ? 0.5 : (earlyGap - target) / (earlyGap - lateGap));
      this.measure();
      if (this.gap > target) {
        early = motion.time;
        earlyGap = this.gap;
      } else {
        late = motion.time;
        lateGap = this.gap;
      }
    }
    return true;
  }
}
