import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, cone, createWorld, cylinder } from 'react-three-bodies/engine';
import { peak } from '../joints/rigs.js';
import { G, about, angularMomentumOf, ground, positionOf, space, spinOf, turnOf } from '../scenes.js';

test.each([
  ['a rod', [0.05, 1, 0.05], [1, 40, 0]],
  ['a book about its middle axis', [0.15, 0.03, 0.22], [20, 0.1, 0.1]],
  ['a plate, faster than a turn a step', [0.3, 0.01, 0.2], [30, 400, 10]],
])('%s keeps its angular momentum and its energy', (_, size, angularVelocity) => {
  const world = space();
  const body = world.createBody({ shape: box(size), angularVelocity, angularDamping: 0 });
  const start = angularMomentumOf([body]);
  const energy = start.dot(spinOf(body));
  world.step(600);
  expect(angularMomentumOf([body]).distanceTo(start) / start.length()).toBeLessThan(0.001);
  expect(angularMomentumOf([body]).dot(spinOf(body)) / energy).toBeCloseTo(1, 2);
});

test('a top stands if it is fast enough, and only then', () => {
  const stands = (spin: number) => {
    const { world } = ground();
    const quaternion = about([0, 0, 1], Math.PI + 0.1);
    const angularVelocity = new Vector3(0, spin, 0).applyQuaternion(quaternion);
    const top = world.createBody({
      shape: cone(0.3, 0.3),
      position: [0, 0.15, 0],
      quaternion,
      angularVelocity,
    });
    return peak(world, 300, () => new Vector3(0, 1, 0).applyQuaternion(turnOf(top)).y) < -0.8;
  };
  expect([5, 60, 150, 300].map(stands)).toEqual([false, true, true, true]);
});

test.each([150, 400])('a gyroscope at %s rad/s precesses at m g r / L, and does not sag', (spin) => {
  const world = createWorld();
  const wheel = world.createBody({
    shape: cylinder(0.2, 0.02),
    position: [0.1, 0, 0],
    quaternion: about([0, 0, 1], -Math.PI / 2),
    angularVelocity: [spin, 0, 0],
    angularDamping: 0,
  });
  world.createJoint({ type: 'ball', a: wheel, anchor: [0, -0.1, 0] });
  expect(peak(world, 300, () => -positionOf(wheel).y)).toBeLessThan(0.003);
  const { x, z } = positionOf(wheel);
  expect(Math.atan2(-z, x) / ((5 * G * 0.1) / (0.02 * spin))).toBeCloseTo(1, 1);
});

test('a wheel that is hinged to its axle is a gyroscope too', () => {
  const world = createWorld();
  const pose = { position: [0.1, 0, 0], quaternion: about([0, 0, 1], -Math.PI / 2), angularDamping: 0 };
  const axle = world.createBody({ ...pose, shape: cylinder(0.01, 0.2), mass: 0.2 });
  const wheel = world.createBody({
    ...pose,
    shape: cylinder(0.3, 0.02),
    mass: 2,
    angularVelocity: [100, 0, 0],
  });
  world.createJoint({ type: 'hinge', a: axle, b: wheel });
  world.createJoint({ type: 'ball', a: axle, anchor: [0, -0.1, 0] });
  expect(peak(world, 300, () => -positionOf(wheel).y)).toBeLessThan(0.003);
  expect(spinOf(wheel).length()).toBeGreaterThan(98);
});
