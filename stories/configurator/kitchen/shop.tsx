/** The page round the canvas: catalogue, rules, price, the selected item's options, and shortcuts. */
import { useEffect, useEffectEvent, useMemo, type ReactElement, type ReactNode } from 'react';
import '../shop.css';
import { worldOf } from './bodies.js';
import { CATALOGUE, euros, priceOf, type Kind } from './catalogue.js';
import { Hints } from './hints.js';
import './kitchen.css';
import { FIRST_PLAN } from './layout.js';
import { brokenRules, type BrokenRule } from './rules.js';
import type { Plan } from './use-plan.js';

function Catalogue({ plan }: { plan: Plan }): ReactElement {
  return (
    <div className="catalogue">
      {Object.entries(CATALOGUE).map(([kind, { name, prices, width, icon }]) => (
        <button
          key={kind}
          aria-label={`Add ${name}, ${euros(prices[width])}`}
          onPointerDown={(event) => event.button === 0 && plan.bringIn(kind as Kind, event.nativeEvent)}
          // A click that no pointer made comes from a key or a screen reader.
          onClick={(event) => event.detail === 0 && plan.bringIn(kind as Kind)}
        >
          <svg viewBox="0 0 32 24">
            <path d={icon} />
          </svg>
          <b>{name}</b>
          <small>{euros(prices[width])}</small>
        </button>
      ))}
    </div>
  );
}

function Rules({ plan, broken }: { plan: Plan; broken: BrokenRule[] }): ReactElement {
  return (
    <ul className="rules" aria-label="Broken rules" aria-live="polite">
      {broken.length === 0 && <li className="kept">No rule is broken</li>}
      {broken.map(({ text, id }) => (
        <li key={text}>
          <button onClick={() => plan.select(id)}>{text}</button>
        </li>
      ))}
    </ul>
  );
}

export function Shop({ plan, children }: { plan: Plan; children: ReactNode }): ReactElement {
  const { items, selected, undoButton } = plan;
  const broken = useMemo(() => brokenRules(worldOf(items)), [items]);
  // By value, as a plan that was stored is a copy.
  const isFirstPlan = JSON.stringify(items) === JSON.stringify(FIRST_PLAN);
  const onKey = useEffectEvent(({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): void => {
    if ((ctrlKey || metaKey) && key.toLowerCase() === 'z') (shiftKey ? plan.redo : plan.undo)?.();
    // Only an item that has the keyboard is deleted.
    if ((key === 'Delete' || key === 'Backspace') && selected && (target as Element).closest('canvas'))
      plan.remove(selected);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <div className="shop kitchen">
      <aside>
        <header>
          <h1>Plan your kitchen</h1>
          <div className="steps">
            <button ref={undoButton} className="button" disabled={!plan.undo} onClick={plan.undo}>
              Undo
            </button>
            <button className="button" disabled={!plan.redo} onClick={plan.redo}>
              Redo
            </button>
            <button className="button" disabled={isFirstPlan} onClick={() => plan.change(FIRST_PLAN)}>
              Reset
            </button>
          </div>
        </header>
        <Catalogue plan={plan} />
        <Rules plan={plan} broken={broken} />
        <p className="total">
          {items.length} {items.length === 1 ? 'item' : 'items'}
          {/* A phone has room for one rule at a time. */}
          {broken.length > 1 && <span className="count">{broken.length} rules broken</span>}
          <b>{euros(items.reduce((sum, item) => sum + priceOf(item), 0))}</b>
        </p>
      </aside>
      <main>
        {children}
        <p className="panel notice" role="alert" data-clearance-avoid>
          {plan.notice}
        </p>
        <Hints plan={plan} />
      </main>
    </div>
  );
}
