import { expect, test } from 'vitest';
import { box, overlapsIn, sphere } from 'react-three-bodies/engine';
import { G, cube, ground, positionOf, space, velocityOf } from '../scenes.js';

test('a disabled body keeps its flight, and goes on with it', () => {
  const heights = [0, 50].map((pause) => {
    const { world } = ground();
    const ball = world.createBody({ shape: sphere(0.1), position: [0, 5, 0], linearVelocity: [1, 3, 0] });
    world.step(20);
    ball.set({ enabled: false });
    ball.applyImpulse([9, 0, 0]);
    ball.applyForce([9, 0, 0]);
    world.step(pause);
    ball.set({ enabled: true });
    world.step(20);
    return positionOf(ball).toArray();
  });
  expect(heights[1]).toEqual(heights[0]);
});

test('what slept on a disabled body falls, with an exit, and no query finds it', () => {
  const { world, floor } = ground();
  const table = world.createBody({ type: 'fixed', shape: cube, position: [0, 0.5, 0] });
  const cup = world.createBody({ shape: box([0.1, 0.1, 0.1]), position: [0, 1.05, 0] });
  world.settle();
  const left: unknown[] = [];
  cup.on('collisionExit', ({ other }) => left.push(other));
  table.set({ enabled: false });
  expect(world.settle()).toBe(true);
  expect(left).toEqual([table]);
  expect(positionOf(cup).y).toBeCloseTo(0.05, 2);
  expect(world.raycast([0.3, 5, 0], [0, -1, 0])?.body).toBe(floor);
  expect(world.overlapShape(sphere(0.2), { position: [0, 0.7, 0] })).toEqual([]);
  expect(overlapsIn(world)).toEqual([]);
  table.setPosition([3, 0.5, 0]);
  table.set({ enabled: true });
  expect(world.raycast([3, 5, 0], [0, -1, 0])?.body).toBe(table);
});

test('its joints let go, and hold again', () => {
  const world = space({ gravity: [0, -G, 0] });
  const [upper, lower] = [-1, -2].map((y) => world.createBody({ shape: sphere(0.1), position: [0, y, 0] }));
  world.createJoint({ type: 'ball', a: upper, anchor: [0, 1, 0] });
  const joint = world.createJoint({ type: 'rod', a: upper, b: lower });
  world.step(10);
  upper.set({ enabled: false });
  world.step(12);
  expect(velocityOf(lower).y).toBeCloseTo(-G / 5, 3);
  expect(joint.force).toBe(0);
  upper.set({ enabled: true });
  world.step(120);
  expect(positionOf(lower).y).toBeCloseTo(-2, 2);
});

test('a kinematic body that is disabled in a move stays still when it comes back', () => {
  const world = space();
  const lift = world.createBody({ type: 'kinematic', shape: cube });
  lift.moveTo([0, 1, 0]);
  world.step();
  lift.set({ enabled: false });
  lift.moveTo([0, 2, 0]);
  lift.set({ enabled: true });
  world.step(10);
  expect(positionOf(lift).toArray()).toEqual([0, 2, 0]);
});
