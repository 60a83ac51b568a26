import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  cone,
  convexHull,
  createWorld,
  cylinder,
  type Shape,
  triangleMesh,
} from 'react-three-bodies/engine';
import { seededRandom, type Random } from '../../../../src/engine/math/random.js';
import {
  about,
  ground,
  pointOn,
  positionOf,
  randomTurn,
  randomVector,
  space,
  spinOf,
  turnOf,
} from '../scenes.js';

const HALF_WIDTH = 12;

function grid(cells: number, heightAt: (x: number, z: number) => number = () => 0): Shape {
  const line = Array.from({ length: cells + 1 }, (_, i) => HALF_WIDTH * ((2 * i) / cells - 1));
  const vertices = line.flatMap((x) => line.flatMap((z) => [x, heightAt(x, z), z]));
  const triangles = Array.from({ length: cells * cells }, (_, cell) => {
    const first = cell + Math.floor(cell / cells);
    return [0, 1, cells + 1, 1, cells + 2, cells + 1].map((step) => first + step);
  });
  return triangleMesh(vertices, triangles.flat());
}

const FLOORS = {
  'small triangles': grid(96),
  'large triangles': grid(6),
  'a 2 mm slab': box([2 * HALF_WIDTH, 0.002, 2 * HALF_WIDTH]),
};

const flake = (random: Random, size: number, thickness: number) =>
  convexHull(
    Array.from({ length: 8 }, () => [
      random(-size, size),
      random(-thickness, thickness),
      random(-size, size),
    ]),
  );

const MAKERS: ((random: Random, size: number, thickness: number) => Shape)[] = [
  flake,
  (random, size) => flake(random, size, 0),
  (_, size, thickness) => box([size, thickness, size / 2]),
  (_, size, thickness) => box([size, thickness, thickness]),
  (_, size, thickness) => cylinder(size / 2, thickness),
  (_, size, thickness) => cone(size / 2, thickness),
  (_, size, thickness) => capsule(thickness, size),
];

test.each(Object.entries(FLOORS))('no card, coin or needle works its way through %s', (_, floor) => {
  const random = seededRandom(1);
  const between = (low: number, high: number) => low * (high / low) ** random();
  const lost = Array.from({ length: 280 }, (_, i) => i).filter((i) => {
    const world = createWorld();
    world.createBody({ type: 'fixed', shape: floor });
    const size = between(0.03, 1);
    const body = world.createBody({
      shape: MAKERS[i % MAKERS.length](random, size, size * between(0.002, 0.1)),
      position: [random(-1, 1), 2 * size + random(), random(-1, 1)],
      quaternion: randomTurn(random),
      linearVelocity: [random(-2, 2), -between(1, 60), random(-2, 2)],
      angularVelocity: randomVector(random, between(1, 40)),
    });
    let position = positionOf(body);
    const isOverFloor = () => Math.hypot(position.x, position.z) < HALF_WIDTH - 2;
    for (let step = 0; step < 150 && isOverFloor() && position.y > -3; step++) {
      world.step();
      position = positionOf(body);
    }
    world.dispose();
    return isOverFloor() && position.y < -size;
  });
  expect(lost).toEqual([]);
});

test('a board on rolling ground is only ever pushed up', () => {
  const hills = grid(160, (x, z) => 0.04 * Math.sin(2 * x) * Math.cos(1.7 * z));
  const random = seededRandom(2);
  for (let i = 0; i < 30; i++) {
    const world = createWorld();
    world.createBody({ type: 'fixed', shape: hills });
    const board = world.createBody({
      shape: box([random(0.5, 1.2), random(0.002, 0.015), random(0.1, 0.6)]),
      position: [random(-3, 3), 0.2, random(-3, 3)],
      quaternion: about([0, 1, 0], random(0, 3)),
    });
    for (let step = 0; step < 90; step++) {
      world.step();
      for (const { normal } of world.getContacts()) expect(normal.y).toBeGreaterThan(0.9);
    }
    expect(positionOf(board).y).toBeGreaterThan(-0.04);
    world.dispose();
  }
});

test.each([1, 2, 3, 4])('a pack of cards thrown on a mesh falls asleep on it, with seed %i', (seed) => {
  const random = seededRandom(seed);
  const world = createWorld();
  world.createBody({ type: 'fixed', shape: FLOORS['small triangles'] });
  const cards = Array.from({ length: 32 }, (_, i) =>
    world.createBody({
      shape: box([0.063, 0.0004, 0.088]),
      position: [0.12 * (i % 2), 0.1 + 0.12 * Math.floor(i / 2), random(0, 0.02)],
      quaternion: randomTurn(random),
    }),
  );
  expect(world.settle(600)).toBe(true);
  for (const card of cards) expect(positionOf(card).y).toBeGreaterThan(0);
});

test('the axis of a free rod swings round its angular momentum at |L| / I, however fast it rolls', () => {
  const [radius, length, roll, swing] = [0.02, 0.4, 400, 3];
  const world = space();
  const rod = world.createBody({
    shape: cylinder(radius, length),
    angularVelocity: [swing, roll, 0],
    angularDamping: 0,
  });
  world.step(60);
  const ratio = radius ** 2 / 2 / (radius ** 2 / 4 + length ** 2 / 12);
  const momentum = new Vector3(swing, ratio * roll, 0);
  const expected = new Vector3(0, 1, 0).applyQuaternion(about(momentum.toArray(), momentum.length()));
  expect(pointOn(rod, [0, 1, 0]).distanceTo(expected)).toBeLessThan(1e-3);
  expect(spinOf(rod).applyQuaternion(turnOf(rod).invert()).y).toBeCloseTo(roll, 1);
});

test('a pencil that lands rolling fast falls over as soon as one that does not', () => {
  const stepsToFall = (roll: number) => {
    const { world } = ground(undefined, { friction: 0 });
    const quaternion = about([0, 0, 1], 0.6);
    const pencil = world.createBody({
      shape: capsule(0.004, 0.17),
      position: [0, 0.1, 0],
      quaternion,
      angularVelocity: new Vector3(0, roll, 0).applyQuaternion(quaternion),
    });
    while (positionOf(pencil).y > 0.01 && world.stepCount < 200) world.step();
    return world.stepCount;
  };
  expect(Math.abs(stepsToFall(300) - stepsToFall(0))).toBeLessThanOrEqual(2);
});
