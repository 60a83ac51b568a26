/**
 * Turns the inertia of tumblers with them in every substep, and applies the gyroscopic torque. Joints can whip a
 * slender body through a radian in one step, and with the inertia that it began with it would gain energy. A top
 * stands only because that torque answers each push of the floor.
 *
 * Tension F at an anchor r from the centre acts as a torsion spring of stiffness k = F r (the geometric stiffness of
 * Andrews, Teichmann and Kry). A substep h can follow that spring only if I ≥ k h², which a light link in a loaded
 * chain fails. So its moments are raised to that.
 *
 * On the principal axes, with the middle moment on y, Euler's equations are
 *
 *   Ix ẋ = (Iy − Iz) y z        Iy ẏ = (Iz − Ix) z x        Iz ż = (Ix − Iy) x y
 *
 * They are the sum of two exchanges of spin with y: by x while z stays, and by z while x stays. Each keeps the
 * energy exactly, and is no faster than the spin itself.
 *
 * The body has turned about its spin, which is right only to first order. What that leaves out would tip its angular
 * momentum a little in every substep, and a gyroscope would sag. So it is turned by as much as brings that back.
 */
import { Header, SolverBody, Tumbler } from '../layout';
import {
  LANES,
  Lane,
  anyAbove,
  gather,
  ifAbove,
  least,
  minus,
  most,
  over,
  scatter,
  splat,
  times,
} from './lane';
import { bodyAt, headerFloat, headerInt, intAt, setInt } from './records';
import { Scratch } from './scratch';
import {
  LANE_BYTES,
  add,
  addProduct,
  addScaled,
  at,
  clear,
  cross,
  magnitude,
  dot,
  inverseOrZero,
  minusTimes,
  multiply,
  plusTimes,
  read,
  scale,
  scatterVector,
  subtract,
  write,
} from './vectors';
import { compose, displacement, fromRotationVector, normalize, writeAxes } from './rotations';

/** Radians a substep. Below the first, the momentum hardly tips. Above the second, the correction does not hold. */
const LEAST_TURN: f32 = 0.05;
const MOST_TURN: f32 = 1;

/** Each lane's addresses. */
const RECORDS: usize = Scratch.Tumble;
const BODIES: usize = RECORDS + LANE_BYTES;
const MOMENTS: usize = BODIES + LANE_BYTES;
/** The principal axes, as a quaternion and as three vectors. */
const ROTATION: usize = MOMENTS + 3 * LANE_BYTES;
const AXES: usize = ROTATION + 4 * LANE_BYTES;
const SPIN: usize = AXES + 9 * LANE_BYTES;
/** The spin on the principal axes, before and after. */
const BEFORE: usize = SPIN + 3 * LANE_BYTES;
const AFTER: usize = BEFORE + 3 * LANE_BYTES;
/** A vector or a quaternion. */
const CHANGE: usize = AFTER + 3 * LANE_BYTES;
const CAN_TURN: usize = CHANGE + 4 * LANE_BYTES;
const FLOOR: usize = CAN_TURN + 3 * LANE_BYTES;
/** The inverse inertia: xx yy zz xy xz yz. */
const INVERSE: usize = FLOOR + LANE_BYTES;
/** On the principal axes: the angular momentum as it should be, and the turn that makes it so. */
const MOMENTUM: usize = INVERSE + 6 * LANE_BYTES;
const CORRECTION: usize = MOMENTUM + 3 * LANE_BYTES;

/** Takes a new `ROTATION`, and finds the spin on its axes. */
function takeRotation(): void {
  scatter(RECORDS, Tumbler.Axes, read(ROTATION, 0), read(ROTATION, 1), read(ROTATION, 2), read(ROTATION, 3));
  writeAxes(AXES, ROTATION);
  for (let i = 0; i < 3; i++) write(BEFORE, i, dot(at(AXES, 3 * i), SPIN));
}

function turnAxes(): void {
  scale(AFTER, SPIN, splat(headerFloat(Header.Substep)));
  fromRotationVector(CHANGE, AFTER);
  gather(ROTATION, RECORDS, Tumbler.Axes, 4);
  compose(ROTATION, CHANGE, ROTATION);
  normalize(ROTATION);
  takeRotation();
}

