import {
  boundsOf,
  box,
  capsule,
  createWorld,
  cylinder,
  findFreePosition,
  type PrimitiveShape,
  signedDistance,
  slideTo,
  sphere,
  sweptShape,
} from 'react-three-bodies/engine';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../src/engine/math/random.js';
import { about, G, ground, positionOf, space, spinOf, turnOf, velocityOf } from '../world/scenes.js';
import { flat, groundOf, worldOn } from './height-field/grounds.js';
import { randomTurn, randomVector } from './samples.js';

const ORIGIN = { position: [0, 0, 0] };
const UNDAMPED = { linearDamping: 0, angularDamping: 0 };

/** The signed distance of a point that is so far beyond a sharp core along each axis. */
const fromCore = (...beyond: number[]) =>
  Math.hypot(...beyond.map((it) => Math.max(it, 0))) + Math.min(Math.max(...beyond), 0);

type Sample = [name: string, shape: PrimitiveShape, distanceTo: (point: Vector3) => number];

const roundedBox = (size: number[], r: number): Sample => [
  `box ${size} rounded by ${r}`,
  box(size, { radius: r }),
  (point) => fromCore(...size.map((side, i) => Math.abs(point.getComponent(i)) - side / 2 + r)) - r,
];
const roundedCylinder = (radius: number, height: number, r: number): Sample => [
  `cylinder ${radius},${height} rounded by ${r}`,
  cylinder(radius, height, { edgeRadius: r }),
  ({ x, y, z }) => fromCore(Math.hypot(x, z) - radius + r, Math.abs(y) - height / 2 + r) - r,
];

describe.each([
  roundedBox([1, 0.6, 1.4], 0.2),
  roundedBox([1, 0.6, 1.4], 1e-6),
  roundedBox([1, 0.6, 1.4], 0.3),
  roundedBox([0.6, 0.6, 1.4], 0.3),
  roundedCylinder(0.5, 1.2, 0.15),
  roundedCylinder(0.7, 0.5, 0.25),
  roundedCylinder(0.4, 1.2, 0.399999),
])('a %s', (_, shape, distanceTo) => {
  test('has the volume and inertia that a sum over cells gives', () => {
    const CELLS = 24;
    const cell = new Vector3().copy(shape.bounds.max).divideScalar(CELLS);
    const [point, squares] = [new Vector3(), new Vector3()];
    let count = 0;
    // Each cell of one octant is tried at a random point, so that the errors along the surface cancel.
    const random = seededRandom(1);
    for (let i = 0; i < CELLS ** 3; i++) {
      const [x, y, z] = [i, i / CELLS, i / CELLS ** 2].map((n) => (Math.floor(n) % CELLS) + random());
      if (distanceTo(point.set(x, y, z).multiply(cell)) > 0) continue;
      count++;
      squares.add(point.multiply(point));
    }
    const { x, y, z } = squares.divideScalar(count);
    const { moments } = shape.mass;
    const ratios = [
      shape.volume / (8 * count * cell.x * cell.y * cell.z),
      moments.x / (y + z),
      moments.y / (x + z),
      moments.z / (x + y),
    ];
    expect(ratios).toEqual(ratios.map(() => expect.closeTo(1, 2)));
  });

  test('is as far from a ball, and is hit by a ray, as the closed form says', () => {
    const random = seededRandom(2);
    const { world } = worldOn(shape);
    for (let i = 0; i < 60; i++) {
      const position = randomVector(random);
      const { distance } = signedDistance(shape, ORIGIN, sphere(0.1), { position });
      expect(distance).toBeCloseTo(distanceTo(position) - 0.1, 4);
      const origin = randomVector(random).setLength(2);
      const way = position.multiplyScalar(0.7).sub(origin).normalize();
      let marched = 0;
      for (let gap = 1; gap > 1e-10 && marched < 9; marched += gap)
        gap = distanceTo(origin.clone().addScaledVector(way, marched));
      expect(world.raycast(origin, way)?.distance ?? 9).toBeCloseTo(Math.min(marched, 9), 6);
      expect(world.castShape(sphere(1e-6), { position: origin }, way) === null).toBe(marched >= 9);
    }
  });

  test('lands on a box, a mesh and a height field, and rests on its true surface', () => {
    const random = seededRandom(3);
    const { field, mesh } = groundOf(flat, [32, 32], [32, 32]);
    for (const { world } of [ground(), worldOn(field), worldOn(mesh)]) {
      const quaternion = randomTurn(random);
      const body = world.createBody({ shape, position: [0, 1.5, 0], quaternion, rollingFriction: 0.05 });
      world.step(600);
      expect(Math.abs(boundsOf(body).min.y)).toBeLessThan(0.002);
      expect(world.stats.awakeBodies).toBe(0);
    }
  });

  test('stays within the shape that it sweeps out', () => {
    const random = seededRandom(4);
    const { world } = worldOn(sweptShape(shape, { offset: [1, 0, 0] }));
    for (let i = 0; i < 20; i++) {
      const origin = randomVector(random).setLength(3);
      const { point } = world.raycast(origin, origin.clone().negate())!;
      const along = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, Math.min(Math.max(point.x, 0), 1)];
      const gap = Math.min(...along.map((x) => distanceTo(new Vector3(point.x - x, point.y, point.z))));
      expect(gap).toBeGreaterThan(-1e-6);
      expect(gap).toBeLessThan(0.02);
    }
  });
});

