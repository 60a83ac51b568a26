import type { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { PairSearch } from '../distance/pair-search.js';
import { Separation } from '../separation.js';
import { ALONG, PartCast } from './part-cast.js';

/** The one linear cast: how far A can travel in a line before it runs into B. To it a mesh is only its surface. */
export class LinearCast extends PairSearch {
  /** The question: set its `direction`, `touch`, `tolerance` and `gap` before a run. */
  readonly parts = new PartCast(this.a, this.b);
  /** How far A gets. */
  travel = 0;
  /** A little farther: where it would press into B. Of two hits, the one that is pressed first counts. */
  pressedAt = 0;
  /** Which parts meet, and how they stand once it is there. */
  readonly hit = new Separation();
  private isHit = false;

  /** Whether A is stopped within `reach`. Touching stops only a move into the surface. */
  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, reach: number): boolean {
    this.limit = reach;
    this.isHit = false;
    this.parts.normal.set(0, 0, 0);
    this.search(a, transformA, b, transformB);
    return this.isHit;
  }

  /** Where the boxes first overlap along all six axes of the two. */
  override bound(): number {
    const { a, b, parts, limit } = this;
    const margin = parts.gap + parts.touch;
    let entry = 0;
    let exit = Infinity;
    for (let axis = 0; axis < 6; axis++) {
      const { box } = axis < 3 ? a : b;
      const i = axis < 3 ? axis : axis - 3;
      if (i === 0) box.compare(axis < 3 ? b.box : a.box);
      const heading = axis < 3 ? box.along(i, parts.direction) : -box.along(i, parts.direction);
      const speed = Math.abs(heading);
      const ahead = box.gaps[heading > 0 ? i : 3 + i];
      const behind = box.gaps[heading > 0 ? 3 + i : i];
      if (speed > 0) {
        if (ahead - margin > entry * speed) entry = (ahead - margin) / speed;
        if (margin - behind < exit * speed) exit = (margin - behind) / speed;
      }
      if (speed < ALONG && Math.max(ahead, behind) >= -parts.tolerance) {
        entry = Math.max(
          entry,
          ahead > behind ? parts.clearFor(ahead, speed) : parts.clearFor(behind, -speed),
        );
      }
      if (entry > exit || entry >= limit) return Infinity;
    }
    return entry;
  }

  protected visit(): void {
    const { parts } = this;
    if (!parts.isStopped(this.limit)) return;
    this.isHit = true;
    this.limit = this.pressedAt = parts.clear;
    this.travel = parts.readHit(this.hit);
  }
}
