import type { ComponentType } from 'react';
import { box, compound, type DragPose, type Shape, type SlidePlane } from 'react-three-bodies';
import type { Triple } from '../parts.js';
import type { Listing } from '../shop/shop.js';
import {
  Armchair,
  Bookcase,
  Cabinet,
  Chair,
  CoffeeTable,
  Lamp,
  Plant,
  Print,
  Sofa,
  Table,
} from './furniture.js';
import { ROOM } from './decor.js';

export interface Product extends Listing {
  Model: ComponentType<{ width?: number }>;
  /** What it moves in. Default: the floor. */
  plane?: SlidePlane;
  isTall?: boolean;
  /** Whether people must be able to walk in front of it. */
  isSeating?: boolean;
  /** Where a new piece would be in its way, hide it or be hidden by it. */
  keepClear?: (sizes: { width?: number; walkway: number }) => Shape;
}

const zone = (size: Triple, position: Triple): Shape => compound([{ shape: box(size), position }]);

/** A seat's front is 43 cm ahead of its middle. */
const seating = (width: number): Partial<Product> => ({
  isSeating: true,
  keepClear: ({ walkway }) => zone([width, 2, 0.43 + walkway], [0, 1, (0.43 + walkway) / 2]),
});

const product = (
  name: string,
  price: number,
  Model: Product['Model'],
  icon: string,
  rest?: Partial<Product>,
): Product => ({ name, price, Model, icon, ...rest });

export const CATALOGUE = {
  table: product('Table', 640, Table, 'M3 7h26v3H3zM6 10l-1 11M26 10l1 11', {
    keepClear: ({ width }) => zone([width!, 0.7, 0.9], [0, 0.35, 0]),
  }),
  chair: product('Chair', 120, Chair, 'M11 2h10v4H11zM13 6v7M16 6v7M19 6v7M10 13h12v2H10zM11 15v7M21 15v7'),
  sofa: product(
    'Sofa',
    1290,
    Sofa,
    'M5 10V5h22v5M2 10h4v4h20v-4h4v8H2zM16 5v9M5 18v3M27 18v3',
    seating(2.02),
  ),
  armchair: product(
    'Armchair',
    540,
    Armchair,
    'M10 10V4h12v6M7 10h4v4h10v-4h4v8H7zM10 18v3M22 18v3',
    seating(0.86),
  ),
  cabinet: product('Cabinet', 460, Cabinet, 'M10 2h12v17H10zM19 9v4M12 19v3M20 19v3', { isTall: true }),
  bookcase: product('Bookcase', 280, Bookcase, 'M9 2h14v20H9zM9 9h14M9 16h14M12 5v4M15 5v4M17 12v4M20 12v4', {
    isTall: true,
    keepClear: () => zone([0.82, 1.65, 0.7], [0, 0.825, 0.35]),
  }),
  sideTable: product('Side table', 190, CoffeeTable, 'M7 11h18v2H7zM11 13l-2 8M21 13l2 8M16 13v7'),
  lamp: product('Lamp', 95, Lamp, 'M13 2h6l2 7H11zM16 9v13M12 22h8'),
  plant: product('Plant', 45, Plant, 'M12 15h8l-1 7h-6zM16 15V2M15 15q0-6-5-10M17 15q0-6 5-10'),
  print: product('Print', 60, Print, 'M9 3h14v18H9zM12 15h8v3h-8zM15 9a2 2 0 1 0 4 0a2 2 0 1 0-4 0', {
    plane: 'xy',
    keepClear: () => zone([0.9, 0.72, 0.6], [0, 0, 0.3]),
  }),
};

export type Kind = keyof typeof CATALOGUE;

export interface Piece {
  id: number;
  kind: Kind;
  pose: DragPose;
  /** A table's, in metres. */
  width?: number;
}

const BACK = -ROOM.depth / 2;

function at(x: number, z: number, degrees = 0, y = 0): DragPose {
  const half = (degrees * Math.PI) / 360;
  return { position: [x, y, z], quaternion: [0, Math.sin(half), 0, Math.cos(half)] };
}

/** One that is added by a click goes to the nearest free spot: to the back if it is tall, so that it hides little. */
export function newPiece(kind: Kind): Omit<Piece, 'id'> {
  const { plane, isTall } = CATALOGUE[kind];
  const pose = plane ? at(0, BACK, 0, 1.55) : isTall ? at(1.4, -1.2) : at(-0.6, 1.4);
  return kind === 'table' ? { kind, pose, width: 1.6 } : { kind, pose };
}

const FURNISHED: [Kind, DragPose][] = [
  ['table', at(1.35, 0.75)],
  ['chair', at(1.03, 0.42)],
  ['chair', at(1.67, 0.42)],
  ['chair', at(1.03, 1.08, 180)],
  ['chair', at(1.8, 1.65, 195)],
  ['sofa', at(-0.95, BACK + 0.44)],
  ['sideTable', at(-2.38, -1.75)],
  ['armchair', at(-2.1, 0.45, 90)],
  ['lamp', at(-2.52, -0.6)],
  ['bookcase', at(0.75, BACK + 0.16)],
  ['cabinet', at(2, BACK + 0.21)],
  ['plant', at(-2.35, 1.75)],
  ['print', at(-0.95, BACK, 0, 1.55)],
];

export const FIRST_PLAN: Piece[] = FURNISHED.map(([kind, pose], id) => ({ ...newPiece(kind), id, pose }));
