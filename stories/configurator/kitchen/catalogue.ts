/** What the shop sells. Sizes are in metres, and prices in euros. */
import type { DragPose } from 'react-three-bodies';

export interface Product {
  name: string;
  /** Where it goes. */
  mount: 'floor' | 'wall' | 'worktop';
  /** The price of each width that it comes in, by centimetres. */
  prices: Record<number, number>;
  /** The width that it is added in, in centimetres. */
  width: number;
  height: number;
  depth: number;
  /** What needs room in front of it. */
  opens?: 'door' | 'drawer';
  /** Whether things may stand on it. */
  worktop?: boolean;
  /** An SVG path, 32 by 24. */
  icon: string;
}

const BASE = { mount: 'floor', width: 60, height: 0.9, depth: 0.6 } as const;
const HUNG = { mount: 'wall', width: 60, height: 0.7, depth: 0.34 } as const;

const products = {
  cupboard: {
    ...BASE,
    name: 'Cupboard',
    prices: { 40: 130, 60: 160, 80: 210, 100: 250 },
    opens: 'door',
    worktop: true,
    icon: 'M7 4h18M9 4v16h14V4M20 7v4M11 20v2h10v-2',
  },
  drawers: {
    ...BASE,
    name: 'Drawers',
    prices: { 40: 220, 60: 260, 80: 310, 100: 370 },
    opens: 'drawer',
    worktop: true,
    icon: 'M7 4h18M9 4v16h14V4M9 9h14M9 14h14M14 6.5h4M14 11.5h4M14 17h4M11 20v2h10v-2',
  },
  sink: {
    ...BASE,
    name: 'Sink',
    prices: { 60: 340, 80: 390, 100: 450 },
    width: 80,
    opens: 'door',
    icon: 'M5 8h22M7 8v13h18V8M16 8v13M14 11v3M18 11v3M16 8V4a2 2 0 0 1 4 0',
  },
  cooker: {
    ...BASE,
    name: 'Cooker',
    prices: { 60: 690 },
    opens: 'drawer',
    icon: 'M8 5h16v17H8zM8 9h16M11 13h10v6H11zM10 3h4M18 3h4M12 7h1M19 7h1',
  },
  fridge: {
    ...BASE,
    name: 'Fridge',
    prices: { 60: 820 },
    height: 2.15,
    opens: 'door',
    icon: 'M11 1h10v22H11zM11 15h10M19 9v4M19 17v3',
  },
  wallUnit: {
    ...HUNG,
    name: 'Wall unit',
    prices: { 40: 90, 60: 110, 80: 150, 100: 180 },
    opens: 'door',
    icon: 'M7 4h18v14H7zM16 4v14M14 12v3M18 12v3',
  },
  shelves: {
    ...HUNG,
    name: 'Shelves',
    prices: { 40: 60, 60: 75, 80: 90, 100: 110 },
    icon: 'M7 4h18v14H7zM7 11h18M11 11V7h3v4M17 15h5l-1 3h-3z',
  },
  kettle: {
    name: 'Kettle',
    mount: 'worktop',
    prices: { 24: 45 },
    width: 24,
    height: 0.28,
    depth: 0.24,
    icon: 'M10 21l2-12h8l2 12zM12 9a4 5 0 0 1 8 0M11 15l-5-5',
  },
} satisfies Record<string, Product>;

export type Kind = keyof typeof products;

export const CATALOGUE: Record<Kind, Product> = products;

/** One thing in the kitchen. A plan is a list of these: plain data, to store or to send with an order. */
export interface Item extends DragPose {
  id: number;
  kind: Kind;
  /** In centimetres. */
  width: number;
}

export const priceOf = ({ kind, width }: Item): number => CATALOGUE[kind].prices[width];

export const euros = (amount: number): string => `€${amount.toLocaleString('en')}`;

/** Tells two of a kind apart, in the list of rules and for a screen reader. */
export const nameOf = ({ kind, id }: Item): string => `${CATALOGUE[kind].name} ${id}`;
