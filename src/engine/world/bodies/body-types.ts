/** A body as callers see it, with its contacts and events. These types name one another, so they share a file. */
import type { Rotation, RotationInput } from '../../math/quat.js';
import type { Transform } from '../../math/transform.js';
import type { Vector, VectorInput } from '../../math/vec3.js';
import type { MassProperties, Shape } from '../../shapes/shape.js';
import type { GrabOptions, Hold } from '../joints/grab-types.js';
import type { BodyType, OwnBodyOptions } from './body-options.js';

/** What a body is made with. In `set`, an option given as `undefined` goes back to its default. */
export interface BodyOptions extends OwnBodyOptions {
  /** Bodies that it passes through. It is enough that one of a pair names the other. Default: none. */
  ignore?: readonly RigidBody[];
}

/** Says whether two bodies that are near each other collide. `a` is the older. It may read bodies, but change nothing. */
export type ContactFilter = (a: RigidBody, b: RigidBody) => boolean;

/** A body's handle. Once the body is removed its calls do nothing and its getters keep their last values. */
export interface RigidBody {
  /** What moves it. Change it with `set`. */
  readonly type: BodyType;
  /** Its collider. Change it with `set`. An anchor's is a ball that only gives it inertia. */
  readonly shape: Shape;
  /** Density times volume in cubic metres, unless `mass` was given. */
  readonly mass: number;
  /** Whether it has come to rest and costs nothing to step. A kinematic body sleeps while still; a fixed one never. */
  readonly sleeping: boolean;
  /** Whether it only reports what enters it. */
  readonly sensor: boolean;
  /** False while it is out of play. Change it with `set`. */
  readonly enabled: boolean;
  /** Whether it has left its world. */
  readonly removed: boolean;
  /** Shown in messages. */
  name: string;
  /** Anything of yours. */
  userData: unknown;

  /** The shape's origin in world space. Fills and returns `target` if given. */
  getPosition<T extends Vector = Vector>(target?: T): T;
  /** Its rotation in world space. Fills and returns `target` if given. */
  getQuaternion<T extends Rotation = Rotation>(target?: T): T;
  /** Of the centre of mass, in world units a second. Fills and returns `target` if given. */
  getLinearVelocity<T extends Vector = Vector>(target?: T): T;
  /** In radians a second. Fills and returns `target` if given. */
  getAngularVelocity<T extends Vector = Vector>(target?: T): T;
  /** Of the point of the body that is at `point` in world space. Fills and returns `target` if given. */
  getVelocityAt<T extends Vector = Vector>(point: VectorInput, target?: T): T;
  /** All its options as they now are, with its pose and velocities. `createBody` makes a copy from them. */
  getOptions(): BodyOptions;
  /** Teleports it, keeping its velocity. */
  setPosition(position: VectorInput): void;
  /** Turns it at once about its shape's origin. */
  setQuaternion(quaternion: RotationInput): void;
  /** In world units a second. A fixed body ignores it. */
  setLinearVelocity(velocity: VectorInput): void;
  /** In radians a second. A fixed body ignores it. */
  setAngularVelocity(velocity: VectorInput): void;
  /** Changes the options given and keeps the rest. */
  set(options: Partial<BodyOptions>): void;
  /**
   * Carries a kinematic body there over the next step, pushing what it meets; in a running `<World>`, over the next
   * frame unless a step hook or a listener calls. A part that is left out keeps the velocity that you gave it. Any
   * other body teleports.
   */
  moveTo(position: VectorInput | undefined, quaternion?: RotationInput): void;
  /** In mass × world units a second, at a point in world space. Default point: the centre of mass. */
  applyImpulse(impulse: VectorInput, point?: VectorInput): void;
  /** In mass × world units a second², for the next step only. Default point: the centre of mass. */
  applyForce(force: VectorInput, point?: VectorInput): void;
  /** About the world's axes, for the next step only. */
  applyTorque(torque: VectorInput): void;
  /** Changes its angular momentum about the world's axes at once. */
  applyTorqueImpulse(impulse: VectorInput): void;
  /** Takes hold of a dynamic body by a point in world space, to pull it about by force and throw it. */
  grab(point: VectorInput, options?: GrabOptions): Hold;
  /** Wakes it and all that it touches or is joined to. */
  wake(): void;
  /** Stops it and puts it to sleep, with all that it touches or is joined to. */
  sleep(): void;
  /** Takes it and its joints out of the world. */
  remove(): void;
  /** Listens to its events, with itself as `target`. Returns the function that unsubscribes. */
  on<E extends PhysicsEventName>(event: E, listener: PhysicsListener<E>): () => void;

  /** @internal Grows with each body made, so the older of two has the smaller. */
  readonly serial: number;
  /** @internal How its mass is spread: as in its shape, unless its options or its parts' say otherwise. */
  readonly spread: MassProperties;
  /** @internal Free for the layer that draws this body. */
  view: unknown;
  /** @internal An instance's, by which a save knows it from the others of its name. */
  key: string | number | undefined;
  /** @internal */
  readTransform(out: Transform): Transform;
  /** @internal The pose `alpha` of the way from before the last step to now. A teleport leaves no trail. */
  readDrawnPose(alpha: number, position: Vector, quaternion: Rotation): void;
  /** @internal Whether it was given `shape: null`. */
  readonly isAnchor: boolean;
  /** @internal Whether their options and joints let the two collide. Says nothing of types or sensors. */
  meets(other: RigidBody): boolean;
  /** @internal */
  isInAny(groups: readonly string[]): boolean;
}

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
  /** The name of the part of `a` that touches, if it has one. */
  partA?: string;
  /** The name of the part of `b` that touches, if it has one. */
  partB?: string;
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
  /** The name of the part of `target`, if it has one: the sensor, or what pushed hardest. An exit repeats its enter's. */
  part?: string;
  /** The same for `other`. */
  otherPart?: string;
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

/** Each event's payload. Events are for each pair of bodies, and each sensor part, and are delivered after the step. */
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
