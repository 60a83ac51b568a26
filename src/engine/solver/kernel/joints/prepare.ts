/**
 * Turns joints into rows, sorts the rows into groups, and linearizes them again whenever the bodies have moved.
 *
 * With q and J the value and Jacobian of the joint's `Free` freedom (see `frames.ts`), a joint has up to nine
 * rows:
 *
 *   Row                   Error C         Jacobian   Impulse
 *   each locked freedom   its own value   its own    any
 *   drive                 q − Target      J          |λ| ≤ MaxImpulse
 *   lower limit           q − Min         J          λ ≥ 0
 *   upper limit           Max − q         −J         λ ≥ 0
 *
 * A group is a run of rows that `solve.ts` solves as one system. Groups are not connected components. Joints are
 * taken in the order of their creation, and a group ends at the first joint that shares a dynamic body with a row
 * of the group more than `BAND` rows back. So a chain made link by link is one group however long it is, and
 * unrelated mechanisms may share a group. But a wide net, a hub with many joints, a long loop or a long chain made
 * out of order is cut into several, and the joints on the two sides of a cut are not solved together.
 */
import { Freedom, Header, JointSlot, SolverBody, SolverJoint } from '../../layout';
import { bodyOfJoint, placeFrames, writeJacobian, writeValue } from './frames';
import { BAND, ROW_BYTES, Row, RowInt, applyChange, real, setReal, writeCoupling } from './rows';
import { floatAt, headerInt, intAt, setInt } from '../records';
import { Scratch } from '../scratch';

/**
 * A row's least compliance, as a share of its diagonal entry in K. Redundant rows, such as those of two hinges on
 * one door, would otherwise make K singular.
 */
const MIN_COMPLIANCE = 1e-5;

/** The frames of the joint whose rows are being linearized. */
const FRAMES: usize = Scratch.JointPrepare;

function listedJoint(index: i32): usize {
  return headerInt(Header.Joints) + intAt(headerInt(Header.JointList), index) * SolverJoint.Size * 8;
}

/** A bit for each slot that has a row. */
function slotsOf(joint: usize): i32 {
  return (
    (<i32>real(joint, SolverJoint.Locked)) |
    ((<i32>(real(joint, SolverJoint.MaxImpulse) > 0)) << JointSlot.Drive) |
    ((<i32>(real(joint, SolverJoint.Min) > -1e300)) << JointSlot.Min) |
    ((<i32>(real(joint, SolverJoint.Max) < 1e300)) << JointSlot.Max)
  );
}

function bytesOf(joint: usize): i32 {
  let bytes = 0;
  for (let slots = slotsOf(joint); slots != 0; slots &= slots - 1) bytes += ROW_BYTES;
  return bytes;
}

export function jointRowBytes(): i32 {
  let bytes = 0;
  for (let i = 0; i < headerInt(Header.JointCount); i++) bytes += bytesOf(listedJoint(i));
  return bytes;
}

/**
 * The earliest row from `group` on that acts on one of a joint's dynamic bodies, or else `own`, the joint's first
 * row. A body that has no row in the group yet gets `own` as its `FirstRow`.
 */
function firstCoupledRow(joint: usize, group: usize, own: usize): usize {
  let first = own;
  for (let side = 0; side < 2; side++) {
    const body = bodyOfJoint(joint, side);
    if (!intAt(body, SolverBody.Dynamic)) continue;
    if (<usize>intAt(body, SolverBody.FirstRow) < group) setInt(body, SolverBody.FirstRow, <i32>own);
    first = min<usize>(first, intAt(body, SolverBody.FirstRow));
  }
  return first;
}

/** Lays the listed joints' rows out in groups from `start`, and returns where they end. */
export function layOutJoints(start: usize): usize {
  const count = headerInt(Header.JointCount);
  for (let i = 0; i < 2 * count; i++) setInt(bodyOfJoint(listedJoint(i >> 1), i & 1), SolverBody.FirstRow, 0);
  let row = start,
    group = start;
  for (let i = 0; i < count; i++) {
    const joint = listedJoint(i);
    if (row + bytesOf(joint) - firstCoupledRow(joint, group, row) > <usize>(BAND * ROW_BYTES)) group = row;
    const first = firstCoupledRow(joint, group, row);
    for (let slot = 0; slot < JointSlot.Count; slot++) {
      if (!(slotsOf(joint) & (1 << slot))) continue;
      setInt(row, RowInt.BodyA, <i32>bodyOfJoint(joint, 0));
      setInt(row, RowInt.BodyB, <i32>bodyOfJoint(joint, 1));
      setInt(row, RowInt.Joint, <i32>joint);
      setInt(row, RowInt.Slot, slot);
      setInt(row, RowInt.First, <i32>first);
      row += ROW_BYTES;
    }
    setInt(group, RowInt.GroupEnd, <i32>row);
  }
  return row;
}

