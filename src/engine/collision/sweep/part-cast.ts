import { Vec3 } from '../../math/vec3.js';
import { setAxis } from '../../shapes/mass.js';
import { supportDistance, TRIANGLE_AXES, triangleAxis } from '../distance/part-distance.js';
import type { ShapeCursor } from '../distance/shape-cursor.js';
import { Separation } from '../separation.js';

/** A move that closes on a surface by less than this share of its length runs along it. */
export const ALONG = 0.01;
/** As shares of `touch`: how far a move must press into a surface to be stopped, and what is mere rounding. */
const PRESS = 0.01;
const NOISE = 1e-5;
/** As a share of `touch`: two sheets stop this far apart, since nothing else tells which is on which side. */
const SKIN = 0.04;
/** The share of the tolerance that a move along a surface may use up. */
const SINKING_SHARE = 0.9;
const MAX_STEPS = 40;
const PROBES = 3;
/** Cosines past this mean that two directions are the same. */
const SAME = 0.999;

const shift = new Vec3();
const measured = new Separation();
const axis = new Vec3();
const corner = new Vec3();
const centre = new Vec3();

/**
 * Casts the convex piece that one cursor holds at the other's. Either may be a triangle or a half space. Every
 * separating plane proves that the two stay clear for some way, and the plane that proves the most is the one that A
 * runs into. So a seam in a floor stops nothing: its edge lies ahead, but the floor's own plane is never crossed.
 */
export class PartCast {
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
  private kept = 0;
  private slack = 0;

  constructor(
    private readonly a: ShapeCursor,
    private readonly b: ShapeCursor,
  ) {}

  /** How far a plane keeps things clear, if they start `apart` along it and close on it at this rate. */
  clearFor(apart: number, closing: number, gap = this.gap, slack = this.slackFor(gap)): number {
    const room = apart - gap;
    if (room < -slack) return -1;
    if (closing < 1e-12) return Infinity;
    const press = closing < ALONG ? SINKING_SHARE * this.slackFor(gap) : PRESS * this.touch;
    return Math.max(room + press, NOISE * this.touch) / closing;
  }

  /** Whether A is stopped within `reach`. */
  isStopped(reach: number, gap = this.gap): boolean {
    this.kept = this.areSheets() ? Math.max(gap, SKIN * this.touch) : gap;
    this.slack = this.slackFor(gap);
    this.clear = -1;
    const isStopped = this.tryKnownPlanes(reach, gap) ? this.advance(reach, gap) : this.clear < reach;
    return isStopped && !this.runsAlongOwnAxis(reach, gap);
  }

  /** Returns how far A gets: back from where it presses into the plane to where it rests on it. */
  readHit(out: Separation): number {
    const { direction, normal } = this;
    const closing = normal.dot(direction);
    const travel = Math.max(0, (this.start - this.kept) / closing);
    supportDistance(this.a, this.b, shift.copy(direction).scale(travel), out);
    out.distance = this.start - travel * closing;
    out.pointA.copy(out.pointB).addScaled(out.normal.copy(normal), -out.distance);
    return travel;
  }

  private slackFor(gap: number): number {
    return gap > this.touch ? this.touch : this.tolerance;
  }

  private tryPlane(normal: Vec3, apart: number): boolean {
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
      supportDistance(this.a, this.b, shift.copy(direction).scale(at), measured);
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

  /** Whether both are flat, with no solid behind them to tell their sides apart. */
  private areSheets(): boolean {
    const { a, b } = this;
    if (a.isTriangle && b.isTriangle) return !a.closed && !b.closed;
    return a.shape.innerRadius === 0 && b.shape.innerRadius === 0;
  }

  /** Tries the planes that need no search. Returns whether the search must go on. */
  private tryKnownPlanes(reach: number, gap: number): boolean {
    const { a, b, touch } = this;
    // Neighbouring parts are mostly kept apart by the same plane.
    this.tryAxis(axis.copy(this.normal));
    if (this.clear >= reach) return false;
    if (a.isTriangle && b.isTriangle) {
      for (let i = 0; i < TRIANGLE_AXES + 6 && this.clear < reach; i++) {
        if (i < TRIANGLE_AXES) this.tryAxis(triangleAxis(a, b, i, axis));
        else this.tryAxis(axis.cross(this.direction, (i % 2 ? a : b).edge(i % 3, axis)));
      }
      if (gap <= touch && this.clear >= 0) return false;
    } else if (a.isTriangle || b.isTriangle) {
      this.tryAxis(axis.copy(a.isTriangle ? a.normal : b.normal));
    }
    return this.clear < reach;
  }

  /**
   * A shape that has sunk a little into a floor may only clip the corner of the next tile. `advance` then sees the tile's
   * sides and never its top. So before two solids count as stopped, try the planes across their own axes.
   */
  private runsAlongOwnAxis(reach: number, gap: number): boolean {
    const { a, b } = this;
    if (a.isTriangle || b.isTriangle) return false;
    for (let i = 0; i < 6; i++) {
      (i < 3 ? a : b).transform.rotate(axis, setAxis(axis, i % 3, 1));
      const closing = axis.dot(this.direction);
      if (Math.abs(closing) >= ALONG) continue;
      a.span(axis);
      b.span(axis);
      if (this.clearFor(b.low - a.high, closing, gap) >= reach) return true;
      if (this.clearFor(a.low - b.high, -closing, gap) >= reach) return true;
    }
    return false;
  }

  private tryAxis(line: Vec3): void {
    const { a, b } = this;
    if (line.lengthSquared() === 0) return;
    a.span(line.normalize());
    b.span(line);
    const ahead = b.low - a.high;
    const behind = a.low - b.high;
    const wider = Math.max(ahead, behind);
    if (wider < this.kept - this.slack) return;
    if (behind > ahead) line.negate();
    if (!this.isBackwards(line, wider)) this.tryPlane(line, wider);
    else if (!this.isBackwards(line.negate(), wider)) this.tryPlane(line, Math.min(ahead, behind));
  }

  /** Faces that lie on each other look parted both ways. This tells the way that leads through the solid. */
  private isBackwards(normal: Vec3, apart: number): boolean {
    const { a, b, touch } = this;
    if (apart > touch || !a.isTriangle || !b.isTriangle) return false;
    const isBehindA = normal.dot(a.normal) < -SAME;
    const isBehindB = normal.dot(b.normal) > SAME;
    if (a.closed || b.closed) return (a.closed && isBehindA) || (b.closed && isBehindB);
    if (Math.abs(normal.dot(a.normal)) < SAME || Math.abs(normal.dot(b.normal)) < SAME) return false;

    // Open faces may be wound either way, so A's bulk has a say too. A flat A belongs on the front of B.
    const bulk = a.transform.apply(centre, a.shape.mass.center).sub(corner.load(a.corners, 0)).dot(normal);
    const isTie = apart < (SKIN * touch) / 2;
    if (isBehindA === isBehindB) return isBehindA && (isTie || bulk > touch);
    return bulk > touch || (isTie && isBehindB && bulk > -touch);
  }
}
