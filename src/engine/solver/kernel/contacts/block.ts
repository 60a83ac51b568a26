/**
 * A block is the working copy of as many manifolds as there are lanes, one in each. They share no dynamic body and
 * have the same number of points. It lasts for one step. `solve.ts` and `friction.ts` define the symbols.
 */
import { intAt } from '../records';
import { LANE_BYTES, at } from '../vectors';

/** Offsets in lanes. */
export const enum Block {
  /** One whole number for all lanes. */
  PointCount = 0,
  // Addresses of records.
  Manifold = 1,
  BodyA = 2,
  BodyB = 3,
  /** Where a body's new velocity goes: to itself, or to a dummy if it is not dynamic. That saves a branch. */
  TargetA = 4,
  TargetB = 5,
  /** From A to B. */
  Normal = 6,
  Friction = 9,
  InverseMassA = 10,
  InverseMassB = 13,
  /** n · (mA⁻¹ + mB⁻¹) n: how much a unit of normal impulse changes the centres' relative speed. */
  NormalResponse = 16,
  /** With the mass scale already multiplied in. */
  BiasRate = 17,
  MassScale = 18,
  RollingArm = 19,
  Tangent1 = 20,
  Tangent2 = 23,
  // A `Jacobian` for each tangent.
  SlideJacobian1 = 26,
  SlideJacobian2 = 38,
  /** The symmetric 2×2 effective mass: 11, 22, 12. */
  SlideMass = 50,
  /** A single effective mass for both tangents, no larger than the 2×2 one in any direction. */
  SlipMass = 53,
  SlideImpulse1 = 54,
  SlideImpulse2 = 55,
  TwistMass = 56,
  TwistImpulse = 57,
  /** I⁻¹ n */
  TwistResponseA = 58,
  TwistResponseB = 61,
  /** Minus the manifold's `PushSpeed`. */
  MinBias = 64,
  /** The manifold's `Drift` along the normal and the two tangents. */
  Drift = 65,
  /** Its `Belt` along the two tangents. */
  Belt = 68,
  Points = 70,
}

/** Offsets in lanes. A point starts with the `Jacobian` of its normal constraint, so it can be passed as one. */
export const enum Point {
  EffectiveMass = 12,
  /** Its distance from the manifold's centre. */
  TwistRadius = 13,
  StartSeparation = 14,
  Separation = 15,
  /** λ, of the present substep. */
  Impulse = 16,
  /** Over the substeps so far. */
  TotalImpulse = 17,
  /** Before the solve. */
  ClosingSpeed = 18,
  Size = 19,
}

export const POINT_BYTES = Point.Size * LANE_BYTES;

export function firstPoint(block: usize): usize {
  return at(block, Block.Points);
}

/** Also the address of the next block. */
export function endOf(block: usize): usize {
  return firstPoint(block) + intAt(block, Block.PointCount) * POINT_BYTES;
}

/** A single point has no twisting friction. */
export function canTwist(block: usize): bool {
  return intAt(block, Block.PointCount) > 1;
}
