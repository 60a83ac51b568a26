import { expect, test } from 'vitest';
import { box, sphere, triangleMesh } from 'react-three-bodies/engine';
import { G, about, cube, ground, positionOf, space, velocityOf } from '../scenes.js';

const parcel = box([0.3, 0.2, 0.3]);

test.each([true, false])('a belt speeds a parcel up at μ g to its own speed; simd %s', (simd) => {
  const { world, floor } = ground(
    { simd },
    { surfaceVelocity: [2, 0, 0], quaternion: about([0, 1, 0], Math.PI / 2) },
  );
  const body = world.createBody({ shape: parcel, position: [0, 0.1, 0] });
  world.step(12);
  expect(velocityOf(body).z).toBeCloseTo(-0.5 * G * 0.2, 1);
  world.step(60);
  expect(velocityOf(body).z).toBeCloseTo(-2, 4);
  floor.set({ surfaceVelocity: [0, 0, 0] });
  expect(world.settle()).toBe(true);
  floor.set({ surfaceVelocity: [-1, 0, 0] });
  world.step(60);
  expect(velocityOf(body).z).toBeCloseTo(1, 4);
});

test('a ball leaves at two sevenths of the speed, and a belt of 1 mm/s still carries', () => {
  const { world } = ground({}, { surfaceVelocity: [0.001, 0, 0] });
  const body = world.createBody({ shape: cube, position: [0, 0.5, 0] });
  world.step(600);
  expect(positionOf(body).x).toBeCloseTo(0.01, 3);
  const fast = ground({}, { surfaceVelocity: [1.4, 0, 0] }).world;
  const ball = fast.createBody({ shape: sphere(0.1), position: [0, 0.1, 0], angularDamping: 0 });
  fast.step(60);
  expect(velocityOf(ball).x).toBeCloseTo(0.4, 2);
});

test('a mesh belt carries a stack uphill, whichever is the older body', () => {
  const world = space({ gravity: [-2, -G, 0], canSleep: true });
  const stack = [0.1, 0.3].map((y) => world.createBody({ shape: parcel, position: [0, y, 0] }));
  const shape = triangleMesh([-9, 0, -1, -9, 0, 1, 9, 0, 1, 9, 0, -1], [0, 1, 2, 0, 2, 3]);
  world.createBody({ type: 'fixed', shape, surfaceVelocity: [0.5, 0, 0] });
  world.step(240);
  for (const body of stack) expect(velocityOf(body).x).toBeCloseTo(0.5, 3);
});

test('a dynamic track drives itself along the floor', () => {
  const { world } = ground();
  const track = world.createBody({ shape: parcel, position: [0, 0.1, 0], surfaceVelocity: [0.3, 0, 0] });
  world.step(60);
  expect(velocityOf(track).x).toBeCloseTo(-0.3, 4);
});
