/**
 * A joint is a few rows. A row is one scalar constraint on two bodies' velocities, with a Jacobian J, a bias b, a
 * compliance γ and an impulse λ. `prepare.ts` makes the rows, and `solve.ts` gives their equation.
 *
 * Rows are in doubles and use no lanes, so this code is the same in WebAssembly and in JavaScript. In JavaScript
 * V8 boxes a double that crosses a call it has not inlined. For speed, then, the larger joint functions pass
 * doubles through memory, most often through a row's `Change`.
 */
import { SolverBody } from '../../layout';
import { floatAt, intAt, setFloat } from '../records';

/** The most entries that a row has in L: how far back a row can be coupled to another of its group. */
export const BAND = 48;

/** Offsets in doubles. */
export const enum Row {
  /** J: linear and angular on A, then on B. */
  Jacobian = 0,
  /** M⁻¹Jᵀ: what a unit of impulse adds to those four velocities. */
  Response = 12,
  /** The position error C. For a limit, the room left, which is negative past the limit. */
  Error = 24,
  /** b: the row aims for J v = −b. */
  Bias = 25,
  /** γ: the speed that the row gives up for each unit of impulse. */
  Compliance = 26,
  /** Δλ, the impulse to add. It also holds the intermediate results on the way to that. */
  Change = 27,
  /** The inverse of its entry in D. */
  InversePivot = 28,
  /** Its entries in L, from the row before it backwards. */
  Factors = 33,
  Size = 33 + BAND,
}

/** A row's whole numbers, as offsets in words. They fill doubles 29 to 32, between `InversePivot` and `Factors`. */
export const enum RowInt {
  // Addresses of records.
  BodyA = 58,
  BodyB = 59,
  Joint = 60,
  /** The locked `Freedom`, or the `JointSlot`, that it stands for. */
  Slot = 61,
  /** The earliest row of its group that shares a dynamic body with it. Its entries in L start there. */
  First = 62,
  /** In a group's first row: where the group ends. */
  GroupEnd = 63,
  /** 1 if it is in the active set. 0 while its impulse is held at a bound. */
  IsActive = 64,
  /** In a group's first row: whether L and D are current. */
  IsFactored = 65,
}

export const ROW_BYTES = Row.Size * 8;

export function real(record: usize, index: i32): f64 {
  return load<f64>(record + index * 8);
}

export function setReal(record: usize, index: i32, value: f64): void {
  store<f64>(record + index * 8, value);
}

/** Where component 0 to 5 of a linear and an angular vector lies, given that each is padded to four words. */
function wordOf(component: i32): i32 {
  return component + <i32>(component > 2);
}

/** Sets `Change` to J v + b. */
export function writeVelocityError(row: usize): void {
  let speed: f64 = 0;
  for (let side = 0; side < 2; side++) {
    const body = intAt(row, RowInt.BodyA + side);
    for (let i = 0; i < 6; i++) speed += real(row, Row.Jacobian + 6 * side + i) * floatAt(body, wordOf(i));
  }
  setReal(row, Row.Change, speed + real(row, Row.Bias));
}

/** Adds M⁻¹Jᵀ × `Change` to the linear vector at `field` of both bodies, and to the angular one after it. */
export function applyChange(row: usize, field: SolverBody): void {
  const impulse = real(row, Row.Change);
  for (let side = 0; side < 2; side++) {
    const body = intAt(row, RowInt.BodyA + side);
    if (!intAt(body, SolverBody.Dynamic)) continue;
    for (let i = 0; i < 6; i++) {
      const word = field + wordOf(i);
      setFloat(body, word, <f32>(floatAt(body, word) + real(row, Row.Response + 6 * side + i) * impulse));
    }
  }
}

/**
 * Writes to a `field` of `row` its entry in K = J M⁻¹Jᵀ for `other`: the speed that a unit of impulse in `other`
 * causes in `row`, through the bodies that they share.
 */
export function writeCoupling(row: usize, field: i32, other: usize): void {
  let sum: f64 = 0;
  for (let pairing = 0; pairing < 4; pairing++) {
    const side = pairing >> 1,
      otherSide = pairing & 1;
    if (intAt(row, RowInt.BodyA + side) != intAt(other, RowInt.BodyA + otherSide)) continue;
    for (let i = 0; i < 6; i++)
      sum += real(row, Row.Jacobian + 6 * side + i) * real(other, Row.Response + 6 * otherSide + i);
  }
  setReal(row, field, sum);
}
