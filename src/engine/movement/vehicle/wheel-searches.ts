/** The two questions that a wheel's shape asks of a body: where it would stand on it, and whether it presses on a wall. */
import { PairSearch } from '../../collision/distance/pair-search.js';
import { partDistance } from '../../collision/distance/part-distance.js';
import { Separation } from '../../collision/separation.js';
import { LinearCast } from '../../collision/sweep/linear-cast.js';
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';

/** The cosine of the steepest surface, against the suspension, that a wheel stands on: 75°. Anything steeper is a wall. */
export const STEEPEST = 0.25;

const candidate = new Separation();

/** A cast down the suspension that passes over walls, so that one beside the wheel does not hide the floor. */
export class GroundCast extends LinearCast {
  /** Set once it has come near anything but ground. */
  mayBeWalled = false;

  /** Unlike a plain cast's, `travel` is negative where the wheel starts in the ground. It is infinite for no hit. */
  drop(wheel: Shape, start: Transform, shape: Shape, place: Transform, reach: number): void {
    this.travel = Infinity;
    this.run(wheel, start, shape, place, reach);
  }

  protected override visit(): void {
    const { parts, b } = this;
    // A wall's triangles have edges that face up, inside the wall.
    const isSteep = b.isTriangle && Math.abs(b.normal.dot(parts.direction)) < STEEPEST;
    const isStopped = !isSteep && parts.isStopped(this.limit);
    const closing = parts.normal.dot(parts.direction);
    if (!isStopped || closing < STEEPEST) {
      this.mayBeWalled ||= isSteep || isStopped || !b.isTriangle;
      return;
    }
    this.limit = parts.clear;
    this.travel = parts.readHit(this.hit) + this.hit.distance / closing;
  }
}

/** Finds the deepest overlap with a surface that is not ground. */
export class WallSearch extends PairSearch {
  /** Down the suspension. */
  readonly down = new Vec3();
  /** Whether the body is no ground, whichever way it faces. */
  isAllWall = false;
  readonly hit = new Separation();

  /** Says whether it found one whose distance is below `limit`, which it then lowers. */
  run(wheel: Shape, at: Transform, shape: Shape, place: Transform): boolean {
    const { limit } = this;
    this.search(wheel, at, shape, place);
    return this.limit < limit;
  }

  protected visit(): void {
    if (!partDistance(this.a, this.b, candidate, this.limit)) return;
    if (this.isAllWall || candidate.normal.dot(this.down) < STEEPEST)
      this.limit = this.hit.copy(candidate).distance;
  }
}
