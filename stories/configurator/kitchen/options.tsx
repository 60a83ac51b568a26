import type { ReactElement, Ref } from 'react';
import { CATALOGUE, euros, nameOf, priceOf, type Item } from './catalogue.js';
import { resized } from './edits.js';
import type { Plan } from './use-plan.js';

interface OptionsProps {
  ref: Ref<HTMLDivElement>;
  item: Item;
  plan: Plan;
  /** How many units its run has. */
  runLength: number;
  movesRuns: boolean;
  onMovesRuns(isOn: boolean): void;
}

/** The selected item's controls. */
export function Options({ ref, item, plan, runLength, movesRuns, onMovesRuns }: OptionsProps): ReactElement {
  const widths = Object.keys(CATALOGUE[item.kind].prices).map(Number);
  const setWidth = (width: number): void => {
    const result = resized(plan.items, item, width);
    if (typeof result === 'string') plan.tell(result);
    else plan.change(result);
  };
  return (
    <div
      ref={ref}
      className="panel options"
      data-clearance-avoid
      role="group"
      aria-label={`Options of ${nameOf(item)}`}
    >
      <span className="name">
        <b>{nameOf(item)}</b> <small>{euros(priceOf(item))}</small>
      </span>
      {widths.length > 1 && (
        <span className="widths">
          {widths.map((width) => (
            <button
              key={width}
              className="button"
              aria-label={`${width} cm wide`}
              aria-pressed={width === item.width}
              onClick={() => width !== item.width && setWidth(width)}
            >
              {width}
            </button>
          ))}
          <small>cm</small>
        </span>
      )}
      {runLength > 1 && (
        <label>
          <input
            type="checkbox"
            checked={movesRuns}
            onChange={(event) => onMovesRuns(event.target.checked)}
          />
          Move the run of {runLength}
        </label>
      )}
      <button className="button" onClick={() => plan.remove(item)}>
        Remove
      </button>
    </div>
  );
}
