/** What the shop sells, in millimetres. */
import type { ReactElement } from 'react';
import type { Connector, DragPose } from 'react-three-bodies';
import type { Listing } from '../shop/shop.js';
import { Basket, Books, Drawer, Plant, Shelf } from './models.js';
import { BAY, BAYS, BOARD, HOLES, UPRIGHT } from './sizes.js';

// Two connectors join face to face, and each faces along its own +Z.
const FACING_RIGHT = [0, 1, 0, 1];
const FACING_LEFT = [0, -1, 0, 1];

const row = { type: 'hole', fits: ['pin'], repeat: { step: [0, HOLES.pitch, 0], count: HOLES.count } };
export const ROWS_OF_HOLES: Connector[] = [
  { ...row, position: [-UPRIGHT.width / 2, HOLES.lowest, 0], quaternion: FACING_LEFT },
  { ...row, position: [UPRIGHT.width / 2, HOLES.lowest, 0], quaternion: FACING_RIGHT },
];

const PINS: Connector[] = [
  { type: 'pin', fits: ['hole'], position: [-BAY / 2, 0, 0], quaternion: FACING_LEFT },
  { type: 'pin', fits: ['hole'], position: [BAY / 2, 0, 0], quaternion: FACING_RIGHT },
];

interface Product extends Listing {
  model: ReactElement;
  /** With pins it hangs between two uprights. Without, it stands on something. */
  pins?: Connector[];
}

const PRODUCTS = {
  shelf: { name: 'Shelf', price: 24, model: <Shelf />, pins: PINS, icon: 'M4 3v18M28 3v18M4 11h24v3H4' },
  drawer: {
    name: 'Drawer',
    price: 79,
    model: <Drawer />,
    pins: PINS,
    icon: 'M4 3v18M28 3v18M4 7h24M4 17h24M13 12h6',
  },
  books: { name: 'Books', price: 35, model: <Books />, icon: 'M8 21V5h5v16M13 8h5v13M18 3h6v18H8' },
  basket: { name: 'Basket', price: 18, model: <Basket />, icon: 'M7 8h18v13H7zM13 12h6' },
  plant: {
    name: 'Plant',
    price: 15,
    model: <Plant />,
    icon: 'M12 15h8l-1 7h-6zM16 15V2M15 15q0-6-5-10M17 15q0-6 5-10',
  },
};

export type Kind = keyof typeof PRODUCTS;
export const CATALOGUE: Record<Kind, Product> = PRODUCTS;

export interface Part {
  id: number;
  kind: Kind;
  pose: DragPose;
  /** The id of the part that it stands on. */
  on?: number;
}

/** Where the middle of a bay is, counted from 0 on the left. Its uprights are half a bay to each side. */
export const bayX = (bay: number): number => (bay - (BAYS - 1) / 2) * (BAY + UPRIGHT.width);
const holeY = (hole: number): number => HOLES.lowest + hole * HOLES.pitch;
const at = (x: number, y: number): DragPose => ({ position: [x, y, 0], quaternion: [0, 0, 0, 1] });

/** A part that is added by a click goes to the free place nearest to this. */
export const newPart = (kind: Kind): Omit<Part, 'id'> => ({ kind, pose: at(bayX(2), holeY(22)) });

/** Each is a kind, its bay and its hole, then what stands on it and how far from its middle. */
const LAYOUT: [Kind, number, number, [Kind, number]?][] = [
  ['shelf', 0, 2, ['basket', -110]],
  ['shelf', 0, 15],
  ['shelf', 0, 28, ['books', -150]],
  ['shelf', 0, 41],
  ['drawer', 1, 8],
  ['drawer', 1, 15, ['plant', 130]],
  ['shelf', 1, 34],
  ['drawer', 2, 8],
  ['shelf', 2, 41],
  ['shelf', 3, 2],
  ['shelf', 3, 20, ['books', 140]],
  ['shelf', 3, 34, ['basket', 0]],
];

export const FIRST_PLAN: Part[] = [];
for (const [kind, bay, hole, load] of LAYOUT) {
  const [id, x, y] = [FIRST_PLAN.length, bayX(bay), holeY(hole)];
  FIRST_PLAN.push({ id, kind, pose: at(x, y) });
  if (load) FIRST_PLAN.push({ id: id + 1, kind: load[0], pose: at(x + load[1], y + BOARD), on: id });
}
