'use client';
import { useInsertionEffect, useLayoutEffect, useState } from 'react';

/**
 * Tells a real unmount from React's other reasons to clean up effects. StrictMode and Suspense leave insertion
 * effects alone, and a hot reload starts them again before it cleans up layout effects.
 */
class Lifetime<T extends { release(): void }> {
  private isMounted = false;
  private isShown = false;

  constructor(readonly value: T) {}

  mount(): () => void {
    this.isMounted = true;
    return () => {
      this.isMounted = false;
      if (!this.isShown) this.value.release();
    };
  }

  show(): () => void {
    this.isShown = true;
    return () => {
      this.isShown = false;
      if (!this.isMounted) this.value.release();
    };
  }
}

/**
 * Something that lasts until its component really unmounts. `make` may run twice, so it must start nothing.
 * `update` runs as a layout effect after every render.
 */
export function useUntilUnmount<T extends { release(): void }>(
  make: () => T,
  update?: (value: T) => void,
): T {
  const [lifetime] = useState(() => new Lifetime(make()));
  useInsertionEffect(() => lifetime.mount(), [lifetime]);
  useLayoutEffect(() => {
    update?.(lifetime.value);
    return lifetime.show();
  });
  return lifetime.value;
}
