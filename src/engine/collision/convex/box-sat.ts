import { Vec3 } from '../../math/vec3.js';
import type { ConvexPair } from './convex-pair.js';

export const FACE_AXES = 6;
export const BOX_AXES = 15;
/** Edges with a squared sine under this are parallel, and a face axis covers them. */
const PARALLEL = 1e-10;

/**
 * The separating axis test for two boxes, in A's frame. Axes 0 to 2 are A's face normals, 3 to 5 are B's,
 * and 6 + 3i + j is the cross product of A's edge i and B's edge j.
 */
export class BoxSat {
  /** The test ends at the first group of axes that shows a gap of more than this. */
  reach = Infinity;
  /** An edge axis must beat the faces by this much, so that nearly flat contacts keep a face's normal. */
  faceBias = 0;
  /** The axis with the widest gap, and that gap. */
  axis = 0;
  gap = 0;
  /** By axis. Those along cross products are not scaled to unit length. */
  private readonly gaps = new Float64Array(BOX_AXES);
  /** The squared lengths of the cross products. */
  private readonly squares = new Float64Array(BOX_AXES - FACE_AXES);

  constructor(readonly pair: ConvexPair) {}

  /** Returns whether the boxes may be within `reach`. */
  run(): boolean {
    const { gaps, squares, pair } = this;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = pair.transform;
    const { x, y, z } = pair.transform.position;
    const { x: ax, y: ay, z: az } = pair.a.bounds.max;
    const { x: bx, y: by, z: bz } = pair.b.bounds.max;
    const { abs } = Math;

    gaps[0] = abs(x) - ax - bx * abs(xx) - by * abs(xy) - bz * abs(xz);
    gaps[1] = abs(y) - ay - bx * abs(yx) - by * abs(yy) - bz * abs(yz);
    gaps[2] = abs(z) - az - bx * abs(zx) - by * abs(zy) - bz * abs(zz);
    gaps[3] = abs(x * xx + y * yx + z * zx) - bx - ax * abs(xx) - ay * abs(yx) - az * abs(zx);
    gaps[4] = abs(x * xy + y * yy + z * zy) - by - ax * abs(xy) - ay * abs(yy) - az * abs(zy);
    gaps[5] = abs(x * xz + y * yz + z * zz) - bz - ax * abs(xz) - ay * abs(yz) - az * abs(zz);
    let axis = 0;
    for (let i = 1; i < FACE_AXES; i++) if (gaps[i] > gaps[axis]) axis = i;
    this.axis = axis;
    this.gap = gaps[axis];
    if (this.gap > this.reach) return false;

    gaps[6] = abs(z * yx - y * zx) - ay * abs(zx) - az * abs(yx) - by * abs(xz) - bz * abs(xy);
    gaps[7] = abs(z * yy - y * zy) - ay * abs(zy) - az * abs(yy) - bx * abs(xz) - bz * abs(xx);
    gaps[8] = abs(z * yz - y * zz) - ay * abs(zz) - az * abs(yz) - bx * abs(xy) - by * abs(xx);
    gaps[9] = abs(x * zx - z * xx) - ax * abs(zx) - az * abs(xx) - by * abs(yz) - bz * abs(yy);
    gaps[10] = abs(x * zy - z * xy) - ax * abs(zy) - az * abs(xy) - bx * abs(yz) - bz * abs(yx);
    gaps[11] = abs(x * zz - z * xz) - ax * abs(zz) - az * abs(xz) - bx * abs(yy) - by * abs(yx);
    gaps[12] = abs(y * xx - x * yx) - ax * abs(yx) - ay * abs(xx) - by * abs(zz) - bz * abs(zy);
    gaps[13] = abs(y * xy - x * yy) - ax * abs(yy) - ay * abs(xy) - bx * abs(zz) - bz * abs(zx);
    gaps[14] = abs(y * xz - x * yz) - ax * abs(yz) - ay * abs(xz) - bx * abs(zy) - by * abs(zx);
    squares[0] = yx * yx + zx * zx;
    squares[1] = yy * yy + zy * zy;
    squares[2] = yz * yz + zz * zz;
    squares[3] = xx * xx + zx * zx;
    squares[4] = xy * xy + zy * zy;
    squares[5] = xz * xz + zz * zz;
    squares[6] = xx * xx + yx * yx;
    squares[7] = xy * xy + yy * yy;
    squares[8] = xz * xz + yz * yz;

    // For speed they are compared by their signed squares, so that only the winner needs a square root.
    const faceGap = gaps[axis] + this.faceBias;
    let toBeat = faceGap * abs(faceGap);
    for (let i = FACE_AXES; i < BOX_AXES; i++) {
      const square = squares[i - FACE_AXES];
      const signed = gaps[i] * abs(gaps[i]);
      if (signed <= toBeat * square || square <= PARALLEL) continue;
      toBeat = signed / square;
      axis = i;
    }
    this.axis = axis;
    this.gap = this.gapAlong(axis);
    return this.gap <= this.reach;
  }

  /** The gap along an axis that was tested: negative where the intervals overlap, -Infinity for parallel edges. */
  gapAlong(axis: number): number {
    if (axis < FACE_AXES) return this.gaps[axis];
    const square = this.squares[axis - FACE_AXES];
    return square > PARALLEL ? this.gaps[axis] / Math.sqrt(square) : -Infinity;
  }

  /** An axis as a unit vector from A to B. */
  direction(axis: number, out: Vec3): Vec3 {
    const { transform } = this.pair;
    if (axis < 3) setUnit(out, axis);
    else transform.rotate(out, setUnit(out, axis % 3));
    if (axis >= FACE_AXES) out.cross(setUnit(edge, ((axis / 3) | 0) - 2), out).normalize();
    const { x, y, z } = transform.position;
    return out.x * x + out.y * y + out.z * z < 0 ? out.negate() : out;
  }
}

const edge = new Vec3();

function setUnit(out: Vec3, axis: number): Vec3 {
  return out.set(+(axis === 0), +(axis === 1), +(axis === 2));
}
