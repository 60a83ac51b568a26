import type { Vector } from '../../math/vec3.js';
import type { RigidBody } from '../bodies/body-types.js';

/** One point where two bodies touch. */
export interface ContactPoint {
  /** In world space. */
  position: Vector;
  /** How far the bodies overlap here, in world units; slightly negative across a hair's gap. */
  depth: number;
  /** How hard they pushed here over the last step, in mass × world units a second. */
  impulse: number;
}

/** Where two bodies touch along one normal. Compounds and meshes may give several for a pair. */
export interface Contact {
  /** The older body. */
  a: RigidBody;
  /** The younger body. */
  b: RigidBody;
  /** From `a` to `b`. */
  normal: Vector;
  /** Where they touch. */
  points: ContactPoint[];
}

/** The payload of `sleep` and `wake`. */
export interface BodyEvent {
  /** The body listened to. Of a pair, the world's listeners get the older. */
  target: RigidBody;
}

/** The payload of `collisionExit`, `intersectionEnter` and `intersectionExit`. */
export interface PairEvent extends BodyEvent {
  /** The body that `target` met or left. */
  other: RigidBody;
}

/** The payload of `collisionEnter`. */
export interface CollisionEvent extends PairEvent {
  /** From `target` to `other`. */
  normal: Vector;
  /** Where they touch. */
  points: ContactPoint[];
  /** How fast they were closing along the normal, in world units a second. */
  impactSpeed: number;
}

/** The payload of `contactForce`, sent each step in which an awake pair pushes. */
export interface ContactForceEvent extends PairEvent {
  /** From `target` to `other`. */
  normal: Vector;
  /** The size of the normal force, averaged over the step, in mass × world units a second². */
  force: number;
}

/** Each event's payload. Events are per pair of bodies and are delivered after the step. */
export interface PhysicsEvents {
  /** Two solid bodies began to touch. */
  collisionEnter: CollisionEvent;
  /** They parted, or one was removed. Falling asleep is not an exit. */
  collisionExit: PairEvent;
  /** A sensor and another body began to overlap. */
  intersectionEnter: PairEvent;
  /** They parted, or one was removed. */
  intersectionExit: PairEvent;
  /** An awake pair pushed during this step. */
  contactForce: ContactForceEvent;
  /** A dynamic body fell asleep. */
  sleep: BodyEvent;
  /** A dynamic body woke. */
  wake: BodyEvent;
}

/** The events that `on` takes. */
export type PhysicsEventName = keyof PhysicsEvents;
/** A function that takes one event's payload. */
export type PhysicsListener<E extends PhysicsEventName> = (event: PhysicsEvents[E]) => void;