/** From the principal axes to world space, into `CHANGE`. */
function toWorld(vector: usize): void {
  clear(CHANGE);
  for (let i = 0; i < 3; i++) addScaled(CHANGE, at(AXES, 3 * i), read(vector, i));
}

/** 1, or 0 for a body with a locked axis. The lock takes its gyroscopic torque. */
function isUnlocked(): Lane {
  return times(times(read(CAN_TURN, 0), read(CAN_TURN, 1)), read(CAN_TURN, 2));
}

/** The exchange between y and `axis` (0 or 2), over `halves` halves of a substep, by the implicit midpoint rule. */
function exchange(axis: i32, halves: i32): void {
  const halfTime = times(isUnlocked(), splat(headerFloat(Header.Substep) * <f32>halves * 0.25));
  // Iy − Iz for x, and Ix − Iy for z.
  const difference = minus(read(MOMENTS, axis == 0 ? 1 : 0), read(MOMENTS, axis == 0 ? 2 : 1));
  if (!anyAbove(magnitude(difference), splat(0))) return;
  const drive = times(times(difference, read(AFTER, 2 - axis)), halfTime);
  const p = over(drive, read(MOMENTS, axis)),
    q = over(drive, read(MOMENTS, 1));
  const factor = over(splat(2), plusTimes(splat(1), p, q));
  const own = read(AFTER, axis),
    y = read(AFTER, 1);
  write(AFTER, axis, minus(times(plusTimes(own, p, y), factor), own));
  write(AFTER, 1, minus(times(minusTimes(y, q, own), factor), y));
}

/** Half of one exchange, all of the other, and the second half of the first (Strang splitting). */
function applyGyroscopicTorque(): void {
  exchange(0, 1);
  exchange(2, 2);
  exchange(0, 1);
}

/** 1 for a body whose momentum is to be put right: it is uneven and unlocked, and its turn is in range. */
function canRestore(): Lane {
  const h = headerFloat(Header.Substep);
  const square = times(dot(AFTER, AFTER), splat(h * h));
  const isFastEnough = ifAbove(square, splat(LEAST_TURN * LEAST_TURN), isUnlocked(), splat(0));
  const isInRange = ifAbove(splat(MOST_TURN * MOST_TURN), square, isFastEnough, splat(0));
  return ifAbove(magnitude(minus(read(MOMENTS, 0), read(MOMENTS, 2))), splat(0), isInRange, splat(0));
}

/** Seen from the body, a momentum that stays still turns backwards. Only its direction counts. */
function findMomentum(share: Lane): void {
  multiply(MOMENTUM, MOMENTS, AFTER);
  scale(MOMENTUM, MOMENTUM, over(share, read(MOMENTS, 1)));
  scale(CORRECTION, AFTER, splat(-headerFloat(Header.Substep)));
  fromRotationVector(CHANGE, CORRECTION);
  displacement(CORRECTION, CHANGE, MOMENTUM);
  add(MOMENTUM, MOMENTUM, CORRECTION);
}

function restoreMomentum(): void {
  const h = headerFloat(Header.Substep);
  multiply(CORRECTION, MOMENTS, AFTER);
  cross(CORRECTION, CORRECTION, MOMENTUM);
  scale(CORRECTION, CORRECTION, inverseOrZero(times(dot(MOMENTUM, MOMENTUM), read(MOMENTS, 1))));

  // `Turn` takes the two turns as one, to second order.
  cross(MOMENTUM, CORRECTION, BEFORE);
  scale(MOMENTUM, MOMENTUM, splat(h / 2));
  add(MOMENTUM, MOMENTUM, CORRECTION);
  toWorld(MOMENTUM);
  gather(MOMENTUM, BODIES, SolverBody.Turn);
  add(MOMENTUM, MOMENTUM, CHANGE);
  scatterVector(BODIES, SolverBody.Turn, MOMENTUM);

  scale(CHANGE, CORRECTION, splat(0.5));
  write(CHANGE, 3, splat(1));
  normalize(CHANGE);
  compose(ROTATION, ROTATION, CHANGE);
  takeRotation();
}

