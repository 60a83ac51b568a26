/**
 * What the simulation knows of the `Body` and `Joint` classes. State that the step changes lives in flat arrays;
 * a handle holds the rest. The classes sit above the step and call it, so the step sees only these interfaces.
 */
import type { BodyMotion, BodySettings } from './bodies/body-settings.js';
import type { RigidBody } from './bodies/body-types.js';
import type { Listeners } from './events/events.js';
import type { JointSettings } from './joints/joint-settings.js';
import type { PhysicsJoint } from './joints/joint-types.js';

export interface BodyHandle extends RigidBody {
  /** Its row in the world's tables and in the solver's. */
  readonly id: number;
  readonly listeners: Listeners;
  readonly settings: BodySettings;
  readonly joints: readonly JointHandle[];
  /** Takes settings for its own, without applying them to the row. */
  adopt(settings: BodySettings): void;
  /** Applies a pose or velocities that have been checked. */
  change(motion: BodyMotion): void;
  /** Copies out its last values, and lets go of the row. */
  detach(): void;
}

export interface JointHandle extends PhysicsJoint {
  /** The rows of the body that is measured from, which may be the world's, and of the one that is measured. */
  readonly idA: number;
  readonly idB: number;
  /** Its row in the solver's joints. */
  readonly row: number;
  settings: JointSettings;
  /** Clears its impulses and its count of turns. */
  clearRecord(): void;
  /** Copies out its last value, and lets go of the row. */
  detach(): void;
}
