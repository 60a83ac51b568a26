import fc from 'fast-check';
import { signedDistance } from 'react-three-bodies/engine';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { differenceOf } from '../../stories/inspector/difference.js';
import { countAll } from '../../stories/inspector/growth.js';
import { KINDS, place, quaternionOf, type Kind, type Specimen } from '../../stories/inspector/specimens.js';
import { trace } from '../../stories/inspector/trace.js';
import { anyVector } from '../engine/queries/solids.js';

const kinds = Object.keys(KINDS) as Kind[];
const pairs = kinds.flatMap((a) => kinds.map((b) => [a, b]));

const anySpecimen = (kind: Kind): fc.Arbitrary<Specimen> =>
  fc
    .tuple(anyVector(1), anyVector(Math.PI))
    .map(([position, rotation]) => ({ kind, position: position.toArray(), rotation: rotation.toArray() }));

const upright = (kind: Kind, y: number): Specimen => ({ kind, position: [0, y, 0], rotation: [0, 0, 0] });

function expectEngineAnswer(a: Specimen, b: Specimen): void {
  const poseOf = (specimen: Specimen) => ({
    position: specimen.position,
    quaternion: quaternionOf(specimen),
  });
  const right = signedDistance(KINDS[a.kind].shape, poseOf(a), KINDS[b.kind].shape, poseOf(b));
  const { answer, steps } = trace(place(a), place(b));
  expect(answer.distance).toBe(right.distance);
  for (const name of ['normal', 'pointA', 'pointB'] as const) {
    expect(answer[name].distanceTo(right[name])).toBeLessThan(1e-12);
  }
  for (const { caption } of steps) expect(caption).not.toMatch(/NaN|Infinity|undefined/);
  const points = steps
    .flatMap((step) => [...step.onShapes, ...step.onDifference])
    .flatMap((mark) => mark.points);
  expect(points.every((point) => Number.isFinite(point.length()))).toBe(true);
}

describe.each(pairs)('the trace of a %s and a %s', (kindA, kindB) => {
  it("ends at the engine's own answer", () => {
    fc.assert(fc.property(anySpecimen(kindA), anySpecimen(kindB), expectEngineAnswer), {
      seed: 1,
      numRuns: 8,
    });
    for (const y of [0, 1, 2]) expectEngineAnswer(upright(kindA, 0), upright(kindB, y));
  });

  it('draws a difference as wide as the two shapes together', () => {
    const surface = differenceOf(upright(kindA, 0), upright(kindB, 0)).surfaces.at(-1)!;
    const [whole, a, b] = [surface, KINDS[kindA].geometry, KINDS[kindB].geometry].map((geometry) => {
      geometry.computeBoundingBox();
      return geometry.boundingBox!.getSize(new Vector3());
    });
    expect(whole.distanceTo(a.add(b))).toBeLessThan(0.01);
  });
});

it("shows SAT's gaps between its intervals, and the least overlap as EPA's depth", () => {
  const agrees = fc.property(anySpecimen('box'), anySpecimen('box'), (a, b) => {
    const { axes, answer } = trace(place(a), place(b));
    expect(axes).toHaveLength(15);
    for (const axis of axes) {
      expect(axis.b[0].clone().sub(axis.a[1]).dot(axis.direction)).toBeCloseTo(axis.gap, 10);
    }
    const { gap } = axes.find(({ isBest }) => isBest)!;
    if (answer.distance < 0) expect(gap).toBeCloseTo(answer.distance, 10);
    else expect(gap).toBeLessThan(answer.distance + 1e-10);
  });
  fc.assert(agrees, { seed: 2, numRuns: 100 });
});

it("counts axes that grow with the square of the vertices, and GJK's iterations that barely do", () => {
  const [boxes, ...hulls] = countAll();
  expect(boxes.axes).toBe(156);
  for (const { vertices, edges, faces } of hulls) expect(vertices - edges + faces).toBe(2);
  const [small, large] = [hulls[2], hulls[6]];
  expect(large.axes / small.axes).toBeGreaterThan((large.vertices / small.vertices) ** 2);
  expect(large.gjk.mean / small.gjk.mean).toBeLessThan(2);
});
