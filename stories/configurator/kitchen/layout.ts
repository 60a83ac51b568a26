/** The room and the kitchen that it starts with, in metres. X runs to the right, and Z towards the viewer. */
import type { DragPose } from 'react-three-bodies';
import type { Item, Product } from './catalogue.js';

/** Corners on the floor plan. */
export type Outline = [x: number, z: number][];

export const CEILING = 2.4;
/** The height of the rail that wall units hang on, at their underside. */
export const RAIL = 1.45;
/** The room that a cook needs in front of a unit. */
export const WALKWAY = 0.9;

// prettier-ignore
export const FLOOR: Outline = [[0, 0.9], [0.9, 0], [4.8, 0], [4.8, 2.4], [3.2, 2.4], [3.2, 3.8], [0, 3.8]];

/** Those that are drawn, and that wall units hang on. */
// prettier-ignore
export const FAR_WALLS: Record<string, Outline> = {
  'the left wall': [[0, 3.8], [-0.12, 3.8], [-0.12, 0.85], [0, 0.9]],
  'the slanted wall': [[0, 0.9], [-0.12, 0.85], [0.85, -0.12], [0.9, 0]],
  'the window wall': [[0.9, 0], [0.85, -0.12], [4.8, -0.12], [4.8, 0]],
};

/** The last fills the corner that makes the room an L. */
// prettier-ignore
export const NEAR_WALLS: Record<string, Outline> = {
  'the right wall': [[4.8, -0.12], [5.4, -0.12], [5.4, 2.4], [4.8, 2.4]],
  'the front wall': [[-0.12, 3.8], [3.2, 3.8], [3.2, 4.4], [-0.12, 4.4]],
  'the corner wall': [[3.2, 2.4], [5.4, 2.4], [5.4, 4.4], [3.2, 4.4]],
};

export const WINDOW = { centre: 2.55, width: 1.2, sill: 1.1, top: 2.15 };

/** What must stay clear, from the sill up. */
// prettier-ignore
export const DAYLIGHT: Outline = [[1.95, 0], [3.15, 0], [3.15, 0.5], [1.95, 0.5]];

const ON_BACK_WALL: DragPose['quaternion'] = [0, 0, 0, 1];
const ON_LEFT_WALL: DragPose['quaternion'] = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

/** Where the search for a free spot begins, for a product that is added by a click. */
export const ARRIVALS: Record<Product['mount'], DragPose> = {
  floor: { position: [1.25, 0, 0.3], quaternion: ON_BACK_WALL },
  wall: { position: [0.17, RAIL, 2.6], quaternion: ON_LEFT_WALL },
  worktop: { position: [1.85, 0.9, 0.3], quaternion: ON_BACK_WALL },
};

export const FIRST_PLAN: Item[] = [
  { id: 1, kind: 'drawers', width: 60, position: [1.85, 0, 0.3], quaternion: ON_BACK_WALL },
  { id: 2, kind: 'sink', width: 80, position: [2.55, 0, 0.3], quaternion: ON_BACK_WALL },
  { id: 3, kind: 'cupboard', width: 60, position: [3.25, 0, 0.3], quaternion: ON_BACK_WALL },
  { id: 4, kind: 'fridge', width: 60, position: [4.5, 0, 0.3], quaternion: ON_BACK_WALL },
  { id: 5, kind: 'cooker', width: 60, position: [0.3, 0, 2.3], quaternion: ON_LEFT_WALL },
  { id: 6, kind: 'drawers', width: 60, position: [0.3, 0, 1.7], quaternion: ON_LEFT_WALL },
  { id: 7, kind: 'wallUnit', width: 60, position: [0.17, RAIL, 1.7], quaternion: ON_LEFT_WALL },
  { id: 8, kind: 'shelves', width: 60, position: [1.5, RAIL, 0.17], quaternion: ON_BACK_WALL },
  { id: 9, kind: 'wallUnit', width: 80, position: [3.8, RAIL, 0.17], quaternion: ON_BACK_WALL },
  { id: 10, kind: 'kettle', width: 24, position: [0.3, 0.9, 1.7], quaternion: ON_BACK_WALL },
];
