/**
 * A batch is one system of joints in each lane, all of the same pattern, with copies of the bodies that they act on.
 * It lasts for one step, and is laid out as: its header, members, joints, rows, entries.
 *
 * Each record starts with whole numbers that all lanes share (`…Int`, in words) and goes on with lanes.
 */
import { LANES } from '../lane';
import { intAt } from '../records';
import { LANE_BYTES } from '../vectors';

export const enum BatchInt {
  // Where each part starts, which is where the one before it ends.
  Joints,
  Rows,
  Entries,
  End,
  IsBounded,
  /** The first row whose factors do not fit the present matrix and free rows. No row's depend on a later one. */
  FirstStaleRow,
}

/** A body. Its first two lanes hold addresses: of its record, and of where results go. */
export const enum Member {
  Source = 0,
  Target = 1,
  Velocity = 2,
  Spin = 5,
  InverseMass = 8,
  InverseInertia = 11,
  Travel = 17,
  /** The body's `Turn` when `Rotation` was last brought up to date. */
  Turn = 20,
  /** A quaternion: how it has turned since the step began. */
  Rotation = 23,
  /** Sums of impulses that have yet to be applied. */
  Impulse = 27,
  AngularImpulse = 30,
  /** Its share of the body's `Pull`. */
  Pull = 33,
  /** The velocity, and then the spin, that this batch's impulses give it in a substep. */
  Carried = 34,
  /** The same for everything else in its warm start. In an exact system that is its contacts. */
  Pressed = 40,
  Size = 46,
}

export const enum JointInt {
  MemberA,
  MemberB,
  RowsEnd,
  Flags,
}

/** As in `SolverJoint`. */
export const enum Joint {
  Record = 4 / LANES,
  Gap = Record + 1,
  Reach = Gap + 3,
  ArmA = Reach + 1,
  Give = ArmA + 3,
  ArmB = Give + 1,
  Mass = ArmB + 3,
  FrameA = Mass + 1,
  FrameB = FrameA + 4,
  Impulse = FrameB + 4,
  AngularImpulse = Impulse + 3,
  Angle = AngularImpulse + 3,
  /** What `Twist` is measured within half a turn of. */
  ExpectedAngle,
  /** The impulse that its present error calls for: see `prepareLockOrLimit`. */
  Strain,
  Size,
}

export const enum RowInt {
  MemberA,
  MemberB,
  Freedom,
  Role,
  Entries,
  EntriesEnd,
}

export const enum Row {
  /** The Jacobian is [−Linear, AngularA, Linear, AngularB]. */
  Linear = 8 / LANES,
  AngularA = Linear + 3,
  AngularB = AngularA + 3,

  // As in `SolverRow`.
  Low = AngularB + 3,
  High,
  Target,
  Compliance,
  Impulse,
  Speed,
  Keep,
  Rate,
  Value,
  MaxImpulse,
  SteadyPressure,

  /** Its entry on the diagonal of the matrix. */
  Diagonal,
  /** γ, in the row's equation. */
  Leak,
  /** b, in the push pass. */
  Bias,
  /** The bounds on its impulse in this pass. */
  Least,
  Most,
  /** −(J v + b + γ λ) as the pass begins. */
  Residual,
  /** 1 if it is solved for. 0 if its impulse is held at a bound, which is then `Held`. */
  IsFree,
  Held,
  /** Δλ */
  Change,
  /** What Δλ leaves of the residual. */
  Remainder,
  InversePivot,
  /** For `matrix.ts` alone. */
  Work,
  Size,
}

export const enum EntryInt {
  /** The address of the column's row. */
  Column,
  SharedBodies,
}

export const enum Entry {
  /** In the matrix, and in its factor L. */
  Coupling = 4 / LANES,
  Factor,
  Size,
}

export const HEADER_BYTES = 32;
export const MEMBER_BYTES = Member.Size * LANE_BYTES;
export const JOINT_BYTES = Joint.Size * LANE_BYTES;
export const ROW_BYTES = Row.Size * LANE_BYTES;
export const ENTRY_BYTES = Entry.Size * LANE_BYTES;

export function firstMember(batch: usize): usize {
  return batch + HEADER_BYTES;
}
export function firstJoint(batch: usize): usize {
  return intAt(batch, BatchInt.Joints);
}
export function firstRow(batch: usize): usize {
  return intAt(batch, BatchInt.Rows);
}
export function rowsEnd(batch: usize): usize {
  return intAt(batch, BatchInt.Entries);
}
export function batchEnd(batch: usize): usize {
  return intAt(batch, BatchInt.End);
}
export function firstEntry(row: usize): usize {
  return intAt(row, RowInt.Entries);
}
export function entriesEnd(row: usize): usize {
  return intAt(row, RowInt.EntriesEnd);
}
export function columnOf(entry: usize): usize {
  return intAt(entry, EntryInt.Column);
}
