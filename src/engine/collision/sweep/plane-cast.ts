import { Vec3 } from '../../math/vec3.js';
import { Separation } from '../separation.js';

/** A move that closes on a surface by less than this share of its length runs along it. */
export const ALONG = 0.01;
/** As shares of `touch`: how far a move must press into a surface to be stopped, and what is mere rounding. */
const PRESS = 0.01;
const NOISE = 1e-5;
/** As a share of `touch`: two sheets stop this far apart, since nothing else tells which is on which side. */
export const SKIN = 0.04;
/** The share of the tolerance that a move along a surface may use up. */
const GRAZE = 0.9;
const MAX_STEPS = 40;
const PROBES = 3;

const shift = new Vec3();
const measured = new Separation();

/**
 * Casts one convex part at another. Every plane between the two proves that they stay clear for some way, and
 * the plane that proves the most is the one that A runs into. So a seam in a floor stops nothing: its edge lies
 * ahead, but the floor's own plane is never crossed.
 */
export abstract class PlaneCast {
  /** The unit direction in which A travels. */
  readonly direction = new Vec3();
  /** Surfaces this close are touching, in world units. */
  touch = 0;
  /** How deep in B a move along its surface may be: `touch` or more. */
  tolerance = 0;
  /** How far short of B to stop. Parts that are already nearer come no closer. */
  gap = 0;
  /** How far A is proved to stay clear. */
  clear = 0;

  /** The plane that proves it: its normal from A to B, and how far apart the parts start along that. */
  readonly normal = new Vec3();
  private start = 0;
  /** The gap that this pair keeps, and how much it may fall short of that. */
  protected kept = 0;
  protected slack = 0;

  /** Measures the two parts with A shifted. */
  protected abstract measure(shift: Vec3, out: Separation): void;

  /** Whether both parts are flat, with no solid behind them to tell their sides apart. */
  protected abstract areSheets(): boolean;

  /** Tries the planes that are known beforehand. Returns whether the search must go on. */
  protected abstract tryKnownPlanes(reach: number, gap: number): boolean;

  /** How far a plane keeps things clear, if they start `apart` along it and close on it at this rate. */
  clearFor(apart: number, closing: number, gap = this.gap, slack = this.slackFor(gap)): number {
    const room = apart - gap;
    if (room < -slack) return -1;
    if (closing < 1e-12) return Infinity;
    const press = closing < ALONG ? GRAZE * this.slackFor(gap) : PRESS * this.touch;
    return Math.max(room + press, NOISE * this.touch) / closing;
  }

  /** Whether A is stopped within `reach`. */
  isStopped(reach: number, gap = this.gap): boolean {
    this.kept = this.areSheets() ? Math.max(gap, SKIN * this.touch) : gap;
    this.slack = this.slackFor(gap);
    this.clear = -1;
    return this.tryKnownPlanes(reach, gap) ? this.advance(reach, gap) : this.clear < reach;
  }

  /** Returns how far A gets: back from where it presses into the plane to where it rests on it. */
  readHit(out: Separation): number {
    const { direction, normal } = this;
    const closing = normal.dot(direction);
    const travel = Math.max(0, (this.start - this.kept) / closing);
    this.measure(shift.copy(direction).scale(travel), out);
    out.distance = this.start - travel * closing;
    out.pointA.copy(out.pointB).addScaled(out.normal.copy(normal), -out.distance);
    return travel;
  }

  private slackFor(gap: number): number {
    return gap > this.touch ? this.touch : this.tolerance;
  }

  protected tryPlane(normal: Vec3, apart: number): boolean {
    const clear = this.clearFor(apart, normal.dot(this.direction), this.kept, this.slack);
    if (clear <= this.clear) return false;
    this.clear = clear;
    this.start = apart;
    this.normal.copy(normal);
    return true;
  }

  /** Newton's method on the distance, which is convex along the way: each normal is a better plane. */
  private advance(reach: number, gap: number): boolean {
    const { direction, normal, touch } = this;
    let probes = 0;
    let at = this.clear > touch ? this.clear : 0;
    for (let step = 0; step < MAX_STEPS && this.clear < reach; step++) {
      this.measure(shift.copy(direction).scale(at), measured);
      const { distance } = measured;
      const closing = measured.normal.dot(direction);
      if (at === 0) {
        if (gap > touch && distance <= touch) return this.isStopped(reach, 0);
        this.slack = Math.max(this.slack, this.kept - distance + NOISE * touch);
      }
      // Past the middle of something thin, the normal turns round though A is not getting clear.
      const isThrough =
        at > 0 && measured.normal.dot(normal) < -0.5 && distance < touch + this.slack * probes;
      if (isThrough) break;
      if (closing <= 0 && probes === 0) return false;

      const before = this.clear;
      const gains = this.tryPlane(measured.normal, distance + closing * at);
      if (gains && (this.clear - before) * closing > NOISE * touch) {
        at = this.clear;
        continue;
      }
      if (this.clear >= reach || gap > touch || probes++ === PROBES || closing <= 0) break;
      // Look a little deeper, where a floor that A has sunk into shows its plane and no longer its edge.
      at += (1.5 * this.slack) / closing;
    }
    return this.clear < reach;
  }
}
