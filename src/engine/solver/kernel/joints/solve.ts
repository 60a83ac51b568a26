/**
 * The passes over a batch of joints. All the rows of a system are solved at once:
 *
 *   (J M⁻¹Jᵀ + Γ) Δλ = −(J v + b + Γ λ)        λ ← λ + Δλ        v ← v + M⁻¹Jᵀ Δλ
 *
 * One row at a time, as contacts are solved, a long chain with a heavy end would stretch like rubber. `rows.ts` has
 * b and γ, `frames.ts` has J, and `active-set.ts` keeps λ within its bounds.
 */
import { JointFlag, Role } from '../../joint-layout';
import { Header } from '../../layout';
import { minus, plus, root, splat } from '../lane';
import { headerFloat, intAt, setInt } from '../records';
import { Scratch } from '../scratch';
import { addScaled, at, dot, magnitude, plusTimes, read, write } from '../vectors';
import { solveRows } from './active-set';
import {
  BatchInt,
  JOINT_BYTES,
  Joint,
  JointInt,
  Member,
  ROW_BYTES,
  Row,
  RowInt,
  firstJoint,
  firstRow,
  rowsEnd,
} from './batch';
import { Frames, isAngular, measure, placeFrames } from './frames';
import { addLinear } from './jacobian';
import { writeCouplings } from './matrix';
import {
  addImpulse,
  applyChanges,
  applyPulls,
  readPoses,
  readVelocities,
  replaceWarmStart,
  splitWarmStart,
} from './members';
import { prepareRow, writeResidual } from './rows';

const FRAMES: usize = Scratch.JointLinearize;

/** Tells a hinge what angle to expect after the next substep, since a fast one can make over half a turn in it. */
function expectTurn(joint: usize, frames: usize): void {
  const axis = at(frames, Frames.TwistAxis);
  const spinA = at(intAt(joint, JointInt.MemberA), Member.Spin),
    spinB = at(intAt(joint, JointInt.MemberB), Member.Spin);
  const speed = minus(dot(axis, spinB), dot(axis, spinA));
  write(
    joint,
    Joint.ExpectedAngle,
    plusTimes(read(joint, Joint.Angle), speed, splat(headerFloat(Header.Substep))),
  );
}

/** Measures every row at the bodies' present poses, builds the matrix, and renews the warm start for the new J. */
function linearize(batch: usize): void {
  splitWarmStart(batch);
  let row = firstRow(batch);
  for (let joint = firstJoint(batch), end = firstRow(batch); joint < end; joint += JOINT_BYTES) {
    placeFrames(FRAMES, joint);
    write(joint, Joint.Strain, splat(0));
    if (intAt(joint, JointInt.Flags) & JointFlag.CountsTurns) expectTurn(joint, FRAMES);
    for (let first = row, last: usize = intAt(joint, JointInt.RowsEnd); row < last; row += ROW_BYTES) {
      measure(row, FRAMES);
      writeCouplings(row);
      prepareRow(row, joint, first, FRAMES);
      addImpulse(row, read(row, Row.Impulse));
    }
  }
  replaceWarmStart(batch);
  setInt(batch, BatchInt.FirstStaleRow, <i32>firstRow(batch));
}

function solvePass(batch: usize, isPushing: bool): void {
  const first = firstRow(batch),
    end = rowsEnd(batch);
  for (let row = first; row < end; row += ROW_BYTES) writeResidual(row, isPushing);
  solveRows(batch);
  for (let row = first; row < end; row += ROW_BYTES) {
    addImpulse(row, read(row, Row.Change));
    write(row, Row.Impulse, plus(read(row, Row.Impulse), read(row, Row.Change)));
  }
  applyChanges(batch);
}

/** Adds the substep's impulses to what each joint has carried in this step. */
function sumLoads(batch: usize): void {
  let row = firstRow(batch);
  for (let joint = firstJoint(batch), end = firstRow(batch); joint < end; joint += JOINT_BYTES) {
    for (let last: usize = intAt(joint, JointInt.RowsEnd); row < last; row += ROW_BYTES) {
      const impulse = read(row, Row.Impulse);
      if (isAngular(row)) addScaled(at(joint, Joint.AngularImpulse), at(row, Row.AngularB), impulse);
      else addLinear(at(joint, Joint.Impulse), row, impulse);
    }
  }
}

/**
 * Tells the bodies how hard their joints twist them, and how hard they pull on what arms. A motor's torque is left
 * out: it does not change as the body turns about the motor's axis.
 */
function reportPulls(batch: usize): void {
  let row = firstRow(batch);
  for (let joint = firstJoint(batch), end = firstRow(batch); joint < end; joint += JOINT_BYTES) {
    let squares = splat(0),
      angular = splat(0);
    for (let last: usize = intAt(joint, JointInt.RowsEnd); row < last; row += ROW_BYTES) {
      const impulse = read(row, Row.Impulse);
      if (!isAngular(row)) squares = plusTimes(squares, impulse, impulse);
      else if (intAt(row, RowInt.Role) != Role.Drive) angular = plus(angular, magnitude(impulse));
    }
    const impulse = plus(root(squares), read(joint, Joint.Strain));
    for (let side = 0; side < 2; side++) {
      const member: usize = intAt(joint, JointInt.MemberA + side),
        arm = at(joint, side ? Joint.ArmB : Joint.ArmA);
      write(
        member,
        Member.Pull,
        plusTimes(plus(read(member, Member.Pull), angular), impulse, root(dot(arm, arm))),
      );
    }
  }
  applyPulls(batch);
}

export function startBatch(batch: usize): void {
  readVelocities(batch);
  linearize(batch);
}

export function pushBatch(batch: usize): void {
  readVelocities(batch);
  solvePass(batch, true);
  reportPulls(batch);
}

export function relaxBatch(batch: usize): void {
  readVelocities(batch);
  readPoses(batch);
  linearize(batch);
  solvePass(batch, false);
  sumLoads(batch);
}
