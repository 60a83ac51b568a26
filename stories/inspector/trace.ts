import { Box3, Vector3 } from 'three';
import { Aabb } from '../../src/engine/math/aabb.js';
import { collide } from '../../src/engine/collision/collide.js';
import { Epa } from '../../src/engine/collision/convex/epa.js';
import { Gjk } from '../../src/engine/collision/convex/gjk.js';
import { Collision } from '../../src/engine/collision/collision.js';
import { Separation } from '../../src/engine/collision/separation.js';
import { boundsOf } from '../../src/engine/shapes/operations.js';
import { epaSteps } from './epa-steps.js';
import { gjkSteps } from './gjk-steps.js';
import { satAxes, satSteps, type SatAxis } from './sat-steps.js';
import { SearchView } from './search-view.js';
import type { Placed } from './specimens.js';
import { arrow, COLOURS, copyOf, dot, ORIGIN, shown, type Mark, type Step } from './step.js';

/** As in a world measured in metres. */
const SLOP = 0.005;

/** Where the traced searches ended, in world space. */
export interface Answer {
  distance: number;
  normal: Vector3;
  pointA: Vector3;
  pointB: Vector3;
}

export interface Trace {
  steps: Step[];
  answer: Answer;
  /** Empty unless both shapes are boxes. */
  axes: SatAxis[];
}

function boxAround({ shape, transform }: Placed): Box3 {
  const { min, max } = boundsOf(shape, transform, new Aabb());
  return new Box3(copyOf(min), copyOf(max));
}

function outline({ min, max }: Box3, colour: string): Mark[] {
  const corner = (bits: number): Vector3 =>
    new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((from) =>
    [1, 2, 4]
      .filter((bit) => !(from & bit))
      .map((bit): Mark => ({ kind: 'line', points: [corner(from), corner(from | bit)], colour })),
  );
}

function boundsStep({ a, b }: SearchView): Step {
  const [boxA, boxB] = [boxAround(a), boxAround(b)];
  return {
    stage: 'Bounds',
    caption: boxA.intersectsBox(boxB)
      ? 'The axis-aligned boxes overlap, so the broadphase passes the pair on for an exact test.'
      : 'The axis-aligned boxes do not overlap, which is enough to rule out a collision.',
    onShapes: [...outline(boxA, COLOURS.a), ...outline(boxB, COLOURS.b)],
    onDifference: [],
  };
}

function differenceStep({ pair }: SearchView): Step {
  const caption = pair.convexRadius
    ? 'The shapes overlap exactly when A ⊖ B holds the origin; GJK searches the darker core, and the radius is added afterwards.'
    : 'A ⊖ B is every point of A minus every point of B, so the shapes overlap exactly when it holds the origin.';
  return { stage: 'Difference', caption, onShapes: [], onDifference: [] };
}

function readAnswer(view: SearchView, search: Gjk | Epa): Answer {
  const cores = new Separation();
  search.read(cores);
  const { a, b, convexRadius } = view.pair;
  const normal = view.vector(cores.normal);
  return {
    distance: cores.distance - convexRadius,
    normal,
    pointA: view.point(cores.pointA).addScaledVector(normal, a.convexRadius),
    pointB: view.point(cores.pointB).addScaledVector(normal, -b.convexRadius),
  };
}

function answerStep({ distance, normal, pointA, pointB }: Answer): Step {
  const colour = COLOURS.answer;
  const onSurface = pointA.clone().sub(pointB);
  return {
    stage: 'Contact',
    caption:
      distance < 0
        ? `The depth is ${shown(distance)}: moving B that far along the normal is the shortest way to part the shapes.`
        : `The shapes are ${shown(distance)} apart, which is how far the origin lies outside A ⊖ B.`,
    onShapes: [
      arrow(pointA, normal, 0.8 + Math.max(distance, 0), colour, 'normal'),
      { kind: 'bar', points: [pointA, pointB], colour: COLOURS.newest },
      dot(pointA, COLOURS.a),
      dot(pointB, COLOURS.b),
    ],
    onDifference: [
      { kind: 'bar', points: [ORIGIN, onSurface], colour: COLOURS.newest },
      dot(onSurface, COLOURS.newest, shown(distance)),
    ],
  };
}

/** The polygon that contact points span, whatever their order. */
function patchOf(points: Vector3[], normal: Vector3): Mark {
  const [first, ...rest] = points;
  const turn = (p: Vector3, q: Vector3): number =>
    p.clone().sub(first).cross(q.clone().sub(first)).dot(normal);
  return { kind: 'face', points: [first, ...rest.sort(turn)], colour: COLOURS.newest };
}

function manifoldSteps({ a, b }: SearchView): Step[] {
  const collision = new Collision();
  collision.slop = SLOP;
  collision.transformA.copy(a.transform);
  collision.transformB.copy(b.transform);
  collide(a.shape, b.shape, collision);
  if (collision.manifoldCount === 0) return [];
  const [{ normal, points, pointCount }] = collision.manifolds;
  const kept = points.slice(0, pointCount);
  const onShapes = kept.flatMap(({ position, separation }) => [
    arrow(copyOf(position), copyOf(normal), 0.45, COLOURS.answer),
    dot(copyOf(position), COLOURS.newest, shown(separation)),
  ]);
  onShapes.unshift(
    patchOf(
      kept.map(({ position }) => copyOf(position)),
      copyOf(normal),
    ),
  );
  const caption =
    pointCount === 1
      ? 'The shapes meet at a single spot, so the solver gets one contact point with its depth.'
      : `Clipping one surface against the other gives the solver ${pointCount} contact points, each with its own depth.`;
  return [{ stage: 'Contact', caption, onShapes, onDifference: [] }];
}

/** Runs the engine's own searches one turn at a time, and keeps a picture of each. */
export function trace(a: Placed, b: Placed): Trace {
  const view = new SearchView(a, b);
  const gjk = new Gjk(view.pair).start();
  const steps = [boundsStep(view), differenceStep(view), ...gjkSteps(view, gjk)];
  const epa = gjk.status === 'overlapping' ? new Epa(view.pair).start(gjk.simplex) : undefined;
  if (epa) steps.push(...epaSteps(view, epa));
  const answer = readAnswer(view, epa ?? gjk);
  const axes = a.shape.kind === 'box' && b.shape.kind === 'box' ? satAxes(view) : [];
  steps.push(answerStep(answer), ...manifoldSteps(view), ...satSteps(axes));
  return { steps, answer, axes };
}
