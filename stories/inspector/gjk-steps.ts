import type { Vector3 } from 'three';
import type { Gjk } from '../../src/engine/collision/convex/gjk.js';
import type { SearchView } from './search-view.js';
import { arrow, COLOURS, dot, ORIGIN, shown, type Mark, type Step } from './step.js';

const SIMPLEX_NAMES = ['', 'point', 'line', 'triangle', 'tetrahedron'];

function simplexMarks(corners: Vector3[]): Mark[] {
  // The first search starts with no simplex.
  if (corners.length === 0) return [];
  const colour = COLOURS.simplex;
  const faces =
    corners.length === 4 ? corners.map((out) => corners.filter((kept) => kept !== out)) : [corners];
  return [
    ...faces.map((points): Mark => ({ kind: 'face', points, colour })),
    ...corners.map((at) => dot(at, colour)),
  ];
}

function describeSimplex({ simplex, status, distance }: Gjk, grownTo: number): string {
  const [grown, kept] = [SIMPLEX_NAMES[grownTo], SIMPLEX_NAMES[simplex.count]];
  if (status === 'overlapping') return `The ${kept} holds the origin, so the shapes overlap and GJK is done.`;
  const away = `${shown(distance)} from the origin`;
  if (grownTo === 1) return `The simplex starts as that one point, ${away}.`;
  if (grown === kept) return `The simplex grows to a ${grown}, whose nearest point is ${away}.`;
  return `Of the new ${grown}, GJK keeps only the ${kept} that comes nearest, ${away}.`;
}

/** Runs a started search to its end: for each turn, a step for the support point and one for the simplex. */
export function gjkSteps(view: SearchView, gjk: Gjk): Step[] {
  const steps: Step[] = [];
  const corners = (): Vector3[] =>
    gjk.simplex.points.slice(0, gjk.simplex.count).map(({ point }) => view.vector(point));
  while (gjk.status === 'searching') {
    const before = corners();
    const direction = view.vector(gjk.direction);
    const from = before.length > 0 ? view.vector(gjk.simplex.closest) : ORIGIN;
    const found = view.peek(gjk.direction);
    const support = view.vector(found.point);
    gjk.step();

    const isStuck = (gjk.status as string) === 'apart';
    const heading = before.length > 0 ? 'from the simplex towards the origin' : "from A's centre towards B's";
    const onShapes = view.sources(found, direction);
    steps.push({
      stage: 'GJK',
      caption: isStuck
        ? `The next support point gets no nearer, so the origin is ${shown(gjk.distance)} outside ${view.searched} and GJK is done.`
        : `Search ${gjk.iterations} looks ${heading} and finds the support point a − b, the farthest along the arrow.`,
      onShapes,
      onDifference: [
        ...simplexMarks(before),
        arrow(from, direction, 0.9, COLOURS.newest),
        dot(support, COLOURS.newest, 'a − b'),
      ],
    });
    if (isStuck) break;

    const dropped = before.filter((old) => !corners().some((kept) => kept.equals(old)));
    const closest = view.vector(gjk.simplex.closest);

    steps.push({
      stage: 'GJK',
      caption: describeSimplex(gjk, before.length + 1),
      onShapes,
      onDifference: [
        ...dropped.flatMap((old) =>
          corners().map((kept): Mark => ({ kind: 'dashes', points: [old, kept], colour: COLOURS.simplex })),
        ),
        ...simplexMarks(corners()),
        { kind: 'dashes', points: [ORIGIN, closest], colour: COLOURS.answer },
        dot(support, COLOURS.newest),
      ],
    });
  }
  return steps;
}
