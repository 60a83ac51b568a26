/**
 * Solves each group of joint rows as one linear system. One row at a time, as contacts are solved, a long chain
 * with a heavy end would stretch like rubber. The groups are solved one after another, once in each pass, and
 * `prepare.ts` says where they are cut.
 *
 * Each row asks for J v + b + γ λ = 0, a soft constraint as in Erin Catto's talk "Soft Constraints". With K = J
 * M⁻¹Jᵀ over the group's active rows, the inverse of their effective mass, and Γ the diagonal matrix of their
 * compliances:
 *
 *   (K + Γ) Δλ = −(J v + b + Γ λ)        λ ← λ + Δλ        v ← v + M⁻¹Jᵀ Δλ
 *
 * The bias, where C is the row's error and β is `BAUMGARTE`:
 *
 *                              Push pass                        Relax pass
 *   lock, or limit at C ≤ 0    β C / h, up to a top speed       0
 *   limit at C > 0             C / h, which is speculative      C / h
 *   drive                      Rate × C − Speed                 as in the push pass before it
 *
 * A motor has only a `Speed`. A spring has a `Rate` and a compliance, which the world derives from its frequency
 * and damping ratio.
 *
 * Limits and drives have bounds on λ, which an active set handles. A limit starts active if it carries an impulse
 * or J v + b < 0, and every other row starts active. A row that the solution would take past a bound is set to
 * that bound and leaves the set, and the rest are solved again. No row joins the set during a pass, and after
 * `RETRIES` the impulses are simply clamped, so the result can be approximate.
 */
import { Header, JointSlot, SolverBody, SolverJoint } from '../../layout';
import {
  ROW_BYTES,
  Row,
  RowInt,
  applyChange,
  real,
  setReal,
  writeCoupling,
  writeVelocityError,
} from './rows';
import { headerFloat, intAt, setInt } from '../records';

/** The share of a joint's error that a substep takes out. */
const BAUMGARTE = 0.4;
/** The top speed at which a joint's error is corrected, as a multiple of the contacts' `MaxPushSpeed`. */
const BIAS_SPEED_FACTOR: f64 = 20;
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

/** Clamps `Change` so that λ + Δλ is within the bounds of a limit or a drive. Says whether it had to. */
function clampChange(row: usize): bool {
  if (intAt(row, RowInt.Slot) < JointSlot.Drive) return false;
  const wanted = impulseOf(row) + real(row, Row.Change);
  const maxImpulse = real(intAt(row, RowInt.Joint), SolverJoint.MaxImpulse);
  const allowed = isLimit(row) ? max<f64>(wanted, 0) : clamp(wanted, -maxImpulse, maxImpulse);
  if (allowed == wanted) return false;
  setReal(row, Row.Change, allowed - impulseOf(row));
  return true;
}

function writeBias(row: usize, isPushing: bool): void {
  const perSubstep = 1 / <f64>headerFloat(Header.Substep);
  const error = real(row, Row.Error);
  if (intAt(row, RowInt.Slot) == JointSlot.Drive) {
    // A spring keeps its force through the relax pass. Updating it there would bleed energy.
    if (!isPushing) return;
    const joint = intAt(row, RowInt.Joint),
      value = real(joint, SolverJoint.Value);
    // A motor slows as it nears a limit, so that it does not press on the limit with all its force.
    const toMin = (real(joint, SolverJoint.Min) - value) * perSubstep * BAUMGARTE;
    const toMax = (real(joint, SolverJoint.Max) - value) * perSubstep * BAUMGARTE;
    setReal(
      row,
      Row.Bias,
      real(joint, SolverJoint.Rate) * error - clamp(real(joint, SolverJoint.Speed), toMin, toMax),
    );
  } else if (isLimit(row) && error > 0) setReal(row, Row.Bias, error * perSubstep);
  else {
    const maxSpeed: f64 = isPushing ? BIAS_SPEED_FACTOR * headerFloat(Header.MaxPushSpeed) : 0;
    setReal(row, Row.Bias, clamp(error * perSubstep * BAUMGARTE, -maxSpeed, maxSpeed));
  }
}

