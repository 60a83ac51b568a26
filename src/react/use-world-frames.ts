'use client';
import { type RenderCallback, useFrame } from '@react-three/fiber';
import { useMemo } from 'react';
import type { WorldDriver } from '../three/driver/world-driver.js';

/** These are known to render nothing. Any other callback with a priority above 0 may be the app's renderer. */
const worldCallbacks = new WeakSet<RenderCallback>();

function callbackFor(driver: WorldDriver, priority: number): RenderCallback {
  const callback: RenderCallback = ({ frameloop, internal: { subscribers } }, delta) => {
    if (priority > 0 && subscribers.every((it) => it.priority <= 0 || worldCallbacks.has(it.ref.current))) {
      driver.log.warn(
        `<World updatePriority={${priority}}> draws nothing: with any useFrame priority above 0, Fiber leaves rendering to the app. Use 0 or less, or call gl.render in a useFrame of a higher priority.`,
      );
    }
    driver.frame(delta, frameloop === 'demand');
  };
  worldCallbacks.add(callback);
  return callback;
}

/** Plays the canvas's frames on a world. */
export function useWorldFrames(driver: WorldDriver, priority = 0): void {
  const callback = useMemo(() => callbackFor(driver, priority), [driver, priority]);
  useFrame(callback, priority);
}
