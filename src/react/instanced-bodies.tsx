'use client';
import type { ThreeElements } from '@react-three/fiber';
import { type ReactElement, type Ref, useEffect, useImperativeHandle } from 'react';
import type { InstancedMesh } from 'three';
import type { RigidBody } from '../engine/index.js';
import type { BodyHandlers, BodySettings } from '../three/bindings/body-props.js';
import type { ColliderProps } from '../three/fit/object-collider.js';
import type { BodyInstance, InstanceEvent, InstanceKey } from '../three/bindings/instance-body.js';
import { InstancedBinding } from '../three/bindings/instanced-binding.js';
import { elementPropsOf } from '../three/bindings/element-props.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useLitMaterial } from './use-lit-material.js';
import { useDriver } from './world-context.js';

/** The props of `<InstancedBodies>`. Its body props are every instance's defaults, and its pose is their parent. */
export interface InstancedBodiesProps
  extends
    BodySettings,
    BodyHandlers<InstanceEvent>,
    ColliderProps,
    Omit<ThreeElements['instancedMesh'], keyof BodySettings | 'args' | 'count' | 'ref'> {
  /** The bodies. A pointer event's `instanceId` is an index into this list. */
  instances: readonly BodyInstance[];
  /** A Map from each key to its `RigidBody`, kept up to date. */
  bodiesRef?: Ref<ReadonlyMap<InstanceKey, RigidBody>>;
  /** The InstancedMesh. */
  ref?: Ref<InstancedMesh>;
}

const OWN_PROPS = ['instances', 'bodiesRef', 'shape', 'scaleShape', 'collider', 'colliderOptions'];

/** Many bodies drawn by one instanced mesh, whose geometry and material are its children. */
export function InstancedBodies({ ref, ...props }: InstancedBodiesProps): ReactElement {
  const driver = useDriver('<InstancedBodies>');
  const { meshRef } = useUntilUnmount(
    () => new InstancedBinding(driver),
    (binding) => binding.update(props),
  );
  const material = useLitMaterial();
  useEffect(() => () => material?.dispose(), [material]);
  useImperativeHandle(ref, () => meshRef.current!, [meshRef]);
  const meshProps = elementPropsOf('<InstancedBodies>', props, driver.log, OWN_PROPS);
  return <instancedMesh args={[undefined, material, 0]} material={material} {...meshProps} ref={meshRef} />;
}
