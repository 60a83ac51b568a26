import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Leaf, Shape } from '../../shapes/shape.js';
import type { Sweep } from './sweep.js';

const body = new Transform();
const offset = new Vec3();

/** A body's shape, or one leaf of it, on a sweep. */
export class MovingShape {
  shape!: Shape;
  sweep!: Sweep;
  /** How far the core reaches from the pivot. A ball's spin moves none of it. */
  reach = 0;
  /** A leaf's place in its compound. */
  private leaf: Transform | null = null;
  /** For speed, its frames at the two ends are kept: most pairs are settled by those alone. */
  private readonly start = new Transform();
  private readonly end = new Transform();
  private readonly between = new Transform();

  setWhole(shape: Shape, sweep: Sweep): this {
    sweep.transformAt(0, this.start);
    sweep.transformAt(1, this.end);
    return this.set(shape, sweep, null);
  }

  setPart(whole: MovingShape, { shape, transform }: Leaf): this {
    this.start.compose(whole.start, transform);
    this.end.compose(whole.end, transform);
    return this.set(shape, whole.sweep, transform);
  }

  frameAt(time: number): Transform {
    const { leaf, sweep, between } = this;
    if (time === 0) return this.start;
    if (time === 1) return this.end;
    return leaf ? between.compose(sweep.transformAt(time, body), leaf) : sweep.transformAt(time, between);
  }

  private set(shape: Shape, sweep: Sweep, leaf: Transform | null): this {
    this.shape = shape;
    this.sweep = sweep;
    this.leaf = leaf;
    offset.copy(shape.mass.center);
    leaf?.apply(offset, offset);
    this.reach = offset.sub(sweep.localPivot).length() + (shape.kind === 'sphere' ? 0 : shape.outerRadius);
    return this;
  }
}

/** How B moves as seen from A. */
export class RelativeMotion {
  a!: MovingShape;
  b!: MovingShape;
  /** The moment that `place` shows. */
  time = 0;
  /** No point of B's core travels farther than this in all. */
  travel = 0;
  /** Over a share s of the time, none strays from a straight line by more than this times s². */
  bend = 0;

  set(a: MovingShape, b: MovingShape): this {
    this.a = a;
    this.b = b;
    const turnA = a.sweep.turn.length();
    const turn = turnA + b.sweep.turn.length();
    const shift = offset.difference(b.sweep.travel, a.sweep.travel).length();
    const lever = offset.difference(b.sweep.pivot, a.sweep.pivot).length() + shift;
    this.travel = shift + turnA * lever + turn * b.reach;
    this.bend = (turnA * (turnA * lever + 2 * shift) + turn * turn * b.reach) / 8;
    return this;
  }

  /** B in A's frame. */
  place(out: Transform): Transform {
    return out.relative(this.a.frameAt(this.time), this.b.frameAt(this.time));
  }
}
