import type { ReactElement } from 'react';
import './shop.css';

/** Tells a first-time visitor what the gestures are. */
export function Hints(): ReactElement {
  return (
    <p className="hints">
      <span>
        <b>Drag</b> a piece to move it
      </span>
      <span>
        <b>Drag its ring</b> to turn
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
