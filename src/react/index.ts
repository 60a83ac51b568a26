export type { BodyHandlers, BodySettings } from '../three/bindings/body-props.js';
export type { ColliderProps } from '../three/fit/object-collider.js';
export type { BodyInstance, InstanceEvent, InstanceKey } from '../three/bindings/instance-body.js';
export type { PoseProps } from '../three/bindings/pose-props.js';
export type { GrabEvent, GrabPlane } from '../three/drag/grab-types.js';
export { Body, type BodyProps, useBody, type UseBodyOptions } from './body.js';
export { Collider, type ColliderPartProps } from './collider.js';
export { ConvexHull, type ConvexHullProps } from './convex-hull.js';
export { Debug, type DebugProps } from './debug.js';
export { Grabbable, type GrabbableProps } from './grabbable.js';
export { HeightField, type HeightFieldProps } from './height-field.js';
export { InstancedBodies, type InstancedBodiesProps } from './instanced-bodies.js';
export { Joint, type JointProps } from './joint.js';
export { Box, Capsule, Cone, Cylinder, Plane, RoundedBox, Sphere } from './primitives.js';
export type {
  BoxProps,
  CapsuleProps,
  ConeProps,
  CylinderProps,
  PlaneProps,
  RoundedBoxProps,
  SphereProps,
} from './primitives.js';
export type { RigidBodyProps } from './use-bound-body.js';
export { useCharacter } from './use-character.js';
export { useContactFilter } from './use-contact-filter.js';
export { useContacts } from './use-contacts.js';
export { useShape } from './use-shape.js';
export { useVehicle } from './use-vehicle.js';
export { useWorldValue } from './use-world-value.js';
export { Wheel, type WheelProps } from './wheel.js';
export { useAfterStep, useBeforeStep, useWorld } from './world-hooks.js';
export { World, type WorldProps } from './world.js';
