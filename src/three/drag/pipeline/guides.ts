/** The prop `guides`: lines a body's edges and centre up with its neighbours', and evens out the gaps in a row. */
import { Vector3 } from 'three';
import type { RigidBody } from '../../../engine/index.js';
import { Aabb } from '../../../engine/math/aabb.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { worldOf } from '../../../engine/world/bodies/body.js';
import type { DragRules } from '../drag-rules.js';
import { type Party, placingOf } from './party.js';
import { type Placing, type Proposal, UNMOVED } from './proposal.js';

/** In metres: how near a guide draws a body that has no `snap`. */
const REACH = 0.02;
/** In the body's radii: how far off a neighbour may be, and how large before it is part of the room. */
const NEIGHBOURHOOD = 8;
const LARGEST = 4;
/** Two axes with a greater cosine are in line. */
const IN_LINE = 0.9999;

export type Segment = readonly [from: Vector3, to: Vector3];

/** A snap along one direction, and the lines that show why. */
export interface Guide {
  readonly direction: Vector3;
  readonly segments: readonly Segment[];
}

/** How far a box reaches along three directions: the one in hand, across it in the plane, and out of the plane. */
type Spans = readonly (readonly [low: number, high: number])[];
/** A shift along the direction, and its lines as [along, across] pairs. */
interface Candidate {
  readonly shift: number;
  readonly lines: readonly (readonly [number, number, number, number])[];
}

const middleOf = ([low, high]: Spans[0]): number => (low + high) / 2;
const axesOf = ({ rotation }: Placing): Vector3[] =>
  [0, 1, 2].map((i) => new Vector3().setComponent(i, 1).applyQuaternion(rotation));

function spansOf(
  bounds: { min: Vec3 | Vector3; max: Vec3 | Vector3 },
  pose: Placing,
  directions: Vector3[],
): Spans {
  const half = new Vector3().subVectors(bounds.max, bounds.min).multiplyScalar(0.5);
  const centre = half.clone().add(bounds.min).applyQuaternion(pose.rotation).add(pose.position);
  const axes = axesOf(pose);
  return directions.map((direction) => {
    const reach = axes.reduce(
      (sum, axis, i) => sum + Math.abs(axis.dot(direction)) * half.getComponent(i),
      0,
    );
    return [centre.dot(direction) - reach, centre.dot(direction) + reach];
  });
}

function alignments(own: Spans, other: Spans): Candidate[] {
  const pairs = own[0].flatMap((from) => other[0].map((to) => [from, to]));
  const [low, high] = [Math.min(own[1][0], other[1][0]), Math.max(own[1][1], other[1][1])];
  return [[middleOf(own[0]), middleOf(other[0])], ...pairs].map(([from, to]) => ({
    shift: to - from,
    lines: [[to, low, to, high]],
  }));
}

/** Midway between its two neighbours in a row, or as far from one as any two others are from each other. */
function equalGaps(own: Spans, others: Spans[], touch: number): Candidate[] {
  const row = others
    .filter((other) =>
      [1, 2].every((i) => other[i][0] < own[i][1] - touch && other[i][1] > own[i][0] + touch),
    )
    .map((other) => other[0])
    .sort((a, b) => a[0] - b[0]);
  const before = row.filter((span) => middleOf(span) < middleOf(own[0])).at(-1);
  const after = row.find((span) => middleOf(span) >= middleOf(own[0]));
  const across = middleOf(own[1]);
  const line = (from: number, to: number): Candidate['lines'][0] => [from, across, to, across];
  const [low, high] = own[0];
  const candidates: Candidate[] = [];
  if (before && after && after[0] - before[1] > high - low + touch) {
    const shift = (before[1] + after[0] - low - high) / 2;
    candidates.push({ shift, lines: [line(before[1], low + shift), line(high + shift, after[0])] });
  }
  for (let i = 1; i < row.length; i++) {
    const gap = row[i][0] - row[i - 1][1];
    if (row[i] === after || gap <= touch) continue;
    const model = line(row[i - 1][1], row[i][0]);
    if (before)
      candidates.push({ shift: before[1] + gap - low, lines: [model, line(before[1], before[1] + gap)] });
    if (after)
      candidates.push({ shift: after[0] - gap - high, lines: [model, line(after[0] - gap, after[0])] });
  }
  return candidates;
}

/** Nearest first. */
function neighboursOf(party: Party, centre: Vector3, { filter }: DragRules): RigidBody[] {
  const around = new Aabb()
    .clear()
    .include(new Vec3().copy(centre))
    .grow(NEIGHBOURHOOD * party.radius);
  return worldOf(party.lead)
    .bodiesNear(around)
    .filter((body) => !party.has(body) && !body.sensor && !body.isAnchor && (!filter || filter(body)))
    .filter(({ shape }) => shape.outerRadius <= LARGEST * party.radius)
    .sort((a, b) => centre.distanceTo(a.getPosition()) - centre.distanceTo(b.getPosition()));
}

/** It works along the body's own axes, so a run on a slanted wall has guides too. */
export function followGuides(party: Party, rules: DragRules, proposal: Proposal): [Proposal, Guide[]] {
  const { normal, wall } = proposal;
  const reach = rules.snap || REACH * party.unit;
  const touch = UNMOVED * party.unit;
  const neighbours = neighboursOf(party, party.centreAt(proposal), rules).map((body) => ({
    body,
    pose: placingOf(body),
  }));
  const inPlane = axesOf(proposal).filter((axis) => axis.clone().cross(normal).length() > IN_LINE);
  const directions = rules.axis
    ? [rules.axis]
    : inPlane.filter((axis) => !wall || Math.abs(axis.dot(wall)) < 0.5);
  const position = proposal.position.clone();
  const guides: Guide[] = [];
  for (const direction of directions) {
    const across =
      Math.abs(direction.dot(normal)) > IN_LINE ? inPlane[0] : normal.clone().cross(direction).normalize();
    if (!across) continue;
    const frame = [direction, across, direction.clone().cross(across)];
    const own = spansOf(party.bounds, { ...proposal, position }, frame);
    const others = neighbours
      .filter(({ pose }) => axesOf(pose).some((axis) => Math.abs(axis.dot(direction)) > IN_LINE))
      .map(({ body, pose }) => spansOf(body.shape.bounds, pose, frame));
    const best = [
      ...others.flatMap((other) => alignments(own, other)),
      ...equalGaps(own, others, touch),
    ].reduce<Candidate>((a, b) => (Math.abs(b.shift) < Math.abs(a.shift) - touch ? b : a), {
      shift: reach + touch,
      lines: [],
    });
    if (best.lines.length === 0) continue;
    position.addScaledVector(direction, best.shift);
    const pointAt = (along: number, beside: number): Vector3 =>
      frame[2]
        .clone()
        .multiplyScalar(own[2][0])
        .addScaledVector(direction, along)
        .addScaledVector(across, beside);
    guides.push({ direction, segments: best.lines.map(([a, b, c, d]) => [pointAt(a, b), pointAt(c, d)]) });
  }
  return [{ ...proposal, position }, guides];
}
