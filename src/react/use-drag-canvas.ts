'use client';
import { type RootState, useStore } from '@react-three/fiber';
import { useMemo } from 'react';
import type { DragCanvas } from '../three/drag/drag-canvas.js';

/** Aims the raycaster of a root or portal as fiber does for an event. Says whether the pointer is on it. */
function aim(layer: RootState, event: PointerEvent): boolean {
  const { raycaster, camera, events } = layer;
  // A portal such as drei's <RenderTexture> works from the ray of the layer round it.
  const outer = layer.previousRoot?.getState();
  if (outer) aim(outer, event);
  // Controls may have turned the camera since it last drew.
  camera.updateWorldMatrix(true, false);
  // `compute` tells of a miss only by setting no camera.
  const before = raycaster.camera;
  raycaster.camera = undefined!;
  events.compute?.(event, layer, outer);
  const isAimed = !!raycaster.camera;
  if (!isAimed) raycaster.camera = before;
  return isAimed;
}

/** Fiber's canvas, as pointer and key input need it. */
export function useDragCanvas(): DragCanvas {
  const { getState, subscribe } = useStore();
  return useMemo<DragCanvas>(
    () => ({
      get element() {
        return getState().gl.domElement;
      },
      get eventSource() {
        const { events, gl } = getState();
        return events.connected ?? gl.domElement;
      },
      get camera() {
        return getState().camera;
      },
      get controls() {
        return getState().controls as DragCanvas['controls'];
      },
      watchEventSource: (listener) =>
        subscribe((now, before) => now.events.connected === before.events.connected || listener()),
      rayThrough: (event) => (aim(getState(), event) ? getState().raycaster.ray : null),
    }),
    [getState, subscribe],
  );
}
