import type { ThreeEvent } from '@react-three/fiber';
import { useEffect, useRef } from 'react';

/** How far a press may stray and still be a click, in CSS pixels. A finger is less steady than a mouse. */
const SLACK = { mouse: 4, other: 10 };

type ClickHandler = (event: ThreeEvent<MouseEvent>) => void;

/**
 * Makes an `onClick` that hears only the nearest hit, and not the click which a browser sends at the end of a
 * drag. fiber's `event.delta` would miss an orbit that ends where it began.
 */
export function useClick(onClick: ClickHandler): ClickHandler {
  const hasDragged = useRef(false);
  useEffect(() => {
    let press: PointerEvent | undefined;
    const onDown = (event: PointerEvent) => {
      press = event;
      hasDragged.current = !event.isPrimary;
    };
    const onMove = ({ clientX, clientY, pointerType }: PointerEvent) => {
      const strayed = press ? Math.hypot(clientX - press.clientX, clientY - press.clientY) : 0;
      hasDragged.current ||= strayed > SLACK[pointerType === 'mouse' ? 'mouse' : 'other'];
    };
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    addEventListener('pointerdown', onDown, options);
    addEventListener('pointermove', onMove, options);
    return () => listening.abort();
  }, []);
  return (event) => {
    event.stopPropagation();
    if (!hasDragged.current) onClick(event);
  };
}
