import type { ReactElement } from 'react';
import type { Plan } from '../shop/use-plan.js';
import { CATALOGUE, type Part } from './products.js';

/** Tells a first-time visitor what the gestures are. */
export function Hints({ plan: { arrivals } }: { plan: Plan<Part> }): ReactElement {
  if (arrivals.length > 0)
    return (
      <p className="hints">
        <b>Drop it {CATALOGUE[arrivals[0].piece.kind].pins ? 'between two uprights' : 'on top of a shelf'}</b>
      </p>
    );
  return (
    <p className="hints">
      <span>
        <b>Drag</b> a product in, or <b>tap</b> it
      </span>
      <span>
        <b>Drag</b> a part to move it
      </span>
      <span className="keys">
        <kbd>Arrows</kbd> next hole or bay
      </span>
      <span className="keys">
        <kbd>Delete</kbd> removes
      </span>
    </p>
  );
}
