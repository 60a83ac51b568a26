'use client';
import type { ContactFilter } from '../engine/index.js';
import { FilterBinding } from '../three/bindings/filter-binding.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/**
 * Asks `callback` in each step whether two near bodies collide. It may read bodies, but change nothing. Pairs that
 * sleep are asked about only when a render gives a new callback.
 */
export function useContactFilter(callback: ContactFilter): void {
  const driver = useDriver('useContactFilter');
  useUntilUnmount(
    () => new FilterBinding(driver),
    (binding) => binding.update(callback),
  );
}
