import { Vec3 } from '../../math/vec3.js';
import type { Triangle } from '../../shapes/mesh/triangle.js';
import type { ConvexShape } from '../../shapes/shape.js';
import { BoxSat } from '../convex/box-sat.js';
import { SupportPoint } from '../convex/convex-pair.js';
import { RelativeMotion } from './moving-shape.js';
import { Separation } from '../separation.js';
import { ConvexSearch } from '../convex/convex-search.js';

const MAX_AXES = 64;
const MAX_SAMPLES = 32;
const MAX_ROOT_STEPS = 40;
/** The search ends within this share of the depth. */
const TOLERANCE = 0.05;
/** A pair that starts out overlapping may go deeper by this share of its thinner shape's inner radius. */
const DEEPER = 0.1;

const convexSearch = new ConvexSearch();
const { pair, gjk } = convexSearch;
const sat = new BoxSat(pair);
const closest = new Separation();
const extreme = new SupportPoint();
const down = new Vec3();

/**
 * Conservative advancement along separating axes. The gap along any one axis is never more than the signed
 * distance, so time can safely run on until that gap is used up. Then the shapes give a new axis.
 */
export class ConservativeAdvancement {
  readonly motion = new RelativeMotion();
  /** The overlap that counts as an impact. */
  depth = 0;
  /**
   * Whether one shape is fixed or kinematic. A pair that is already deep may then sink only a hundredth of `depth` in a
   * step, which gives its contacts time to stop it. Two dynamic cards that have cut into one another may sink half of
   * it, or neither could work free.
   */
  isAgainstImmovable = true;
  /** The earliest impact so far. No search goes past it. */
  earliest = 1;
  /** How far apart the last search's pair began, or 0 if it could not meet. */
  startGap = 0;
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
    if (a) pair.addSkin(this.depth);
    motion.time = this.startGap = 0;
    if (!this.findAxis()) return;
    this.startGap = this.gap;
    this.aim();
    for (let axes = 0; axes < MAX_AXES && this.gap > this.target + this.tolerance; axes++) {
      if (!this.advance() || !this.findAxis()) return;
    }
    this.earliest = motion.time;
  }

  /** Whether a shape stays clear of the whole plane of a triangle, on the side where its centre starts. */
  clearsPlane({ shape, normal }: Triangle, b: ConvexShape): boolean {
    const { motion } = this;
    this.isHalfSpace = false;
    pair.setShapes(shape, b).addSkin(this.depth);
    motion.time = 0;
    motion.place(pair.transform).apply(down, b.mass.center).sub(shape.mass.center);
    closest.normal.copy(normal).scale(down.dot(normal) < 0 ? -1 : 1);
    this.measure();
    if (this.gap < -2 * this.depth) return false;
    this.aim();
    return !this.advance();
  }

  /**
   * Sets the gap at which the search ends. Once the overlap is more than both inner radii, the shortest way out may be on
   * the far side: that is tunnelling. So a pair that starts apart is stopped at half of that at most, and one that starts
   * overlapping may use a quarter of what is left.
   */
  private aim(): void {
    const thickness = this.isHalfSpace ? Infinity : pair.a.innerRadius + pair.b.innerRadius + pair.skin;
    const depth = Math.min(this.depth, thickness / 2);
    const room = Math.max((thickness + this.gap) / 4, depth / (this.isAgainstImmovable ? 100 : 2));
    const deeper = Math.min(Math.max(DEEPER * pair.leastInnerRadius(), depth / 2), room);
    this.target = this.gap > -depth / 2 ? -depth : this.gap - deeper;
    this.tolerance = TOLERANCE * Math.min(depth, 2 * room);
  }

  /** Returns false if the shapes are too far apart to meet in the time left. */
  private findAxis(): boolean {
    const { motion } = this;
    if (this.isHalfSpace) {
      this.measure();
      return true;
    }
    motion.place(pair.transform);
    const reach = motion.travel * (this.earliest - motion.time);
    if (pair.a.kind === 'box' && pair.b.kind === 'box') {
      sat.reach = reach + pair.convexRadius;
      if (!sat.run()) return false;
      sat.direction(sat.axis, closest.normal);
      this.gap = sat.gap - pair.convexRadius;
      return true;
    }
    gjk.start().reach = reach;
    if (!convexSearch.separateCores(closest)) return false;
    this.gap = closest.distance - pair.convexRadius;
    return true;
  }

  private measure(): void {
    const transform = this.motion.place(pair.transform);
    if (this.isHalfSpace) {
      down.set(-transform.zx, -transform.zy, -transform.zz);
      pair.operationsB.support(pair.b, down, extreme.point, 0);
      this.gap = transform.position.z - down.dot(extreme.point) - pair.b.convexRadius;
    } else this.gap = -pair.support(closest.normal, extreme).point.dot(closest.normal) - pair.convexRadius;
  }

  /** Runs on until the gap along the axis is at the target. Returns false if it never is. */
  private advance(): boolean {
    const { motion, target, tolerance } = this;
    // With turning, the gap can dip and recover between two samples. This stride misses no dip deeper than `depth`.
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
