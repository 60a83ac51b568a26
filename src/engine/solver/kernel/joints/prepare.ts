/** Builds a step's batches from the plan and the joints' records, and stores their results. */
import {
  Group,
  JointFlag,
  Pattern,
  PatternEntry,
  PatternJoint,
  PatternRow,
  SolverJoint,
  SolverRow,
} from '../../joint-layout';
import { Header, SolverBody } from '../../layout';
import { LANES, Lane, gather, ifAbove, scatter, splat } from '../lane';
import { bodyAt, headerInt, intAt, setInt } from '../records';
import { Scratch } from '../scratch';
import { at, clear, magnitude, read, write } from '../vectors';
import {
  BatchInt,
  ENTRY_BYTES,
  EntryInt,
  HEADER_BYTES,
  JOINT_BYTES,
  Joint,
  JointInt,
  MEMBER_BYTES,
  Member,
  ROW_BYTES,
  Row,
  RowInt,
  batchEnd,
  firstJoint,
  firstMember,
  firstRow,
  rowsEnd,
} from './batch';
import { startMember, storeTurn } from './members';

/** A body record that is written and never read. */
const DUMMY_BODY: usize = Scratch.JointPrepare;
/** For each lane, where its system lists its bodies and joints. */
const SYSTEMS: usize = DUMMY_BODY + SolverBody.Size * 4;

function patternOf(group: usize): usize {
  return group + Group.Pattern * 4;
}

function nextGroup(group: usize): usize {
  return group + intAt(group, Group.Length) * 4;
}

/** Where the parts of a batch start, as `BatchInt` numbers them, counted from the batch. */
function offsetOf(pattern: usize, part: BatchInt): i32 {
  let bytes = HEADER_BYTES + intAt(pattern, Pattern.BodyCount) * MEMBER_BYTES;
  if (part > BatchInt.Joints) bytes += intAt(pattern, Pattern.JointCount) * JOINT_BYTES;
  if (part > BatchInt.Rows) bytes += intAt(pattern, Pattern.RowCount) * ROW_BYTES;
  if (part > BatchInt.Entries) bytes += intAt(pattern, Pattern.EntryCount) * ENTRY_BYTES;
  return bytes;
}

export function batchBytes(): i32 {
  let bytes = 0;
  let group: usize = headerInt(Header.JointPlan);
  for (let i = 0; i < headerInt(Header.GroupCount); i++, group = nextGroup(group)) {
    bytes +=
      ((intAt(group, Group.SystemCount) + LANES - 1) / LANES) * offsetOf(patternOf(group), BatchInt.End);
  }
  return bytes;
}

function fillMember(member: usize, index: i32): void {
  for (let lane = 0; lane < LANES; lane++) {
    const body = bodyAt(intAt(intAt(SYSTEMS, lane), index));
    setInt(at(member, Member.Source), lane, <i32>body);
    setInt(at(member, Member.Target), lane, <i32>(intAt(body, SolverBody.Dynamic) ? body : DUMMY_BODY));
  }
  startMember(member);
}

function fillJoint(joint: usize, index: i32): void {
  const records = at(joint, Joint.Record);
  for (let lane = 0; lane < LANES; lane++) {
    setInt(
      records,
      lane,
      headerInt(Header.Joints) + intAt(intAt(SYSTEMS, lane), index) * SolverJoint.Size * 4,
    );
  }
  gather(at(joint, Joint.Gap), records, SolverJoint.Gap, 4);
  gather(at(joint, Joint.ArmA), records, SolverJoint.ArmA, 4);
  gather(at(joint, Joint.ArmB), records, SolverJoint.ArmB, 4);
  if (intAt(joint, JointInt.Flags) & JointFlag.UsesAxes) {
    gather(at(joint, Joint.FrameA), records, SolverJoint.FrameA, 4);
    gather(at(joint, Joint.FrameB), records, SolverJoint.FrameB, 4);
  }
  gather(at(joint, Joint.AngularImpulse), records, SolverJoint.AngularImpulse, 4);
  write(joint, Joint.ExpectedAngle, read(joint, Joint.Angle));
  clear(at(joint, Joint.Impulse));
  clear(at(joint, Joint.AngularImpulse));
}

/** `word` is where the row lies in the joint's record. */
function fillRow(row: usize, joint: usize, word: i32): void {
  const records = at(joint, Joint.Record);
  setInt(row, RowInt.MemberA, intAt(joint, JointInt.MemberA));
  setInt(row, RowInt.MemberB, intAt(joint, JointInt.MemberB));
  gather(at(row, Row.Low), records, word + SolverRow.Low, 4);
  gather(at(row, Row.Impulse), records, word + SolverRow.Impulse, 4);
  gather(at(row, Row.Value), records, word + SolverRow.Value);
  write(row, Row.IsFree, splat(1));
}

