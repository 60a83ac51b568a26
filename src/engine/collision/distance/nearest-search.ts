import type { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { PairSearch } from './pair-search.js';
import { partDistance } from './part-distance.js';

/** Distances that differ by less than this share of the shapes' size are the same. */
export const TIE = 1e-13;
/** How many more pairs of boxes a rough search compares, and how many of them a pair of pieces costs as much as. */
const PATIENCE = 3000;
const PAIR_EFFORT = 8;

/** The size that tolerances between two shapes are shares of: the smaller one's radius. */
export function scaleOf(a: Shape, b: Shape): number {
  return Math.min(a.outerRadius, b.outerRadius);
}

/** Finds the nearest or deepest pair of convex parts. To it a mesh is only its surface. */
export class NearestSearch extends PairSearch {
  /** The pair that was found. */
  readonly found = new Separation();
  private readonly trial = new Separation();
  private isFound = false;
  private enough = 0;
  private tie = 0;

  /** Once it has a pair within this distance, it counts its effort against `PATIENCE`. */
  private roughBelow = -Infinity;
  private effort = 0;

  /**
   * Whether a pair lies within `reach`. The first that is within `enough` ends the search. After one that is within
   * `roughBelow`, it looks only a little further: nearly every triangle of a model meets that of its copy.
   */
  run(
    a: Shape,
    transformA: Transform,
    b: Shape,
    transformB: Transform,
    reach: number,
    enough = -Infinity,
    roughBelow = -Infinity,
  ): boolean {
    // A pair must win by this much, so that flush faces do not all get measured.
    this.tie = TIE * Math.min(scaleOf(a, b), 1e6);
    this.limit = reach + this.tie;
    this.enough = enough + this.tie;
    this.roughBelow = roughBelow;
    this.effort = 0;
    this.isFound = false;
    this.search(a, transformA, b, transformB);
    return this.isFound;
  }

  /** Whether the pair that was found is within `enough`. */
  get isEnough(): boolean {
    return this.found.distance <= this.enough;
  }

  /** Most pairs are ruled out along the best normal so far, which a box's own axes may be far from. */
  override bound(): number {
    const { a, b, found } = this;
    if (this.isFound && found.distance <= this.roughBelow && ++this.effort > PATIENCE) this.limit = -Infinity;
    const bound = super.bound();
    if (!this.isFound || bound >= this.limit) return bound;
    a.spanBox(found.normal);
    b.spanBox(found.normal);
    return b.low - a.high >= this.limit ? Infinity : bound;
  }

  protected visit(): void {
    const { a, b, found } = this;
    if (this.isFound) {
      a.span(found.normal);
      b.span(found.normal);
      if (b.low - a.high >= this.limit) return;
    }
    if (this.effort > 0) this.effort += PAIR_EFFORT;
    if (!partDistance(a, b, this.trial, this.limit)) return;
    this.found.copy(this.trial);
    this.isFound = true;
    this.limit = this.trial.distance <= this.enough ? -Infinity : this.trial.distance - this.tie;
  }
}
