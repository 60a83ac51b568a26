/**
 * What the simulation knows of the `Body`, `Joint` and `Grab` classes. State that the step changes lives in flat arrays;
 * a handle holds the rest. The classes sit above the step and call it, so the step sees only these interfaces.
 */
import type { BodyMotion, BodySettings } from './bodies/body-settings.js';
import type { RigidBody } from './bodies/body-types.js';
import type { Listeners } from './events/events.js';
import type { Listed } from './handle-list.js';
import type { ConstraintSettings } from './joints/joint-rows.js';
import type { PhysicsJoint } from './joints/joint-types.js';

export interface BodyHandle extends RigidBody, Listed {
  /** Its row in the world's tables and in the solver's. */
  readonly id: number;
  readonly listeners: Listeners;
  readonly settings: BodySettings;
  /** Its joints and grabs, oldest first. */
  constraints: Constraint[];
  controller: Controller | null;
  /** The bodies that its wheels touch, or whose wheels touch it, once for each touch and oldest first. */
  wheelLinks: BodyHandle[] | null;
  /** Takes settings for its own, without applying them to the row. */
  adopt(settings: BodySettings): void;
  /** Applies a pose or velocities that have been checked. */
  change(motion: BodyMotion): void;
  /** Copies out its last values, and lets go of the row. */
  detach(): void;
  /** Takes a row that holds its state already, also after it has been removed. */
  attach(id: number): void;
}

/** A joint or a grab. */
export interface Constraint extends Listed {
  /** The rows of the body that is measured from, which may be the world's, and of the one that is measured. */
  readonly idA: number;
  readonly idB: number;
  /** Its row in the solver's joints. */
  readonly row: number;
  readonly removed: boolean;
  settings: ConstraintSettings;
  /** Writes what its drives aim for in the coming step. It is called only while it is solved. */
  writeDrives(mechanism: { readonly mass: number }): void;
  remove(): void;
  /** Copies out its last values, and lets go of the row. */
  detach(): void;
}

export interface JointHandle extends Constraint, PhysicsJoint {
  /** Removes it from within a step, and reports that. */
  break(): void;
  /** Takes a row that holds its state already, also after it has been removed. Its bodies have theirs. */
  attach(row: number): void;
}

/**
 * A character or a vehicle: what drives one body from inside the step. The step knows no more of it than this, so an app
 * that makes none does not download its code. While its body is not `enabled`, it is not run.
 */
export interface Controller extends Listed {
  readonly body: BodyHandle;
  readonly removed: boolean;
  /** Whether a step of a world in which all sleeps would give it nothing to do. */
  readonly isIdle: boolean;
  /** Runs before the solver, with contacts current, whether or not its body sleeps. */
  beforeSolve(): void;
  /** Runs once the other poses are final and before contacts are found, and so may still move its body. */
  beforeContacts?(): void;
  /** Runs once poses and contacts are final, before bodies are put to sleep. It is skipped if none was awake. */
  afterMove(): void;
  /** Hears that one of its body's `wheelLinks` has been removed. */
  letGoOf?(body: BodyHandle): void;
  /** Copies all that can affect later steps, and returns the function that brings it back, also after `remove`. */
  save(): () => void;
  /** Forgets all that a new one with the same options would not know. */
  restart(): void;
  remove(): void;
}
