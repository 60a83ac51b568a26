import { expect, test } from 'vitest';
import { box, cylinder, sphere } from 'react-three-bodies/engine';
import { G, about, ground, positionOf, spinOf } from '../scenes.js';

test.each([
  ['a ball', sphere(0.1), 1.4],
  ['a can', cylinder(0.1, 0.3), 1.5],
])('rolling friction stops %s after k v² / 2 μ g', (_, shape, inertia) => {
  for (const isOnFloor of [false, true]) {
    const { world } = ground({}, { rollingFriction: isOnFloor ? 0.02 : 0 });
    const body = world.createBody({
      shape,
      position: [0, 0.1, 0],
      quaternion: about([1, 0, 0], Math.PI / 2),
      linearVelocity: [1, 0, 0],
      angularVelocity: [0, 0, -10],
      angularDamping: 0,
      rollingFriction: isOnFloor ? 0.001 : 0.02,
    });
    expect(world.settle(1200)).toBe(true);
    expect(positionOf(body).x).toBeCloseTo(inertia / (2 * 0.02 * G), 1);
  }
});

test('rolling friction holds a ball on a slope that is less than it, and stops a spin', () => {
  const travelOn = (slope: number) => {
    const { world } = ground({ gravity: [G * slope, -G, 0] });
    const ball = world.createBody({ shape: sphere(0.1), position: [0, 0.1, 0], rollingFriction: 0.05 });
    world.step(120);
    return positionOf(ball).x;
  };
  expect(travelOn(0.04)).toBeLessThan(0.001);
  expect(travelOn(0.1)).toBeCloseTo((2 * G * 0.05) / 1.4, 1);
  const { world } = ground();
  const options = {
    position: [0, 0.1, 0],
    angularVelocity: [0, 20, 0],
    angularDamping: 0,
    rollingFriction: 0.05,
  };
  const ball = world.createBody({ shape: sphere(0.1), ...options });
  world.step(60);
  expect(spinOf(ball).y).toBeCloseTo(20 - (0.05 * G) / 0.04, 0);
});

test.each([
  [undefined, undefined, 0.4, 0.8],
  ['average', undefined, 0.5, 0.5],
  ['average', 'min', 0.2, 0.2],
  ['multiply', 'min', 0.16, 0.16],
  ['multiply', 'max', 0.8, 0.8],
] as const)(
  'the rules %s and %s combine 0.2 and 0.8 to %s and %s',
  (first, second, friction, restitution) => {
    const slide = ground({}, { friction: 0.2, frictionRule: first }).world;
    const tile = { shape: box([1, 0.1, 1]), position: [0, 0.05, 0], linearVelocity: [3, 0, 0] };
    const slider = slide.createBody({ ...tile, friction: 0.8, frictionRule: second });
    slide.settle();
    expect((positionOf(slider).x * 2 * friction * G) / 9).toBeCloseTo(1, 1);

    const drop = ground({ gravity: [0, 0, 0] }, { restitution: 0.2, restitutionRule: first }).world;
    const shot = { shape: sphere(0.1), position: [0, 0.5, 0], linearVelocity: [0, -3, 0] };
    const ball = drop.createBody({ ...shot, restitution: 0.8, restitutionRule: second });
    drop.step(20);
    expect(ball.getLinearVelocity().y).toBeCloseTo(3 * restitution, 3);
  },
);
