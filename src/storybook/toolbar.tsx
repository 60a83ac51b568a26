import type { CSSProperties, ReactElement, ReactNode } from 'react';
import { type OverlayName, OVERLAYS } from '../react/debug.js';
import { buttonStyle, groupStyle, surfaceStyle } from './look.js';

const barStyle: CSSProperties = {
  ...surfaceStyle,
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  gap: '4px 16px',
  padding: '6px 10px',
};

interface SwitchProps {
  name: string;
  isOn: boolean;
  title?: string;
  onToggle(): void;
}

export function Switch({ name, isOn, title, onToggle }: SwitchProps): ReactElement {
  return (
    <button type="button" aria-pressed={isOn} title={title} style={buttonStyle(isOn)} onClick={onToggle}>
      {name}
    </button>
  );
}

interface OverlayButtonsProps {
  isOn(overlay: OverlayName): boolean;
  onToggle(overlay: OverlayName): void;
  /** Switches that come before the overlay's. */
  children: ReactNode;
}

export function OverlayButtons({ isOn, onToggle, children }: OverlayButtonsProps): ReactElement {
  return (
    <div role="group" aria-label="Overlay" style={{ ...groupStyle, flexWrap: 'wrap' }}>
      {children}
      {OVERLAYS.map((name) => (
        <Switch key={name} name={name} isOn={isOn(name)} onToggle={() => onToggle(name)} />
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
