'use client';
import type { ThreeEvent } from '@react-three/fiber';
import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useMemo } from 'react';
import type { GrabberOptions } from '../three/drag/grab-types.js';
import { checkGrabberOptions, Grabber } from '../three/drag/grabber.js';
import { useDragCanvas } from './use-drag-canvas.js';
import { useDriver } from './world-context.js';

/** The props of `<Grabbable>`. A new `plane`, `maxForce` or `frequency` applies from the next grab. */
export interface GrabbableProps extends GrabberOptions {
  /** Any number of bodies and instances, at any depth. Those that are not dynamic are ignored. */
  children?: ReactNode;
}

/** Lets a mouse, a finger or a pen pick up and throw the dynamic bodies inside it. It pulls them by force. */
export function Grabbable(props: GrabbableProps): ReactElement {
  const { children, disabled } = props;
  checkGrabberOptions(props);
  const driver = useDriver('<Grabbable>');
  const canvas = useDragCanvas();
  const grabber = useMemo(() => new Grabber(driver, canvas), [driver, canvas]);

  useLayoutEffect(() => grabber.update(props));
  useEffect(() => {
    const view = canvas.element?.ownerDocument?.defaultView;
    if (disabled || !view) return;
    const connection = new view.AbortController();
    grabber.capture.connect(view, connection.signal);
    return () => connection.abort();
  }, [canvas, disabled, grabber]);

  const handlers = !disabled && {
    ...grabber.capture.sceneHandlers,
    onPointerDown: (event: ThreeEvent<PointerEvent>) => grabber.press(event),
  };
  return <group {...handlers}>{children}</group>;
}
