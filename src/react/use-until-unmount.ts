'use client';
import { useEffect, useInsertionEffect, useLayoutEffect, useState } from 'react';

interface Lasting {
  release(): void;
  /** An `<Activity>` has hidden its component, or shown it again. StrictMode does both in turn. */
  setHidden?(isHidden: boolean): void;
}

/**
 * Tells a real unmount from React's other reasons to clean up effects. StrictMode and Suspense leave insertion
 * effects alone, and a hot reload starts them again before it cleans up layout effects. `<Activity>` cleans up passive
 * effects too, which Suspense does not.
 */
class Lifetime<T extends Lasting> {
  private isMounted = false;
  private isShown = false;
  private isHidden = false;

  constructor(readonly value: T) {}

  mount(): () => void {
    this.isMounted = true;
    return () => {
      this.isMounted = false;
      if (!this.isShown) this.value.release();
    };
  }

  activate(): () => void {
    this.setHidden(false);
    return () => this.setHidden(this.isMounted && !this.isShown);
  }

  setHidden(isHidden: boolean): void {
    if (isHidden !== this.isHidden) this.value.setHidden?.((this.isHidden = isHidden));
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
export function useUntilUnmount<T extends Lasting>(make: () => T, update?: (value: T) => void): T {
  const [lifetime] = useState(() => new Lifetime(make()));
  useInsertionEffect(() => lifetime.mount(), [lifetime]);
  useLayoutEffect(() => {
    lifetime.setHidden(false);
    update?.(lifetime.value);
    return lifetime.show();
  });
  useEffect(() => lifetime.activate(), [lifetime]);
  return lifetime.value;
}
