import { addAfterEffect } from '@react-three/fiber';
import { useState, useSyncExternalStore, type ReactElement, type RefObject } from 'react';
import type { Recording } from '../three/recording/recording.js';
import { buttonStyle, groupStyle, INK } from './look.js';
import type { Step } from './wait-for-step.js';

const ICONS = {
  Restart: 'M8 3a5 5 0 1 1-5 5h1.8A3.2 3.2 0 1 0 8 4.8V7L4 4l4-3z',
  'Step back': 'M3 3h2v10H3zM13 3v10L6 8z',
  Play: 'M4 2v12l10-6z',
  Pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  'Step forward': 'M11 3h2v10h-2zM3 3v10l7-5z',
  'Forget later steps':
    'M2 3h2v10H2zM7.5 4L10 6.6 12.5 4 14 5.5 11.4 8 14 10.5 12.5 12 10 9.4 7.5 12 6 10.5 8.6 8 6 5.5z',
};

interface IconButtonProps {
  name: keyof typeof ICONS;
  disabled?: boolean;
  onClick(): void;
}

function IconButton({ name, disabled = false, onClick }: IconButtonProps): ReactElement {
  const style = { ...buttonStyle(false), ...(disabled && { opacity: 0.35, cursor: 'default' }) };
  return (
    <button type="button" aria-label={name} title={name} disabled={disabled} style={style} onClick={onClick}>
      <svg width={16} height={16} fill="currentColor" aria-hidden>
        <path d={ICONS[name]} />
      </svg>
    </button>
  );
}

function useStepOf(recording: RefObject<Recording | null>, which: 'firstStep' | 'step' | 'lastStep'): number {
  return useSyncExternalStore(
    addAfterEffect,
    () => recording.current?.[which] ?? 0,
    () => 0,
  );
}

interface TimelineBarProps {
  recording: RefObject<Recording | null>;
  /** The step being held; undefined while time passes. */
  held: Step | undefined;
  steps: number;
  onHold(step: number | undefined): void;
  onRestart(): void;
}

/** Only this renders as the world steps, never the story. */
export function TimelineBar({ recording, held, steps, onHold, onRestart }: TimelineBarProps): ReactElement {
  const first = useStepOf(recording, 'firstStep');
  const reached = useStepOf(recording, 'step');
  const last = useStepOf(recording, 'lastStep');
  const step = typeof held === 'number' ? Math.max(held, first) : reached;
  // It only grows: a scale that shrank would run away under the pointer.
  const [furthest, setFurthest] = useState(0);
  if (step > furthest) setFurthest(Math.ceil(step / steps) * steps);
  const length = Math.max(steps, furthest);
  const holdAt = (wanted: number): void => onHold(Math.max(first, wanted));

  return (
    <div role="group" aria-label="Timeline" style={{ ...groupStyle, flex: '1 1 460px' }}>
      <IconButton name="Restart" onClick={onRestart} />
      <IconButton name="Step back" onClick={() => holdAt(step - 1)} />
      <IconButton
        name={held === undefined ? 'Pause' : 'Play'}
        onClick={() => onHold(held === undefined ? step : undefined)}
      />
      <IconButton name="Step forward" onClick={() => holdAt(step + 1)} />
      <div style={{ flex: 1, minWidth: 60, margin: '0 6px' }}>
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${step}, of ${first} to ${last} recorded`}
          max={length}
          value={step}
          onChange={(event) => holdAt(event.target.valueAsNumber)}
          style={{ display: 'block', width: '100%', margin: 0, accentColor: INK }}
        />
        <div title={`Steps ${first} to ${last} are recorded`} style={{ margin: '0 8px', overflow: 'hidden' }}>
          <div
            style={{
              height: 3,
              marginLeft: `${(100 * first) / length}%`,
              width: `${(100 * (last - first)) / length}%`,
              background: '#e0604c',
            }}
          />
        </div>
      </div>
      <span style={{ minWidth: 58, fontVariantNumeric: 'tabular-nums' }}>step {step}</span>
      <IconButton
        name="Forget later steps"
        disabled={reached >= last}
        onClick={() => recording.current?.endHere()}
      />
    </div>
  );
}
