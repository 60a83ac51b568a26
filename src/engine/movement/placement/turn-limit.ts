import type { Separation } from '../../collision/separation.js';
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Mover, Obstacle } from './mover.js';
import { nearestBeside } from './surfaces.js';
import { clearSteps, type TurnStep } from './turn-clearance.js';
import { findHop, mayHop } from './turn-hop.js';

/** As a share of the touching distance: flush faces are never farther apart than this by rounding alone. */
const NOISE = 1e-3;

/** How near a turn may come to one obstacle: it keeps the gap, or if it is nearer already, comes no closer. */
export class TurnLimit {
  /** The distance at which the body rests against the obstacle. */
  readonly rest: number;
  /** It cannot be in the way from the one step to the other. */
  private clearFrom = 0;
  private clearUntil = -1;
  /** The distance at which a blocked turn ends: a hair less than `rest`, and less than at the start. */
  private readonly stopDistance: number;
  /** A little less again: the distance at which the obstacle is in the way. */
  private readonly blockDistance: number;
  private readonly mayHop: boolean;

  /** `clearPose` is kept at the pose before the step in hand. */
  constructor(
    private readonly mover: Mover,
    readonly obstacle: Obstacle,
    private readonly step: TurnStep,
    private readonly clearPose: Transform,
  ) {
    const { gap, touch } = mover;
    const apart = nearestBeside(mover, obstacle, step.floors, gap + touch)?.distance ?? gap;
    const rest = (this.rest = apart > gap - touch ? gap : apart > touch ? apart : 0);
    const distance = rest > 0 ? apart : (nearestBeside(mover, obstacle, [], 0)?.distance ?? 0);
    // A simulated body that has settled into its floor also leans a little.
    const sunk = Math.max(distance - obstacle.tolerance / 10, -0.9 * obstacle.tolerance);
    this.stopDistance = Math.min(rest, distance) - touch / 100;
    this.blockDistance = Math.min(distance < -touch ? sunk : rest - touch / 2, distance - touch / 1000);
    this.mayHop = mayHop(obstacle, step.arc);
  }

  /** Whether it is in the way at this one of a turn's steps. */
  blocks(at: number, steps: number): boolean {
    if (at >= this.clearFrom && at <= this.clearUntil) return false;
    if (this.hop()) return true;
    const { mover, obstacle, step, rest } = this;
    const clear = clearSteps(mover, obstacle, step, rest + NOISE * mover.touch, steps - at + 1);
    if (clear === 0) return this.isWithin(this.blockDistance);
    this.clearFrom = at;
    this.clearUntil = at + clear;
    return false;
  }

  /** For when the mover has been shifted. */
  forgetClearance(): void {
    this.clearUntil = -1;
  }

  /** Whether a turn that it blocks has gone too far. */
  isReached(): boolean {
    return this.hop() !== null || this.isWithin(Math.max(this.stopDistance, this.blockDistance));
  }

  /** Where it is most in the way. */
  worst(): Separation {
    const { mover, obstacle, blockDistance } = this;
    return (
      this.hop() ??
      nearestBeside(mover, obstacle, this.step.floors, blockDistance) ??
      mover.separationFrom(obstacle)
    );
  }

  private hop(): Separation | null {
    const { mover, clearPose } = this;
    if (!this.mayHop) return null;
    const nudged = new Vec3().difference(mover.position, clearPose.position).length();
    return findHop(mover, clearPose, this.obstacle, this.step.arc + nudged + mover.touch);
  }

  private isWithin(distance: number): boolean {
    const { mover, obstacle } = this;
    if (distance <= 0) return mover.isWithin(obstacle, distance);
    return nearestBeside(mover, obstacle, this.step.floors, distance, distance) !== null;
  }
}
