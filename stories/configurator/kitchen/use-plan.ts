import { useEffect, useRef, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { CATALOGUE, type Item, type Kind } from './catalogue.js';
import { without } from './edits.js';
import { ARRIVALS, FIRST_PLAN } from './layout.js';
import { loadPlan, savePlan } from './storage.js';

/** A product on its way in from the catalogue, with the press that holds it. It is no part of the plan yet. */
export interface Arrival {
  item: Item;
  press?: PointerEvent;
}

export interface Plan {
  items: Item[];
  /** Makes one step of undo. */
  change(items: Item[]): void;
  /** Missing when there is nothing to undo. */
  undo?: () => void;
  redo?: () => void;
  /** Removes an item and what stands on it. What had the keyboard is then gone, so `undoButton` gets it. */
  remove(item: Item): void;
  undoButton: RefObject<HTMLButtonElement | null>;
  selected?: Item;
  select(id?: number): void;
  arrival?: Arrival;
  bringIn(kind: Kind, press?: PointerEvent): void;
  endArrival(): void;
  /** Why the last thing asked for was refused. */
  notice: string;
  tell(notice: string): void;
}

/** The kitchen as ordinary React state: a list of plans, and which of them is shown. */
export function usePlan(storageKey: string): Plan {
  const [{ plans, now }, setHistory] = useState(() => ({
    plans: [storageKey ? loadPlan(storageKey) : FIRST_PLAN],
    now: 0,
  }));
  const [selectedId, setSelectedId] = useState<number | undefined>(3);
  const [arrival, setArrival] = useState<Arrival>();
  const [notice, tell] = useState('');
  const undoButton = useRef<HTMLButtonElement>(null);
  const items = plans[now];
  useEffect(() => void (storageKey && savePlan(storageKey, items)), [storageKey, items]);

  const show = (plans: Item[][], now: number): void => {
    setHistory({ plans, now });
    tell('');
  };
  const change = (next: Item[]): void => show([...plans.slice(0, now + 1), next], now + 1);
  return {
    items,
    change,
    remove(item) {
      flushSync(() => change(without(items, item)));
      undoButton.current!.focus();
    },
    undoButton,
    undo: now > 0 ? () => show(plans, now - 1) : undefined,
    redo: now < plans.length - 1 ? () => show(plans, now + 1) : undefined,
    selected: items.find(({ id }) => id === selectedId),
    select(id) {
      if (id !== selectedId && !arrival) tell('');
      setSelectedId(id);
    },
    arrival,
    bringIn(kind, press) {
      const { width, mount } = CATALOGUE[kind];
      const id = Math.max(0, ...plans.flat().map((item) => item.id)) + 1;
      if (!arrival) setArrival({ item: { id, kind, width, ...ARRIVALS[mount] }, press });
      tell('');
    },
    endArrival: () => setArrival(undefined),
    notice,
    tell,
  };
}
