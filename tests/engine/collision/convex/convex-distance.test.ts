import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { box, capsule, cone, convexHull, cylinder, sphere } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { unpackLists } from '../../../../src/engine/shapes/polytope.js';
import type { ConvexShape } from '../../../../src/engine/shapes/shape.js';
import { randomTurn, randomVector, vectorsOf } from '../../shapes/samples.js';
import {
  bringTo,
  distanceOf,
  distanceTo,
  gapAlong,
  KINDS,
  place,
  randomPlace,
  randomShape,
  turned,
  type Placed,
} from '../placed.js';

const SEEDS = Number(process.env.SEEDS ?? 1);

function edgesOf({ shape, quaternion }: Placed): Vector3[] {
  const { vertices, links } = (shape as ConvexShape).core;
  const corners = vectorsOf(vertices).map((v) => v.applyQuaternion(quaternion));
  return unpackLists(links).flatMap((ends, i) =>
    [...ends].filter((j) => j > i).map((j) => corners[j].clone().sub(corners[i])),
  );
}

/** The shortest way out of two polytopes is at right angles to two of their edges. */
function depthByBruteForce(a: Placed, b: Placed): number {
  const edges = [...edgesOf(a), ...edgesOf(b)];
  const axes = edges
    .flatMap((e) => edges.map((f) => e.clone().cross(f)))
    .filter((axis) => axis.length() > 1e-9);
  return Math.max(...axes.map((axis) => gapAlong(a, b, axis.normalize())));
}

/** For shapes that are apart this proves the answer: the points bound it from above and the normal from below. */
function expectConsistent(a: Placed, b: Placed, tolerance: number): number {
  const { distance, normal, onA, onB } = distanceOf(a, b);
  expect(normal.length()).toBeCloseTo(1, 9);
  expect(Math.abs(gapAlong(a, b, normal) - distance)).toBeLessThan(tolerance);
  expect(onB.clone().sub(onA).addScaledVector(normal, -distance).length()).toBeLessThan(tolerance);
  expect(Math.abs(distanceTo(a, onA))).toBeLessThan(100 * tolerance);
  expect(Math.abs(distanceTo(b, onB))).toBeLessThan(100 * tolerance);
  return distance;
}

describe('convexDistance', () => {
  it.each(KINDS)('gives points on the shapes and an unbeaten normal for a %s against each kind', (kind) => {
    const random = seededRandom(KINDS.indexOf(kind));
    for (let i = 0; i < 70 * SEEDS; i++) {
      const [a, b] = [kind, KINDS[i % KINDS.length]].map((k) => randomPlace(randomShape(k, random), random));
      if (i % 3 === 0) bringTo(a, b, random(-1, 1) * 10 ** random(-12, -2));
      const distance = expectConsistent(a, b, 1e-6);
      for (let j = 0; j < 20; j++)
        expect(gapAlong(a, b, randomVector(random).normalize())).toBeLessThan(distance + 1e-6);
    }
  });

  it('finds the depth that trying every axis finds', () => {
    const random = seededRandom(10);
    for (let i = 0; i < 18 * SEEDS; i++) {
      const [a, b] = [i % 3, Math.floor(i / 3) % 3].map((k) =>
        randomPlace(randomShape(KINDS[k], random), random, 0.1),
      );
      const { distance } = distanceOf(a, b);
      if (distance < 0) expect(distance).toBeCloseTo(depthByBruteForce(a, b), 9);
    }
  });

  it('is exact for boxes on a lattice, where faces, edges and centres coincide', () => {
    const random = seededRandom(11);
    const step = () => Math.round(random(-2.4, 2.4)) / 2;
    for (let i = 0; i < 300 * SEEDS; i++) {
      const frame = i % 2 ? randomTurn(random) : new Quaternion();
      const offset = new Vector3(step(), step(), step()).multiplyScalar(i % 3 ? 1 : 1.5);
      const gaps = offset.toArray().map((x) => Math.abs(x) - 1);
      const expected =
        Math.max(...gaps) > 0 ? Math.hypot(...gaps.map((gap) => Math.max(gap, 0))) : Math.max(...gaps);
      const b = place(box([1, 1, 1]), ...offset.applyQuaternion(frame).toArray(), frame);
      expect(expectConsistent(place(box([1, 1, 1]), 0, 0, 0, frame), b, 1e-8)).toBeCloseTo(expected, 8);
    }
  });

  const triangle = convexHull([0, 0, 0, 1, 0, 0, 0, 0, 1]);
  it.each<[string, Placed, Placed, number]>([
    ['spheres with one centre', place(sphere(1)), place(sphere(0.5)), -1.5],
    [
      'capsules whose axes cross',
      place(capsule(0.2, 2)),
      place(capsule(0.3, 2), 0, 0, 0, turned(1, 0, 0)),
      -0.5,
    ],
    ['capsules on one axis', place(capsule(0.2, 2)), place(capsule(0.3, 2), 0, 0.5), -0.5],
    ['overlapping coplanar triangles', place(triangle), place(triangle, 0.2, 0, 0.2), 0],
    ['coplanar triangles apart', place(triangle), place(triangle, 3), 2],
    ['cylinders on one axis', place(cylinder(0.5, 4)), place(cylinder(0.3, 4)), -0.8],
    ['a ball on the axis of a cylinder', place(cylinder(0.5, 4)), place(sphere(0.1)), -0.6],
    ['cones tip to tip', place(cone(1, 1)), place(cone(1, 1), 0, 1, 0, turned(Math.PI, 0, 0)), 0],
    ['S9: a ball centred on the corner of a box', place(box([2, 2, 2])), place(sphere(0.5), 1, 1, 1), -0.5],
  ])('handles %s', (_, a, b, expected) => {
    expect(expectConsistent(a, b, 1e-6)).toBeCloseTo(expected, 6);
  });

  it('S9: gives the floor’s normal for a small box on a floor 1 km wide and 1 cm thick', () => {
    for (const gap of [0.01, 1e-7, 0, -1e-7, -0.002]) {
      const small = place(box([0.02, 0.02, 0.02]), 123, 0.015 + gap, -345, turned(0, 1, 0));
      const { distance, normal } = distanceOf(place(box([1000, 0.01, 1000])), small);
      expect(distance).toBeCloseTo(gap, 9);
      expect(normal.y).toBeCloseTo(1, 12);
    }
  });
});
