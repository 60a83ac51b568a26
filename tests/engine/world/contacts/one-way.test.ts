import { describe, expect, test } from 'vitest';
import { box, compound, sphere, triangleMesh } from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, about, ground, positionOf, randomShape, randomTurn, space, velocityOf } from '../scenes.js';

const UP = [0, 1, 0];
const board = (thickness: number) =>
  compound([{ shape: box([8, thickness, 8]), position: [0, -thickness / 2, 0] }]);

/** Each has its top at y = 0. */
describe.each([
  ['a thick board', board(0.4)],
  ['a thin board', board(0.005)],
  ['a mesh', triangleMesh([-4, 0, -4, -4, 0, 4, 4, 0, 4, 4, 0, -4], [0, 1, 2, 0, 2, 3])],
])('%s', (_, shape) => {
  const scene = () => {
    const { world } = ground();
    return { world, shelf: world.createBody({ type: 'fixed', shape, position: [0, 2, 0], oneWay: UP }) };
  };

  test('lets any shape up through it at any speed, and then holds it', () => {
    const random = seededRandom(1);
    for (let kind = 0; kind < 14; kind++) {
      const { world, shelf } = scene();
      const speed = kind < 7 ? 7 : 40;
      const body = world.createBody({
        shape: randomShape(random, kind, kind % 2 ? 0.05 : 0.5),
        position: [0.3, 1, 0.1],
        quaternion: randomTurn(random),
        linearVelocity: [0, speed, 0],
        rollingFriction: 0.3,
      });
      let met = 0;
      shelf.on('collisionEnter', () => met++);
      const rise = Math.floor((60 * speed) / G);
      world.step(rise);
      expect(velocityOf(body).y).toBeCloseTo(speed - (G * rise) / 60, 2);
      expect(met).toBe(0);
      world.step(rise + 40);
      expect(positionOf(body).y, `kind ${kind}`).toBeGreaterThan(1.99);
      expect(met).toBeGreaterThan(0);
    }
  });

  test('drops what comes only half way through', () => {
    const { world } = scene();
    const linearVelocity = [0, Math.sqrt(2 * G * 1.1), 0];
    const crate = world.createBody({ shape: box([0.5, 0.5, 0.5]), position: [1, 1, -1], linearVelocity });
    world.settle();
    expect(positionOf(crate).y).toBeCloseTo(0.25, 2);
  });

  test('bears a stack with a heavy top', () => {
    const { world } = scene();
    const stack = [1, 1, 100].map((mass, i) =>
      world.createBody({ shape: box([0.4, 0.4, 0.4]), position: [0, 2.2 + 0.4 * i, 0], mass }),
    );
    expect(world.settle()).toBe(true);
    expect(positionOf(stack[2]).y).toBeCloseTo(3, 1);
  });
});

test.each([2, 90])('a turned gate lets a ball in at %s m/s, and from the side, but not out', (speed) => {
  const ends = [
    { position: [-1, 0, 0], linearVelocity: [speed, 0, 0] },
    { position: [1, 0, 0], linearVelocity: [-speed, 0, 0] },
    { position: [0.01, 0, 1.5], linearVelocity: [-0.001 * speed, 0, -speed] },
  ].map((start) => {
    const world = space();
    const ball = world.createBody({ shape: sphere(0.05), ...start });
    world.createBody({
      type: 'fixed',
      shape: box([2, 0.1, 2]),
      quaternion: about([0, 0, 1], -Math.PI / 2),
      oneWay: UP,
    });
    world.step(90);
    return positionOf(ball);
  });
  expect(ends[0].x).toBeCloseTo(1.5 * speed - 1, 3);
  expect(ends[1].x).toBeGreaterThan(0.09);
  expect(ends[2].z).toBeCloseTo(1.5 - 1.5 * speed, 3);
});

test('a tall body stands on one tread of a staircase while it is inside the next', () => {
  const { world } = ground();
  const treads = [1, 1.15].map((y) => ({ shape: box([3, 0.02, 3]), position: [0, y - 0.01, 0] }));
  world.createBody({ type: 'fixed', shape: compound(treads), oneWay: UP });
  const crate = world.createBody({ shape: box([1, 1, 1]), position: [0, 1.52, 0] });
  world.settle();
  expect(positionOf(crate).y).toBeCloseTo(1.5, 2);
});

test('a one-way lift sinks past a crate, and takes it up', () => {
  const { world } = ground();
  const crate = world.createBody({ shape: box([0.5, 0.5, 0.5]), position: [0, 0.25, 0] });
  const lift = world.createBody({
    type: 'kinematic',
    shape: box([2, 0.1, 2]),
    position: [0, 0.9, 0],
    oneWay: UP,
  });
  lift.setLinearVelocity([0, -1, 0]);
  world.step(60);
  expect(positionOf(crate).y).toBeCloseTo(0.25, 3);
  lift.setLinearVelocity([0, 1, 0]);
  world.step(120);
  expect(positionOf(crate).y - positionOf(lift).y).toBeCloseTo(0.3, 2);
});
