import { shapeDistance } from '../../../collision/distance/shape-distance.js';
import { alignFrame } from '../../../collision/manifold/patch.js';
import { Separation } from '../../../collision/separation.js';
import { Transform } from '../../../math/transform.js';
import { Vec3 } from '../../../math/vec3.js';
import { halfSpace } from '../../../shapes/primitives/half-space.js';
import type { Shape } from '../../../shapes/shape.js';
import type { Mover } from '../mover.js';

/** An axis with less than this left in the plane is not one that the body can move along. */
const LEAST_SHARE = 0.1;

/** How a new shape differs from a mover's own, in world space. */
export class Growth {
  /** The sum of how far each face of its box moves out. */
  total = 0;
  /** Unit vectors at right angles to each other, which span the axes that grow, as far as it may move along them. */
  readonly directions: Vec3[] = [];
  /** The least move that takes the old box into the new one. It is zero unless the new one lies off to a side. */
  readonly drift = new Vec3();
  /** The moves that take the old box to each face, edge and corner of the new one that has moved out. */
  offsets = [new Vec3()];
  private readonly rotation = new Transform();

  constructor(
    private readonly mover: Mover,
    readonly shape: Shape,
  ) {
    this.rotation.copy(mover.transform).position.set(0, 0, 0);
    for (const key of ['x', 'y', 'z'] as const) this.measure(key);
  }

  /** How much farther than the old shape the new one reaches along a unit vector. */
  along(direction: Vec3): number {
    const plane = alignFrame(new Transform(), new Vec3().copy(direction).negate());
    const [before, after] = [this.mover.shape, this.shape].map((shape) => {
      const separation = new Separation();
      shapeDistance(shape, this.rotation, halfSpace(), plane, separation);
      return -separation.distance;
    });
    return after - before;
  }

  private measure(key: 'x' | 'y' | 'z'): void {
    const { mover, shape, directions } = this;
    const axis = this.rotation.rotate(new Vec3(), Object.assign(new Vec3(), { [key]: 1 }));
    const high = shape.bounds.max[key] - mover.shape.bounds.max[key];
    const low = shape.bounds.min[key] - mover.shape.bounds.min[key];
    if (high * low > 0) this.drift.addScaled(axis, Math.abs(high) < Math.abs(low) ? high : low);

    // Less than this is the rounding of a mesh's vertices.
    const least = mover.touch / 10;
    const moves = [...(high > least ? [high] : []), ...(low < -least ? [low] : [])];
    if (moves.length === 0) return;
    for (const move of moves) this.total += Math.abs(move);
    this.offsets = this.offsets.flatMap((offset) =>
      [0, ...moves].map((move) => new Vec3().copy(offset).addScaled(axis, move)),
    );
    mover.confine(axis);
    for (const earlier of directions) axis.addScaled(earlier, -axis.dot(earlier));
    if (axis.length() > LEAST_SHARE) directions.push(axis.normalize());
  }
}
