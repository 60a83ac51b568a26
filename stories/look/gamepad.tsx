import { useEffect, useRef, useState, type PointerEvent } from 'react';
import './gamepad.css';

/** What the player asks for now. `x` is to the right and `y` forward, each from -1 to 1. */
export interface PadInput {
  x: number;
  y: number;
  /** Whether the space bar or the button is held. */
  action: boolean;
}

const KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  action: ['Space'],
};

/** How far the knob travels, in pixels. */
const THROW = 40;

/** The input, in a ref. */
export class Pad {
  readonly current: PadInput = { x: 0, y: 0, action: false };
  private listener?: () => void;

  steer(x: number, y: number): void {
    Object.assign(this.current, { x, y });
  }

  /** Presses the action, or lets it go. */
  hold(action: boolean): void {
    if (action && !this.current.action) this.listener?.();
    this.current.action = action;
  }

  onAction(listener?: () => void): void {
    this.listener = listener;
  }
}

/**
 * Follows WASD, the arrows and the space bar, and a `<Gamepad>` that is given the result. Read it in each frame.
 * `onAction` hears every press, even one that is over before the next frame.
 */
export function useGamepad(onAction?: () => void): Pad {
  const [pad] = useState(() => new Pad());
  useEffect(() => pad.onAction(onAction));

  useEffect(() => {
    const down = new Set<string>();
    const held = (codes: string[]): number => Number(codes.some((code) => down.has(code)));
    const update = (): void => {
      pad.steer(held(KEYS.right) - held(KEYS.left), held(KEYS.forward) - held(KEYS.back));
      pad.hold(held(KEYS.action) > 0);
    };
    const onKey = (event: KeyboardEvent): void => {
      if (!Object.values(KEYS).flat().includes(event.code)) return;
      if (event.type === 'keyup') down.delete(event.code);
      else if (event.ctrlKey || event.metaKey || event.altKey) return;
      // The space bar still presses a button that was reached by Tab.
      else if (event.code === 'Space' && document.activeElement?.matches('button:focus-visible')) return;
      else down.add(event.code);
      if (event.type === 'keydown') event.preventDefault();
      update();
    };
    // A key that is let go in another window sends nothing here.
    const letGo = (): void => {
      down.clear();
      update();
    };
    const listening = new AbortController();
    addEventListener('keydown', onKey, listening);
    addEventListener('keyup', onKey, listening);
    addEventListener('blur', letGo, listening);
    return () => listening.abort();
  }, [pad]);
  return pad;
}

/** A stick and an action button for fingers or a mouse, in the lower corners of the stage that it stands beside. */
export function Gamepad({ pad, action }: { pad: Pad; /** The button's label. */ action: string }) {
  const knob = useRef<HTMLDivElement>(null);

  const tilt = (x: number, y: number): void => {
    pad.steer(x, y);
    knob.current!.style.translate = `${x * THROW}px ${-y * THROW}px`;
  };
  const follow = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, top + height / 2 - clientY];
    const full = Math.max(THROW, Math.hypot(x, y));
    tilt(x / full, y / full);
  };
  const capture = (event: PointerEvent): void => {
    // Takes the keys for a story in a frame, but no focus for the button.
    event.preventDefault();
    focus();
    event.currentTarget.setPointerCapture(event.pointerId);
  };

  return (
    <div className="gamepad" onContextMenu={(event) => event.preventDefault()}>
      <div
        className="stick"
        role="img"
        aria-label="Stick"
        onPointerDown={(event) => (capture(event), follow(event))}
        onPointerMove={follow}
        onLostPointerCapture={() => tilt(0, 0)}
      >
        <div ref={knob} />
      </div>
      <button
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
        onPointerDown={(event) => (capture(event), pad.hold(true))}
        onLostPointerCapture={() => pad.hold(false)}
      >
        {action}
      </button>
    </div>
  );
}
