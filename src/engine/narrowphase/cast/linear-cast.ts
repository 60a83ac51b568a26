import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { PairSearch } from '../distance/pair-search.js';
import type { Side } from '../distance/side.js';
import { Separation } from '../separation.js';
import { PartCast } from './part-cast.js';

/** In metres: surfaces this close touch, and neither overlap nor stop a move along them. */
export const TOUCH = 1e-4;

const heading = /* @__PURE__ */ new Vec3();

/** Finds how far A can travel in a line before it runs into B. To it a mesh is only its surface. */
export class LinearCast extends PairSearch {
  /** The question: set its `direction`, `touch`, `tolerance` and `gap` before a run. */
  readonly parts = new PartCast(this.a, this.b);
  /** How far A gets. */
  travel = 0;
  /** A little farther: where it would press into B. Of two hits, the one that is pressed first counts. */
  pressedAt = 0;
  /** How the parts that meet stand once it is there. */
  readonly hit = new Separation();
  private isHit = false;
  /** The stretch of the way over which the two boxes overlap. */
  private entry = 0;
  private exit = 0;

  /** Whether A is stopped within `reach`. Touching stops only a move into the surface. */
  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, reach: number): boolean {
    this.limit = reach;
    this.isHit = false;
    this.search(a, transformA, b, transformB);
    return this.isHit;
  }

  protected override bound(): number {
    this.entry = 0;
    this.exit = Infinity;
    this.clipFrame(this.a, this.b, 1);
    if (this.entry < this.limit) this.clipFrame(this.b, this.a, -1);
    return this.entry > this.exit ? Infinity : this.entry;
  }

  private clipFrame({ box: own, transform }: Side, { boxThere: other }: Side, sign: number): void {
    const { x, y, z } = transform.rotateInverse(heading, this.parts.direction).scale(sign);
    this.clip(other.min.x - own.max.x, own.min.x - other.max.x, x);
    this.clip(other.min.y - own.max.y, own.min.y - other.max.y, y);
    this.clip(other.min.z - own.max.z, own.min.z - other.max.z, z);
  }

  /** On one axis, given the gaps above and below the moving box and how fast it rises. */
  private clip(above: number, below: number, rising: number): void {
    const { parts } = this;
    const margin = parts.gap + parts.touch;
    const speed = Math.abs(rising);
    const ahead = rising > 0 ? above : below;
    const behind = rising > 0 ? below : above;
    if (speed > 0) {
      this.entry = Math.max(this.entry, (ahead - margin) / speed);
      this.exit = Math.min(this.exit, (margin - behind) / speed);
    }
    if (!parts.isAlong(speed)) return;
    this.entry = Math.max(this.entry, parts.clearFor(ahead, speed), parts.clearFor(behind, -speed));
  }

  protected visit(): void {
    const { parts } = this;
    if (!parts.run(this.limit)) return;
    this.isHit = true;
    this.limit = this.pressedAt = parts.clear;
    this.travel = parts.readHit(this.hit);
  }
}