/** A change to the active set makes the group's factors stale. */
function setActive(group: usize, row: usize, isActive: bool): void {
  if (intAt(row, RowInt.IsActive) != <i32>isActive) setInt(group, RowInt.IsFactored, 0);
  setInt(row, RowInt.IsActive, <i32>isActive);
}

/** Where L's entry for a row and an earlier one lies in the row. */
function factorIndex(row: usize, earlier: usize): i32 {
  return Row.Factors + <i32>(row - earlier) / ROW_BYTES - 1;
}

/**
 * Factors A = K + Γ into L D Lᵀ, with L unit lower triangular and D diagonal, row by row and without pivoting:
 *
 *   Lᵢⱼ Dⱼ = Aᵢⱼ − Σ Lᵢₖ Dₖ Lⱼₖ   over k < j
 *   Dᵢ     = Aᵢᵢ − Σ Lᵢⱼ² Dⱼ      over j < i
 *
 * A row of A is 0 before its `First` column, and then so is that row of L. The sums start there, which makes the
 * cost linear in the number of rows. An inactive row, or one that can move nothing, gets an inverse pivot of 0 and
 * so no Δλ.
 */
function factor(start: usize, end: usize): void {
  for (let row = start; row < end; row += ROW_BYTES) {
    const first: usize = intAt(row, RowInt.First);
    setReal(row, Row.InversePivot, 0);
    if (!intAt(row, RowInt.IsActive)) continue;
    // The entries hold L × D until the row is done.
    for (let column = first; column < row; column += ROW_BYTES) {
      let entry: f64 = 0;
      if (intAt(column, RowInt.IsActive)) {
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

/** Leaves Δλ in each row's `Change`, in three loops: L y = −(J v + b + Γ λ), then z = D⁻¹ y, then Lᵀ Δλ = z. */
function substitute(start: usize, end: usize): void {
  for (let row = start; row < end; row += ROW_BYTES) {
    let change: f64 = 0;
    if (intAt(row, RowInt.IsActive)) {
      writeVelocityError(row);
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
    if (!intAt(row, RowInt.IsActive)) continue;
    for (let k: usize = intAt(row, RowInt.First); k < row; k += ROW_BYTES) {
      setReal(k, Row.Change, real(k, Row.Change) - real(row, factorIndex(row, k)) * real(row, Row.Change));
    }
  }
}

/**
 * Finds the active limits (or, if `limits` is false, drives) that Δλ would take past a bound, applies their
 * impulse up to it, and makes them inactive. Says whether there were any.
 */
function holdAtBounds(start: usize, end: usize, limits: bool): bool {
  let any = false;
  for (let row = start; row < end; row += ROW_BYTES) {
    if (!intAt(row, RowInt.IsActive) || isLimit(row) != limits || !clampChange(row)) continue;
    addChange(row);
    setActive(start, row, false);
    any = true;
  }
  return any;
}

function solveGroup(start: usize, end: usize, isPushing: bool): void {
  for (let row = start; row < end; row += ROW_BYTES) {
    writeBias(row, isPushing);
    if (isLimit(row)) writeVelocityError(row);
    setActive(start, row, !isLimit(row) || impulseOf(row) > 0 || real(row, Row.Change) < 0);
  }
  for (let retries = RETRIES; ; retries--) {
    if (!intAt(start, RowInt.IsFactored)) factor(start, end);
    substitute(start, end);
    // Limits go first: a drive that pulls away from one only seems to need all its force.
    if (retries == 0 || !(holdAtBounds(start, end, true) || holdAtBounds(start, end, false))) break;
  }
  for (let row = start; row < end; row += ROW_BYTES) {
    clampChange(row);
    // Skips an impulse that has overflowed or is NaN.
    if (abs<f64>(real(row, Row.Change)) < 1e300) addChange(row);
  }
}

export function solveJoints(start: usize, end: usize, isPushing: bool): void {
  for (let group = start; group < end; group = intAt(group, RowInt.GroupEnd)) {
    solveGroup(group, intAt(group, RowInt.GroupEnd), isPushing);
  }
}
