import type { Vector } from '../math/vec3.js';
import type { RigidBody } from './body-types.js';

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
  b: RigidBody;
  /** From `a` to `b`. */
  normal: Vector;
  points: ContactPoint[];
}

/** The payload of `sleep` and `wake`. */
export interface BodyEvent {
  target: RigidBody;
}

/** The payload of `collisionExit`, `intersectionEnter` and `intersectionExit`. */
export interface PairEvent extends BodyEvent {
  other: RigidBody;
}

/** The payload of `collisionEnter`. */
export interface CollisionEvent extends PairEvent {
  /** From `target` to `other`. */
  normal: Vector;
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
  collisionEnter: CollisionEvent;
  collisionExit: PairEvent;
  intersectionEnter: PairEvent;
  intersectionExit: PairEvent;
  contactForce: ContactForceEvent;
  sleep: BodyEvent;
  wake: BodyEvent;
}

export type PhysicsEventName = keyof PhysicsEvents;
export type PhysicsListener<E extends PhysicsEventName> = (event: PhysicsEvents[E]) => void;
