import { Vector3 } from 'three';
import { Vec3 } from '../../src/engine/math/vec3.js';
import { BOX_AXES, BoxSat, FACE_AXES } from '../../src/engine/collision/convex/box-sat.js';
import { operationsOf } from '../../src/engine/shapes/operations.js';
import type { SearchView } from './search-view.js';
import type { Placed } from './specimens.js';
import { COLOURS, copyOf, shown, type Mark, type Step } from './step.js';

/** A box's shadow on an axis: the corners at its two ends. */
export type Shadow = [Vector3, Vector3];

export interface SatAxis {
  name: string;
  /** From A to B, in world space. */
  direction: Vector3;
  /** Negative where the shadows overlap, and -Infinity where parallel edges give no axis. */
  gap: number;
  /** Whether it is the one that the test chose. */
  isBest: boolean;
  a: Shadow;
  b: Shadow;
}

const XYZ = 'xyz';

function nameOf(axis: number): string {
  if (axis < FACE_AXES) return `${axis < 3 ? 'A' : 'B'} face ${XYZ[axis % 3]}`;
  return `A${XYZ[Math.floor((axis - FACE_AXES) / 3)]} × B${XYZ[axis % 3]}`;
}

function shadowOf({ shape, transform }: Placed, direction: Vector3): Shadow {
  const end = (sign: number): Vector3 => {
    const [local, corner] = [new Vec3().copy(direction).scale(sign), new Vec3()];
    operationsOf(shape).support(shape, transform.rotateInverse(local, local), corner, 0);
    return copyOf(transform.apply(corner, corner));
  };
  return [end(-1), end(1)];
}

/** The engine's test for two boxes, run to its end. */
export function satAxes(view: SearchView): SatAxis[] {
  const sat = new BoxSat(view.pair);
  sat.run();
  return Array.from({ length: BOX_AXES }, (_, axis) => {
    const direction = view.vector(sat.direction(axis, new Vec3()));
    const [a, b] = [shadowOf(view.a, direction), shadowOf(view.b, direction)];
    return { name: nameOf(axis), direction, gap: sat.gapAlong(axis), isBest: axis === sat.axis, a, b };
  });
}

/** The axis, below or beside the boxes, with each box's shadow on it. */
function axisMarks({ direction, gap, a, b }: SatAxis): Mark[] {
  if (gap === -Infinity) return [];
  const aside = Math.abs(direction.y) < 0.8 ? new Vector3(0, -1, 0) : new Vector3(-1, 0, 0);
  aside.projectOnPlane(direction).setLength(1.15);
  const along = (distance: number): Vector3 => aside.clone().addScaledVector(direction, distance);
  const onAxis = (point: Vector3): Vector3 => along(point.dot(direction));
  const shadow = (corners: Shadow, colour: string): Mark[] => [
    ...corners.map((corner): Mark => ({ kind: 'dashes', points: [corner, onAxis(corner)], colour })),
    { kind: 'bar', points: corners.map(onAxis), colour },
  ];
  const shared: Mark[] = [{ kind: 'bar', points: [onAxis(b[0]), onAxis(a[1])], colour: COLOURS.newest }];
  return [
    { kind: 'arrow', points: [along(-1.5), along(1.7)], colour: COLOURS.answer },
    ...shadow(a, COLOURS.a),
    ...shadow(b, COLOURS.b),
    ...(gap < 0 ? shared : []),
  ];
}

function describe({ gap }: SatAxis, axis: number): string {
  const name = `Axis ${axis + 1} of ${BOX_AXES}`;
  if (gap === -Infinity)
    return `${name} would lie across two edges that are parallel, so a face's axis covers it.`;
  const source =
    axis < FACE_AXES ? `is a face normal of ${axis < 3 ? 'A' : 'B'}` : 'lies across an edge of each box';
  const finding =
    gap > 0 ? `are ${shown(gap)} apart, which proves the boxes apart` : `overlap by ${shown(gap)}`;
  return `${name} ${source}, and the shadows on it ${finding}.`;
}

export function satSteps(axes: SatAxis[]): Step[] {
  const best = axes.find(({ isBest }) => isBest);
  if (!best) return [];
  const stepFor = (axis: SatAxis, caption: string): Step => ({
    stage: 'SAT',
    caption,
    onShapes: axisMarks(axis),
    onDifference: [],
    axis: axes.indexOf(axis),
  });
  const verdict =
    best.gap > 0
      ? `The widest gap on any axis is ${shown(best.gap)}, and the true distance that GJK finds is never less.`
      : `No axis shows a gap, and the least overlap, ${shown(best.gap)}, is the depth that GJK and EPA find too.`;
  return [...axes.map((axis, i) => stepFor(axis, describe(axis, i))), stepFor(best, verdict)];
}
