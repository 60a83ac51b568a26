/** A batch's copies of its bodies: reading them, adding impulses to them, and writing them back. */
import { SolverBody } from '../../layout';
import { Lane, gather, minus, negated, plus, scatter, splat } from '../lane';
import { intAt } from '../records';
import { Scratch } from '../scratch';
import {
  LANE_BYTES,
  add,
  addScaled,
  at,
  clear,
  copy,
  isKnownZero,
  multiply,
  read,
  scatterVector,
  subtract,
  transform,
  write,
} from '../vectors';
import { MEMBER_BYTES, Member, Row, RowInt, firstJoint, firstMember } from './batch';
import { addLinear } from './jacobian';
import { compose, fromRotationVector, normalize, toRotationVector } from '../rotations';

const VECTOR: usize = Scratch.Members;
/** A second vector, or a quaternion. */
const OTHER: usize = VECTOR + 3 * LANE_BYTES;
/** The same two, where they hold a velocity and then a spin. */
const LINEAR = VECTOR;
const ANGULAR = OTHER;

function readInertia(member: usize): void {
  gather(at(member, Member.InverseInertia), at(member, Member.Source), SolverBody.InertiaDiagonal);
  gather(at(member, Member.InverseInertia + 3), at(member, Member.Source), SolverBody.InertiaSkew);
}

export function startMember(member: usize): void {
  gather(at(member, Member.InverseMass), at(member, Member.Source), SolverBody.InverseMass);
  readInertia(member);
  for (let lane = Member.Travel; lane < Member.Size; lane++) write(member, lane, splat(0));
  write(member, Member.Rotation + 3, splat(1));
}

export function readVelocities(batch: usize): void {
  for (let member = firstMember(batch), end = firstJoint(batch); member < end; member += MEMBER_BYTES) {
    gather(at(member, Member.Velocity), at(member, Member.Source), SolverBody.Velocity);
    gather(at(member, Member.Spin), at(member, Member.Source), SolverBody.Spin);
  }
}

/** The warm start is a body's velocity less its free velocity (see `integrate.ts`), and is `Carried` + `Pressed`. */
export function splitWarmStart(batch: usize): void {
  for (let member = firstMember(batch), end = firstJoint(batch); member < end; member += MEMBER_BYTES) {
    gather(LINEAR, at(member, Member.Source), SolverBody.FreeVelocity);
    gather(ANGULAR, at(member, Member.Source), SolverBody.FreeSpin);
    for (let i = 0; i < 6; i++) {
      const warmStart = minus(read(member, Member.Velocity + i), read(LINEAR, i));
      write(member, Member.Pressed + i, minus(warmStart, read(member, Member.Carried + i)));
    }
  }
}

/**
 * Follows the bodies through the substep that has just moved them. `Turn` adds rotation vectors up, which is too
 * rough for a propeller on a banking plane, so each substep's share of it is composed as a quaternion.
 */
export function readPoses(batch: usize): void {
  for (let member = firstMember(batch), end = firstJoint(batch); member < end; member += MEMBER_BYTES) {
    readInertia(member);
    gather(at(member, Member.Travel), at(member, Member.Source), SolverBody.Travel);
    gather(OTHER, at(member, Member.Source), SolverBody.Turn);
    subtract(VECTOR, OTHER, at(member, Member.Turn));
    copy(at(member, Member.Turn), OTHER);
    fromRotationVector(OTHER, VECTOR);
    compose(at(member, Member.Rotation), OTHER, at(member, Member.Rotation));
    normalize(at(member, Member.Rotation));
  }
}

/** Replaces the body's `Turn` with the rotation that its joints have followed. */
export function storeTurn(member: usize): void {
  toRotationVector(VECTOR, at(member, Member.Rotation));
  scatterVector(at(member, Member.Target), SolverBody.Turn, VECTOR);
}

/** Adds Jᵀ × `impulse` to the sums of a row's two bodies. */
export function addImpulse(row: usize, impulse: Lane): void {
  if (isKnownZero(impulse)) return;
  const a: usize = intAt(row, RowInt.MemberA),
    b: usize = intAt(row, RowInt.MemberB);
  addLinear(at(a, Member.Impulse), row, negated(impulse));
  addScaled(at(a, Member.AngularImpulse), at(row, Row.AngularA), impulse);
  addLinear(at(b, Member.Impulse), row, impulse);
  addScaled(at(b, Member.AngularImpulse), at(row, Row.AngularB), impulse);
}

/** Writes M⁻¹ times a member's sums to `LINEAR` and `ANGULAR`, and clears the sums. */
function takeSums(member: usize): void {
  multiply(LINEAR, at(member, Member.InverseMass), at(member, Member.Impulse));
  transform(ANGULAR, at(member, Member.InverseInertia), at(member, Member.AngularImpulse));
  clear(at(member, Member.Impulse));
  clear(at(member, Member.AngularImpulse));
}

/** Applies the sums, which are changes in the impulses, to the bodies' velocities. */
export function applyChanges(batch: usize): void {
  for (let member = firstMember(batch), end = firstJoint(batch); member < end; member += MEMBER_BYTES) {
    takeSums(member);
    add(at(member, Member.Carried), at(member, Member.Carried), LINEAR);
    add(at(member, Member.Carried + 3), at(member, Member.Carried + 3), ANGULAR);
    add(LINEAR, LINEAR, at(member, Member.Velocity));
    add(ANGULAR, ANGULAR, at(member, Member.Spin));
    scatterVector(at(member, Member.Target), SolverBody.Velocity, LINEAR);
    scatterVector(at(member, Member.Target), SolverBody.Spin, ANGULAR);
  }
}

/** Makes the sums, which are the whole impulses, the batch's share of the warm start. */
export function replaceWarmStart(batch: usize): void {
  for (let member = firstMember(batch), end = firstJoint(batch); member < end; member += MEMBER_BYTES) {
    takeSums(member);
    for (let i = 0; i < 6; i++) {
      write(member, Member.Carried + i, read(LINEAR, i));
      const warmStart = plus(read(LINEAR, i), read(member, Member.Pressed + i));
      write(LINEAR, i, minus(read(member, Member.Velocity + i), warmStart));
    }
    scatterVector(at(member, Member.Target), SolverBody.FreeVelocity, LINEAR);
    scatterVector(at(member, Member.Target), SolverBody.FreeSpin, ANGULAR);
  }
}

/** Adds each member's `Pull` to its body's, and clears it. */
export function applyPulls(batch: usize): void {
  for (let member = firstMember(batch), end = firstJoint(batch); member < end; member += MEMBER_BYTES) {
    // `Pull` is the last of these four words.
    gather(OTHER, at(member, Member.Source), SolverBody.InertiaDiagonal, 4);
    const pull = plus(read(OTHER, 3), read(member, Member.Pull));
    scatter(
      at(member, Member.Target),
      SolverBody.InertiaDiagonal,
      read(OTHER, 0),
      read(OTHER, 1),
      read(OTHER, 2),
      pull,
    );
    write(member, Member.Pull, splat(0));
  }
}
