/**
 * A joint is a few rows: single constraints on two bodies' velocities. Rows are scalar, and in doubles. Joint code
 * always runs as JavaScript, where a double that crosses a call is boxed, so its functions pass them in memory.
 */
import { SolverBody } from '../../layout';
import { floatAt, intAt, setFloat } from '../records';

/** How many earlier rows a row can be solved together with. */
export const BAND = 48;

/** Offsets in doubles. */
export const enum Row {
  /** Linear and angular on A, then on B. */
  Jacobian = 0,
  /** What a unit of impulse does to those four velocities. */
  Response = 12,
  /** How far from met it is. For a limit, the room left. */
  Error = 24,
  Bias = 25,
  Compliance = 26,
  /** The impulse that the solve in progress would add, and the steps on the way to it. */
  Change = 27,
  /** The inverse of its entry in D. */
  InversePivot = 28,
  /** Its entries in L, from the row before it backwards. */
  Factors = 33,
  Size = 33 + BAND,
}

/** Offsets in words. */
export const enum RowInt {
  BodyA = 58,
  BodyB = 59,
  Joint = 60,
  Slot = 61,
  /** The earliest row of its group that shares a dynamic body with it. */
  First = 62,
  /** In a group's first row: where the group ends. */
  GroupEnd = 63,
  /** 0 while it is held at one of its bounds. */
  IsFree = 64,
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

/** Of a velocity and the spin after it, the word that holds one of their six components. */
function wordOf(component: i32): i32 {
  return component + <i32>(component > 2);
}

/** Sets `Change` to how much faster than its aim the row is moving. */
export function writeExcess(row: usize): void {
  let speed: f64 = 0;
  for (let side = 0; side < 2; side++) {
    const body = intAt(row, RowInt.BodyA + side);
    for (let i = 0; i < 6; i++) speed += real(row, Row.Jacobian + 6 * side + i) * floatAt(body, wordOf(i));
  }
  setReal(row, Row.Change, speed + real(row, Row.Bias));
}

/** Adds the effect of the row's `Change` to the velocity and spin at `field` of both bodies. */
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

/** Writes to a row's `field` the speed that a unit of impulse in another causes in it, through the bodies that they share. */
export function writeCoupling(felt: usize, field: i32, pushed: usize): void {
  let sum: f64 = 0;
  for (let pairing = 0; pairing < 4; pairing++) {
    const side = pairing >> 1,
      otherSide = pairing & 1;
    if (intAt(felt, RowInt.BodyA + side) != intAt(pushed, RowInt.BodyA + otherSide)) continue;
    for (let i = 0; i < 6; i++)
      sum += real(felt, Row.Jacobian + 6 * side + i) * real(pushed, Row.Response + 6 * otherSide + i);
  }
  setReal(felt, field, sum);
}
