/**
 * Solves each group of rows at once, by an LDLᵀ factorisation within a band. One row at a time, as contacts are
 * solved, a long chain with a heavy end would stretch like rubber.
 */
import { Header, JointSlot, SolverBody, SolverJoint } from '../../layout';
import { ROW_BYTES, Row, RowInt, applyChange, real, setReal, writeCoupling, writeExcess } from './rows';
import { headerFloat, intAt, setInt } from '../records';

/** The share of a joint's error that a substep takes out. */
const CORRECTION = 0.4;
/** Joints pull together this many times as fast as contacts push apart. */
const PULL_SPEED: f64 = 20;
/** How often a group is solved again after rows have reached their bounds. */
const RETRIES = 3;

function impulseAddress(row: usize): usize {
  return intAt(row, RowInt.Joint) + (SolverJoint.Impulses + intAt(row, RowInt.Slot)) * 8;
}

function impulseOf(row: usize): f64 {
  return real(impulseAddress(row), 0);
}

function addChange(row: usize): void {
  setReal(impulseAddress(row), 0, impulseOf(row) + real(row, Row.Change));
  applyChange(row, SolverBody.Velocity);
}

function isLimit(row: usize): bool {
  return intAt(row, RowInt.Slot) > JointSlot.Drive;
}

function clamp(value: f64, low: f64, high: f64): f64 {
  return max<f64>(low, min<f64>(value, high));
}

/** Cuts `Change` short, since a limit only pushes, and a drive only as hard as it may. Says whether it had to. */
function boundChange(row: usize): bool {
  if (intAt(row, RowInt.Slot) < JointSlot.Drive) return false;
  const wanted = impulseOf(row) + real(row, Row.Change);
  const most = real(intAt(row, RowInt.Joint), SolverJoint.MaxImpulse);
  const allowed = isLimit(row) ? max<f64>(wanted, 0) : clamp(wanted, -most, most);
  if (allowed == wanted) return false;
  setReal(row, Row.Change, allowed - impulseOf(row));
  return true;
}

/** Sets the speed that a row aims for, as its negative. */
function aim(row: usize, isPushing: bool): void {
  const perSubstep = 1 / <f64>headerFloat(Header.Substep);
  const error = real(row, Row.Error);
  if (intAt(row, RowInt.Slot) == JointSlot.Drive) {
    // A spring keeps its force through the relaxing pass. Updating it there would bleed energy.
    if (!isPushing) return;
    const joint = intAt(row, RowInt.Joint),
      value = real(joint, SolverJoint.Value);
    const toMin = (real(joint, SolverJoint.Min) - value) * perSubstep * CORRECTION;
    const toMax = (real(joint, SolverJoint.Max) - value) * perSubstep * CORRECTION;
    setReal(
      row,
      Row.Bias,
      real(joint, SolverJoint.Rate) * error - clamp(real(joint, SolverJoint.Speed), toMin, toMax),
    );
  } else if (isLimit(row) && error > 0) setReal(row, Row.Bias, error * perSubstep);
  else {
    const most: f64 = isPushing ? PULL_SPEED * headerFloat(Header.MaxPushSpeed) : 0;
    setReal(row, Row.Bias, clamp(error * perSubstep * CORRECTION, -most, most));
  }
}

function setFree(group: usize, row: usize, isFree: bool): void {
  if (intAt(row, RowInt.IsFree) != <i32>isFree) setInt(group, RowInt.IsFactored, 0);
  setInt(row, RowInt.IsFree, <i32>isFree);
}

/** Where L's entry for a row and an earlier one lies in the row. */
function factorIndex(row: usize, earlier: usize): i32 {
  return Row.Factors + <i32>(row - earlier) / ROW_BYTES - 1;
}

