import { addAfterEffect } from '@react-three/fiber';
import {
  useState,
  useSyncExternalStore,
  type CSSProperties,
  type ReactElement,
  type ReactNode,
  type RefObject,
} from 'react';
import type { PhysicsWorld } from '../engine/index.js';
import type { DebugProps } from '../react/index.js';
import { OVERLAYS, type Overlay } from './overlay-switches.js';
import type { Step } from './wait-for-step.js';

const INK = '#2b3040';

const barStyle: CSSProperties = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  gap: '4px 16px',
  padding: '6px 10px',
  background: '#fff',
  color: INK,
  font: '12px/16px "Nunito Sans", system-ui, sans-serif',
};

const groupStyle: CSSProperties = { display: 'flex', alignItems: 'center', gap: 3 };

const buttonStyle = (on: boolean): CSSProperties => ({
  display: 'flex',
  padding: '5px 7px',
  border: 0,
  borderRadius: 6,
  background: on ? INK : '#f1eee8',
  color: on ? '#fff' : INK,
  font: 'inherit',
  cursor: 'pointer',
});

const ICONS = {
  Restart: 'M8 3a5 5 0 1 1-5 5h1.8A3.2 3.2 0 1 0 8 4.8V7L4 4l4-3z',
  'Step back': 'M3 3h2v10H3zM13 3v10L6 8z',
  Play: 'M4 2v12l10-6z',
  Pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  'Step forward': 'M11 3h2v10h-2zM3 3v10l7-5z',
};

function IconButton({ name, onClick }: { name: keyof typeof ICONS; onClick(): void }): ReactElement {
  return (
    <button type="button" aria-label={name} title={name} style={buttonStyle(false)} onClick={onClick}>
      <svg width={16} height={16} fill="currentColor" aria-hidden>
        <path d={ICONS[name]} />
      </svg>
    </button>
  );
}

interface TimelineProps {
  world: RefObject<PhysicsWorld | null>;
  /** The step being held; undefined while the world runs. */
  held: Step | undefined;
  steps: number;
  onHold(step: number | undefined): void;
  onRestart(): void;
}

/** Only this renders as the world steps, never the story. */
export function Timeline({ world, held, steps, onHold, onRestart }: TimelineProps): ReactElement {
  const reached = useSyncExternalStore(
    addAfterEffect,
    () => world.current?.stepCount ?? 0,
    () => 0,
  );
  const step = typeof held === 'number' ? held : reached;
  // It only grows: a scale that shrank would run away under the pointer.
  const [furthest, setFurthest] = useState(0);
  if (step > furthest) setFurthest(Math.ceil(step / steps) * steps);

  return (
    <div role="group" aria-label="Timeline" style={{ ...groupStyle, flex: '1 1 320px' }}>
      <IconButton name="Restart" onClick={onRestart} />
      <IconButton name="Step back" onClick={() => onHold(Math.max(0, step - 1))} />
      <IconButton
        name={held === undefined ? 'Pause' : 'Play'}
        onClick={() => onHold(held === undefined ? step : undefined)}
      />
      <IconButton name="Step forward" onClick={() => onHold(step + 1)} />
      <input
        type="range"
        aria-label="Step"
        max={Math.max(steps, furthest)}
        value={step}
        onChange={(event) => onHold(event.target.valueAsNumber)}
        style={{ flex: 1, minWidth: 60, margin: '0 6px', accentColor: INK }}
      />
      <span style={{ minWidth: 58, fontVariantNumeric: 'tabular-nums' }}>step {step}</span>
    </div>
  );
}

interface OverlayButtonsProps {
  switches: DebugProps;
  onToggle(overlay: Overlay): void;
}

export function OverlayButtons({ switches, onToggle }: OverlayButtonsProps): ReactElement {
  return (
    <div role="group" aria-label="Overlay" style={{ ...groupStyle, flexWrap: 'wrap' }}>
      {OVERLAYS.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={switches[name]}
          style={buttonStyle(switches[name] === true)}
          onClick={() => onToggle(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Toolbar({ children }: { children: ReactNode }): ReactElement {
  return (
    <div data-physics-toolbar style={barStyle}>
      {children}
    </div>
  );
}
