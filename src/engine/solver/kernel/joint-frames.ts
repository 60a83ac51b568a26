/** Where a joint's two frames stand in mid-step. Vectors and quaternions are doubles, named by their address. */
import { Freedom, SolverBody, SolverJoint } from '../layout';
import { SPARE } from './block';
import { real, setReal } from './joint-rows';
import { bodyAt, floatAt } from './records';

const VECTOR_BYTES = 32;
/** The first frame's x, y and z axes, and the direction from its anchor to the second's. */
const AXES: usize = SPARE;
/** The second frame's x and y axes. */
const OTHER_AXES: usize = AXES + 4 * VECTOR_BYTES;
const ARM_A: usize = OTHER_AXES + 2 * VECTOR_BYTES;
const ARM_B: usize = ARM_A + VECTOR_BYTES;
/** From the first anchor to the second. */
const GAP: usize = ARM_B + VECTOR_BYTES;
const TURN: usize = GAP + VECTOR_BYTES;

function axis(index: i32): usize {
  return AXES + index * VECTOR_BYTES;
}

function dot(a: usize, b: usize): f64 {
  return real(a, 0) * real(b, 0) + real(a, 1) * real(b, 1) + real(a, 2) * real(b, 2);
}

function set(to: usize, x: f64, y: f64, z: f64): void {
  setReal(to, 0, x);
  setReal(to, 1, y);
  setReal(to, 2, z);
}

function scale(to: usize, v: usize, factor: f64): void {
  for (let i = 0; i < 3; i++) setReal(to, i, real(v, i) * factor);
}

function cross(to: usize, a: usize, b: usize): void {
  const x = real(a, 0),
    y = real(a, 1),
    z = real(a, 2);
  set(to, y * real(b, 2) - z * real(b, 1), z * real(b, 0) - x * real(b, 2), x * real(b, 1) - y * real(b, 0));
}

function rotate(v: usize, quaternion: usize): void {
  const once = TURN + VECTOR_BYTES,
    twice = once + VECTOR_BYTES;
  cross(once, quaternion, v);
  cross(twice, quaternion, once);
  for (let i = 0; i < 3; i++)
    setReal(v, i, real(v, i) + 2 * (real(quaternion, 3) * real(once, i) + real(twice, i)));
}

/** The quaternion of a body's turn so far: a series for a sixteenth of it, doubled four times. */
function findTurn(body: usize): void {
  for (let i = 0; i < 3; i++) setReal(TURN, i, floatAt(body, SolverBody.Turn + i));
  const square = min<f64>(dot(TURN, TURN) / 1024, 1);
  let sine = (1 - (square / 6) * (1 - square / 20)) / 32;
  let cosine = 1 - (square / 2) * (1 - (square / 12) * (1 - square / 30));
  for (let i = 0; i < 4; i++) {
    sine *= 2 * cosine;
    cosine = 2 * cosine * cosine - 1;
  }
  scale(TURN, TURN, sine);
  setReal(TURN, 3, cosine);
}

function placeFrame(body: usize, start: usize, arm: usize, axes: usize, axisCount: i32): void {
  findTurn(body);
  scale(arm, start, 1);
  rotate(arm, TURN);
  for (let i = 0; i < axisCount; i++) {
    const direction = axes + i * VECTOR_BYTES;
    set(direction, 0, 0, 0);
    setReal(direction, i, 1);
    rotate(direction, start + 3 * 8);
    rotate(direction, TURN);
  }
}

export function bodyOfJoint(joint: usize, side: i32): usize {
  return bodyAt(<i32>real(joint, SolverJoint.BodyA + side));
}

/** Sets the frames that `valueOf` and `writeJacobian` speak of. */
export function placeFrames(joint: usize): void {
  const a = bodyOfJoint(joint, 0),
    b = bodyOfJoint(joint, 1);
  placeFrame(a, joint + SolverJoint.ArmA * 8, ARM_A, AXES, 3);
  placeFrame(b, joint + SolverJoint.ArmB * 8, ARM_B, OTHER_AXES, 2);
  for (let i = 0; i < 3; i++) {
    const travel = <f64>floatAt(b, SolverBody.Travel + i) - floatAt(a, SolverBody.Travel + i);
    setReal(GAP, i, real(joint, SolverJoint.Offset + i) + travel + real(ARM_B, i) - real(ARM_A, i));
    // A is held where B's anchor now is, so that a slider's rail carries its load there.
    setReal(ARM_A, i, real(ARM_A, i) + real(GAP, i));
  }
  const distance = sqrt<f64>(dot(GAP, GAP));
  if (distance > 1e-12) scale(axis(3), GAP, 1 / distance);
  else scale(axis(3), axis(0), 1);
}

/** atan2, by halving the angle until a short series is exact enough. */
function angleOf(rise: f64, run: f64): f64 {
  let tangent = abs<f64>(run);
  for (let i = 0; i < 4; i++) tangent += sqrt<f64>(tangent * tangent + rise * rise) + 1e-30;
  tangent = rise / tangent;
  const square = tangent * tangent;
  const angle = 16 * tangent * (1 - square * (1.0 / 3 - square * (0.2 - square / 7)));
  return run < 0 ? (rise < 0 ? -Math.PI : Math.PI) - angle : angle;
}

export function valueOf(freedom: i32): f64 {
  const otherY = OTHER_AXES + VECTOR_BYTES;
  if (freedom == Freedom.AboutX) return angleOf(dot(otherY, axis(2)), dot(otherY, axis(1)));
  if (freedom == Freedom.AboutY) return -dot(OTHER_AXES, axis(2));
  if (freedom == Freedom.AboutZ) return dot(OTHER_AXES, axis(1));
  return dot(GAP, axis(freedom == Freedom.Distance ? 3 : freedom));
}

function isAngular(freedom: i32): bool {
  return freedom >= Freedom.AboutX && freedom <= Freedom.AboutZ;
}

/** How the bodies' twelve velocities change a freedom's value, times `sign`. */
export function writeJacobian(to: usize, freedom: i32, sign: f64): void {
  const linearB = to + 6 * 8,
    angularA = to + 3 * 8,
    angularB = to + 9 * 8;
  if (isAngular(freedom)) {
    set(linearB, 0, 0, 0);
    scale(angularB, axis(freedom - Freedom.AboutX), sign);
    scale(angularA, angularB, -1);
  } else {
    scale(linearB, axis(freedom == Freedom.Distance ? 3 : freedom), sign);
    cross(angularB, ARM_B, linearB);
    cross(angularA, linearB, ARM_A);
  }
  scale(to, linearB, -1);
}
