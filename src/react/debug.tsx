'use client';
import { useThree } from '@react-three/fiber';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Group } from 'three';
import { Overlay, type OverlaySwitches } from '../three/overlay/overlay.js';
import { useDriver } from './world-context.js';

/** The props of `<Debug>`. Each switch is off by default; with none given, `contacts` and `colliders` are on. */
export type DebugProps = OverlaySwitches;

const NOT_A_COLLIDER = { collider: false };

/** Draws what the engine sees, over the scene, in a few draw calls. */
export function Debug(props: DebugProps): ReactElement | null {
  const driver = useDriver('<Debug>');
  const canvas = useThree((state) => state.gl.domElement);
  const group = useRef<Group>(null);
  const given = Object.entries(props).filter(([, value]) => value !== undefined);
  const names =
    given.length > 0 ? given.flatMap(([name, on]) => (on ? name : [])).join() : 'contacts,colliders';
  useLayoutEffect(() => {
    if (!names) return;
    const switches = Object.fromEntries(names.split(',').map((name) => [name, true]));
    const overlay = new Overlay(driver, switches, group.current!, canvas?.parentElement);
    return () => overlay.dispose();
  }, [driver, names, canvas]);
  return names ? <group ref={group} name="Debug" userData={NOT_A_COLLIDER} /> : null;
}
