'use client';
import type { ThreeElements } from '@react-three/fiber';
import { type ReactElement, type Ref, useEffect, useId, useImperativeHandle } from 'react';
import type { Group } from 'three';
import { ColliderBinding, type DeclaredCollider } from '../three/bindings/collider-binding.js';
import { elementPropsOf } from '../three/bindings/element-props.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/** The props of `<Collider>`. Its handlers get the events that name this part. */
export interface ColliderPartProps
  extends DeclaredCollider, Omit<ThreeElements['group'], keyof DeclaredCollider | 'args' | 'ref'> {
  /** The Group. */
  ref?: Ref<Group>;
}

/** Adds a shape to the body that it is in. By itself it is a fixed body. Meshes inside it are only drawn. */
export function Collider({ ref, ...props }: ColliderPartProps): ReactElement {
  const driver = useDriver('<Collider>');
  const id = useId();
  const binding = useUntilUnmount(
    () => new ColliderBinding(driver, id),
    (collider) => collider.update(props),
  );
  useEffect(() => driver.connectLinks());
  const { objectRef } = binding;
  useImperativeHandle(ref, () => objectRef.current as Group, [objectRef]);
  const groupProps = elementPropsOf('<Collider>', props, driver.log, ['shape']);
  return <group {...groupProps} userData={{ ...props.userData, collider: false }} ref={objectRef} />;
}
