'use client';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { PhysicsWorld } from '../engine/index.js';
import { keepValue, sameValue } from '../three/same-value.js';
import { useDriver } from './world-context.js';

/**
 * Something read from the world after each frame, such as a score or a die's top face. It renders when that changes:
 * arrays, plain objects and vectors are compared by value. It is undefined until the first frame. Unlike state that is
 * collected from events, it is right at any step that `atStep` or a timeline shows.
 */
export function useWorldValue<T>(read: (world: PhysicsWorld) => T): T | undefined {
  const driver = useDriver('useWorldValue');
  const [value, setValue] = useState<T>();
  const latest = useRef({ read, value });
  useLayoutEffect(() => {
    latest.current.read = read;
    driver.requestFrame();
  }, [driver, read]);
  useEffect(() => {
    const update = (): void => {
      const next = latest.current.read(driver.world);
      if (sameValue(next, latest.current.value)) return;
      const kept = (latest.current.value = keepValue(next));
      setValue(() => kept);
    };
    return driver.onFrame(() => driver.log.guard("useWorldValue's callback", update));
  }, [driver]);
  return value;
}
