import { useThree } from '@react-three/fiber';
import { useLayoutEffect, useRef } from 'react';
import { Vector3, type Camera, type Mesh } from 'three';
import { spreadLabels } from './spread-labels.js';
import { useCaption } from './use-caption.js';

const NOT_A_COLLIDER = { collider: false };
const spot = new Vector3();
const awaitingSpread = new WeakSet<HTMLElement>();

/** Once for a frame, when all of its labels have been pinned. */
function spreadSoon(canvas: HTMLElement): void {
  if (awaitingSpread.has(canvas)) return;
  awaitingSpread.add(canvas);
  queueMicrotask(() => {
    awaitingSpread.delete(canvas);
    spreadLabels(canvas);
  });
}

interface LabelProps {
  position?: [number, number, number];
  text: string | number;
  /** A warning shows even when its point is beyond the canvas's edge, and no `<Clearance>` covers it. */
  warning?: boolean;
}

/** A caption pinned to a point in the scene. It gives way to the canvas's edges and to other labels. */
export function Label({ position, text, warning = false }: LabelProps) {
  const canvas = useThree((state) => state.gl.domElement);
  const invalidate = useThree((state) => state.invalidate);
  const anchor = useRef<Mesh>(null);
  const element = useCaption('label', text);
  // Until it is first pinned.
  useLayoutEffect(() => void element.toggleAttribute('hidden', true), [element]);
  useLayoutEffect(() => {
    element.classList.toggle('warning', warning);
    element.toggleAttribute('data-clearance-avoid', warning);
    invalidate();
  }, [element, invalidate, text, warning]);

  function place(camera: Camera): void {
    const before = element.style.cssText;
    const { x, y, z } = anchor.current!.getWorldPosition(spot).project(camera);
    const isAside = Math.max(Math.abs(x), Math.abs(y)) > 1;
    element.toggleAttribute('hidden', z > 1 || (isAside && !warning));
    Object.assign(element.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
    spreadSoon(canvas);
    // Clearances were laid out before this, and give way on the next frame.
    if (warning) queueMicrotask(() => element.style.cssText !== before && invalidate());
  }

  // An empty mesh, for its `onBeforeRender`: by then every pose of this frame has been written.
  return (
    <mesh
      ref={anchor}
      position={position}
      frustumCulled={false}
      userData={NOT_A_COLLIDER}
      onBeforeRender={(_renderer, _scene, camera) => place(camera)}
    />
  );
}
