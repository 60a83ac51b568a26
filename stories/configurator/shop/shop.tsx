/** The page round the canvas: catalogue, basket, undo, and the selected piece's options. */
import {
  useEffect,
  useEffectEvent,
  useRef,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';
import '../shop.css';
import type { Plan, PlanPiece } from './use-plan.js';

/** What the catalogue shows of a product. */
export interface Listing {
  name: string;
  price: number;
  /** An SVG path, 32 by 24. */
  icon: string;
}

interface ShopProps<Piece extends PlanPiece> {
  title: string;
  catalogue: Record<Piece['kind'], Listing>;
  plan: Plan<Piece>;
  /** Makes a piece of a kind, in the pose from which it looks for a place. */
  newPiece: (kind: Piece['kind']) => Omit<Piece, 'id'>;
  /** Whether a piece goes when another is removed. Default: none does. */
  goesWith?: (piece: Piece, removed: Piece) => boolean;
  /** The selected piece's own controls. */
  options?: ReactNode;
  children: ReactNode;
}

const euros = (amount: number): string => `€${amount.toLocaleString('en')}`;

function Product({ name, price, icon, onPick }: Listing & { onPick(press?: PointerEvent): void }) {
  return (
    <button
      aria-label={`Add ${name}, ${euros(price)}`}
      onPointerDown={onPick}
      // A click with no press comes from the keyboard or a screen reader.
      onClick={({ detail }) => detail === 0 && onPick()}
    >
      <svg viewBox="0 0 32 24">
        <path d={icon} />
      </svg>
      <b>{name}</b>
      <small>{euros(price)}</small>
    </button>
  );
}

export function Shop<Piece extends PlanPiece>(props: ShopProps<Piece>): ReactElement {
  const { title, catalogue, plan, newPiece, goesWith, options, children } = props;
  const { bought, selected, controls } = plan;
  const listingOf = ({ kind }: Piece): Listing => catalogue[kind as Piece['kind']];
  const undoButton = useRef<HTMLButtonElement>(null);

  function removeSelected(): void {
    if (!selected) return;
    flushSync(() => plan.remove((piece) => piece.id === selected.id || !!goesWith?.(piece, selected)));
    // What had the keyboard is gone.
    undoButton.current!.focus();
  }

  const onKey = useEffectEvent(({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent) => {
    // Each piece has an element inside the canvas, which has the keyboard while the piece does.
    const isOnPiece = target instanceof Element && target.matches('.shop canvas > *');
    if (isOnPiece && (key === 'Delete' || key === 'Backspace')) removeSelected();
    if ((ctrlKey || metaKey) && key.toLowerCase() === 'z') (shiftKey ? plan.redo : plan.undo)?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <div className="shop drag-in">
      <aside>
        <h1>{title}</h1>
        <div className="catalogue">
          {Object.entries<Listing>(catalogue).map(([kind, listing]) => (
            <Product key={kind} {...listing} onPick={(press) => plan.bring(newPiece(kind), press)} />
          ))}
        </div>
        <p className="total">
          {bought.length} {bought.length === 1 ? 'piece' : 'pieces'}
          <b>{euros(bought.reduce((sum, piece) => sum + listingOf(piece).price, 0))}</b>
        </p>
      </aside>
      <main>
        {children}
        <div className="panel history" data-clearance-avoid>
          <button ref={undoButton} className="button" disabled={!plan.undo} onClick={plan.undo}>
            Undo
          </button>
          <button className="button" disabled={!plan.redo} onClick={plan.redo}>
            Redo
          </button>
        </div>
        {selected && (
          <div
            ref={controls}
            className="panel options"
            role="group"
            aria-label="Options"
            data-clearance-avoid
          >
            <b>{listingOf(selected).name}</b>
            {options}
            <button className="button" onClick={removeSelected}>
              Remove
            </button>
          </div>
        )}
        {plan.notice && (
          <div className="panel notice" role="alert" data-clearance-avoid>
            {plan.notice}
          </div>
        )}
      </main>
    </div>
  );
}
