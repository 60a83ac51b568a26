import { Vector3 } from 'three';
import { box, createWorld, halfSpace, sphere } from 'react-three-bodies/engine';
import { describe, expect, test } from 'vitest';
import { G, about, positionOf, velocityOf } from '../../world/scenes.js';
import { RADIUS, RIDE, SAG, block, car, drift, hills, peak, road, uprightness } from './cars.js';

describe('a parked car', () => {
  test('sags by g / ω², stands level whatever its centre of mass, and sleeps', () => {
    const { world, floor } = road();
    const { body, vehicle } = car(world, { position: [0, 1, 0], centerOfMass: [0.2, -0.1, -0.5] });
    world.step(240);
    expect(body.sleeping).toBe(true);
    expect(positionOf(body).y).toBeCloseTo(0.7 - SAG, 3);
    expect(uprightness(body)).toBeGreaterThan(1 - 1e-6);
    for (const { position, ground, spin, slip } of vehicle.wheels) {
      expect(position.y).toBeCloseTo(RADIUS, 4);
      expect(ground!.body).toBe(floor);
      expect(ground!.point.y).toBeCloseTo(0, 4);
      expect(ground!.normal.y).toBeCloseTo(1, 9);
      expect([spin, slip]).toEqual([0, 0]);
    }
  });

  test.each([
    ['on the flat, with no brake', [1, 0, 0], 0, 0, 1 / 60],
    ['facing up a slope', [1, 0, 0], 0.5, 3000, 1 / 60],
    ['across a slope, with no brake', [0, 0, 1], 0.4, 0, 1 / 60],
    ['askew on a slope', [1, 0, 1], -0.45, Infinity, 1 / 60],
    ['at 30 steps a second', [1, 0, 1], 0.4, 3000, 1 / 30],
    ['at 240 steps a second', [1, 0, 1], 0.4, 3000, 1 / 240],
  ])('neither creeps nor shakes with sleep off: %s', (_, axis, angle, brake, timeStep) => {
    const tilt = about(axis, angle);
    const { world } = road({ canSleep: false, timeStep }, {}, tilt);
    const { body, vehicle } = car(world, { tilt });
    vehicle.drive({ brake });
    world.step(5 / timeStep);
    expect(drift(world, 600, body)).toBeLessThan(1e-4);
    expect(peak(world, 60, () => velocityOf(body).length())).toBeLessThan(1e-4);
  });

  test('holds still and sleeps on hills, far from the origin, and under sideways gravity', () => {
    const far = createWorld();
    far.createBody({ type: 'fixed', shape: hills('field'), position: [1e5, 0, -1e5], friction: 1 });
    const tilt = about([0, 0, 1], Math.PI / 2);
    const cars = [
      { world: far, options: { position: [1e5 + 5, 3, 7 - 1e5] } },
      { world: road({ gravity: [G, 0, 0] }, {}, tilt).world, options: { tilt } },
    ];
    for (const { world, options } of cars) {
      const { body, vehicle } = car(world, options);
      vehicle.drive({ brake: 3000 });
      world.step(300);
      expect(body.sleeping).toBe(true);
      expect(vehicle.wheels.every(({ ground }) => ground)).toBe(true);
    }
  });

  test('rolls off when its brake is too weak for the slope, and slides when its tyres are', () => {
    const tilt = about([1, 0, 0], 0.3);
    const needed = (1000 * G * Math.sin(0.3) * RADIUS) / 4;
    const speedWith = (brake: number, friction: number) => {
      const { world } = road({}, { friction }, tilt);
      const { vehicle } = car(world, { tilt, wheel: { friction } });
      vehicle.drive({ brake });
      world.step(240);
      return Math.abs(vehicle.speed);
    };
    expect(speedWith(1.05 * needed, 1)).toBe(0);
    expect(speedWith(0.9 * needed, 1)).toBeGreaterThan(0.5);
    expect(speedWith(Infinity, 1.1 * Math.tan(0.3))).toBe(0);
    expect(speedWith(Infinity, 0.9 * Math.tan(0.3))).toBeGreaterThan(0.5);
  });

  test('sleeps under a load, which presses it down by its weight', () => {
    const { world } = road();
    const { body } = car(world);
    world.createBody({ shape: box([1, 0.5, 2]), mass: 500, position: [0, RIDE + 0.45, 0] });
    world.step(400);
    expect(world.stats.awakeBodies).toBe(0);
    expect(positionOf(body).y).toBeCloseTo(0.7 - 1.5 * SAG, 2);
  });

  test('sleeps on its stops under a load that is too much for its springs', () => {
    const { world } = road();
    const { body } = car(world);
    world.createBody({ shape: box([1.4, 0.5, 3]), mass: 4000, position: [0, RIDE + 0.45, 0] });
    world.step(600);
    expect(world.stats.awakeBodies).toBe(0);
    expect(positionOf(body).y).toBeCloseTo(0.5, 2);
  });

  test('stands on a half space', () => {
    const world = createWorld();
    world.createBody({ type: 'fixed', shape: halfSpace(), quaternion: about([1, 0, 0], -Math.PI / 2) });
    const { body } = car(world);
    world.step(120);
    expect(positionOf(body).y).toBeCloseTo(RIDE, 3);
  });
});