test('no rounding gives the sharp shape, and the most a sphere or a capsule', () => {
  expect(box([1, 2, 3], { radius: 0 })).toEqual(box([1, 2, 3]));
  expect(cylinder(1, 2, { edgeRadius: 0 })).toEqual(cylinder(1, 2));
  expect(box([2, 2, 2], { radius: 1 })).toEqual(sphere(1));
  expect(cylinder(1, 5, { edgeRadius: 1 })).toEqual(capsule(1, 3));
  expect(cylinder(1, 2, { edgeRadius: 1 }).volume).toBeCloseTo(sphere(1).volume, 12);
  expect(box([0.3, 1, 1], { radius: (0.1 + 0.2) / 2 }).convexRadius).toBe(0.15);
});

test.each<[() => unknown, RegExp]>([
  [() => box([1, 2, 3], { radius: 0.51 }), /box radius must be at most half the shortest side, 0.5/],
  [() => box([1, 2, 3], { radius: -1 }), /box radius/],
  [() => box([1, 2, 3], { radius: NaN }), /box radius/],
  [() => box([1, 2, 3], 0.1 as never), /box options/],
  [() => cylinder(1, 1, { edgeRadius: 0.6 }), /edgeRadius must be at most/],
  [() => cylinder(0.2, 1, { edgeRadius: 0.3 }), /edgeRadius must be at most/],
  [() => cylinder(1, 1, { edgeRadius: '0.1' as never }), /edgeRadius/],
  [() => cylinder(1, 1, { edgeRadius: 0.1, radiusTop: 0.5 }), /radiusTop differs/],
])('a bad radius is named (%#)', (make, message) => expect(make).toThrow(message));

test('two rounded boxes meet corner to corner, and edge across edge, at their true distance', () => {
  const die = box([1, 1, 1], { radius: 0.2 });
  expect(signedDistance(die, ORIGIN, die, { position: [1, 1, 1] }).distance).toBeCloseTo(
    0.4 * Math.sqrt(3) - 0.4,
    9,
  );
  const [below, above] = [
    { ...ORIGIN, quaternion: about([1, 0, 0], Math.PI / 4) },
    { position: [0, 1.2, 0], quaternion: about([0, 0, 1], Math.PI / 4) },
  ];
  expect(signedDistance(die, below, die, above).distance).toBeCloseTo(1.2 - 0.6 * Math.SQRT2 - 0.4, 9);
});

