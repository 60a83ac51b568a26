/** Motors, servos, friction and a ball joint's limits, against closed forms. */
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { box, createWorld, sphere } from 'react-three-bodies/engine';
import { G, cube, positionOf, space, spinOf, turnOf, velocityOf } from '../scenes.js';
import { X, Y, Z, peak } from './rigs.js';

describe('a servo', () => {
  test.each([0, 5, 20])('lifts %s times its own mass to its target', (load) => {
    const world = createWorld();
    const a = world.createBody({ shape: box([1, 0.1, 1]), mass: 1 });
    const lift = world.createJoint({ type: 'slider', a, motor: { target: 1 } });
    if (load) world.createBody({ shape: box([0.5, 0.5, 0.5]), position: [0, 0.3, 0], mass: load });
    world.step(400);
    expect(lift.value).toBeCloseTo(1, 2);
    expect(lift.force / ((1 + load) * G)).toBeCloseTo(1, 1);
  });

  test('gives way to a load above its maxForce', () => {
    const world = createWorld();
    const a = world.createBody({ shape: cube, mass: 10 });
    world.createJoint({ type: 'slider', a, motor: { target: 0, maxForce: 60 } });
    world.step(60);
    expect(velocityOf(a).y).toBeCloseTo(6 - G, 1);
  });

  test('with a frequency is a spring, which sags by g / ω²', () => {
    const world = createWorld({ canSleep: false });
    const a = world.createBody({ shape: cube });
    const lift = world.createJoint({ type: 'slider', a, motor: { target: 0, frequency: 2 } });
    world.step(180);
    expect(lift.value).toBeCloseTo(-G / (4 * Math.PI) ** 2, 3);
  });
});

test.each([100, 600, -2000])(
  'a propeller turns at %s rad/s, counts its turns and keeps the momentum',
  (velocity) => {
    const world = space();
    const hull = world.createBody({ shape: box([1, 0.3, 1]), mass: 10, angularDamping: 0 });
    const blade = world.createBody({
      shape: box([0.25, 0.004, 0.02]),
      mass: 0.02,
      position: [0, 0.3, 0],
      angularDamping: 0,
    });
    const hinge = world.createJoint({ type: 'hinge', a: hull, b: blade, motor: { velocity } });
    world.step(120);
    expect((spinOf(blade).y - spinOf(hull).y) / velocity).toBeCloseTo(1, 3);
    expect(hinge.value / (2 * velocity)).toBeCloseTo(1, 2);
    const [onHull, onBlade] = [(10 * 2) / 12, (0.02 * (0.25 ** 2 + 0.02 ** 2)) / 12];
    expect((onHull * spinOf(hull).y) / (onBlade * spinOf(blade).y)).toBeCloseTo(-1, 2);
  },
);

describe('friction', () => {
  test.each(['hinge', 'ball'] as const)('slows a wheel on a %s evenly, and stops it', (type) => {
    const world = space();
    const axis = [1, 2, 3];
    const angularVelocity = new Vector3(...axis).setLength(10);
    // Its moment of inertia is 1.
    const a = world.createBody({ shape: sphere(0.5), mass: 10, angularVelocity, angularDamping: 0 });
    const joint = world.createJoint({ type, a, axis, friction: 4 });
    world.step(60);
    expect(spinOf(a).distanceTo(angularVelocity.setLength(6))).toBeLessThan(0.05);
    expect(joint.torque).toBeCloseTo(4, 1);
    world.step(120);
    expect(spinOf(a).length()).toBeLessThan(1e-4);
  });

  test.each([
    [25, 0],
    [15, 7.5 - G],
  ])('of %s N leaves a 2 kg sash at %s m/s after a second', (friction, speed) => {
    const world = createWorld({ canSleep: false });
    const a = world.createBody({ shape: cube, mass: 2 });
    world.createJoint({ type: 'slider', a, friction });
    world.step(60);
    expect(velocityOf(a).y).toBeCloseTo(speed, 2);
  });

  test('holds a lamp’s arm out without creeping', () => {
    const world = createWorld({ canSleep: false });
    const a = world.createBody({ shape: box([0.4, 0.02, 0.02]), mass: 0.5, position: [0.2, 0, 0] });
    world.createJoint({ type: 'ball', a, anchor: [-0.2, 0, 0], friction: 1.2 * 0.5 * G * 0.2 });
    world.step(1200);
    expect(Math.abs(positionOf(a).y)).toBeLessThan(0.002);
  });
});

describe('a ball joint’s limits', () => {
  const facing = (body: Parameters<typeof turnOf>[0], axis: number[]) =>
    new Vector3(...axis).applyQuaternion(turnOf(body));

  test.each([0, 0.3, 1.5, 2.8])('keep a swinging limb within a cone of %s', (swing) => {
    const world = space();
    const a = world.createBody({
      shape: box([0.1, 1, 0.1]),
      position: [0, 0.5, 0],
      angularVelocity: [30, 2, -20],
    });
    world.createJoint({ type: 'ball', a, anchor: [0, -0.5, 0], axis: Y, swing });
    expect(Math.abs(peak(world, 120, () => facing(a, Y).angleTo(new Vector3(...Y))) - swing)).toBeLessThan(
      0.03,
    );
  });

  test.each([
    [8, 2.5],
    [-8, -0.2],
  ])('stop a twist of %s rad/s at %s', (spin, stop) => {
    const world = space();
    const a = world.createBody({ shape: box([0.1, 0.1, 1]), angularVelocity: [0, 0, spin] });
    world.createJoint({ type: 'ball', a, axis: Z, twist: [-0.2, 2.5] });
    world.step(60);
    const { x, y } = facing(a, X);
    expect(Math.atan2(y, x)).toBeCloseTo(stop, 2);
  });
});

test('a pendulum whose bob may not turn keeps its rod’s length', () => {
  const world = createWorld();
  const a = world.createBody({ shape: cube, position: [2, 0, 0], lockRotations: true });
  const rod = world.createJoint({ type: 'rod', a, anchor: [-0.5, 0, 0], anchorB: [0, 0, 0] });
  expect(peak(world, 120, () => Math.abs(rod.value - 1.5))).toBeLessThan(0.001);
  expect(turnOf(a).w).toBe(1);
});
