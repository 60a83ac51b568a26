import { beforeEach, expect, test, vi } from 'vitest';
import {
  type PhysicsWorld,
  type RigidBody,
  type Shape,
  box,
  convexHull,
  sphere,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { validateWorld } from '../../../../src/engine/world/validate.js';
import {
  cube,
  ground,
  positionOf,
  randomShape,
  randomTurn,
  randomVector,
  space,
  velocityOf,
} from '../scenes.js';

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
beforeEach(() => void warn.mockClear());

const ball = sphere(0.5);

function crowd(world: PhysicsWorld, count: number, shape: Shape, scatter = 0): RigidBody[] {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => {
    const [x, y, z] = randomVector(random, scatter);
    return world.createBody({ shape, position: [x, y + 0.5, z] });
  });
}

/** Of balls, by brute force. */
function deepestOverlap(balls: RigidBody[]): number {
  const centres = balls.map(positionOf);
  return Math.max(...centres.map((a, i) => Math.max(...centres.slice(0, i).map((b) => 1 - a.distanceTo(b)))));
}

test.each<[string, Shape, number]>([
  ['boxes', cube, 0],
  ['boxes that are nearly in one place', cube, 0.2],
  ['balls', ball, 0.01],
  ['hulls', randomShape(seededRandom(2), 2), 0.05],
  ['compounds', randomShape(seededRandom(2), 6), 0],
  ['flat hulls', convexHull([0, 0, 0, 1, 0, 0, 0, 0, 1]), 0],
])('a crowd of %s has few pairs on every step, and warns once', (_, shape, scatter) => {
  const { world } = ground();
  crowd(world, 600, shape, scatter);
  for (let i = 0; i < 30; i++) {
    world.step();
    expect(world.stats.pairs).toBeLessThan(600 * 10);
  }
  validateWorld(world.internals);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('its own position')]]);
});

test('bodies that arrive one by one are a crowd too', () => {
  const world = space();
  for (let i = 0; i < 300; i++) {
    world.createBody({ shape: ball });
    world.step(0);
  }
  expect(world.stats.pairs).toBeLessThan(1000);
});

test.each(['in space', 'on a floor', 'in a closed box'])('a crowd comes apart calmly %s', (where) => {
  const world = where === 'in space' ? space() : ground().world;
  if (where === 'in a closed box') {
    for (const position of [
      [7, 3, 0],
      [-7, 3, 0],
      [0, 3, 7],
      [0, 3, -7],
      [0, 10, 0],
    ])
      world.createBody({ type: 'fixed', shape: box([7, 7, 7]), position });
  }
  const balls = crowd(world, 200, ball, 0.01);
  world.step(900);
  expect(deepestOverlap(balls)).toBeLessThan(0.05);
  expect(Math.max(...balls.map((body) => velocityOf(body).length()))).toBeLessThan(20);
  if (where !== 'in space')
    expect(Math.min(...balls.map((body) => positionOf(body).y))).toBeGreaterThan(0.45);
});

test('neither queries, a restore nor a restart change how a crowd moves', () => {
  const [plain, probed] = [ground().world, ground().world];
  crowd(plain, 150, ball);
  const bodies = crowd(probed, 150, ball);
  plain.step(80);
  probed.step(20);
  const snapshot = probed.snapshot();
  probed.step(15);
  probed.restore(snapshot);
  for (let i = 20; i < 80; i++) {
    probed.raycast([0, 9, 0], [0, -1, 0]);
    probed.step();
  }
  expect(probed.hash()).toBe(plain.hash());
  for (const body of bodies)
    body.set({
      position: [0, 0.5, 0],
      quaternion: undefined,
      linearVelocity: undefined,
      angularVelocity: undefined,
    });
  probed.restart();
  probed.step(80);
  expect(probed.hash()).toBe(plain.hash());
});

test('bodies that are given their places collide at once, and do not drift', () => {
  const world = space();
  const bodies = crowd(world, 100, cube);
  world.step(0);
  bodies.forEach((body, i) => body.setPosition([i, 0, 0]));
  world.step();
  expect(world.stats.contacts).toBe(99);
  expect(Math.max(...bodies.map((body) => velocityOf(body).length()))).toBeLessThan(1e-6);
});

test('a tray keeps a pair with each thing on it, and a heap of sticks with each near it', () => {
  const world = space();
  for (let i = 0; i < 1024; i++)
    world.createBody({ shape: ball, position: [2 * (i & 31) - 31, 1, 2 * (i >> 5) - 31] });
  world.createBody({ shape: box([70, 1, 70]) });
  world.step();
  expect(world.stats.contacts).toBe(1024);

  const sticks = space();
  const random = seededRandom(3);
  const shape = box([2, 0.005, 0.005]);
  for (let i = 0; i < 100; i++)
    sticks.createBody({ shape, position: randomVector(random, 0.2), quaternion: randomTurn(random) });
  sticks.step(0);
  expect(sticks.stats.pairs).toBeGreaterThan(4000);
  expect(warn).not.toHaveBeenCalled();
});

test('bodies that do not meet may share a place', () => {
  const world = space();
  const ghosts = Array.from({ length: 100 }, () =>
    world.createBody({ shape: cube, collidesWith: ['floor'] }),
  );
  world.step(10);
  expect(ghosts.every((body) => positionOf(body).length() === 0)).toBe(true);
  expect(warn).not.toHaveBeenCalled();
});
