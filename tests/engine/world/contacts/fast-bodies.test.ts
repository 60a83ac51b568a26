import { CylinderGeometry } from 'three';
import { expect, test } from 'vitest';
import { box, convexHull, createWorld, cylinder, sphere, triangleMesh } from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import {
  ground,
  positionOf,
  randomShape,
  randomTurn,
  randomVector,
  record,
  space,
  velocityOf,
} from '../scenes.js';

const walls = {
  box: box([0.01, 400, 400]),
  mesh: triangleMesh([0, -200, -200, 0, 200, -200, 0, 200, 200, 0, -200, 200], [0, 1, 2, 0, 2, 3]),
};

test('S2: a 10 cm ball does not cross a 10 mm wall at 100 m/s, wherever in the step it arrives', () => {
  for (let start = 0; start < 1.7; start += 0.1) {
    const world = space();
    world.createBody({ type: 'fixed', shape: walls.box });
    const ball = world.createBody({
      shape: sphere(0.05),
      position: [-2 - start, 0, 0],
      linearVelocity: [100, 0, 0],
    });
    world.step(20);
    expect(positionOf(ball).x).toBeCloseTo(-0.055, 2);
  }
});

test.each(['box', 'mesh'] as const)('no shape crosses a thin %s at any speed, angle or spin', (kind) => {
  const random = seededRandom(4);
  for (let i = 0; i < 140; i++) {
    const world = space();
    world.createBody({ type: 'fixed', shape: walls[kind] });
    const speed = 2 * 200 ** random();
    const body = world.createBody({
      shape: randomShape(random, i, i % 2 ? 0.1 : 1),
      position: [-1 - random(0, speed / 60), 0, 0],
      quaternion: randomTurn(random),
      linearVelocity: [speed, ...randomVector(random, speed / 2).slice(1)],
      angularVelocity: randomVector(random, 25),
    });
    world.step(40);
    expect(positionOf(body).x, `shot ${i} at ${speed} m/s`).toBeLessThan(0.02);
  }
});

test('a bullet bounces off at its share of the speed', () => {
  const world = space();
  world.createBody({ type: 'fixed', shape: walls.box });
  const ball = world.createBody({
    shape: sphere(0.05),
    position: [-3, 0, 0],
    linearVelocity: [100, 0, 0],
    restitution: 0.5,
  });
  world.step(10);
  expect(velocityOf(ball).x).toBeCloseTo(-50, 1);
});

test('two fast bodies do not cross each other, and keep their momentum', () => {
  const random = seededRandom(5);
  for (let i = 0; i < 60; i++) {
    const world = space();
    const speeds = [random(20, 200), random(-200, 10)];
    const shape = i % 2 ? sphere(0.05) : box([0.02, 0.3, 0.3]);
    const [a, b] = speeds.map((speed, side) =>
      world.createBody({ shape, position: [side * random(1, 4), 0, 0], linearVelocity: [speed, 0, 0] }),
    );
    world.step(30);
    expect(positionOf(b).x, `pair ${i}`).toBeGreaterThan(positionOf(a).x);
    expect(velocityOf(a).x + velocityOf(b).x).toBeCloseTo(speeds[0] + speeds[1], 1);
  }
});

test('a bullet cannot drive a plate through the wall behind it', () => {
  const world = space();
  world.createBody({ type: 'fixed', shape: walls.box });
  const plate = world.createBody({ shape: box([0.05, 1, 1]), position: [-0.5, 0, 0], mass: 1 });
  const ball = world.createBody({
    shape: sphere(0.05),
    position: [-4, 0, 0],
    linearVelocity: [150, 0, 0],
    mass: 1,
  });
  world.step(30);
  expect(positionOf(plate).x).toBeLessThan(0);
  expect(positionOf(ball).x).toBeLessThan(positionOf(plate).x);
});

test('a fast slide along the floor, and a near miss, lose no speed or time', () => {
  const { world } = ground({}, { friction: 0 });
  world.createBody({ type: 'fixed', shape: box([1, 1, 1]), position: [10, 0.5, 0.56] });
  const puck = world.createBody({
    shape: box([0.1, 0.1, 0.1]),
    position: [0, 0.05, 0],
    linearVelocity: [60, 0, 0],
  });
  world.step(30);
  expect(positionOf(puck).x).toBeCloseTo(30, 3);
});

test('a thin sensor notices a bullet', () => {
  const world = space();
  const log = record(world, 'intersectionEnter', 'intersectionExit');
  world.createBody({ name: 'line', type: 'fixed', sensor: true, shape: walls.box });
  const ball = world.createBody({
    name: 'ball',
    shape: sphere(0.05),
    position: [-2.5, 0, 0],
    linearVelocity: [100, 0, 0],
  });
  world.step(6);
  expect(log).toEqual(['intersectionEnter line ball', 'intersectionExit line ball']);
  expect(positionOf(ball).x).toBeCloseTo(7.5, 4);
});

const square = (size: number) => [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1].map((n) => (n * size) / 2);

test.each([
  ['a flat hull', convexHull(square(1))],
  ['a 2 mm plate', box([1, 0.002, 1])],
  ['a coin', cylinder(0.012, 0.0015)],
  ['the hull of a coin', convexHull(new CylinderGeometry(0.012, 0.012, 0.0015).attributes.position.array)],
])('S7: %s dropped on a floor with no thickness comes to rest on top of it', (_, shape) => {
  const random = seededRandom(1);
  for (const floor of [convexHull(square(40)), triangleMesh(square(40), [0, 2, 1, 0, 3, 2])]) {
    for (let i = 0; i < 24; i++) {
      const world = createWorld();
      world.createBody({ type: 'fixed', shape: floor });
      const body = world.createBody({
        shape,
        position: [random(), 0.8 + i / 10, random()],
        quaternion: i % 2 ? randomTurn(random) : undefined,
      });
      expect(world.settle(600)).toBe(true);
      expect(positionOf(body).y).toBeGreaterThan(0);
    }
  }
});
