import type { ConvexShape, Shape } from '../../engine/index.js';
import { addEdge } from '../../engine/shapes/outline.js';
import { unpackLists } from '../../engine/shapes/polytope.js';

const CIRCLE_SEGMENTS = 32;

const cache = new WeakMap<Shape, number[]>();

/** A shape's outline in its own frame, as x y z of each line's two ends. A half space's is in metres. */
export function wireframeOf(shape: Shape): number[] {
  let lines = cache.get(shape);
  if (!lines) cache.set(shape, (lines = outline(shape)));
  return lines;
}

function outline(shape: Shape): number[] {
  const lines: number[] = [];
  if (shape.algorithms) shape.algorithms.addOutline(shape, lines, wireframeOf);
  else if (shape.kind === 'box' || shape.kind === 'hull') {
    const { vertices, links } = shape.core;
    unpackLists(links).forEach((ends, from) => {
      for (const to of ends) if (from < to) addEdge(vertices, from, to, lines);
    });
  } else addRoundOutline(shape as ConvexShape, lines);
  return lines;
}

/** Rings at the ends of the straight part, and the profile on four sides. */
function addRoundOutline({ bounds, rounding, bottomRadius, topRadius }: ConvexShape, lines: number[]): void {
  const ends = [
    [rounding || bottomRadius, bounds.min.y + rounding],
    [rounding || topRadius, bounds.max.y - rounding],
  ];
  const step = (2 * Math.PI) / CIRCLE_SEGMENTS;
  const cap = (side: 0 | 1): number[][] =>
    Array.from({ length: rounding ? CIRCLE_SEGMENTS / 4 : 0 }, (_, i) => {
      const angle = step * (side ? i + 1 : i - CIRCLE_SEGMENTS / 4);
      return [rounding * Math.cos(angle), ends[side][1] + rounding * Math.sin(angle)];
    });
  const profile = [...cap(0), ...ends, ...cap(1)];
  const add = ([radius, y]: number[], turn: number): number =>
    lines.push(radius * Math.cos(step * turn), y, radius * Math.sin(step * turn));

  for (let turn = 0; turn < CIRCLE_SEGMENTS; turn++) {
    for (const end of ends) {
      add(end, turn);
      add(end, turn + 1);
    }
    for (let i = 1; turn % (CIRCLE_SEGMENTS / 4) === 0 && i < profile.length; i++) {
      add(profile[i - 1], turn);
      add(profile[i], turn);
    }
  }
}
