import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import type { Sweep } from './sweep.js';

const body = new Transform();
const placeA = new Transform();
const placeB = new Transform();
const offset = new Vec3();

/** A body's shape, or one leaf of it, on a sweep. */
export class MovingShape {
  shape!: Shape;
  sweep!: Sweep;
  /** A leaf's place in its compound. */
  leaf: Transform | null = null;
  /** How far the core reaches from the pivot. A ball's spin moves none of it. */
  reach = 0;

  set(shape: Shape, sweep: Sweep, leaf: Transform | null): this {
    this.shape = shape;
    this.sweep = sweep;
    this.leaf = leaf;
    offset.copy(shape.mass.center);
    leaf?.apply(offset, offset);
    this.reach = offset.sub(sweep.localPivot).length() + (shape.kind === 'sphere' ? 0 : shape.outerRadius);
    return this;
  }

  place(time: number, out: Transform): Transform {
    const { leaf, sweep } = this;
    return leaf ? out.compose(sweep.transformAt(time, body), leaf) : sweep.transformAt(time, out);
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
    return out.relative(this.a.place(this.time, placeA), this.b.place(this.time, placeB));
  }
}
