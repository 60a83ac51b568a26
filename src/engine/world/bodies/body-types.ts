import type { Rotation, RotationInput } from '../../math/quat.js';
import type { Transform } from '../../math/transform.js';
import type { Vector, VectorInput } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import type { PhysicsEventName, PhysicsListener } from '../events/event-types.js';
import type { WorldInternals } from '../internals.js';

/** Dynamic bodies are simulated, fixed ones stay put, and kinematic ones go where they are told. */
export type BodyType = 'dynamic' | 'fixed' | 'kinematic';

/** What a body is made with. In `set`, an option given as `undefined` goes back to its default. */
export interface BodyOptions {
  /** The collider. */
  shape: Shape;
  /** Default: `'dynamic'`. */
  type?: BodyType;
  /** The shape's origin in world space, in world units. Default: the origin. */
  position?: VectorInput;
  /** Default: unturned. */
  quaternion?: RotationInput;
  /** Of the centre of mass, in world units a second. Default: at rest. */
  linearVelocity?: VectorInput;
  /** In radians a second about the world's axes. Default: at rest. */
  angularVelocity?: VectorInput;
  /** Mass per cubic metre, whatever the world's units. Default: 1. */
  density?: number;
  /** The whole mass, in place of `density`. */
  mass?: number;
  /** Coulomb friction; a pair uses the geometric mean of its two. Default: 0.5. */
  friction?: number;
  /** The share of impact speed given back; a pair uses the larger of its two. Default: 0. */
  restitution?: number;
  /** How fast travel dies away, per second. Default: 0. */
  linearDamping?: number;
  /** How fast spin dies away, per second. Default: 0.05. */
  angularDamping?: number;
  /** Multiplies the world's gravity. Default: 1. */
  gravityScale?: number;
  /** Whether it may travel along the world's x, y and z. Default: all true. */
  enabledTranslations?: readonly boolean[];
  /** Whether it may turn about the world's x, y and z. Default: all true. */
  enabledRotations?: readonly boolean[];
  /** Stops all turning. Default: false. */
  lockRotations?: boolean;
  /** Whether it may fall asleep at rest. Default: true. */
  canSleep?: boolean;
  /** A sensor reports what enters it and pushes nothing. Default: false. */
  sensor?: boolean;
  /** The groups that it belongs to. Default: none. */
  collisionGroups?: readonly string[];
  /** It meets only bodies in one of these groups. Both bodies of a pair must agree. Default: it meets all. */
  collidesWith?: readonly string[];
  /** Shown in messages. Default: `''`. */
  name?: string;
  /** Anything of yours. */
  userData?: unknown;
}

/** A body's handle. Once the body is removed its calls do nothing and its getters keep their last values. */
export interface RigidBody {
  /** What moves it. Change it with `set`. */
  readonly type: BodyType;
  /** Its collider. Change it with `set`. */
  readonly shape: Shape;
  /** Density times volume in cubic metres, unless `mass` was given. */
  readonly mass: number;
  /** Whether it has come to rest and costs nothing to step. A kinematic body sleeps while still; a fixed one never. */
  readonly sleeping: boolean;
  /** Whether it only reports what enters it. */
  readonly sensor: boolean;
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
  /** Carries a kinematic body there over the next step, pushing what it meets. Any other body teleports. */
  moveTo(position: VectorInput, quaternion?: RotationInput): void;
  /** In mass × world units a second, at a point in world space. Default point: the centre of mass. */
  applyImpulse(impulse: VectorInput, point?: VectorInput): void;
  /** In mass × world units a second², for the next step only. Default point: the centre of mass. */
  applyForce(force: VectorInput, point?: VectorInput): void;
  /** About the world's axes, for the next step only. */
  applyTorque(torque: VectorInput): void;
  /** Changes its angular momentum about the world's axes at once. */
  applyTorqueImpulse(impulse: VectorInput): void;
  /** Wakes it and all that it touches or is joined to. */
  wake(): void;
  /** Stops it and puts it to sleep, with all that it touches or is joined to. */
  sleep(): void;
  /** Takes it and its joints out of the world. */
  remove(): void;
  /** Listens to its events, with itself as `target`. Returns the function that unsubscribes. */
  on<E extends PhysicsEventName>(event: E, listener: PhysicsListener<E>): () => void;

  /** @internal */
  readonly world: WorldInternals;
  /** @internal Grows with each body made, so the older of two has the smaller. */
  readonly serial: number;
  /** @internal Free for the layer that draws this body. */
  view: unknown;
  /** @internal */
  readTransform(out: Transform): Transform;
  /** @internal The pose `alpha` of the way from before the last step to now. A teleport leaves no trail. */
  readDrawnPose(alpha: number, position: Vector, quaternion: Rotation): void;
  /** @internal Whether collision groups and joints let the two collide. Says nothing of types or sensors. */
  meets(other: RigidBody): boolean;
  /** @internal */
  isInAny(groups: readonly string[]): boolean;
}
