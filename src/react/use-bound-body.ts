'use client';
import { type Ref, useContext, useImperativeHandle } from 'react';
import type { Object3D } from 'three';
import type { RigidBody } from '../engine/index.js';
import { BodyBinding } from '../three/bindings/body-binding.js';
import type { ColliderSource } from '../three/fit/collider-source.js';
import type { BodyHandlers, BodySettings } from '../three/bindings/body-props.js';
import { POSE_PROPS, type PoseProps } from '../three/bindings/pose-props.js';
import type { Resources } from '../three/bindings/resources.js';
import { elementPropsOf } from '../three/bindings/element-props.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { BodyWatcherContext, useDriver } from './world-context.js';

/** What every body component takes. Each prop is applied when its value changes, and only then. */
export interface RigidBodyProps extends BodySettings, BodyHandlers, PoseProps {
  /** The `RigidBody`. `ref` is the Object3D, as everywhere in fiber. */
  bodyRef?: Ref<RigidBody>;
}

/** A body's props, and those of the element that draws it. */
export type WithBody<ElementProps, Drawn> = RigidBodyProps &
  Omit<ElementProps, keyof RigidBodyProps | 'args' | 'ref'> & {
    /** The Object3D. */
    ref?: Ref<Drawn>;
  };

/**
 * Gives a body to whatever the binding's `objectRef` is put on. The binding also disposes of `resources`, since an
 * effect for each would slow a large mount.
 */
export function useBoundBody(
  component: string,
  props: RigidBodyProps,
  collider: ColliderSource,
  resources: Resources = [],
): BodyBinding {
  const driver = useDriver(component);
  const watcher = useContext(BodyWatcherContext);
  return useUntilUnmount(
    () => new BodyBinding(driver, component),
    (binding) => binding.update(props, collider, watcher, resources),
  );
}

/** The whole of a body component: returns the props for its element. */
export function useBodyElement<T extends Object3D>(
  component: string,
  props: RigidBodyProps & { ref?: Ref<T> },
  collider: ColliderSource,
  resources?: Resources,
): object {
  const { objectRef, host } = useBoundBody(component, props, collider, resources);
  useImperativeHandle(props.ref, () => objectRef.current as T, [objectRef]);
  // The binding sets the pose. Fiber would set it again whenever a keyed list is reordered.
  const elementProps = elementPropsOf(component, props, host.log, POSE_PROPS);
  elementProps.ref = objectRef;
  return elementProps;
}