/** Reads the pattern from start to end, and turns its numbers into addresses in the batch. */
function fillBatch(batch: usize, pattern: usize): void {
  for (let part = BatchInt.Joints; part <= BatchInt.End; part++)
    setInt(batch, part, <i32>batch + offsetOf(pattern, part));
  setInt(batch, BatchInt.IsBounded, intAt(pattern, Pattern.IsBounded));
  const members = <i32>firstMember(batch);
  let index = 0;
  for (let member = firstMember(batch); member < firstJoint(batch); member += MEMBER_BYTES)
    fillMember(member, index++);

  let next = pattern + Pattern.Size * 4;
  let row = firstRow(batch),
    entry = rowsEnd(batch);
  for (let joint = firstJoint(batch); joint < firstRow(batch); joint += JOINT_BYTES) {
    const rowCount = intAt(next, PatternJoint.RowCount);
    setInt(joint, JointInt.MemberA, members + intAt(next, PatternJoint.BodyA) * MEMBER_BYTES);
    setInt(joint, JointInt.MemberB, members + intAt(next, PatternJoint.BodyB) * MEMBER_BYTES);
    setInt(joint, JointInt.RowsEnd, <i32>row + rowCount * ROW_BYTES);
    setInt(joint, JointInt.Flags, intAt(next, PatternJoint.Flags));
    fillJoint(joint, index++);
    next += PatternJoint.Size * 4;

    for (let i = 0; i < rowCount; i++, row += ROW_BYTES) {
      const end = entry + intAt(next, PatternRow.EntryCount) * ENTRY_BYTES;
      setInt(row, RowInt.Freedom, intAt(next, PatternRow.Freedom));
      setInt(row, RowInt.Role, intAt(next, PatternRow.Role));
      setInt(row, RowInt.Entries, <i32>entry);
      setInt(row, RowInt.EntriesEnd, <i32>end);
      fillRow(row, joint, SolverJoint.Rows + i * SolverRow.Size);
      for (next += PatternRow.Size * 4; entry < end; entry += ENTRY_BYTES, next += PatternEntry.Size * 4) {
        setInt(entry, EntryInt.Column, <i32>firstRow(batch) + intAt(next, PatternEntry.Column) * ROW_BYTES);
        setInt(entry, EntryInt.SharedBodies, intAt(next, PatternEntry.SharedBodies));
      }
    }
  }
}

/** Puts the plan's systems into batches from `start` on, and returns where the last batch ends. */
export function fillBatches(start: usize): usize {
  let batch = start;
  let group: usize = headerInt(Header.JointPlan);
  for (let i = 0; i < headerInt(Header.GroupCount); i++, group = nextGroup(group)) {
    const pattern = patternOf(group),
      count = intAt(group, Group.SystemCount);
    const systemBytes = (intAt(pattern, Pattern.BodyCount) + intAt(pattern, Pattern.JointCount)) * 4;
    const systems = <i32>nextGroup(group) - count * systemBytes;
    for (let first = 0; first < count; first += LANES, batch = batchEnd(batch)) {
      // Spare lanes repeat the last system, and so write the very same results.
      for (let lane = 0; lane < LANES; lane++)
        setInt(SYSTEMS, lane, systems + min(first + lane, count - 1) * systemBytes);
      fillBatch(batch, pattern);
    }
  }
  return batch;
}

/** Should the solver ever overflow, the next step starts afresh. */
function finite(record: usize, field: i32): Lane {
  return ifAbove(splat(1e37), magnitude(read(record, field)), read(record, field), splat(0));
}

function storeFour(records: usize, word: i32, from: usize): void {
  scatter(records, word, finite(from, 0), finite(from, 1), finite(from, 2), finite(from, 3));
}

export function storeBatch(batch: usize): void {
  for (let member = firstMember(batch); member < firstJoint(batch); member += MEMBER_BYTES) storeTurn(member);
  let row = firstRow(batch);
  for (let joint = firstJoint(batch); joint < firstRow(batch); joint += JOINT_BYTES) {
    const records = at(joint, Joint.Record);
    storeFour(records, SolverJoint.Impulse, at(joint, Joint.Impulse));
    storeFour(records, SolverJoint.AngularImpulse, at(joint, Joint.AngularImpulse));
    for (let word = SolverJoint.Rows; row < <usize>intAt(joint, JointInt.RowsEnd); word += SolverRow.Size) {
      storeFour(records, word + SolverRow.Impulse, at(row, Row.Impulse));
      scatter(
        records,
        word + SolverRow.Value,
        finite(row, Row.Value),
        read(row, Row.MaxImpulse),
        finite(row, Row.SteadyPressure),
      );
      row += ROW_BYTES;
    }
  }
}
