/** A block holds one manifold in each lane. They share no dynamic body and have the same number of points. */
import { Address } from '../../layout';
import { Lane, gather, minus } from '../lane';
import { intAt } from '../records';
import { LANE_BYTES, at, dot } from '../vectors';

/** How a push along one direction at one point turns the two bodies. */
export const enum Lever {
  /** anchor × direction */
  ArmA = 0,
  ArmB = 3,
  /** inverse inertia × arm */
  ResponseA = 6,
  ResponseB = 9,
  Size = 12,
}

/** Offsets in lanes. */
export const enum Block {
  PointCount = 0,
  // Addresses of records.
  Manifold = 1,
  BodyA = 2,
  BodyB = 3,
  /** Where a body's new velocity goes: nowhere, if it is not dynamic. */
  TargetA = 4,
  TargetB = 5,
  Normal = 6,
  Friction = 9,
  InverseMassA = 10,
  InverseMassB = 13,
  /** How much one unit of impulse along the normal changes the centres' relative speed. */
  NormalResponse = 16,
  PushRate = 17,
  ImpulseScale = 18,
  Restitution = 19,
  Tangent1 = 20,
  Tangent2 = 23,
  SlideLever1 = 26,
  SlideLever2 = 38,
  /** The symmetric 2×2 mass: 11, 22, 12. */
  SlideMass = 50,
  /** A single mass, no larger than the 2×2 one in any direction. */
  SkidMass = 53,
  SlideImpulse1 = 54,
  SlideImpulse2 = 55,
  TwistMass = 56,
  TwistImpulse = 57,
  TwistResponseA = 58,
  TwistResponseB = 61,
  /** Negative, as an overlap is. */
  PushLimit = 64,
  Points = 65,
}

/** A point starts with its lever. */
export const enum Point {
  Mass = 12,
  /** From the manifold's centre. */
  Distance = 13,
  StartSeparation = 14,
  Separation = 15,
  Impulse = 16,
  TotalImpulse = 17,
  /** Before the solve. */
  ClosingSpeed = 18,
  Size = 19,
}

export const POINT_BYTES = Point.Size * LANE_BYTES;

// A linear and an angular vector of each body, as `gatherPair` leaves them.
export const LINEAR_A: usize = Address.Scratch;
export const ANGULAR_A: usize = LINEAR_A + 3 * LANE_BYTES;
export const LINEAR_B: usize = LINEAR_A + 6 * LANE_BYTES;
export const ANGULAR_B: usize = LINEAR_A + 9 * LANE_BYTES;
/** Working room that any one function may use. */
export const SPARE: usize = LINEAR_A + 12 * LANE_BYTES;
/** A body record that is written and never read. */
export const NOWHERE: usize = Address.Bodies - 256;

export function firstPoint(block: usize): usize {
  return at(block, Block.Points);
}

/** Also the address of the next block. */
export function endOf(block: usize): usize {
  return firstPoint(block) + intAt(block, Block.PointCount) * POINT_BYTES;
}

export function canTwist(block: usize): bool {
  return intAt(block, Block.PointCount) > 1;
}

/** Gathers the linear vector at `word` of both bodies, and the angular one that follows it. */
export function gatherPair(block: usize, word: i32): void {
  gather(LINEAR_A, at(block, Block.BodyA), word);
  gather(ANGULAR_A, at(block, Block.BodyA), word + 4);
  gather(LINEAR_B, at(block, Block.BodyB), word);
  gather(ANGULAR_B, at(block, Block.BodyB), word + 4);
}

/** B's gathered linear vector less A's, along the normal. */
export function linearAlongNormal(block: usize): Lane {
  return minus(dot(at(block, Block.Normal), LINEAR_B), dot(at(block, Block.Normal), LINEAR_A));
}

/** What the gathered angular vectors add to that at a lever. */
export function angularAlong(lever: usize): Lane {
  return minus(dot(at(lever, Lever.ArmB), ANGULAR_B), dot(at(lever, Lever.ArmA), ANGULAR_A));
}
