/** The page round the canvas: catalogue, basket, the selected piece's options, and shortcuts. */
import { useEffect, useEffectEvent, type ReactElement, type ReactNode } from 'react';
import { Hints } from '../hints.js';
import '../shop.css';
import { CATALOGUE, type Kind } from './catalogue.js';
import type { Plan } from './use-plan.js';

const euros = (amount: number): string => `€${amount.toLocaleString('en')}`;

function Options({ plan, tableWidth }: { plan: Plan; tableWidth: number }): ReactElement | null {
  if (plan.full)
    return (
      <div className="panel options" role="alert">
        There is no room left for that.
      </div>
    );
  if (!plan.selected) return null;
  const { id, kind, width = tableWidth } = plan.selected;
  return (
    <div className="panel options">
      <b>{CATALOGUE[kind].name}</b>
      {kind === 'table' && (
        <label>
          <input
            type="range"
            aria-label="Table width"
            min={1}
            max={2.6}
            step={0.1}
            value={width}
            onChange={(event) => plan.change(id, { width: event.target.valueAsNumber }, 'width')}
          />
          <span>{Math.round(width * 100)} cm</span>
        </label>
      )}
      <button className="button" onClick={() => plan.remove(id)}>
        Remove
      </button>
    </div>
  );
}

export function Shop({
  plan,
  tableWidth,
  children,
}: {
  plan: Plan;
  tableWidth: number;
  children: ReactNode;
}): ReactElement {
  const onKey = useEffectEvent(({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent) => {
    if ((ctrlKey || metaKey) && key.toLowerCase() === 'z') (shiftKey ? plan.redo : plan.undo)?.();
    if ((key === 'Delete' || key === 'Backspace') && plan.selected) plan.remove(plan.selected.id);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <div className="shop">
      <aside>
        <h1>Plan your room</h1>
        <div className="catalogue">
          {Object.entries(CATALOGUE).map(([kind, { name, price, icon }]) => (
            <button key={kind} aria-label={`Add ${name}`} onClick={() => plan.add(kind as Kind)}>
              <svg viewBox="0 0 32 24">
                <path d={icon} />
              </svg>
              <b>{name}</b>
              <small>{euros(price)}</small>
            </button>
          ))}
        </div>
        <p className="total">
          {plan.pieces.length} {plan.pieces.length === 1 ? 'piece' : 'pieces'}
          <b>{euros(plan.pieces.reduce((sum, { kind }) => sum + CATALOGUE[kind].price, 0))}</b>
        </p>
      </aside>
      <main>
        {children}
        <div className="panel history">
          <button className="button" disabled={!plan.undo} onClick={plan.undo}>
            Undo
          </button>
          <button className="button" disabled={!plan.redo} onClick={plan.redo}>
            Redo
          </button>
        </div>
        <Options plan={plan} tableWidth={tableWidth} />
        <Hints />
      </main>
    </div>
  );
}
