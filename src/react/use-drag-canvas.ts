'use client';
import { useStore } from '@react-three/fiber';
import { useMemo } from 'react';
import type { DragCanvas } from '../three/drag/drag-canvas.js';

/** Fiber's canvas, as pointer and key input need it. */
export function useDragCanvas(): DragCanvas {
  const { getState } = useStore();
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
      rayThrough(event) {
        const root = getState();
        root.events.compute?.(event, root, root.previousRoot?.getState());
        return root.raycaster.ray;
      },
    }),
    [getState],
  );
}
