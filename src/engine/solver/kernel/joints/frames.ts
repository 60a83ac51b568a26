/**
 * Where a joint's two frames stand in mid-step, and from that the value C and the Jacobian J of each `Freedom`.
 *
 * A frame is an anchor and three axes x, y, z, fixed in a body. The joint's record has both as the step began, and
 * they are moved here by each body's `Travel` and `Turn` so far. With rA and rB from each centre of mass to its
 * anchor, d from A's anchor to B's, and J written as its parts on (vA, ωA, vB, ωB):
 *
 *   Along an axis e of A   C = d·e                    J = [−e, −(rA + d) × e, e, rB × e]
 *   Distance               C = |d|                    the same, with e = d / |d|
 *   AboutX                 C = atan2(yB·zA, yB·yA)    J = [0, −xA, 0, xA]
 *   AboutY                 C = −xB·zA                 J = [0, −yA, 0, yA]
 *   AboutZ                 C = xB·yA                  J = [0, −zA, 0, zA]
 *
 * The linear Jacobians are exact: rA + d stands for rA because e turns with A. The angular ones are exact only
 * while xB = xA. AboutY and AboutZ are the sines of xB's tilt, so they suit a lock at 0 but not a wide limit, and
 * they are also 0 when xB is opposite to xA.
 *
 * Vectors and quaternions here are doubles, named by their address.
 */
import { Freedom, SolverBody, SolverJoint } from '../../layout';
import { real, setReal } from './rows';
import { bodyAt, floatAt } from '../records';
import { Scratch } from '../scratch';

const VECTOR_BYTES = 3 * 8;

/** What `placeFrames` writes, as offsets in bytes. All are in world space. */
const enum Frames {
  /** xA, yA, zA */
  AxesA = 0,
  /** xB, yB */
  AxesB = 3 * VECTOR_BYTES,
  /** rA + d */
  ArmA = 5 * VECTOR_BYTES,
  /** rB */
  ArmB = 6 * VECTOR_BYTES,
  /** d */
  Gap = 7 * VECTOR_BYTES,
  /** d / |d|, or xA where the anchors meet. */
  GapDirection = 8 * VECTOR_BYTES,
}

/** A quaternion. */
const TURN: usize = Scratch.JointFrames;
/** Room for two dot or cross products. */
const PRODUCT: usize = TURN + 4 * 8;

function axisOfA(frames: usize, index: i32): usize {
  return frames + Frames.AxesA + index * VECTOR_BYTES;
}

/** The direction e of a linear freedom. */
function directionOf(frames: usize, freedom: i32): usize {
  return freedom == Freedom.Distance ? frames + Frames.GapDirection : axisOfA(frames, freedom);
}

function dot(to: usize, a: usize, b: usize): void {
  setReal(to, 0, real(a, 0) * real(b, 0) + real(a, 1) * real(b, 1) + real(a, 2) * real(b, 2));
}

function clear(to: usize): void {
  for (let i = 0; i < 3; i++) setReal(to, i, 0);
}

function copy(to: usize, v: usize, sign: i32): void {
  for (let i = 0; i < 3; i++) setReal(to, i, real(v, i) * sign);
}

function cross(to: usize, a: usize, b: usize): void {
  setReal(to, 0, real(a, 1) * real(b, 2) - real(a, 2) * real(b, 1));
  setReal(to, 1, real(a, 2) * real(b, 0) - real(a, 0) * real(b, 2));
  setReal(to, 2, real(a, 0) * real(b, 1) - real(a, 1) * real(b, 0));
}

/** v ← v + 2 w (q × v) + 2 q × (q × v), for the unit quaternion (q, w). */
function rotate(v: usize, quaternion: usize): void {
  const once = PRODUCT,
    twice = once + VECTOR_BYTES;
  cross(once, quaternion, v);
  cross(twice, quaternion, once);
  for (let i = 0; i < 3; i++)
    setReal(v, i, real(v, i) + 2 * (real(quaternion, 3) * real(once, i) + real(twice, i)));
}

/**
 * The quaternion (θ sin(|θ|/2) / |θ|, cos(|θ|/2)) of a body's `Turn` θ. WebAssembly has no sine, and JavaScript's
 * differs between engines, so this takes Taylor series at |θ|/32 and doubles the angle four times. `sine` is kept
 * divided by |θ|, which avoids a root and a division by 0.
 */
function writeTurn(to: usize, body: usize): void {
  for (let i = 0; i < 3; i++) setReal(to, i, floatAt(body, SolverBody.Turn + i));
  dot(PRODUCT, to, to);
  const square = min<f64>(real(PRODUCT, 0) / 1024, 1);
  let sine = (1 - (square / 6) * (1 - square / 20)) / 32;
  let cosine = 1 - (square / 2) * (1 - (square / 12) * (1 - square / 30));
  for (let i = 0; i < 4; i++) {
    sine *= 2 * cosine;
    cosine = 2 * cosine * cosine - 1;
  }
  for (let i = 0; i < 3; i++) setReal(to, i, real(to, i) * sine);
  setReal(to, 3, cosine);
}

