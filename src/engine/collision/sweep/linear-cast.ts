import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { PairSearch } from '../distance/pair-search.js';
import { Separation } from '../separation.js';
import { ALONG, PartCast } from './part-cast.js';

const heading = new Vec3();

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
  /** How A moves against B in A's frame, then how B moves against A in B's. */
  private readonly headings = new Float64Array(6);

  /** Whether A is stopped within `reach`. Touching stops only a move into the surface. */
  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, reach: number): boolean {
    this.limit = reach;
    this.isHit = false;
    this.parts.normal.set(0, 0, 0);
    this.search(a, transformA, b, transformB);
    return this.isHit;
  }

  protected override open(a: Shape, transformA: Transform, b: Shape, transformB: Transform): number {
    transformA.rotateInverse(heading, this.parts.direction).store(this.headings, 0);
    transformB.rotateInverse(heading, this.parts.direction).negate().store(this.headings, 3);
    return super.open(a, transformA, b, transformB);
  }

  /** Where the boxes first overlap along all six axes of the two frames. */
  override bound(): number {
    const { a, b, parts, headings, limit } = this;
    const margin = parts.gap + parts.touch;
    let entry = 0;
    let exit = Infinity;
    for (let axis = 0; axis < 6; axis++) {
      const own = axis < 3 ? a.box : b.box;
      const other = axis < 3 ? b.box : a.box;
      const i = axis < 3 ? axis : axis - 3;
      const above = other[6 + i] - own[3 + i];
      const below = own[i] - other[9 + i];
      const speed = Math.abs(headings[axis]);
      const ahead = headings[axis] > 0 ? above : below;
      const behind = headings[axis] > 0 ? below : above;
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
