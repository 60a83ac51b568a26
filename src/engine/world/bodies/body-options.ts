import type { RotationInput } from '../../math/quat.js';
import type { VectorInput } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';

/** Dynamic bodies are simulated, fixed ones stay put, and kinematic ones go where they are told. */
export type BodyType = 'dynamic' | 'fixed' | 'kinematic';

/** How a pair's friction or restitution follows from its two bodies'. Where their rules differ, the later one wins. */
export type CombineRule = 'average' | 'min' | 'multiply' | 'max';

/**
 * A place on a body where another may join it. Two join where each one's `fits` has the other's `type`, and they stand
 * at one point with their +Z opposed and their +Y alike.
 */
export interface Connector {
  /** Names it in a `Connection`. Default: its `type`. */
  name?: string;
  /** What it is, such as `'pin'`. */
  type: string;
  /** The types that it joins, such as `['hole']`. Default: its own. */
  fits?: readonly string[];
  /** In the body's frame, in world units. Default: the body's origin. */
  position?: VectorInput;
  /** In the body's frame. Its +Z faces what it joins. Default: unturned. */
  quaternion?: RotationInput;
  /** Makes it a row of `count`, each a `step` in the body's frame from the last. Default: there is one. */
  repeat?: { step: VectorInput; count: number };
}

/** What a body is made with, less the bodies that it names. See `BodyOptions`. */
export interface OwnBodyOptions {
  /** The collider. With `null` the body is an anchor for joints: nothing touches or finds it, and its mass is 1. */
  shape: Shape | null;
  /** Dynamic bodies are simulated, fixed ones stay put, and kinematic ones go where they are told. Default: `'dynamic'`. */
  type?: BodyType;
  /** The shape's origin in world space, in world units. Default: the origin. */
  position?: VectorInput;
  /** Its rotation in world space. Default: unturned. */
  quaternion?: RotationInput;
  /** Of the centre of mass, in world units a second. Default: at rest. */
  linearVelocity?: VectorInput;
  /** In radians a second about the world's axes. Default: at rest. */
  angularVelocity?: VectorInput;
  /** Mass per cubic metre, whatever the world's units. Default: 1. */
  density?: number;
  /** The whole mass, in place of `density`. */
  mass?: number;
  /** In the body's frame. The inertia about it stays the shape's own. Default: that of the shape. */
  centerOfMass?: VectorInput;
  /** Its moments about its own x, y and z through the centre of mass, in mass × world units². Default: the shape's. */
  inertia?: VectorInput;
  /** Coulomb friction; a pair uses the geometric mean of its two. Default: 0.5. */
  friction?: number;
  /** The share of impact speed given back; a pair uses the larger of its two. Default: 0. */
  restitution?: number;
  /** Resists rolling and spinning by up to this × radius × the normal force; a pair uses the larger. Default: 0. */
  rollingFriction?: number;
  /** How a pair's friction is combined. It wins over a body with none. Default: the geometric mean. */
  frictionRule?: CombineRule;
  /** How a pair's restitution is combined. It wins over a body with none. Default: the larger. */
  restitutionRule?: CombineRule;
  /** Makes it a conveyor: its surface runs at this velocity, in the body's frame. Default: it is still. */
  surfaceVelocity?: VectorInput;
  /** A direction in the body's frame. It stops only what arrives from that side. Default: it stops all. */
  oneWay?: VectorInput;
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
  /** False takes it out of contacts, joints and queries. It keeps its pose and velocity. Default: true. */
  enabled?: boolean;
  /** Whether it may fall asleep at rest. Default: true. */
  canSleep?: boolean;
  /** A sensor reports what enters it and pushes nothing. Default: false. */
  sensor?: boolean;
  /** The groups that it belongs to. Default: none. */
  collisionGroups?: readonly string[];
  /** It meets only bodies in one of these groups. Both bodies of a pair must agree. Default: it meets all. */
  collidesWith?: readonly string[];
  /** Where other bodies may join it, for `snapToConnectors` and `connectionsOf`. Default: nowhere. */
  connectors?: readonly Connector[];
  /** Shown in messages. Default: `''`. */
  name?: string;
  /** Anything of yours. */
  userData?: unknown;
}