/** Writes one body's arm and its first `axisCount` axes. `start` is the arm and quaternion as the step began. */
function placeFrame(body: usize, start: usize, arm: usize, axes: usize, axisCount: i32): void {
  writeTurn(TURN, body);
  copy(arm, start, 1);
  rotate(arm, TURN);
  for (let i = 0; i < axisCount; i++) {
    const direction = axes + i * VECTOR_BYTES;
    clear(direction);
    setReal(direction, i, 1);
    rotate(direction, start + 3 * 8);
    rotate(direction, TURN);
  }
}

export function bodyOfJoint(joint: usize, side: i32): usize {
  return bodyAt(<i32>real(joint, SolverJoint.BodyA + side));
}

/** Writes the joint's `Frames` at `frames`, for `writeValue` and `writeJacobian`. They take 27 doubles. */
export function placeFrames(frames: usize, joint: usize): void {
  const a = bodyOfJoint(joint, 0),
    b = bodyOfJoint(joint, 1);
  const armA = frames + Frames.ArmA,
    armB = frames + Frames.ArmB,
    gap = frames + Frames.Gap;
  placeFrame(a, joint + SolverJoint.ArmA * 8, armA, frames + Frames.AxesA, 3);
  placeFrame(b, joint + SolverJoint.ArmB * 8, armB, frames + Frames.AxesB, 2);
  for (let i = 0; i < 3; i++) {
    const travel = <f64>floatAt(b, SolverBody.Travel + i) - floatAt(a, SolverBody.Travel + i);
    setReal(gap, i, real(joint, SolverJoint.Offset + i) + travel + real(armB, i) - real(armA, i));
    // A is held where B's anchor now is, so that a slider's rail carries its load there.
    setReal(armA, i, real(armA, i) + real(gap, i));
  }
  dot(PRODUCT, gap, gap);
  const distance = sqrt<f64>(real(PRODUCT, 0));
  for (let i = 0; i < 3; i++) {
    const component = distance > 1e-12 ? real(gap, i) * (1 / distance) : real(axisOfA(frames, 0), i);
    setReal(frames + Frames.GapDirection, i, component);
  }
}

/**
 * atan2(rise, run). Adding the hypotenuse to the run halves the angle, and after four halvings a short series for
 * the arctangent is exact enough.
 */
function angleOf(rise: f64, run: f64): f64 {
  let tangent = abs<f64>(run);
  for (let i = 0; i < 4; i++) tangent += sqrt<f64>(tangent * tangent + rise * rise) + 1e-30;
  tangent = rise / tangent;
  const square = tangent * tangent;
  const angle = 16 * tangent * (1 - square * (1.0 / 3 - square * (0.2 - square / 7)));
  return run < 0 ? (rise < 0 ? -Math.PI : Math.PI) - angle : angle;
}

/** Writes C, one double. */
export function writeValue(to: usize, frames: usize, freedom: i32): void {
  const xB = frames + Frames.AxesB,
    yB = xB + VECTOR_BYTES;
  if (freedom == Freedom.AboutX) {
    dot(to, yB, axisOfA(frames, 2));
    dot(PRODUCT, yB, axisOfA(frames, 1));
    setReal(to, 0, angleOf(real(to, 0), real(PRODUCT, 0)));
  } else if (freedom == Freedom.AboutY) {
    dot(to, xB, axisOfA(frames, 2));
    setReal(to, 0, -real(to, 0));
  } else if (freedom == Freedom.AboutZ) dot(to, xB, axisOfA(frames, 1));
  else dot(to, frames + Frames.Gap, directionOf(frames, freedom));
}

function isAngular(freedom: i32): bool {
  return freedom >= Freedom.AboutX && freedom <= Freedom.AboutZ;
}

/** Writes J times `sign`, twelve doubles. */
export function writeJacobian(to: usize, frames: usize, freedom: i32, sign: i32): void {
  const linearB = to + 6 * 8,
    angularA = to + 3 * 8,
    angularB = to + 9 * 8;
  if (isAngular(freedom)) {
    clear(linearB);
    copy(angularB, axisOfA(frames, freedom - Freedom.AboutX), sign);
    copy(angularA, angularB, -1);
  } else {
    copy(linearB, directionOf(frames, freedom), sign);
    cross(angularB, frames + Frames.ArmB, linearB);
    cross(angularA, linearB, frames + Frames.ArmA);
  }
  copy(to, linearB, -1);
}
