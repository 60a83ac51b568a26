import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, convexHull, createWorld, sphere } from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { peak, range } from '../joints/rigs.js';
import { G, ground, positionOf, randomVector, space, velocityOf } from '../scenes.js';

const elastic = { restitution: 1, friction: 0, angularDamping: 0 };

test.each([
  [0.25, 2],
  [0.25, 0.1],
  [0.02, 0.3],
])('an elastic ball of %s m keeps a height of %s m for a minute', (radius, height) => {
  const { world } = ground();
  const ball = world.createBody({ ...elastic, shape: sphere(radius), position: [0, radius + height, 0] });
  const energy = () => positionOf(ball).y - radius + velocityOf(ball).lengthSq() / (2 * G);
  world.step(3400);
  expect(peak(world, 200, () => positionOf(ball).y - radius) / height).toBeCloseTo(1, 1);
  expect(energy()).toBeLessThan(1.2 * height);
});

test.each([0.3, 0.6, 0.95])(
  'at a restitution of %s a ball rises by its square, and in the end sleeps',
  (restitution) => {
    const { world } = ground();
    const ball = world.createBody({ shape: sphere(0.1), position: [0, 2.1, 0], restitution });
    const speeds: number[] = [];
    ball.on('collisionEnter', ({ impactSpeed }) => speeds.push(impactSpeed));
    world.step(40);
    expect(peak(world, 60, () => positionOf(ball).y - 0.1)).toBeCloseTo(2 * restitution ** 2, 1);
    expect(speeds[0]).toBeCloseTo(Math.sqrt(4 * G), 1);
    expect(world.settle(2400)).toBe(true);
  },
);

test.each([0.05, 0.5, 5])(
  'a billiard ball at %s m/s sends another off along their line of centres',
  (speed) => {
    for (const cut of [0, 0.3, 0.8]) {
      const world = space();
      const ball = { shape: sphere(0.028), restitution: 0.9, friction: 0 };
      world.createBody({ ...ball, position: [-0.2, 0, 0], linearVelocity: [speed, 0, 0] });
      const struck = world.createBody({ ...ball, position: [0, 0, 0.056 * Math.sin(cut)] });
      world.step(Math.ceil(20 / speed));
      const expected = new Vector3(Math.cos(cut), 0, Math.sin(cut)).multiplyScalar(
        0.95 * speed * Math.cos(cut),
      );
      expect(velocityOf(struck).distanceTo(expected) / speed).toBeLessThan(0.02);
    }
  },
);

test.each([1, 2, 3])("Newton's cradle lets out %s balls for as many that strike", (count) => {
  const world = createWorld();
  const balls = range(5).map((i) => {
    const linearVelocity = [i < count ? 0.5 : 0, 0, 0];
    const position = [0.0201 * i - (i < count ? 0.002 : 0), 0, 0];
    const a = world.createBody({ ...elastic, shape: sphere(0.01), position, linearVelocity });
    world.createJoint({ type: 'hinge', a, anchor: [0, 0.15, 0], axis: [0, 0, 1] });
    return a;
  });
  world.step(11);
  const swing = 0.5 * Math.sqrt(0.15 / G);
  balls.forEach((ball, i) => {
    const expected = i < 5 - count ? 0 : swing;
    expect(Math.abs(positionOf(ball).x - 0.0201 * i - expected)).toBeLessThan(swing / 10);
  });
});

