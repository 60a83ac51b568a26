import type { Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';

/** The binding of an object that draws bodies. */
export interface BodyOwner {
  /** Its body, or that of one instance of an instanced mesh. */
  bodyAt(instanceId?: number): RigidBody | null;
  /** A `<Collider>` below it has come, gone or changed. Left out by an owner that takes none. */
  partsChanged?(): void;
}

/** The objects that are bodies of their own, and so no part of a body above them, each with its binding. */
export const bodyObjects = new WeakMap<Object3D, BodyOwner>();
