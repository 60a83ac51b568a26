import type { VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../bodies/body-types.js';

/**
 * A ball joint turns freely, a hinge about its axis, and a slider travels along it. A rod keeps a distance, a spring
 * pulls towards one, and a rope only limits it.
 */
export type JointType = 'fixed' | 'ball' | 'hinge' | 'slider' | 'spring' | 'rope' | 'rod';

/** Drives a hinge or slider at a speed, or towards a target. */
export interface JointMotor {
  /** In radians or world units a second. */
  velocity?: number;
  /** The angle or travel to go to and hold, in place of `velocity`. */
  target?: number;
  /** Makes it a spring towards `target`, in hertz, which gives under load. Default: none, for a servo that does not. */
  frequency?: number;
  /** Of the way to `target`; 1 arrives without overshoot. Default: 1. */
  dampingRatio?: number;
  /** The most force, or torque for a hinge, that it uses. Default: no limit. */
  maxForce?: number;
}

/** What a joint is made with. */
export interface JointOptions {
  /**
   * Which motions it leaves free. `'fixed'` leaves none. A ball joint turns freely, a hinge about `axis`, and a slider
   * travels along it. A rod keeps a distance, a spring pulls towards one, and a rope only limits it.
   */
  type: JointType;
  /** The first body, in whose frame `anchor` and `axis` are. */
  a: RigidBody;
  /** Without it, `a` is joined to the world. */
  b?: RigidBody;
  /** Where it is attached to `a`, in `a`'s frame. Default: its origin. */
  anchor?: VectorInput;
  /**
   * Where its other end is attached, in `b`'s frame or else the world's. Default: the same point in space, or for a
   * spring, rope or rod with a `b`, its origin.
   */
  anchorB?: VectorInput;
  /** In `a`'s frame: a hinge's or slider's axis, or the middle of a ball joint's cone. Default: `[0, 1, 0]`. */
  axis?: VectorInput;
  /** A hinge's or slider's `[min, max]`, in radians or world units from the pose at creation. Default: none. */
  limits?: readonly number[];
  /** Drives a hinge or slider at a speed, or towards a target. Default: none. */
  motor?: JointMotor;
  /** How far a ball joint may lean from `axis`, in radians from the pose at creation. Default: no limit. */
  swing?: number;
  /** A ball joint's `[min, max]` turn about `axis`, in radians from the pose at creation. Default: no limit. */
  twist?: readonly number[];
  /** The torque that resists turning a ball joint or hinge, or the force that resists moving a slider. Default: 0. */
  friction?: number;
  /** A rod's, a rope's greatest or a spring's resting length, in world units. Default: the length at creation. */
  length?: number;
  /** A spring's stiffness, as how often it would bounce, in hertz. Default: 2. */
  frequency?: number;
  /** A spring's damping; 1 comes to rest without overshoot. Default: 0.2. */
  dampingRatio?: number;
  /** Whether the two bodies still collide. Default: false. */
  collide?: boolean;
  /** It breaks when its `force` is above this. Default: never. */
  breakForce?: number;
  /** It breaks when its `torque` is above this. Default: never. */
  breakTorque?: number;
  /** While false, the bodies move and collide as if it were not there. Default: true. */
  enabled?: boolean;
}

/** A joint's handle. Once the joint is removed its calls do nothing. */
export interface PhysicsJoint {
  /** Which motions it leaves free. */
  readonly type: JointType;
  /** The first body. */
  readonly a: RigidBody;
  /** The second body, unless `a` is joined to the world. */
  readonly b: RigidBody | undefined;
  /**
   * A hinge's angle in radians, counting whole turns, or a slider's travel: of `b` seen from `a`, or of `a` when it is
   * joined to the world. A rope's, rod's or spring's length. Otherwise 0.
   */
  readonly value: number;
  /** The size of the force that it carried, averaged over the last step, in mass × world units a second². */
  readonly force: number;
  /** The same for the torque about its anchor. Both include limits, motor and friction. */
  readonly torque: number;
  /** Whether it has left its world: alone, with one of its bodies, or by breaking. */
  readonly removed: boolean;
  /** Changes the options given and keeps the rest. One given as `undefined` goes back to its default. */
  set(options: Partial<Omit<JointOptions, 'type' | 'a' | 'b'>>): void;
  /** Takes it out of the world. The bodies stay. */
  remove(): void;
}

/** The payload of `jointBreak`. */
export interface JointBreakEvent {
  /** It has been removed, and keeps the `force` and `torque` that broke it. */
  joint: PhysicsJoint;
}
