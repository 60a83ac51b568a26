/** Where a joint's two frames stand in mid-step. Vectors and quaternions are doubles, named by their address. */
import { Freedom, SolverBody, SolverJoint } from '../../layout';
import { SPARE } from '../contacts/block';
import { real, setReal } from './rows';
import { bodyAt, floatAt } from '../records';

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
const PRODUCT: usize = TURN + VECTOR_BYTES;

function axis(index: i32): usize {
  return AXES + index * VECTOR_BYTES;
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

function rotate(v: usize, quaternion: usize): void {
  const once = PRODUCT,
    twice = once + VECTOR_BYTES;
  cross(once, quaternion, v);
  cross(twice, quaternion, once);
  for (let i = 0; i < 3; i++)
    setReal(v, i, real(v, i) + 2 * (real(quaternion, 3) * real(once, i) + real(twice, i)));
}

/** The quaternion of a body's turn so far: a series for a sixteenth of it, doubled four times. */
function findTurn(body: usize): void {
  for (let i = 0; i < 3; i++) setReal(TURN, i, floatAt(body, SolverBody.Turn + i));
  dot(PRODUCT, TURN, TURN);
  const square = min<f64>(real(PRODUCT, 0) / 1024, 1);
  let sine = (1 - (square / 6) * (1 - square / 20)) / 32;
  let cosine = 1 - (square / 2) * (1 - (square / 12) * (1 - square / 30));
  for (let i = 0; i < 4; i++) {
    sine *= 2 * cosine;
    cosine = 2 * cosine * cosine - 1;
  }
  for (let i = 0; i < 3; i++) setReal(TURN, i, real(TURN, i) * sine);
  setReal(TURN, 3, cosine);
}

function placeFrame(body: usize, start: usize, arm: usize, axes: usize, axisCount: i32): void {
  findTurn(body);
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

/** Sets the frames that `writeValue` and `writeJacobian` speak of. */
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
  dot(PRODUCT, GAP, GAP);
  const distance = sqrt<f64>(real(PRODUCT, 0));
  for (let i = 0; i < 3; i++)
    setReal(axis(3), i, distance > 1e-12 ? real(GAP, i) * (1 / distance) : real(axis(0), i));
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

export function writeValue(to: usize, freedom: i32): void {
  const otherY = OTHER_AXES + VECTOR_BYTES;
  if (freedom == Freedom.AboutX) {
    dot(to, otherY, axis(2));
    dot(PRODUCT, otherY, axis(1));
    setReal(to, 0, angleOf(real(to, 0), real(PRODUCT, 0)));
  } else if (freedom == Freedom.AboutY) {
    dot(to, OTHER_AXES, axis(2));
    setReal(to, 0, -real(to, 0));
  } else if (freedom == Freedom.AboutZ) dot(to, OTHER_AXES, axis(1));
  else dot(to, GAP, axis(freedom == Freedom.Distance ? 3 : freedom));
}

function isAngular(freedom: i32): bool {
  return freedom >= Freedom.AboutX && freedom <= Freedom.AboutZ;
}

/** How the bodies' twelve velocities change a freedom's value, times `sign`. */
export function writeJacobian(to: usize, freedom: i32, sign: i32): void {
  const linearB = to + 6 * 8,
    angularA = to + 3 * 8,
    angularB = to + 9 * 8;
  if (isAngular(freedom)) {
    clear(linearB);
    copy(angularB, axis(freedom - Freedom.AboutX), sign);
    copy(angularA, angularB, -1);
  } else {
    copy(linearB, axis(freedom == Freedom.Distance ? 3 : freedom), sign);
    cross(angularB, ARM_B, linearB);
    cross(angularA, linearB, ARM_A);
  }
  copy(to, linearB, -1);
}
