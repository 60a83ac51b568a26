import type { Separation } from '../../collision/separation.js';
import type { Mover, Obstacle } from './mover.js';
import { nearestBeside, type Surface } from './surfaces.js';

/** Fewer steps than this are not worth looking ahead for. */
const LEAST_LOOKAHEAD = 2;

/** How near a turn may come to one obstacle: it keeps the gap, or if it is nearer already, comes no closer. */
export class TurnLimit {
  /** The distance at which the body rests against the obstacle. */
  readonly rest: number;
  /** It cannot be in the way before this step. */
  clearUntil = 0;
  /** The distance at which a blocked turn ends: a hair less than `rest`, and less than at the start. */
  private readonly stopDistance: number;
  /** A little less again: the distance at which the obstacle is in the way. */
  private readonly blockDistance: number;
  /** For speed, one distance query can prove it clear for many steps. This is how many the next will try for. */
  private lookahead = LEAST_LOOKAHEAD;

  /** `floors` lie across the turn's axis, so no turn changes the distance to what is behind them. */
  constructor(
    private readonly mover: Mover,
    readonly obstacle: Obstacle,
    private readonly floors: readonly Surface[],
  ) {
    const { gap, touch } = mover;
    const apart = nearestBeside(mover, obstacle, floors, gap + touch)?.distance ?? gap;
    const rest = (this.rest = apart > gap - touch ? gap : apart > touch ? apart : 0);
    const distance = rest > 0 ? apart : (nearestBeside(mover, obstacle, [], 0)?.distance ?? 0);
    // A simulated body that has settled into its floor also leans a little.
    const sunk = Math.max(distance - obstacle.tolerance / 10, -0.9 * obstacle.tolerance);
    this.stopDistance = Math.min(rest, distance) - touch / 100;
    this.blockDistance = Math.min(distance < -touch ? sunk : rest - touch / 2, distance - touch / 1000);
  }

  /** Whether it is in the way at this step of a turn in which no point moves farther than `arc` a step. */
  blocks(step: number, arc: number): boolean {
    if (step < this.clearUntil) return false;
    while (this.isNear(this.rest + this.lookahead * arc)) {
      if (this.lookahead === LEAST_LOOKAHEAD) return this.isWithin(this.blockDistance);
      this.lookahead /= 2;
    }
    this.clearUntil = step + this.lookahead;
    this.lookahead *= 2;
    return false;
  }

  isReached(): boolean {
    return this.isWithin(this.stopDistance);
  }

  /** Where it is most in the way. */
  worst(): Separation {
    const { mover, obstacle, blockDistance } = this;
    return nearestBeside(mover, obstacle, this.floors, blockDistance) ?? mover.separationFrom(obstacle);
  }

  private isNear(distance: number): boolean {
    return nearestBeside(this.mover, this.obstacle, this.floors, distance, distance) !== null;
  }

  private isWithin(distance: number): boolean {
    return distance > 0 ? this.isNear(distance) : this.mover.isWithin(this.obstacle, distance);
  }
}
