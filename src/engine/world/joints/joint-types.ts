import type { VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../bodies/body-types.js';

/** A ball joint turns freely, a hinge about its axis, and a slider travels along it. A rope only limits distance. */
export type JointType = 'fixed' | 'ball' | 'hinge' | 'slider' | 'spring' | 'rope';

/** Drives a hinge or slider at a speed, or towards a target. */
export interface JointMotor {
  /** In radians or world units a second. */
  velocity?: number;
  /** The angle or travel to spring towards, in place of `velocity`. */
  target?: number;
  /** Of the spring towards `target`, in hertz. Default: 2. */
  frequency?: number;
  /** Of that spring; 1 arrives without overshoot. Default: 1. */
  dampingRatio?: number;
  /** The most force, or torque for a hinge, that it uses. Default: no limit. */
  maxForce?: number;
}

/** What a joint is made with. */
export interface JointOptions {
  /** Which motions it leaves free. */
  type: JointType;
  /** The first body, in whose frame `anchor` and `axis` are. */
  a: RigidBody;
  /** Without it, `a` is joined to the world. */
  b?: RigidBody;
  /** In `a`'s frame. Default: its origin. */
  anchor?: VectorInput;
  /** In `b`'s frame, or the world's. Default: the same point in space, or for a spring or rope with a `b`, its origin. */
  anchorB?: VectorInput;
  /** A hinge's or slider's axis in `a`'s frame. Default: `[0, 1, 0]`. */
  axis?: VectorInput;
  /** A hinge's or slider's `[min, max]`, in radians or world units from the pose at creation. Default: none. */
  limits?: readonly number[];
  /** For a hinge or slider. Default: none. */
  motor?: JointMotor;
  /** A rope's greatest or a spring's resting length, in world units. Default: the length at creation. */
  length?: number;
  /** A spring's, in hertz. Default: 2. */
  frequency?: number;
  /** A spring's; 1 comes to rest without overshoot. Default: 0.2. */
  dampingRatio?: number;
  /** Whether the two bodies still collide. Default: false. */
  collide?: boolean;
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
   * joined to the world. A rope's or spring's length. Otherwise 0.
   */
  readonly value: number;
  /** Whether it has left its world, alone or with one of its bodies. */
  readonly removed: boolean;
  /** Changes the options given and keeps the rest. One given as `undefined` goes back to its default. */
  set(options: Partial<Omit<JointOptions, 'type' | 'a' | 'b'>>): void;
  /** Takes it out of the world. The bodies stay. */
  remove(): void;
}