/** Raises `MOMENTS` to the floor that the joints' pull calls for. Where it rises the spin falls, so no energy is gained. */
function raiseInertia(): void {
  gather(CHANGE, BODIES, SolverBody.InertiaSkew, 4);
  const before = read(CHANGE, 3);
  gather(CHANGE, BODIES, SolverBody.InertiaDiagonal, 4);
  const needed = times(read(CHANGE, 3), splat(headerFloat(Header.Substep)));
  const floor = ifAbove(splat(1e30), needed, needed, splat(0));
  write(FLOOR, 0, floor);
  for (let i = 0; i < 3; i++) {
    const moment = most(read(MOMENTS, i), floor);
    write(AFTER, i, times(read(BEFORE, i), least(splat(1), over(most(read(MOMENTS, i), before), moment))));
    write(MOMENTS, i, moment);
  }
}

/** The free spin changes along with the spin, since their difference is the warm start. */
function storeSpin(): void {
  subtract(AFTER, AFTER, BEFORE);
  toWorld(AFTER);
  multiply(CHANGE, CHANGE, CAN_TURN);
  add(SPIN, SPIN, CHANGE);
  scatterVector(BODIES, SolverBody.Spin, SPIN);
  gather(SPIN, BODIES, SolverBody.FreeSpin);
  add(SPIN, SPIN, CHANGE);
  scatterVector(BODIES, SolverBody.FreeSpin, SPIN);
}

function entry(i: i32, j: i32): i32 {
  return i == j ? i : i + j + 2;
}

/** Holding an axis still also changes how the body gives about the other two: a Schur complement. */
function lockAxis(axis: i32): void {
  const i = axis == 0 ? 1 : 0,
    j = axis == 2 ? 1 : 2;
  const canTurn = read(CAN_TURN, axis);
  const inverse = ifAbove(canTurn, splat(0), splat(0), inverseOrZero(read(INVERSE, axis)));
  const withI = read(INVERSE, entry(axis, i)),
    withJ = read(INVERSE, entry(axis, j));
  write(INVERSE, i, minusTimes(read(INVERSE, i), withI, times(withI, inverse)));
  write(INVERSE, j, minusTimes(read(INVERSE, j), withJ, times(withJ, inverse)));
  write(INVERSE, entry(i, j), minusTimes(read(INVERSE, entry(i, j)), withI, times(withJ, inverse)));
  for (let k = 0; k < 3; k++) write(INVERSE, entry(axis, k), times(read(INVERSE, entry(axis, k)), canTurn));
}

/** I⁻¹ = Σ a aᵀ / I, over the principal axes a. This also clears the body's `Pull`. */
function storeInverseInertia(): void {
  const skew = at(INVERSE, 3);
  clear(INVERSE);
  clear(skew);
  for (let i = 0; i < 3; i++) {
    const axis = at(AXES, 3 * i);
    scale(CHANGE, axis, over(splat(1), read(MOMENTS, i)));
    addProduct(INVERSE, CHANGE, axis);
    write(skew, 0, plusTimes(read(skew, 0), read(CHANGE, 0), read(axis, 1)));
    write(skew, 1, plusTimes(read(skew, 1), read(CHANGE, 0), read(axis, 2)));
    write(skew, 2, plusTimes(read(skew, 2), read(CHANGE, 1), read(axis, 2)));
  }
  for (let axis = 0; axis < 3; axis++) if (anyAbove(splat(1), read(CAN_TURN, axis))) lockAxis(axis);
  scatterVector(BODIES, SolverBody.InertiaDiagonal, INVERSE);
  scatter(BODIES, SolverBody.InertiaSkew, read(skew, 0), read(skew, 1), read(skew, 2), read(FLOOR, 0));
}

/** Follows the substep that has just moved the bodies. */
export function tumbleBodies(): void {
  for (let first = 0, count = headerInt(Header.TumblerCount); first < count; first += LANES) {
    for (let lane = 0; lane < LANES; lane++) {
      const record = headerInt(Header.Tumblers) + min(first + lane, count - 1) * Tumbler.Size * 4;
      setInt(RECORDS, lane, record);
      setInt(BODIES, lane, <i32>bodyAt(intAt(record, Tumbler.Body)));
    }
    gather(MOMENTS, RECORDS, Tumbler.Moments);
    gather(CAN_TURN, RECORDS, Tumbler.CanTurn);
    gather(SPIN, BODIES, SolverBody.Spin);
    turnAxes();
    raiseInertia();
    const share = canRestore();
    const restores = anyAbove(share, splat(0));
    if (restores) findMomentum(share);
    applyGyroscopicTorque();
    if (restores) restoreMomentum();
    storeSpin();
    storeInverseInertia();
  }
}
