import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Aabb } from '../../../src/engine/math/aabb.js';
import { readPose } from '../../../src/engine/math/input.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { Transform } from '../../../src/engine/math/transform.js';
import { boundsOf } from '../../../src/engine/shapes/operations.js';
import {
  box,
  capsule,
  cone,
  convexHull,
  cylinder,
  halfSpace,
  sphere,
  type Shape,
} from '../../../src/engine/index.js';
import { readShape } from '../../../src/engine/shapes/read-shape.js';
import { cubeGrid, largestDifference, massFigures, randomTurn, randomVector } from './samples.js';

/** Points on the surface that a profile of [radius, y] sweeps about Y. */
function turned(profile: number[][]): Vector3[] {
  return profile.flatMap(([radius, y]) =>
    Array.from({ length: 128 }, (_, i) =>
      new Vector3().setFromCylindricalCoords(radius, (i * Math.PI) / 64, y),
    ),
  );
}

function arcs(radius: number, length: number): number[][] {
  return Array.from({ length: 33 }, (_, i) => (i * Math.PI) / 64).flatMap((angle) =>
    [1, -1].map((side) => [radius * Math.cos(angle), side * (length / 2 + radius * Math.sin(angle))]),
  );
}

const samples: [string, Shape, Vector3[]][] = [
  ['box', box([0.5, 1, 1.5]), cubeGrid(2).map((p) => p.multiply(new Vector3(0.5, 1, 1.5)))],
  ['sphere', sphere(0.6), turned(arcs(0.6, 0))],
  ['capsule', capsule(0.4, 1.1), turned(arcs(0.4, 1.1))],
  [
    'cylinder',
    cylinder(0.5, 1.2),
    turned([
      [0.5, -0.6],
      [0.5, 0.6],
    ]),
  ],
  [
    'cylinder with two radii',
    cylinder(0.3, 1, { radiusTop: 0.7 }),
    turned([
      [0.3, -0.5],
      [0.7, 0.5],
    ]),
  ],
  [
    'cylinder on its tip',
    cylinder(0, 1, { radiusTop: 0.7 }),
    turned([
      [0, -0.5],
      [0.7, 0.5],
    ]),
  ],
  [
    'cone',
    cone(0.6, 1.4),
    turned([
      [0.6, -0.7],
      [0, 0.7],
    ]),
  ],
];

describe.each(samples)('a %s', (_, shape, points) => {
  it('has the mass properties and radii of a fine hull', () => {
    const hull = convexHull(points);
    expect(largestDifference(massFigures(shape.mass), massFigures(hull.mass))).toBeLessThan(1e-3);
    expect(shape.volume).toBe(shape.mass.weighedVolume);
    expect(shape.outerRadius).toBeCloseTo(hull.outerRadius, 3);
    expect(shape.innerRadius).toBeGreaterThanOrEqual(hull.innerRadius - 1e-9);
    expect(shape.innerRadius).toBeLessThanOrEqual(2.001 * hull.innerRadius);
    expect(Object.keys(shape)).toEqual(Object.keys(hull));
  });

  it('has tight bounds in any pose', () => {
    const random = seededRandom(1);
    for (let i = 0; i < 10; i++) {
      const pose = { position: randomVector(random), quaternion: randomTurn(random) };
      const [low, high] = [new Vector3().setScalar(Infinity), new Vector3().setScalar(-Infinity)];
      for (const point of points) {
        const placed = point.clone().applyQuaternion(pose.quaternion).add(pose.position);
        low.min(placed);
        high.max(placed);
      }
      const { min, max } = boundsOf(shape, readPose('pose', pose, new Transform()), new Aabb());
      expect(low.distanceTo(min) + high.distanceTo(max)).toBeLessThan(2e-3);
    }
  });
});

it('shares one shape among equal calls, and none among others', () => {
  const make = (): Shape[] => [
    box([2, 2, 2]),
    box([2, 2, 4]),
    sphere(1),
    capsule(1, 1),
    cone(1, 1),
    cylinder(1, 1, { radiusTop: 0 }),
  ];
  expect(new Set([...make(), ...make()]).size).toBe(6);
});

it('bounds a half space only where it lies square to an axis', () => {
  const boundsAt = (quaternion: number[]): Aabb =>
    boundsOf(halfSpace(), readPose('pose', { position: [0, 2, 0], quaternion }, new Transform()), new Aabb());
  expect(boundsAt([-1, 0, 0, 1]).max.export()).toEqual({ x: 1e30, y: 2, z: 1e30 });
  expect(boundsAt([1, 0, 0, 1]).min.export()).toEqual({ x: -1e30, y: 2, z: -1e30 });
  expect(boundsAt([-1, 0, 0, 1.001]).max.y).toBe(1e30);
});

it.each([
  [() => box([1, -1, 1]), /box height.*-1/],
  [() => box([1, 1]), /box size.*three/],
  [() => box([1e300, 1, 1]), /box width.*1e9/],
  [() => sphere(NaN), /sphere radius.*NaN/],
  [() => capsule(1, -1), /capsule length/],
  [() => cylinder(0, 1), /cylinder radius/],
  [() => cylinder(1, 1, { radiusTop: -1 }), /radiusTop/],
  [() => cone(1, 0), /cone height/],
  [() => readShape('shape', JSON.parse(JSON.stringify(sphere(1)))), /shape must be a shape/],
])('refuses %s', (make, message) => {
  expect(make).toThrow(message);
});
