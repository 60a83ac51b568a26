import { useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo, useRef } from 'react';
import { Vector3, type Camera, type Mesh, type Object3D } from 'three';
import { spreadWarnings } from './spread-warnings.js';

const spot = new Vector3();

function pin(element: HTMLElement, anchor: Object3D, camera: Camera): void {
  const { x, y, z } = anchor.getWorldPosition(spot).project(camera);
  Object.assign(element.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
  element.hidden = z > 1;
}

const NOT_A_COLLIDER = { collider: false };

interface LabelProps {
  position?: [number, number, number];
  text: string | number;
  /** A warning stays inside the canvas, and neither another warning nor a `<Clearance>` covers it. */
  warning?: boolean;
}

/** A caption pinned to a point in the scene. drei's `<Html>` would log errors as a story unmounts. */
export function Label({ position, text, warning = false }: LabelProps) {
  const canvas = useThree((state) => state.gl.domElement);
  const invalidate = useThree((state) => state.invalidate);
  const anchor = useRef<Mesh>(null);
  const element = useMemo(
    () => Object.assign(document.createElement('div'), { className: 'label', hidden: true }),
    [],
  );
  useLayoutEffect(() => {
    canvas.after(element);
    return () => element.remove();
  }, [canvas, element]);
  useLayoutEffect(() => element.replaceChildren(`${text}`), [element, text]);
  useLayoutEffect(() => {
    element.classList.toggle('warning', warning);
    element.toggleAttribute('data-clearance-avoid', warning);
    invalidate();
  }, [element, invalidate, text, warning]);

  function place(camera: Camera): void {
    const before = element.style.cssText;
    pin(element, anchor.current!, camera);
    if (!warning) return;
    spreadWarnings(canvas);
    // Clearances were laid out before this, and give way on the next frame.
    if (element.style.cssText !== before) invalidate();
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
