'use client';
import type { ThreeElements } from '@react-three/fiber';
import type { ReactElement, RefObject } from 'react';
import type { Group, Mesh, Object3D } from 'three';
import type { RigidBody } from '../engine/index.js';
import { type ColliderProps, objectCollider } from '../three/fit/object-collider.js';
import { warnOfForeignProps } from '../three/bindings/foreign-props.js';
import { type RigidBodyProps, useBodyElement, useBoundBody, type WithBody } from './use-bound-body.js';

/** The options of `useBody`. */
export interface UseBodyOptions extends RigidBodyProps, ColliderProps {}

/** The props of `<Body>`. */
export interface BodyProps extends WithBody<ThreeElements['group'], Group>, ColliderProps {}

/**
 * Gives a body to the Object3D that `objectRef` is put on, with a collider fitted to its meshes unless there is a
 * `shape`. Returns `[objectRef, bodyRef]`.
 */
export function useBody<T extends Object3D = Mesh>(
  options: UseBodyOptions = {},
): [objectRef: RefObject<T | null>, bodyRef: RefObject<RigidBody | null>] {
  const { objectRef, bodyRef, host } = useBoundBody('useBody', options, objectCollider(options, true));
  warnOfForeignProps('useBody', options, host.log);
  return [objectRef as RefObject<T | null>, bodyRef];
}

/** One body from all the meshes below it, refitted when they change. */
export function Body({ shape, scaleShape, collider, colliderOptions, ...props }: BodyProps): ReactElement {
  const fitted = objectCollider({ shape, scaleShape, collider, colliderOptions }, 'children' in props);
  return <group {...useBodyElement('<Body>', props, fitted)} />;
}
