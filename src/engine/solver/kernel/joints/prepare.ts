/** Turns joints into rows, and keeps the rows true to the bodies' poses through the substeps. */
import { Freedom, Header, JointSlot, SolverBody, SolverJoint } from '../../layout';
import { bodyOfJoint, placeFrames, writeJacobian, writeValue } from './frames';
import { BAND, ROW_BYTES, Row, RowInt, applyChange, real, setReal, writeCoupling } from './rows';
import { floatAt, headerInt, intAt, setInt } from '../records';

/** A rigid row gives way by this share, so that joints which say the same thing twice can be solved together. */
const GIVE = 1e-5;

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

/** The earliest row from `group` on that acts on one of a joint's dynamic bodies; at the latest, the joint's own. */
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

/**
 * Lays the listed joints' rows out from `start`, and returns where they end. A group, which is solved as one,
 * runs on until a joint shares a body with one that lies farther back than the band reaches.
 */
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

function measureJoint(joint: usize): void {
  placeFrames(joint);
  const free = <i32>real(joint, SolverJoint.Free);
  const previous = real(joint, SolverJoint.Value);
  writeValue(joint + SolverJoint.Value * 8, free);
  if (free != Freedom.AboutX) return;
  const angle = real(joint, SolverJoint.Value);
  setReal(
    joint,
    SolverJoint.Value,
    angle + 2 * Math.PI * floor<f64>((previous - angle) / (2 * Math.PI) + 0.5),
  );
}

function linearizeRow(row: usize, joint: usize, slot: i32): void {
  const value = real(joint, SolverJoint.Value);
  writeJacobian(
    row,
    slot < JointSlot.Drive ? slot : <i32>real(joint, SolverJoint.Free),
    slot == JointSlot.Max ? -1 : 1,
  );
  writeResponse(row);
  if (slot == JointSlot.Min) setReal(row, Row.Error, value - real(joint, SolverJoint.Min));
  else if (slot == JointSlot.Max) setReal(row, Row.Error, real(joint, SolverJoint.Max) - value);
  else if (slot == JointSlot.Drive) setReal(row, Row.Error, value - real(joint, SolverJoint.Target));
  else writeValue(row + Row.Error * 8, slot);
  writeCoupling(row, Row.Compliance, row);
  const softness = slot == JointSlot.Drive ? real(joint, SolverJoint.Compliance) : 0;
  setReal(row, Row.Compliance, max<f64>(softness, GIVE * real(row, Row.Compliance)));
  setInt(row, RowInt.IsFactored, 0);
}

/** Also moves each row's impulse in the bodies' warm starts from its old direction to its new one. */
export function linearizeJoints(start: usize, end: usize, isFirst: bool): void {
  for (let row = start, measured: usize = 0; row < end; row += ROW_BYTES) {
    const joint: usize = intAt(row, RowInt.Joint),
      slot = intAt(row, RowInt.Slot);
    if (joint != measured) measureJoint(joint);
    measured = joint;
    setReal(row, Row.Change, real(joint, SolverJoint.Impulses + slot));
    if (!isFirst) applyChange(row, SolverBody.FreeVelocity);
    linearizeRow(row, joint, slot);
    setReal(row, Row.Change, -real(row, Row.Change));
    applyChange(row, SolverBody.FreeVelocity);
  }
}
