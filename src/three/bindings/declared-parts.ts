import type { Object3D, Vector3 } from 'three';
import type { BodyType, RigidBody } from '../../engine/index.js';
import type { Collider } from '../fit/collider-source.js';

/** The `<Collider>`s below an object. A body knows no more of them, so that an app with none does not download them. */
export interface DeclaredParts {
  readonly isEmpty: boolean;
  /** A body's own collider, if it has one yet, with the parts that belong to it. */
  join(own: Collider | null, scale: Vector3, type: BodyType | undefined): Collider | null;
  /** Tells the parts which body they are on. */
  attach(body: RigidBody | null): void;
}

export const partsBelow = new WeakMap<Object3D, DeclaredParts>();