describe('a sleeping car', () => {
  function asleep() {
    const { world, floor } = road();
    const parked = car(world);
    world.step(120);
    expect(parked.body.sleeping).toBe(true);
    return { world, floor, ...parked };
  }
  type Scene = ReturnType<typeof asleep>;

  test('wakes when it is driven, however gently, but not for controls that are the same', () => {
    const { world, body, vehicle } = asleep();
    vehicle.drive({ torque: 0, steer: 0, brake: 0 });
    expect(body.sleeping).toBe(true);
    vehicle.drive({ torque: 12 });
    world.step(600);
    expect(vehicle.speed).toBeGreaterThan(0.3);
  });

  test.each<[string, (scene: Scene) => void]>([
    ['is removed', ({ floor }) => floor.remove()],
    ['is moved away', ({ floor }) => floor.setPosition([0, -50, 0])],
    ['is disabled', ({ floor }) => floor.set({ enabled: false })],
    ['becomes a sensor', ({ floor }) => floor.set({ sensor: true })],
    ['shrinks', ({ floor }) => floor.set({ shape: box([0.1, 0.1, 0.1]), position: [9, 0, 0] })],
    ['leaves its groups', ({ floor }) => floor.set({ collidesWith: [] })],
    ['ignores it', ({ floor, body }) => floor.set({ ignore: [body] })],
    ['is ignored', ({ floor, body }) => body.set({ ignore: [floor] })],
    ['is filtered out', ({ world }) => world.filterContacts(() => false)],
    ['turns one-way from below', ({ floor }) => floor.set({ oneWay: [0, -1, 0] })],
    ['becomes dynamic', ({ floor }) => floor.set({ type: 'dynamic' })],
    ['sinks', ({ floor }) => floor.set({ type: 'kinematic', linearVelocity: [0, -3, 0] })],
  ])('falls when its ground %s', (_, change) => {
    const scene = asleep();
    change(scene);
    scene.world.step(60);
    expect(positionOf(scene.body).y).toBeLessThan(-1.5);
  });

  test('drops on its belly when the vehicle is removed', () => {
    const { world, body, vehicle } = asleep();
    vehicle.remove();
    world.step(120);
    expect(positionOf(body).y).toBeCloseTo(0.2, 2);
    expect(vehicle.wheels.map(({ ground }) => ground)).toEqual([null, null, null, null]);
  });

  test('is raised on its wheels by a lift that comes up through the floor', () => {
    const { world, body } = asleep();
    const lift = block(world, [3, 0.2, 5], [0, -0.3, 0], { type: 'kinematic', linearVelocity: [0, 0.2, 0] });
    world.step(120);
    expect(positionOf(body).y - positionOf(lift).y - 0.1).toBeCloseTo(RIDE, 2);
  });

  test('stops a ball that rolls against a wheel', () => {
    const { world } = asleep();
    const position = new Vector3(2, 0.15, 1.3);
    const ball = world.createBody({ shape: sphere(0.15), mass: 1, position, linearVelocity: [-2, 0, 0] });
    expect(peak(world, 120, () => -positionOf(ball).x)).toBeLessThan(-0.95);
  });
});
