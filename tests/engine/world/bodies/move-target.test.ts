import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { type RigidBody, compound } from 'react-three-bodies/engine';
import { about, cube, positionOf, space, spinOf, turnOf, velocityOf } from '../scenes.js';

const Y = [0, 1, 0];
const lopsided = compound([{ shape: cube, position: [2, 0, 0] }]);

function carried(shape = cube as RigidBody['shape']) {
  const world = space();
  return { world, body: world.createBody({ type: 'kinematic', shape }) };
}

function inOrder(isReversed: boolean, ...calls: (() => void)[]): void {
  for (const call of isReversed ? calls.reverse() : calls) call();
}

test.each([false, true])('a spin and a target position both hold (reversed: %s)', (isReversed) => {
  const { world, body } = carried(lopsided);
  for (let i = 1; i <= 30; i++) {
    inOrder(
      isReversed,
      () => body.moveTo([0.1 * i, 0, 0]),
      () => body.setAngularVelocity([0, 2, 0]),
    );
    world.step();
  }
  expect(body.getPosition()).toEqual({ x: 3, y: 0, z: 0 });
  expect(turnOf(body).angleTo(about(Y, 1))).toBeLessThan(1e-6);
  world.step();
  expect([velocityOf(body).length(), spinOf(body).y]).toEqual([0, 2]);
});

test.each([false, true])('a velocity and a target rotation both hold (reversed: %s)', (isReversed) => {
  const { world, body } = carried();
  inOrder(
    isReversed,
    () => body.moveTo(undefined, about(Y, 0.5)),
    () => body.setLinearVelocity([3, 0, 0]),
  );
  world.step(20);
  expect(positionOf(body).x).toBeCloseTo(1, 6);
  expect(turnOf(body).angleTo(about(Y, 0.5))).toBeLessThan(1e-6);
});

test('a target for each part, in two calls, turns a body about its origin', () => {
  const { world, body } = carried(lopsided);
  body.moveTo(undefined, about(Y, 0.5));
  world.step();
  expect(positionOf(body).length()).toBe(0);
  body.moveTo([1, 0, 0]);
  body.moveTo(undefined, about(Y, 1));
  world.step(3);
  expect([positionOf(body).x, turnOf(body).toArray()]).toEqual([1, about(Y, 1).toArray()]);
  expect(() => body.moveTo(undefined)).toThrow(/position must be/);
});

test('a teleport ends only the part of a move that it names', () => {
  const { world, body } = carried(lopsided);
  body.moveTo([1, 0, 0], about(Y, 1));
  body.setPosition([0, 5, 0]);
  world.step(3);
  expect([positionOf(body).toArray(), turnOf(body).toArray()]).toEqual([[0, 5, 0], about(Y, 1).toArray()]);
});

test('a body that is picked up while it tumbles is held steady', () => {
  const world = space();
  const body = world.createBody({ shape: cube, angularVelocity: [1, 2, 3] });
  body.set({ type: 'kinematic' });
  body.moveTo([1, 0, 0]);
  world.step(3);
  expect(turnOf(body).w).toBe(1);
});

test('a new time step does not change where a move ends, or its speed over that step', () => {
  const { world, body } = carried();
  body.moveTo([1, 0, 0]);
  world.set({ timeStep: 0.1 });
  world.step();
  expect([positionOf(body).x, velocityOf(body).x]).toEqual([1, 10]);
});

test.each([
  [0, 1],
  [1, 0],
])('let go %d steps after its last move, a body keeps %d of its throw', (wait, share) => {
  const { world, body } = carried();
  for (let i = 1; i <= 10; i++) {
    body.moveTo([0.1 * i, 0, 0], about(Y, 0.05 * i));
    world.step();
  }
  world.step(wait);
  body.set({ type: 'dynamic', angularDamping: 0 });
  world.step(5);
  expect(velocityOf(body).distanceTo(new Vector3(6 * share, 0, 0))).toBeLessThan(1e-4);
  expect(spinOf(body).y).toBeCloseTo(3 * share, 4);
});
