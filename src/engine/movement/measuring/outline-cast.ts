import { PairSearch } from '../../collision/distance/pair-search.js';
import { ALONG } from '../../collision/sweep/part-cast.js';
import { Vec3 } from '../../math/vec3.js';
import { facingOf, type Placed } from './extent.js';
import { type GapLine, isUpright, outlineDistance } from './outline-distance.js';
import { OutlinePair } from './outline-pair.js';

/** As a share of the tolerance: a hit must be nearer by this much to count, so flush faces are not all measured. */
const TIE = 1e-6;

/** What is asked of a cast on a plan. `direction` and `up` are unit vectors at right angles. */
export interface PlanMove {
  readonly direction: Vec3;
  readonly up: Vec3;
  readonly reach: number;
  /** Outlines that overlap by no more than this only touch. */
  readonly tolerance: number;
}

class OutlineCast extends PairSearch {
  private readonly pair = new OutlinePair(this.a, this.b);
  private found: GapLine | null = null;
  private move!: PlanMove;

  run(a: Placed, b: Placed, move: PlanMove): GapLine | null {
    this.pair.xAxis.copy(move.direction);
    this.pair.yAxis.cross(move.up, move.direction);
    this.move = move;
    this.limit = move.reach;
    this.found = null;
    this.search(a.shape, a.transform, b.shape, b.transform);
    return this.found;
  }

  override bound(): number {
    return this.leastTravel('spanBox');
  }

  protected visit(): void {
    const { direction, tolerance } = this.move;
    if (this.leastTravel('span') >= this.limit) return;
    const { x: entry, onA } = this.pair.crossing(-1);
    if (entry >= this.limit || (entry < tolerance && this.pair.crossing(1).x <= tolerance)) return;
    const isOver = entry < -tolerance;
    this.found = isOver ? null : { start: onA, direction, distance: Math.max(entry, 0) };
    this.limit = isOver ? -Infinity : entry - TIE * tolerance;
  }

  /** Infinite for what lies behind A, or beside its way. */
  private leastTravel(measure: 'span' | 'spanBox'): number {
    const { a, b, pair } = this;
    const { tolerance } = this.move;
    a[measure](pair.yAxis);
    b[measure](pair.yAxis);
    if (Math.max(b.low - a.high, a.low - b.high) >= -tolerance) return Infinity;
    a[measure](pair.xAxis);
    b[measure](pair.xAxis);
    return b.high - a.low <= tolerance ? Infinity : b.low - a.high;
  }
}

const cast = /* @__PURE__ */ new OutlineCast();

function castAtHalfSpace(solid: Placed, wall: Placed, { direction, up, reach }: PlanMove): GapLine | null {
  const closing = -facingOf(wall.transform).dot(direction);
  if (!isUpright(wall, up) || closing <= 0) return null;
  const { start, distance } = outlineDistance(solid, wall, up);
  const runsAlong = distance === 0 && closing < ALONG;
  return runsAlong || distance >= reach * closing ? null : { start, direction, distance: distance / closing };
}

/**
 * How far A's outline can travel before it meets B's. Null if it does not within `reach`, or if B is already over
 * or under it, as the floor is.
 */
export function castOutline(a: Placed, b: Placed, move: PlanMove): GapLine | null {
  if (a.shape.kind === 'halfSpace') return null;
  return b.shape.kind === 'halfSpace' ? castAtHalfSpace(a, b, move) : cast.run(a, b, move);
}
