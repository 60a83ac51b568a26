'use client';
import { useThree } from '@react-three/fiber';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Group } from 'three';
import { type Painter, showOverlay } from '../three/overlay/overlay.js';
import { paintColliders } from '../three/overlay/paint-colliders.js';
import { paintContacts } from '../three/overlay/paint-contacts.js';
import { useDriver } from './world-context.js';

const USUAL_PAINTERS = [paintColliders, paintContacts];
const NOT_A_COLLIDER = { collider: false };

/** Runs painters over the scene, for `<World debug>` and `<Debug>`. */
export function Overlay({ painters = USUAL_PAINTERS }: { painters?: readonly Painter[] }): ReactElement {
  const driver = useDriver('<Debug>');
  const group = useRef<Group>(null);
  const renderer = useThree((state) => state.gl);
  useLayoutEffect(
    () => showOverlay(driver, painters, group.current!, renderer),
    [driver, painters, renderer],
  );
  return <group ref={group} userData={NOT_A_COLLIDER} />;
}