function factor(start: usize, end: usize): void {
  for (let row = start; row < end; row += ROW_BYTES) {
    const first: usize = intAt(row, RowInt.First);
    setReal(row, Row.InversePivot, 0);
    if (!intAt(row, RowInt.IsFree)) continue;
    // The entries hold L × D until the row is done. A row that is not free has an inverse pivot of 0.
    for (let column = first; column < row; column += ROW_BYTES) {
      let entry: f64 = 0;
      if (intAt(column, RowInt.IsFree)) {
        writeCoupling(row, factorIndex(row, column), column);
        entry = real(row, factorIndex(row, column));
        for (let k = max<usize>(first, intAt(column, RowInt.First)); k < column; k += ROW_BYTES) {
          entry -= real(row, factorIndex(row, k)) * real(column, factorIndex(column, k));
        }
      }
      setReal(row, factorIndex(row, column), entry);
    }
    writeCoupling(row, Row.Change, row);
    let pivot = real(row, Row.Change) + real(row, Row.Compliance);
    for (let column = first; column < row; column += ROW_BYTES) {
      const entry = real(row, factorIndex(row, column)),
        scaled = entry * real(column, Row.InversePivot);
      pivot -= entry * scaled;
      setReal(row, factorIndex(row, column), scaled);
    }
    if (pivot > 1e-100) setReal(row, Row.InversePivot, 1 / pivot);
  }
  setInt(start, RowInt.IsFactored, 1);
}

/** Finds each free row's `Change`, by substitution forwards and then backwards. */
function substitute(start: usize, end: usize): void {
  for (let row = start; row < end; row += ROW_BYTES) {
    let change: f64 = 0;
    if (intAt(row, RowInt.IsFree)) {
      writeExcess(row);
      change = -(real(row, Row.Change) + real(row, Row.Compliance) * impulseOf(row));
      for (let k: usize = intAt(row, RowInt.First); k < row; k += ROW_BYTES) {
        change -= real(row, factorIndex(row, k)) * real(k, Row.Change);
      }
    }
    setReal(row, Row.Change, change);
  }
  for (let row = start; row < end; row += ROW_BYTES) {
    setReal(row, Row.Change, real(row, Row.Change) * real(row, Row.InversePivot));
  }
  for (let row = end - ROW_BYTES; row > start; row -= ROW_BYTES) {
    if (!intAt(row, RowInt.IsFree)) continue;
    for (let k: usize = intAt(row, RowInt.First); k < row; k += ROW_BYTES) {
      setReal(k, Row.Change, real(k, Row.Change) - real(row, factorIndex(row, k)) * real(row, Row.Change));
    }
  }
}

/** Holds at their bounds the limits, or else the drives, that would pass them. Says whether there were any. */
function holdAtBounds(start: usize, end: usize, limits: bool): bool {
  let any = false;
  for (let row = start; row < end; row += ROW_BYTES) {
    if (!intAt(row, RowInt.IsFree) || isLimit(row) != limits || !boundChange(row)) continue;
    addChange(row);
    setFree(start, row, false);
    any = true;
  }
  return any;
}

function solveGroup(start: usize, end: usize, isPushing: bool): void {
  for (let row = start; row < end; row += ROW_BYTES) {
    aim(row, isPushing);
    if (isLimit(row)) writeExcess(row);
    setFree(start, row, !isLimit(row) || impulseOf(row) > 0 || real(row, Row.Change) < 0);
  }
  for (let retries = RETRIES; ; retries--) {
    if (!intAt(start, RowInt.IsFactored)) factor(start, end);
    substitute(start, end);
    // Limits go first: a drive that pulls away from one only seems to need all its force.
    if (retries == 0 || !(holdAtBounds(start, end, true) || holdAtBounds(start, end, false))) break;
  }
  for (let row = start; row < end; row += ROW_BYTES) {
    boundChange(row);
    if (abs<f64>(real(row, Row.Change)) < 1e300) addChange(row);
  }
}

export function solveJoints(start: usize, end: usize, isPushing: bool): void {
  for (let group = start; group < end; group = intAt(group, RowInt.GroupEnd)) {
    solveGroup(group, intAt(group, RowInt.GroupEnd), isPushing);
  }
}
