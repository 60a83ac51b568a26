import { useEffect, useRef, useState, type PointerEvent, type RefObject } from 'react';
import type { DraggableHandle, DragPose } from 'react-three-bodies';

/** One thing in a plan. A plan is a list of these, and is plain data that can be saved as JSON. */
export interface PlanPiece {
  id: number;
  kind: string;
  pose: DragPose;
}

export interface Plan<Piece extends PlanPiece> {
  /** All that is in the scene: what is bought, and what is arriving. */
  pieces: Piece[];
  bought: Piece[];
  /** Each piece on its way in from the catalogue, and the press that holds it. */
  arrivals: { piece: Piece; press?: PointerEvent }[];
  selected?: Piece;
  /** The panel with the selected piece's options. */
  controls: RefObject<HTMLDivElement | null>;
  /** Why the last change was refused. */
  notice?: string;
  /** With no id, it ends the selection. */
  select(id?: number): void;
  bring(piece: Omit<Piece, 'id'>, press?: PointerEvent): void;
  /** Sends a piece back to the catalogue, if it is still arriving. */
  dismiss(id: number): void;
  /** Changes pieces by id, and buys one that is arriving. With `merge`, all until `endStep` is undone together. */
  change(changes: Record<number, Partial<Piece>>, merge?: boolean): void;
  endStep(): void;
  remove(goes: (piece: Piece) => boolean): void;
  warn(notice: string): void;
  /** Missing when there is nothing to undo. */
  undo?: () => void;
  redo?: () => void;
}

interface State<Piece extends PlanPiece> extends Pick<Plan<Piece>, 'arrivals' | 'notice'> {
  plans: Piece[][];
  now: number;
  isMerging?: boolean;
  selectedId?: number;
}

/** The state with a new plan after the one shown, or with `merge` perhaps in its place. */
function withPlan<Piece extends PlanPiece>(
  state: State<Piece>,
  pieces: Piece[],
  merge = false,
): State<Piece> {
  const now = merge && state.isMerging ? state.now : state.now + 1;
  return {
    ...state,
    plans: [...state.plans.slice(0, now), pieces],
    now,
    isMerging: merge,
    notice: undefined,
  };
}

/** Ordinary React state: a list of plans, and which of them is shown. Nothing here knows of physics. */
export function usePlan<Piece extends PlanPiece>(first: Piece[]): Plan<Piece> {
  const [state, setState] = useState<State<Piece>>({ plans: [first], now: 0, arrivals: [] });
  const { plans, now, arrivals, selectedId, notice } = state;
  const controls = useRef<HTMLDivElement>(null);
  const nextId = useRef(first.length);
  const set = (changes: Partial<State<Piece>>): void => setState((old) => ({ ...old, ...changes }));
  const show = (now: number): void => set({ now, isMerging: false, notice: undefined });

  return {
    pieces: [...plans[now], ...arrivals.map(({ piece }) => piece)],
    bought: plans[now],
    arrivals,
    selected: plans[now].find(({ id }) => id === selectedId),
    controls,
    notice,
    select(id) {
      const isAnother = id !== selectedId && !arrivals.some(({ piece }) => piece.id === id);
      set(isAnother ? { selectedId: id, notice: undefined } : { selectedId: id });
    },
    bring(piece, press) {
      const arrival = { piece: { ...piece, id: nextId.current++ } as Piece, press };
      setState((old) => ({ ...old, arrivals: [...old.arrivals, arrival], notice: undefined }));
    },
    dismiss: (id) =>
      setState((old) => ({ ...old, arrivals: old.arrivals.filter(({ piece }) => piece.id !== id) })),
    change: (changes, merge) =>
      setState((old) => {
        const landed = old.arrivals.map(({ piece }) => piece).filter(({ id }) => id in changes);
        const pieces = [...old.plans[old.now], ...landed].map((piece) => ({
          ...piece,
          ...changes[piece.id],
        }));
        const arrivals = old.arrivals.filter(({ piece }) => !landed.includes(piece));
        return withPlan({ ...old, arrivals }, pieces, merge);
      }),
    endStep: () => set({ isMerging: false }),
    remove: (goes) =>
      setState((old) =>
        withPlan(
          old,
          old.plans[old.now].filter((piece) => !goes(piece)),
        ),
      ),
    warn: (notice) => set({ notice }),
    undo: now > 0 ? () => show(now - 1) : undefined,
    redo: now < plans.length - 1 ? () => show(now + 1) : undefined,
  };
}

/** The `ref` for a piece's `<Draggable>`. An arriving piece follows its press, or after a click finds its own place. */
export function useArrival({ arrivals }: Plan<PlanPiece>, id: number): RefObject<DraggableHandle | null> {
  const handle = useRef<DraggableHandle>(null);
  const arrival = arrivals.find(({ piece }) => piece.id === id);
  useEffect(() => {
    if (arrival) handle.current!.start(arrival.press);
  }, [arrival]);
  return handle;
}