test.each([
  ['boxes', box([1, 0.5, 1], { radius: 0.1 })],
  ['cushions', box([1, 0.5, 1], { radius: 0.25 })],
  ['cans', cylinder(0.5, 0.5, { edgeRadius: 0.1 })],
  ['cheeses', cylinder(0.6, 0.5, { edgeRadius: 0.25 })],
])('a stack of eight %s stands and sleeps', (_, shape) => {
  const { world } = ground();
  const stack = Array.from({ length: 8 }, (_, i) =>
    world.createBody({
      shape,
      position: [0.02 * (i % 2), 0.25 + 0.51 * i, 0],
      quaternion: about([0, 1, 0], i),
    }),
  );
  world.step(300);
  expect(positionOf(stack[7]).distanceTo(new Vector3(0.02, 3.75, 0))).toBeLessThan(0.02);
  expect(world.stats.awakeBodies).toBe(0);
});

test.each([
  ['wheel', cylinder(0.4, 0.3, { edgeRadius: 0.1 })],
  ['wheel with no flat tread', cylinder(0.4, 0.3, { edgeRadius: 0.15 })],
  ['box that is as round as a capsule', box([0.8, 2, 0.8], { radius: 0.4 })],
])('a %s rolls down a slope as its inertia says', (_, shape) => {
  const { world } = ground({ gravity: [G * Math.sin(0.2), -G * Math.cos(0.2), 0] });
  const quaternion = about([1, 0, 0], Math.PI / 2);
  const wheel = world.createBody({ shape, position: [0, 0.4, 0], quaternion, ...UNDAMPED });
  world.step(120);
  const speed = (2 * G * Math.sin(0.2)) / (1 + shape.mass.moments.y / 0.16);
  expect(velocityOf(wheel).distanceTo(new Vector3(speed, 0, 0))).toBeLessThan(0.02 * speed);
  expect(spinOf(wheel).z).toBeCloseTo(-speed / 0.4, 0);
});

test.each([
  ['box', box([0.6, 1.2, 0.6], { radius: 0.15 })],
  ['cylinder', cylinder(0.3, 1.2, { edgeRadius: 0.15 })],
])("a rounded %s tips once its centre is past its core's edge", (_, shape) => {
  const critical = Math.atan(0.15 / 0.45);
  const falls = [critical - 0.03, critical + 0.03].map((tilt) => {
    const { world } = ground();
    const position = [0, 0.45 * Math.cos(tilt) + 0.15 * Math.sin(tilt) + 0.15, 0];
    const body = world.createBody({ shape, position, quaternion: about([0, 0, 1], tilt) });
    world.step(240);
    return new Vector3(0, 1, 0).applyQuaternion(turnOf(body)).y < 0.5;
  });
  expect(falls).toEqual([false, true]);
});

test('a rounded box slides into a corner up to its faces, and fits where a sharp one does not', () => {
  const world = space();
  const die = world.createBody({ type: 'kinematic', shape: box([1, 1, 1], { radius: 0.3 }) });
  worldOn(sphere(0.05), { position: [0.5, 0.5, 0] }, world);
  expect(findFreePosition(die)).toEqual({ x: 0, y: 0, z: 0 });
  for (const position of [
    [-2, 0, 0],
    [0, -2, 0],
  ])
    worldOn(box(position.map((at) => (at ? 1 : 9))), { position }, world);
  slideTo(die, [-5, -3, 0]);
  expect(positionOf(die).distanceTo(new Vector3(-1, -1, 0))).toBeLessThan(1e-6);
});

test('a fast rounded body stops at a thin wall', () => {
  const random = seededRandom(5);
  for (let i = 0; i < 20; i++) {
    const { world } = worldOn(box([0.01, 99, 99]), {}, createWorld());
    const body = world.createBody({
      shape: i % 2 ? box([0.1, 0.04, 0.2], { radius: 0.02 }) : cylinder(0.05, 0.02, { edgeRadius: 0.005 }),
      position: [-3, 0, 0],
      quaternion: randomTurn(random),
      linearVelocity: [random(50, 300), 0, 0],
      angularVelocity: randomVector(random).multiplyScalar(30),
    });
    world.step(20);
    expect(positionOf(body).x).toBeLessThan(0);
  }
});
