/**
 * For speed, a test to make before the narrowphase. Most pairs of a moving heap are near but apart, and a box round each
 * body shows that from the bodies' rows alone.
 */
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { BodyReal } from '../fields.js';

const fromA = new Quat();
const turn = new Quat();
/** B's, as A sees them. */
const axes = new Transform();
const offset = new Vec3();
const center = new Vec3();

export function storeExtent(reals: Float64Array, at: number, { kind, bounds }: Shape, middle: Vec3): void {
  (['x', 'y', 'z'] as const).forEach((axis, i) => {
    const half = Math.max(bounds.max[axis] - middle[axis], middle[axis] - bounds.min[axis]);
    // A box that rolls with a ball says less than the ball's own test, and costs more.
    reals[at + BodyReal.Extent + i] = kind === 'sphere' ? Infinity : half;
  });
}

/** Without a branch, which would go either way. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

/** Sets `gap` to the widest between the two boxes along their six axes. The bodies are at least that far apart. */
export function measureExtentGap(reals: Float64Array, atA: number, atB: number, out: { gap: number }): void {
  const ax = reals[atA + BodyReal.Extent];
  const bx = reals[atB + BodyReal.Extent];
  out.gap = 0;
  if (ax + bx === Infinity) return;
  const ay = reals[atA + BodyReal.Extent + 1];
  const az = reals[atA + BodyReal.Extent + 2];
  const by = reals[atB + BodyReal.Extent + 1];
  const bz = reals[atB + BodyReal.Extent + 2];
  fromA.load(reals, atA + BodyReal.Quaternion).invert();
  const { x, y, z } = fromA.rotate(
    offset.load(reals, atB + BodyReal.Center).sub(center.load(reals, atA + BodyReal.Center)),
  );
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = axes.setRotation(
    turn.product(fromA, turn.load(reals, atB + BodyReal.Quaternion)),
  );
  const { abs } = Math;
  const alongA = larger(
    larger(
      abs(x) - ax - bx * abs(xx) - by * abs(xy) - bz * abs(xz),
      abs(y) - ay - bx * abs(yx) - by * abs(yy) - bz * abs(yz),
    ),
    abs(z) - az - bx * abs(zx) - by * abs(zy) - bz * abs(zz),
  );
  const alongB = larger(
    larger(
      abs(x * xx + y * yx + z * zx) - bx - ax * abs(xx) - ay * abs(yx) - az * abs(zx),
      abs(x * xy + y * yy + z * zy) - by - ax * abs(xy) - ay * abs(yy) - az * abs(zy),
    ),
    abs(x * xz + y * yz + z * zz) - bz - ax * abs(xz) - ay * abs(yz) - az * abs(zz),
  );
  out.gap = larger(alongA, alongB);
}
