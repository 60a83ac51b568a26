import { Vec3 } from '../../math/vec3.js';
import type { ConvexPair } from './convex-pair.js';
import type { Separation } from '../separation.js';
import { Simplex } from './simplex.js';

/** Cores nearer than this share of the pair's size give no trustworthy direction, so EPA takes over. */
export const TOUCHING = 1e-9;
/** Rounding can hide a step's gain while the direction still improves, so a few such steps are allowed. */
const MAX_STALLS = 3;
const MAX_ITERATIONS = 128;

/** `'beyond'` is farther than `reach`. `'apart'` and `'overlapping'` speak of the cores. */
export type GjkStatus = 'searching' | 'beyond' | 'apart' | 'overlapping';

/** The Gilbert–Johnson–Keerthi search of A ⊖ B for the point nearest to the origin. All is in A's frame. */
export class Gjk {
  readonly simplex = new Simplex();
  /** Where the next step looks, a unit vector. In the end, the normal from A to B. */
  readonly direction = new Vec3();
  /** The search ends as soon as the shapes prove to be farther apart than this. It may be negative. */
  reach = Infinity;
  /** The gap between the shapes along the last direction searched: never more than their distance. */
  gap = 0;
  /** The distance between the cores is at most this. */
  distance = 0;
  status: GjkStatus = 'searching';
  iterations = 0;
  private stalls = 0;

  constructor(readonly pair: ConvexPair) {}

  /** Begins with no points, looking from A's centre to B's. A better `direction` may be set afterwards. */
  start(): this {
    const { direction, pair } = this;
    pair.transform.apply(direction, pair.b.mass.center).sub(pair.a.mass.center).normalize();
    if (direction.lengthSquared() === 0) direction.y = 1;
    this.simplex.count = 0;
    return this.restart();
  }

  /** Begins from the points in `simplex`, if there are any. */
  restart(): this {
    this.iterations = this.stalls = 0;
    this.distance = Infinity;
    this.gap = -Infinity;
    this.status = 'searching';
    if (this.simplex.count > 0) this.reduceSimplex();
    return this;
  }

  /** Adds one support point. Returns whether there is more to do. */
  step(): boolean {
    if (this.status !== 'searching') return false;
    const { pair, simplex, direction } = this;
    const coreGap = -pair.support(direction, simplex.points[simplex.count]).point.dot(direction);
    this.gap = coreGap - pair.convexRadius;
    this.iterations++;
    if (this.gap > this.reach) this.status = 'beyond';
    else if (this.distance - coreGap <= pair.tolerance) this.status = 'apart';
    else if (this.stalls > MAX_STALLS || this.iterations > MAX_ITERATIONS) this.status = 'apart';
    else {
      simplex.count++;
      this.reduceSimplex();
    }
    return this.status === 'searching';
  }

  run(): GjkStatus {
    while (this.step());
    return this.status;
  }

  /** How the cores stand, once they are found `'apart'`. */
  read(out: Separation): void {
    out.distance = this.distance;
    out.normal.copy(this.direction);
    this.simplex.readWitnesses(out);
  }

  private reduceSimplex(): void {
    const { simplex } = this;
    simplex.reduce();
    const distance = Math.sqrt(simplex.distanceSquared);
    if (distance >= this.distance) this.stalls++;
    this.distance = distance;
    if (distance > TOUCHING * this.pair.size) this.direction.copy(simplex.closest).scale(-1 / distance);
    else this.status = 'overlapping';
  }
}
