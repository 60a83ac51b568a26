import type { Object3D } from 'three';
import type { BodyOptions, PhysicsEventName, PhysicsEvents } from '../../engine/index.js';
import type { BodyOrRef } from '../body-or-ref.js';

declare module '../../engine/world/bodies/body-types.js' {
  interface RigidBody {
    /**
     * What draws it: a component's Object3D, or an instance's InstancedMesh. A body that came from
     * `world.createBody` has none.
     */
    readonly object: Object3D;
  }
}

/** @internal The engine's class gains the same member, since it implements that interface. */
declare module '../../engine/world/bodies/body.js' {
  interface Body {
    readonly object: Object3D;
  }
}

/** A body's options as props. Velocities are in world space, and are applied when their value changes. */
export type BodySettings = Omit<BodyOptions, 'shape' | 'position' | 'quaternion' | 'ignore'> & {
  /** `bodyRef`s, or bodies, that it passes through. Each counts from when it is there. Default: none. */
  ignore?: readonly (BodyOrRef | null | undefined)[];
};

/** A body's events as props. They are delivered after the step, so a handler may change anything. */
export interface BodyHandlers<Extra = unknown> {
  /** It began to touch another body. */
  onCollisionEnter?(event: PhysicsEvents['collisionEnter'] & Extra): void;
  /** It stopped touching another body. Falling asleep does not count. */
  onCollisionExit?(event: PhysicsEvents['collisionExit'] & Extra): void;
  /** It began to overlap another body, one of the two being a sensor. */
  onIntersectionEnter?(event: PhysicsEvents['intersectionEnter'] & Extra): void;
  /** That overlap ended. */
  onIntersectionExit?(event: PhysicsEvents['intersectionExit'] & Extra): void;
  /** On each step in which it pushes against another body while awake. */
  onContactForce?(event: PhysicsEvents['contactForce'] & Extra): void;
  /** It came to rest. */
  onSleep?(event: PhysicsEvents['sleep'] & Extra): void;
  /** It woke. */
  onWake?(event: PhysicsEvents['wake'] & Extra): void;
}

/** The settings that snapshots hold. `name` and `userData` are not among them, and `ignore` holds refs. */
export const MOTION_SETTINGS = [
  'type',
  'linearVelocity',
  'angularVelocity',
  'density',
  'mass',
  'centerOfMass',
  'inertia',
  'friction',
  'restitution',
  'rollingFriction',
  'frictionRule',
  'restitutionRule',
  'surfaceVelocity',
  'oneWay',
  'linearDamping',
  'angularDamping',
  'gravityScale',
  'enabledTranslations',
  'enabledRotations',
  'lockRotations',
  'enabled',
  'canSleep',
  'sensor',
  'collisionGroups',
  'collidesWith',
  'connectors',
] as const satisfies readonly (keyof BodySettings)[];

export const HANDLER_EVENTS: Record<keyof BodyHandlers, PhysicsEventName> = {
  onCollisionEnter: 'collisionEnter',
  onCollisionExit: 'collisionExit',
  onIntersectionEnter: 'intersectionEnter',
  onIntersectionExit: 'intersectionExit',
  onContactForce: 'contactForce',
  onSleep: 'sleep',
  onWake: 'wake',
};
