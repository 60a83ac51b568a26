import { useCallback, useSyncExternalStore } from 'react';

/** An element's size in CSS pixels, or zeros while there is no element. */
export function useSize(element: HTMLElement | null): { width: number; height: number } {
  const subscribe = useCallback(
    (onResize: () => void) => {
      const observer = new ResizeObserver(onResize);
      if (element) observer.observe(element);
      return () => observer.disconnect();
    },
    [element],
  );
  return {
    width: useSyncExternalStore(subscribe, () => element?.clientWidth ?? 0),
    height: useSyncExternalStore(subscribe, () => element?.clientHeight ?? 0),
  };
}
