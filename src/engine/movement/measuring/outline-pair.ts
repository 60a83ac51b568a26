/**
 * Two convex pieces as a floor plan shows them. Both searches work on the difference B − A of their outlines, which
 * holds the origin if the outlines meet, and which they know only by its farthest points.
 */
import type { ShapeCursor } from '../../collision/distance/shape-cursor.js';
import { Vec3 } from '../../math/vec3.js';

/** Only a curved outline needs more than a few steps, and each of those about halves the error. */
const MAX_STEPS = 64;
/** A step that gains less than this share of the size of the difference has gained only rounding. */
const PRECISION = 1e-12;

/** A point of the difference in the plan's axes, with the point of A in world space that it came from. */
export interface PlanPoint {
  readonly x: number;
  readonly y: number;
  readonly onA: Vec3;
}

const squareOf = ({ x, y }: PlanPoint): number => x * x + y * y;
const turnBetween = (p: PlanPoint, q: PlanPoint): number => p.x * q.y - p.y * q.x;

function between(p: PlanPoint, q: PlanPoint, share: number): PlanPoint {
  const onA = new Vec3().difference(q.onA, p.onA).scale(share).add(p.onA);
  return { x: p.x + share * (q.x - p.x), y: p.y + share * (q.y - p.y), onA };
}

function nearestOnEdge(p: PlanPoint, q: PlanPoint): PlanPoint {
  const [x, y] = [q.x - p.x, q.y - p.y];
  const share = -(p.x * x + p.y * y) / (x * x + y * y);
  return share >= 1 ? q : share > 0 ? between(p, q, share) : p;
}

/** The origin as a point of a triangle, if it is inside. */
function originIn(p: PlanPoint, q: PlanPoint, r: PlanPoint): PlanPoint | undefined {
  const [u, v, w] = [turnBetween(q, r), turnBetween(r, p), turnBetween(p, q)];
  if (!(u * v > 0 && v * w > 0)) return undefined;
  return { x: 0, y: 0, onA: between(between(p, q, v / (u + v)), r, w / (u + v + w)).onA };
}

const axis = new Vec3();
const onB = new Vec3();

export class OutlinePair {
  /** The plan's axes in world space: unit vectors at right angles. */
  readonly xAxis = new Vec3();
  readonly yAxis = new Vec3();

  constructor(
    private readonly a: ShapeCursor,
    private readonly b: ShapeCursor,
  ) {}

  /** The shortest way from A's outline to B's, by GJK in two dimensions. It is zero where they meet. */
  nearest(): PlanPoint {
    let p = this.farthest(-1, 0);
    let [q, best] = [p, p];
    for (let step = 0; step < MAX_STEPS && squareOf(best) > 0; step++) {
      const next = this.farthest(-best.x, -best.y);
      const gain = squareOf(best) - best.x * next.x - best.y * next.y;
      if (gain <= PRECISION * Math.sqrt(squareOf(best) * squareOf(next))) break;
      const inside = originIn(p, q, next);
      if (inside) return inside;
      const [viaP, viaQ] = [nearestOnEdge(p, next), nearestOnEdge(q, next)];
      const keepsP = squareOf(viaP) < squareOf(viaQ);
      const nearer = keepsP ? viaP : viaQ;
      if (squareOf(nearer) >= squareOf(best)) break;
      [p, q, best] = [keepsP ? p : q, next, nearer];
    }
    return best;
  }

  /**
   * Where the x axis enters the difference (`side` −1) or leaves it (1): its `x` is how far A travels along that axis
   * until the outlines first meet, or last part. They must share some of the y axis. It narrows a chord across the
   * x axis until that is an edge, as Minkowski portal refinement does.
   */
  crossing(side: -1 | 1): PlanPoint {
    let [below, above] = [this.farthest(0, -1), this.farthest(0, 1)];
    for (let step = 0; step < MAX_STEPS; step++) {
      const [x, y] = [side * (above.y - below.y), side * (below.x - above.x)];
      const next = this.farthest(x, y);
      const gain = x * (next.x - below.x) + y * (next.y - below.y);
      if (gain <= PRECISION * (x * x + y * y)) break;
      if (next.y > 0) above = next;
      else below = next;
    }
    return between(below, above, below.y / (below.y - above.y));
  }

  private farthest(x: number, y: number): PlanPoint {
    axis.copy(this.xAxis).scale(x).addScaled(this.yAxis, y).normalize();
    const onA = this.a.farthest(axis, -1, new Vec3());
    this.b.farthest(axis, 1, onB).sub(onA);
    return { x: onB.dot(this.xAxis), y: onB.dot(this.yAxis), onA };
  }
}
