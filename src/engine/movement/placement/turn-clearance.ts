import { PairSearch } from '../../collision/distance/pair-search.js';
import { partDistance } from '../../collision/distance/part-distance.js';
import type { ShapeCursor } from '../../collision/distance/shape-cursor.js';
import { Separation } from '../../collision/separation.js';
import { Vec3 } from '../../math/vec3.js';
import type { Mover, Obstacle } from './mover.js';
import { surfaceBetween, type Surface } from './surfaces.js';

/** The search settles for this share of what the worst pair so far allows, or it would measure all that nearly tie. */
const ENOUGH = 0.8;
/** Boxes that are clear for this many steps, and this share of their size apart, are not looked into. */
const LEAST_STEPS = 3;
const FAR = 0.05;

/** One step of a turn about the mover's origin. */
export interface TurnStep {
  /** The axis times the angle. */
  readonly spin: Vec3;
  /** The farthest that any point moves. */
  readonly arc: number;
  /** Surfaces across the axis. No turn changes the distance to what is behind them. */
  floors: readonly Surface[];
}

type Measure = 'span' | 'spanBox';

const nearest = new Separation();
const normal = new Vec3();
const ahead = new Vec3();
const inward = new Vec3();

/**
 * Conservative advancement of a turn. A plane that parts two boxes or pieces keeps them apart until the turn has
 * carried one of them across it, which takes long for surfaces that pass along each other, however near they are.
 */
class ClearanceSearch extends PairSearch {
  private step!: TurnStep;
  private pivot!: Vec3;
  private kept = 0;
  private touch = 0;

  run({ transform, touch }: Mover, obstacle: Obstacle, step: TurnStep, kept: number, most: number): number {
    this.step = step;
    this.pivot = transform.position;
    this.kept = kept;
    this.touch = touch;
    this.limit = most;
    this.search(obstacle.met, transform, obstacle.shape, obstacle.transform);
    return Math.max(this.limit, 0);
  }

  override bound(): number {
    const { a, b, step, kept } = this;
    const gap = Math.max(a.box.compare(b.box), b.box.compare(a.box));
    let steps = (gap - kept) / step.arc;
    if (steps >= this.limit) return steps;
    if (gap > kept) {
      // Each box's face is a plane that stays with it, while the other box moves.
      steps = Math.max(steps, this.stepsToCross(a, b.box.widestGap(normal), 'spanBox'));
      if (steps >= this.limit) return steps;
      steps = Math.max(steps, this.stepsToCross(b, a.box.widestGap(normal), 'spanBox'));
    }
    if (steps >= this.limit || surfaceBetween(step.floors, a, b, this.touch, 'boxes')) return Infinity;
    if (steps < LEAST_STEPS || gap < FAR * Math.max(a.looseness, b.looseness)) return steps;
    this.settleFor(steps);
    return Infinity;
  }

  protected visit(): void {
    const { a, b, step, kept } = this;
    if (surfaceBetween(step.floors, a, b, this.touch, 'parts')) return;
    if (!partDistance(a, b, nearest, kept + this.limit * step.arc)) return;
    const { distance } = nearest;
    normal.copy(nearest.normal).negate();
    const ofA = this.stepsToCross(a, distance, 'span');
    normal.negate();
    const steps = Math.max((distance - kept) / step.arc, ofA, this.stepsToCross(b, distance, 'span'));
    if (steps < this.limit) this.settleFor(steps);
  }

  private settleFor(steps: number): void {
    this.limit = steps < 1 ? -Infinity : Math.max(ENOUGH * steps, 1);
  }

  /**
   * How many steps one side surely takes to close a gap to a plane whose `normal` faces it. A point at r from the pivot
   * moves by at most t (s × r) + t²/2 s × (s × r) in t steps of spin s, where neither term counts if it leads away.
   */
  private stepsToCross(side: ShapeCursor, gap: number, measure: Measure): number {
    const room = gap - this.kept;
    if (room <= 0 || side.shape.kind === 'halfSpace') return 0;
    const { spin } = this.step;
    ahead.cross(spin, normal);
    inward.cross(ahead, spin);
    // Seen from the mover, the obstacle turns the other way.
    const speed = this.farthest(side, side === this.a ? ahead : ahead.negate(), measure);
    const curve = this.farthest(side, inward, measure);
    return (2 * room) / (speed + Math.sqrt(speed * speed + 2 * curve * room));
  }

  /** The most that r · `vector` is for any point of one side, or 0 if that is more. */
  private farthest(side: ShapeCursor, vector: Vec3, measure: Measure): number {
    const length = vector.length();
    if (length === 0) return 0;
    side[measure](vector.scale(1 / length));
    return Math.max(side.high - vector.dot(this.pivot), 0) * length;
  }
}

const search = /* @__PURE__ */ new ClearanceSearch();

/**
 * For how many more steps, up to `most`, the mover is sure to stay over `kept` away from an obstacle. It is 0 if that
 * cannot be shown for a whole step.
 */
export function clearSteps(
  mover: Mover,
  obstacle: Obstacle,
  step: TurnStep,
  kept: number,
  most: number,
): number {
  return search.run(mover, obstacle, step, kept, most);
}
