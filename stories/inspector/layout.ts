/** Where the two panes lie, and how much of the world each shows. */
import { Vector3 } from 'three';
import { LEASH } from './gestures.js';
import type { Area, View } from './pane.js';
import { KINDS, type Specimen } from './specimens.js';
import { ORIGIN } from './step.js';

/** The least that a pane may have, in pixels. SAT's chart needs more height, for its lines of text. */
const PANE = { width: 290, height: 100 };
const CHART_HEIGHT = 300;

export interface Layout {
  first: Area;
  second: Area;
  /** On a lower screen the page scrolls. */
  minHeight: number;
}

/** Side by side, or one over the other where the drawing is narrow or tall. */
export function layOut(width: number, height: number, hasChart: boolean): Layout {
  const needed = hasChart ? CHART_HEIGHT : PANE.height;
  if (width >= Math.max(2 * PANE.width, height)) {
    const first = { x: 0, y: 0, width: width / 2, height: Math.max(height, needed) };
    return { first, second: { ...first, x: width / 2 }, minHeight: needed };
  }
  const full = Math.max(width, PANE.width);
  const lower = Math.max(height / 2, needed);
  const upper = Math.max(height - lower, PANE.height);
  return {
    first: { x: 0, y: 0, width: full, height: upper },
    second: { x: 0, y: upper, width: full, height: lower },
    minHeight: PANE.height + needed,
  };
}

/** It holds still during a drag, and widens only for shapes that a story's args put farther out. */
export function viewOfShapes(...specimens: Specimen[]): View {
  const zoom = Math.max(1, ...specimens.map(({ position }) => Math.hypot(...position) / LEASH));
  return { focus: ORIGIN, across: 2 * zoom, up: 1.7 * zoom };
}

/** Where the middle of A ⊖ B is. */
export const middleOf = (a: Specimen, b: Specimen): Vector3 =>
  new Vector3(...a.position).sub(new Vector3(...b.position));

/** It holds both A ⊖ B and the origin, and looks at the middle of A ⊖ B while that allows. */
export function viewOfDifference(a: Specimen, b: Specimen): View {
  const middle = middleOf(a, b);
  const radius = KINDS[a.kind].shape.outerRadius + KINDS[b.kind].shape.outerRadius;
  const reach = Math.max(radius, (middle.length() + radius) / 2);
  const withMargin = 1.1 * reach;
  return { focus: middle.clampLength(0, reach), across: withMargin, up: withMargin };
}