test('an elastic gas keeps its energy, and stays in its room', () => {
  const random = seededRandom(1);
  const world = space();
  for (const i of range(6)) {
    const position = [0, 1, 2].map((axis) => (axis === i % 3 ? (i < 3 ? -1.5 : 1.5) : 0));
    world.createBody({ ...elastic, type: 'fixed', shape: box(position.map((x) => (x ? 1 : 4))), position });
  }
  const balls = range(27).map((i) =>
    world.createBody({
      ...elastic,
      shape: sphere(0.12),
      position: [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((n) => 0.6 * (n - 1)),
      linearVelocity: randomVector(random, 2),
    }),
  );
  const energy = () => balls.reduce((sum, ball) => sum + velocityOf(ball).lengthSq(), 0);
  const start = energy();
  expect(peak(world, 1800, energy) / start).toBeLessThan(1.001);
  expect(energy() / start).toBeGreaterThan(0.9);
  expect(Math.max(...balls.flatMap((ball) => positionOf(ball).toArray().map(Math.abs)))).toBeLessThan(1);
});

test('a rolling pool ball comes off a cushion without leaving the cloth', () => {
  const radius = 0.028575;
  const { world } = ground({}, { friction: 0.2, restitution: 0.5, restitutionRule: 'min' });
  const nose = [-1, 1].flatMap((z) => [0, 0.036, z, 0.05, 0.042, z, 0.05, 0, z, 0.015, 0, z]);
  world.createBody({ type: 'fixed', shape: convexHull(nose), friction: 0.2, restitution: 0.8 });
  const ball = world.createBody({
    shape: sphere(radius),
    friction: 0.2,
    restitution: 0.8,
    position: [-0.2, radius, 0],
    linearVelocity: [6, 0, 0],
    angularVelocity: [0, 0, -6 / radius],
  });
  expect(peak(world, 30, () => positionOf(ball).y - radius)).toBeLessThan(0.007);
  expect(velocityOf(ball).x).toBeLessThan(-2);
});

test('a ball bounces off a door by what the door weighs at that point', () => {
  const world = space();
  const door = world.createBody({ shape: box([1, 2, 0.04]), mass: 2, position: [0.5, 0, 0], friction: 0 });
  world.createJoint({ type: 'hinge', a: door, anchor: [-0.5, 0, 0] });
  const shot = { position: [0.3, 0, 0.5], linearVelocity: [0, 0, -3] };
  const ball = world.createBody({ ...elastic, ...shot, shape: sphere(0.05), mass: 1 });
  world.step(14);
  const mass = 2 / 3 / 0.3 ** 2;
  expect(velocityOf(ball).z / ((3 * (mass - 1)) / (mass + 1))).toBeCloseTo(1, 0.9);
});

test.each([1, 0.2])('a welded pair that is dropped from %s m bounces, and never higher', (height) => {
  const { world } = ground();
  const [a, b] = [0.1, 0.4].map((y) =>
    world.createBody({ ...elastic, shape: sphere(0.1), position: [0, height + y, 0] }),
  );
  world.createJoint({ type: 'fixed', a, b });
  world.step(30);
  const highest = peak(world, 900, () => positionOf(a).y - 0.1);
  expect(highest).toBeGreaterThan(0.8 * height);
  expect(highest).toBeLessThan(height);
});

test('a light ball that lies on a heavy one is thrown nearly nine times as high', () => {
  const { world } = ground();
  world.createBody({ ...elastic, shape: sphere(0.12), mass: 100, position: [0, 1.12, 0] });
  const light = world.createBody({ ...elastic, shape: sphere(0.03), mass: 0.1, position: [0, 1.27, 0] });
  expect(peak(world, 130, () => positionOf(light).y - 0.27)).toBeCloseTo(9, 0);
});

test('each of 400 balls bounces off a light slab on the floor as it would off the floor', () => {
  const { world } = ground();
  const slab = world.createBody({ shape: box([21, 0.2, 21]), position: [0, 0.1, 0], mass: 1 });
  const shape = sphere(0.25);
  const balls = range(400).map((i) =>
    world.createBody({ shape, position: [(i % 20) - 9.5, 1.45, Math.floor(i / 20) - 9.5], restitution: 0.5 }),
  );
  world.step(40);
  for (const ball of balls) expect(positionOf(ball).y - 0.45).toBeCloseTo(0.25, 1);
  expect(positionOf(slab).y).toBeCloseTo(0.1, 2);
});
