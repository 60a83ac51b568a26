import type { ReactElement } from 'react';
import { CATALOGUE } from './catalogue.js';
import type { Plan } from './use-plan.js';

const PLACES = { floor: 'the floor', wall: 'a wall', worktop: 'a worktop' };

/** Tells a first-time visitor what the gestures are. */
export function Hints({ plan: { arrival } }: { plan: Plan }): ReactElement {
  if (arrival)
    return (
      <p className="hints">
        <b>Drop it on {PLACES[CATALOGUE[arrival.item.kind].mount]}</b>
      </p>
    );
  return (
    <p className="hints" data-clearance-avoid>
      <span>
        <b>Drag</b> a product in, or <b>tap</b> it
      </span>
      <span>
        <b>Drag</b> a unit to move it, <b>its ring</b> to turn
      </span>
      <span className="keys">
        <kbd>Tab</kbd> selects
      </span>
      <span className="keys">
        <kbd>Arrows</kbd> move, farther with <kbd>Shift</kbd>
      </span>
      <span className="keys">
        <kbd>R</kbd> turns
      </span>
      <span className="keys">
        <kbd>Esc</kbd> cancels
      </span>
    </p>
  );
}
