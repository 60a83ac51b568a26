'use client';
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
  useLayoutEffect(() => showOverlay(driver, painters, group.current!), [driver, painters]);
  return <group ref={group} userData={NOT_A_COLLIDER} />;
}
