import { useThree } from '@react-three/fiber';
import { useEffect, useMemo, type ReactElement } from 'react';
import { Raycaster, Vector2, type Camera, type Ray } from 'three';
import { Overlay } from '../react/overlay.js';
import { useDriver } from '../react/world-context.js';
import { paintBody } from '../three/overlay/paint-body.js';
import type { Picked } from './body-panel.js';
import { bodyUnder } from './body-under.js';

/** A pointer that has moved further than this, in pixels, was turning the view. */
const LONGEST_CLICK = 5;

function rayOf(event: MouseEvent, canvas: Element, camera: Camera): Ray {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const at = new Vector2((2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / height);
  const caster = new Raycaster();
  caster.setFromCamera(at, camera);
  return caster.ray;
}

interface PickBodyProps {
  picked: Picked | null;
  /** Whether the scene's own handlers are kept from the pointer. */
  isExclusive: boolean;
  onPick(picked: Picked | null): void;
}

/** Reports the body under each click on the canvas, and marks the one that is picked. */
export function PickBody({ picked, isExclusive, onPick }: PickBodyProps): ReactElement | null {
  const { world } = useDriver('<PhysicsStage>');
  const get = useThree((state) => state.get);

  useEffect(() => {
    const canvas = get().gl.domElement;
    const listening = new AbortController();
    const pressed = new Vector2();
    const click = (event: MouseEvent): void => {
      if (isExclusive) event.stopPropagation();
      const way = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y);
      if (way > LONGEST_CLICK) return;
      const body = bodyUnder(rayOf(event, canvas, get().camera), world);
      onPick(body && { world, body });
    };
    canvas.addEventListener(
      'pointerdown',
      ({ clientX, clientY }) => pressed.set(clientX, clientY),
      listening,
    );
    canvas.addEventListener('click', click, listening);
    return () => listening.abort();
  }, [get, world, isExclusive, onPick]);

  useEffect(() => {
    if (!isExclusive) return;
    const { events, setEvents } = get();
    setEvents({ enabled: false });
    return () => setEvents({ enabled: events.enabled });
  }, [get, isExclusive]);

  const painters = useMemo(() => picked && [paintBody(picked.body)], [picked]);
  return painters && <Overlay painters={painters} />;
}
