import type { ReactElement, ReactNode } from 'react';
import './shop.css';

/** Tells a first-time visitor what the gestures are. `children` are further hints. */
export function Hints({ children }: { children?: ReactNode }): ReactElement {
  return (
    <p className="hints" data-clearance-avoid>
      {children}
      <span>
        <b>Drag</b> a piece to move it, <b>its ring</b> to turn
      </span>
      <span className="keys">
        <kbd>R</kbd> turns
      </span>
      <span className="keys">
        <kbd>Arrows</kbd> nudge
      </span>
      <span className="keys">
        <kbd>Esc</kbd> cancels
      </span>
    </p>
  );
}
