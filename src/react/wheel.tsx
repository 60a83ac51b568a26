'use client';
import type { ThreeElements } from '@react-three/fiber';
import { type ReactElement, type Ref, useEffect, useImperativeHandle } from 'react';
import type { Group } from 'three';
import { WHEEL_OPTIONS } from '../engine/movement/vehicle/wheel-settings.js';
import { elementPropsOf } from '../three/bindings/element-props.js';
import { WHEEL_LABEL } from '../three/bindings/vehicle-binding.js';
import { type DeclaredWheel, WheelBinding } from '../three/bindings/wheel-binding.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/** The props of `<Wheel>`. Its `position` is its centre, with the suspension fully out. */
export interface WheelProps extends DeclaredWheel, Omit<ThreeElements['group'], 'args' | 'ref'> {
  /** The Group, which stays at `position` while its children move. */
  ref?: Ref<Group>;
}

/** Gives the body that it is in a wheel. Its children are only drawn: they rise, steer and roll with the wheel. */
export function Wheel({ ref, children, position, ...props }: WheelProps): ReactElement {
  const driver = useDriver(WHEEL_LABEL);
  const binding = useUntilUnmount(
    () => new WheelBinding(driver),
    (wheel) => wheel.update(props),
  );
  useEffect(() => driver.connectLinks());
  const { objectRef, hubRef } = binding;
  useImperativeHandle(ref, () => objectRef.current as Group, [objectRef]);
  const groupProps = elementPropsOf(WHEEL_LABEL, props, driver.log, WHEEL_OPTIONS);
  if (position !== undefined) groupProps.position = position;
  return (
    <group {...groupProps} userData={{ ...props.userData, collider: false }} ref={objectRef}>
      <group ref={hubRef} matrixAutoUpdate={false}>
        {children}
      </group>
    </group>
  );
}