/** M⁻¹Jᵀ, with the inertia that the bodies had as the step began. */
function writeResponse(row: usize): void {
  for (let side = 0; side < 2; side++) {
    const body = intAt(row, RowInt.BodyA + side);
    const linear = Row.Jacobian + 6 * side,
      angular = linear + 3;
    for (let i = 0; i < 3; i++) {
      let spin: f64 = 0;
      for (let j = 0; j < 3; j++) {
        const entry = i == j ? SolverBody.InertiaDiagonal + i : SolverBody.InertiaSkew + i + j - 1;
        spin += floatAt(body, entry) * real(row, angular + j);
      }
      setReal(
        row,
        Row.Response + linear + i,
        floatAt(body, SolverBody.InverseMass + i) * real(row, linear + i),
      );
      setReal(row, Row.Response + angular + i, spin);
    }
  }
}

/** Updates q. A hinge's angle gains the whole turns that bring it nearest to its last value. */
function updateValue(joint: usize, frames: usize): void {
  const free = <i32>real(joint, SolverJoint.Free);
  const previous = real(joint, SolverJoint.Value);
  writeValue(joint + SolverJoint.Value * 8, frames, free);
  if (free != Freedom.AboutX) return;
  const angle = real(joint, SolverJoint.Value);
  setReal(
    joint,
    SolverJoint.Value,
    angle + 2 * Math.PI * floor<f64>((previous - angle) / (2 * Math.PI) + 0.5),
  );
}

/** Writes the row's Jacobian, response, error and compliance. */
function linearizeRow(row: usize, joint: usize, frames: usize, slot: i32): void {
  const value = real(joint, SolverJoint.Value);
  writeJacobian(
    row,
    frames,
    slot < JointSlot.Drive ? slot : <i32>real(joint, SolverJoint.Free),
    slot == JointSlot.Max ? -1 : 1,
  );
  writeResponse(row);
  if (slot == JointSlot.Min) setReal(row, Row.Error, value - real(joint, SolverJoint.Min));
  else if (slot == JointSlot.Max) setReal(row, Row.Error, real(joint, SolverJoint.Max) - value);
  else if (slot == JointSlot.Drive) setReal(row, Row.Error, value - real(joint, SolverJoint.Target));
  else writeValue(row + Row.Error * 8, frames, slot);
  writeCoupling(row, Row.Compliance, row);
  const compliance = slot == JointSlot.Drive ? real(joint, SolverJoint.Compliance) : 0;
  setReal(row, Row.Compliance, max<f64>(compliance, MIN_COMPLIANCE * real(row, Row.Compliance)));
  setInt(row, RowInt.IsFactored, 0);
}

/**
 * Linearizes every row at the bodies' present poses, and keeps its warm start in step.
 *
 * The warm start is a body's velocity less its free velocity (see `integrate.ts`), and must hold M⁻¹Jᵀλ for the
 * new J. So each row adds its impulse to the free velocities along the old J, then subtracts it along the new one.
 * The first call of a step has no old J, and only subtracts.
 */
export function linearizeJoints(start: usize, end: usize, isFirst: bool): void {
  for (let row = start, placed: usize = 0; row < end; row += ROW_BYTES) {
    const joint: usize = intAt(row, RowInt.Joint),
      slot = intAt(row, RowInt.Slot);
    if (joint != placed) {
      placeFrames(FRAMES, joint);
      updateValue(joint, FRAMES);
    }
    placed = joint;
    setReal(row, Row.Change, real(joint, SolverJoint.Impulses + slot));
    if (!isFirst) applyChange(row, SolverBody.FreeVelocity);
    linearizeRow(row, joint, FRAMES, slot);
    setReal(row, Row.Change, -real(row, Row.Change));
    applyChange(row, SolverBody.FreeVelocity);
  }
}
