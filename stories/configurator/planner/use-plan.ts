import { useRef, useState } from 'react';
import { FIRST_PLAN, newPiece, type Kind, type Piece } from './catalogue.js';

export interface Plan {
  pieces: Piece[];
  selected: Piece | undefined;
  select(id: number): void;
  add(kind: Kind): void;
  /** Changes in a row with the same `topic`, such as those of one pull on a slider, are undone together. */
  change(id: number, changes: Partial<Piece>, topic?: string): void;
  /** Finishes an `add`: puts the piece at `position`, or takes the add back if there is no room. */
  land(piece: Piece, position: { x: number; y: number; z: number } | null): void;
  remove(id: number): void;
  /** Missing when there is nothing to undo. */
  undo?: () => void;
  redo?: () => void;
  /** Whether the last piece added found no room. */
  full: boolean;
}

interface History {
  plans: Piece[][];
  now: number;
  topic?: string;
  full?: boolean;
}

/** The room as ordinary React state: a list of plans, and which of them is shown. Nothing here knows of physics. */
export function usePlan(): Plan {
  const [{ plans, now, full = false }, setHistory] = useState<History>({ plans: [FIRST_PLAN], now: 0 });
  const [selectedId, setSelectedId] = useState(0);
  const nextId = useRef(FIRST_PLAN.length);

  const edit = (next: (pieces: Piece[]) => Piece[], topic?: string): void =>
    setHistory((history) => {
      const now = topic && topic === history.topic ? history.now : history.now + 1;
      return { plans: [...history.plans.slice(0, now), next(history.plans[history.now])], now, topic };
    });
  const change: Plan['change'] = (id, changes, topic) =>
    edit(
      (pieces) => pieces.map((piece) => (piece.id === id ? { ...piece, ...changes } : piece)),
      topic && `${topic} ${id}`,
    );

  return {
    pieces: plans[now],
    selected: plans[now].find(({ id }) => id === selectedId),
    select(id) {
      setSelectedId(id);
      setHistory((history) => ({ ...history, full: false }));
    },
    add(kind) {
      const id = nextId.current++;
      edit((pieces) => [...pieces, newPiece(kind, id)], `add ${id}`);
      setSelectedId(id);
    },
    change,
    land({ id, pose }, spot) {
      if (spot) change(id, { pose: { ...pose, position: [spot.x, spot.y, spot.z] }, landing: false }, 'add');
      else setHistory({ plans: plans.slice(0, now), now: now - 1, full: true });
    },
    remove: (id) => edit((pieces) => pieces.filter((piece) => piece.id !== id)),
    undo: now > 0 ? () => setHistory({ plans, now: now - 1 }) : undefined,
    redo: now < plans.length - 1 ? () => setHistory({ plans, now: now + 1 }) : undefined,
    full,
  };
}
