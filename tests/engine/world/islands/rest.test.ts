import { SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import {
  box,
  capsule,
  compound,
  convexHull,
  createWorld,
  cylinder,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { peak, range } from '../joints/rigs.js';
import { G, about, ground, positionOf, randomTurn } from '../scenes.js';

const ring = (radius: number, y: number, sides: number) =>
  range(sides).map((i) => [
    radius * Math.sin((2 * Math.PI * i) / sides),
    y,
    radius * Math.cos((2 * Math.PI * i) / sides),
  ]);

test.each([
  ['a wheel on its hub', [...ring(0.5, 0.04, 39), ...ring(0.5, -0.08, 39), ...ring(0.2, -0.18, 15)]],
  ['a pot', [...ring(0.1, 0, 24), ...ring(0.12, 0.005, 24), ...ring(0.15, 0.12, 24)]],
])('%s stops rocking', (_, points) => {
  const random = seededRandom(1);
  const shape = convexHull(points);
  for (let i = 0; i < 12; i++) {
    const { world } = ground();
    const quaternion = about([random(-1, 1), random(-1, 1), random(-1, 1)], 0.3);
    world.createBody({ shape, position: [0, 0.5, 0], quaternion });
    expect(world.settle(1200), `drop ${i}`).toBe(true);
  }
});

test.each([
  ['coins', cylinder(0.012, 0.002)],
  ['hulls of coins', convexHull([...ring(0.012, 0.001, 24), ...ring(0.012, -0.001, 24)])],
  ['plates', cylinder(0.12, 0.01)],
])('a heap of %s falls asleep, but for those that roll away', (_, shape) => {
  const size = shape.outerRadius;
  for (let seed = 0; seed < 4; seed++) {
    const random = seededRandom(seed);
    const { world } = ground();
    const discs = range(30).map((i) =>
      world.createBody({
        shape,
        position: [random(-0.5, 0.5) * size, (i + 1) * size, random(-0.5, 0.5) * size],
        quaternion: about([1, 0, 0], random(-0.3, 0.3)),
      }),
    );
    world.settle(1200);
    const heap = discs.filter((disc) => positionOf(disc).length() < 12 * size);
    expect(heap.length).toBeGreaterThan(20);
    expect(heap.filter((disc) => !disc.sleeping).length, `seed ${seed}`).toBe(0);
  }
});

test.each([
  [2, 0.25, 16],
  [2, 0.25, 32],
  [0.15, 0.01, 24],
  [1, 0.1, 64],
])('a damped ball comes to the bottom of a %s m mesh bowl (%s m, %s sides)', (size, radius, sides) => {
  const { attributes, index } = new SphereGeometry(
    size,
    sides,
    sides / 2,
    0,
    2 * Math.PI,
    Math.PI / 2,
    Math.PI / 2,
  );
  for (const friction of [0, 0.5]) {
    const world = createWorld();
    world.createBody({ type: 'fixed', shape: triangleMesh(attributes.position.array, index!.array) });
    const ball = world.createBody({
      shape: sphere(radius),
      position: [0.6 * size, -size / 2, 0],
      linearVelocity: [0, 0, 2 * Math.sqrt(size)],
      linearDamping: 0.3,
      angularDamping: 0.5,
      friction,
    });
    expect(world.settle(3600)).toBe(true);
    expect(Math.hypot(positionOf(ball).x, positionOf(ball).z)).toBeLessThan(size / 20);
  }
});

test('a coin that lands whirling on a mesh comes to rest', () => {
  const random = seededRandom(1);
  const floor = triangleMesh([-20, 0, -20, 20, 0, -20, 20, 0, 20, -20, 0, 20], [0, 2, 1, 0, 3, 2]);
  for (let i = 0; i < 30; i++) {
    const world = createWorld();
    world.createBody({ type: 'fixed', shape: floor });
    const shape = cylinder(0.012, 0.0015);
    world.createBody({ shape, position: [0, 2, 0], quaternion: randomTurn(random), rollingFriction: 0.01 });
    expect(world.settle(1200), `drop ${i}`).toBe(true);
  }
});

test.each([0.009, 0.0005])('a body with %s of the gravity falls on', (gravityScale) => {
  const world = createWorld();
  const feather = world.createBody({ shape: sphere(0.5), gravityScale });
  world.step(600);
  expect(positionOf(feather).y / (-50 * G * gravityScale)).toBeCloseTo(1, 2);
});

test('a body drifts on through space at 1 cm a second', () => {
  const world = createWorld({ gravity: [0, 0, 0] });
  const crate = world.createBody({ shape: box([1, 1, 1]), linearVelocity: [0.01, 0, 0] });
  world.step(600);
  expect(positionOf(crate).x).toBeCloseTo(0.1, 4);
});

test('a long pendulum swings on through 3 cm', () => {
  const world = createWorld();
  const bob = world.createBody({ shape: sphere(0.3), position: [0.03, -10, 0] });
  world.createJoint({ type: 'ball', a: bob, anchor: [-0.03, 10, 0] });
  world.step(900);
  expect(peak(world, 400, () => -positionOf(bob).x)).toBeCloseTo(0.03, 2);
});

test('a ball rolls down a slope of a fifth of a degree', () => {
  const slope = 0.0035;
  const { world } = ground({ gravity: [G * slope, -G, 0] });
  const ball = world.createBody({ shape: sphere(0.3), position: [0, 0.3, 0], angularDamping: 0 });
  world.step(600);
  expect(positionOf(ball).x).toBeCloseTo((5 / 7) * G * slope * 50, 1);
});

test.each([0.05, 0.5])('a weighted ball of %s m rocks less and less', (radius) => {
  const { world } = ground();
  const weight = { shape: sphere(radius / 2), position: [0, -0.35 * radius, 0] };
  const shape = compound([{ shape: sphere(radius) }, weight]);
  const ball = world.createBody({ shape, position: [0, radius, 0], quaternion: about([0, 0, 1], 0.4) });
  expect(peak(world, 1200, () => 2 * Math.asin(Math.abs(ball.getQuaternion().z)))).toBeLessThan(0.401);
  expect(world.settle(6000)).toBe(true);
});

test('two bodies that touch drift on through space together', () => {
  const world = createWorld({ gravity: [0, 0, 0] });
  const [first] = [0, 1].map((y) =>
    world.createBody({ shape: box([1, 1, 1]), position: [0, y, 0], linearVelocity: [0.04, 0, 0] }),
  );
  world.step(600);
  expect(positionOf(first).x).toBeCloseTo(0.4, 3);
});

test('a puck slides on over ice at 3 cm a second', () => {
  const { world } = ground({}, { friction: 0 });
  const puck = world.createBody({
    shape: cylinder(0.3, 0.1),
    position: [0, 0.05, 0],
    linearVelocity: [0.03, 0, 0],
  });
  world.step(600);
  expect(positionOf(puck).x).toBeCloseTo(0.3, 3);
});

test('a pole that stands a hair off upright falls', () => {
  const { world } = ground();
  const pole = world.createBody({
    shape: capsule(0.05, 4),
    position: [0, 2.05, 0],
    quaternion: about([0, 0, 1], 0.0005),
  });
  world.step(600);
  expect(positionOf(pole).y).toBeLessThan(0.06);
});

test('a plank a little off centre on a log tips until its centre is over the place where they touch', () => {
  const world = createWorld();
  const [radius, thickness, offset] = [0.05, 0.05, 0.004];
  world.createBody({ type: 'fixed', shape: cylinder(radius, 1), quaternion: about([1, 0, 0], Math.PI / 2) });
  const plank = world.createBody({
    shape: box([3, thickness, 0.3]),
    position: [offset, radius + thickness / 2, 0],
  });
  expect(peak(world, 600, () => -2 * Math.asin(plank.getQuaternion().z))).toBeGreaterThan(
    offset / (radius - thickness / 2),
  );
});
