'use client';
import { useCallback, useSyncExternalStore } from 'react';
import type { WorldDriver } from '../../three/driver/world-driver.js';

/** Reads a value after each frame, and renders again only when it is another. */
export function useEachFrame<T>(driver: WorldDriver, read: () => T): T {
  return useSyncExternalStore(
    useCallback((listener) => driver.onFrame(listener), [driver]),
    read,
  );
}
