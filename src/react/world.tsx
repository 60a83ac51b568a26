'use client';
import { context as canvasContext, useStore } from '@react-three/fiber';
import {
  type ReactElement,
  type ReactNode,
  type Ref,
  useContext,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react';
import type { PhysicsWorld } from '../engine/index.js';
import type { DriverProps } from '../three/driver/driver-props.js';
import { WorldDriver } from '../three/driver/world-driver.js';
import { warnOfUnknownWorldProps } from '../three/bindings/foreign-props.js';
import { Overlay } from './overlay.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useWorldFrames } from './use-world-frames.js';
import { DriverContext } from './world-context.js';

/** The props of `<World>`. A new `unitsPerMeter` or `simd` makes a new world, and mounts its children anew. */
export interface WorldProps extends DriverProps {
  /** Draws contacts and colliders. `<Debug>` has more switches. Default: false. */
  debug?: boolean;
  /**
   * Its `useFrame` priority. Below 0, your own `useFrame` callbacks see this frame's poses. Above 0, Fiber leaves
   * rendering to the app. Default: 0.
   */
  updatePriority?: number;
  /** Called once, when the first bodies exist and before any step. */
  onReady?(world: PhysicsWorld): void;
  /** The `PhysicsWorld`. */
  ref?: Ref<PhysicsWorld>;
  /** Bodies, joints and anything else, at any depth. */
  children?: ReactNode;
}

/** Simulates the bodies inside it at a fixed step. It goes inside the `<Canvas>`. */
export function World(props: WorldProps): ReactElement {
  if (!useContext(canvasContext))
    throw new Error('<World> must be inside the <Canvas> of @react-three/fiber.');
  warnOfUnknownWorldProps(props);
  return <OneWorld key={`${props.unitsPerMeter ?? 1} ${props.simd ?? true}`} {...props} />;
}

function OneWorld({ ref, children, debug, updatePriority, onReady, ...props }: WorldProps): ReactElement {
  const store = useStore();
  const driver = useUntilUnmount(() => new WorldDriver(props, () => store.getState().invalidate()));
  const isReady = useRef(false);
  useImperativeHandle(ref, () => driver.world, [driver]);
  useLayoutEffect(() => {
    driver.configure(props);
    driver.syncNow();
    if (isReady.current) return;
    isReady.current = true;
    driver.log.guard('onReady', () => onReady?.(driver.world));
  });
  useWorldFrames(driver, updatePriority);

  return (
    <DriverContext value={driver}>
      {children}
      {debug && <Overlay />}
    </DriverContext>
  );
}
