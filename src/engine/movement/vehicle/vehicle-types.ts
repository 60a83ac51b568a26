import type { Rotation } from '../../math/quat.js';
import type { Vector, VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';

/** One wheel, with its suspension. */
export interface WheelOptions {
  /** Its centre in the chassis's frame, with the suspension fully out. The suspension takes it up the chassis's Y. */
  position: VectorInput;
  /** The tyre's radius, in world units. */
  radius: number;
  /** The tyre's width, in world units. Default: half the radius. */
  width?: number;
  /** How far the suspension can be pressed in, in world units. Default: 0.2 m. */
  travel?: number;
  /** How often the chassis would bounce on the spring, in hertz. It sags by g / (2π × frequency)². Default: 1.5. */
  frequency?: number;
  /** At 0 it bounces on, and at 1 it settles without a bounce. Default: 0.7. */
  dampingRatio?: number;
  /** The tyre's. Its grip is √(this × the ground's), unless the ground has a `frictionRule`. Default: 1. */
  friction?: number;
  /** The share of its load with which it resists rolling. The ground's counts if it is larger. Default: 0.01. */
  rollingFriction?: number;
  /** Whether `steer` turns it. Default: false. */
  steered?: boolean;
  /** Whether `torque` drives it. Default: false. */
  driven?: boolean;
}

/** The options of `createVehicle`. */
export interface VehicleOptions {
  /** One or more. */
  wheels: readonly WheelOptions[];
}

/** What `drive` takes. Each value starts at 0, and lasts until a call names it again. */
export interface VehicleControls {
  /** On each driven wheel, positive forwards. A list has one for every wheel, driven or not. */
  torque?: number | readonly number[];
  /** In radians, positive to the left. The inner wheel turns a little more, and the outer a little less. */
  steer?: number;
  /** The most torque with which each wheel resists turning. A list has one for every wheel. */
  brake?: number | readonly number[];
}

/** What a wheel stands on. */
export interface WheelGround {
  /** The body under it. */
  body: RigidBody;
  /** Where the tyre meets it, in world space. */
  point: Vector;
  /** Its outward unit normal there, in world space. */
  normal: Vector;
}

/** A wheel as it is now. */
export interface VehicleWheel {
  /** Of its centre, in world space. */
  readonly position: Vector;
  /** In world space, with steering and rolling. Its axle is X. */
  readonly quaternion: Rotation;
  /** In radians a second, positive when it rolls forwards. */
  readonly spin: number;
  /** How fast the tyre skids over the ground, in world units a second. It is 0 while it grips, and in the air. */
  readonly slip: number;
  /** Null in the air. */
  readonly ground: WheelGround | null;
}

/** What `createVehicle` returns. */
export interface Vehicle {
  /** In the order given. */
  readonly wheels: readonly VehicleWheel[];
  /** Along the chassis's −Z, against what it stands on, in world units a second. Negative in reverse. */
  readonly speed: number;
  /** Whether it, or its chassis, has been removed. */
  readonly removed: boolean;
  /** Sets the controls that it names. Only a change wakes the vehicle. */
  drive(controls: VehicleControls): void;
  /** Gives it other wheels. Each carries on from the one that had its place in the list. */
  set(options: Partial<VehicleOptions>): void;
  /** Takes the wheels off, and leaves the chassis. */
  remove(): void;
}
