import { Quaternion, Vector3 } from 'three';
import {
  type WorldOptions,
  applySave,
  box,
  createVehicle,
  createWorld,
  loadWorld,
  saveWorld,
} from 'react-three-bodies/engine';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { about, positionOf, randomShape } from '../../world/scenes.js';
import { RADIUS, RIDE, block, car, hillHeight, hills, road } from './cars.js';

describe('it repeats to the bit', () => {
  /** Two cars among litter on hills, under controls that depend only on the step. */
  function rally(options?: WorldOptions) {
    const { world } = road(options, { shape: hills('field'), position: [0, 0, 0] });
    const random = seededRandom(1);
    for (let i = 0; i < 10; i++) {
      const [x, z] = [random(-2, 5), random(-9, -3)];
      const shape = i % 2 ? box([2, 0.08, 0.6]) : randomShape(random, i, 0.4);
      world.createBody({ shape, mass: random(2, 40), position: [x, hillHeight(x, z) + 0.5, z] });
    }
    const vehicles = [0, 3].map((x) => car(world, { position: [x, hillHeight(x, 0) + 1, 0] }).vehicle);
    const play = (steps: number) => {
      for (let i = 0; i < steps; i++) {
        const turn = world.stepCount / 25;
        if (turn % 1 === 0)
          for (const it of vehicles)
            it.drive({ torque: 350, steer: 0.1 * ((turn % 3) - 1), brake: turn > 5 ? 4000 : 0 });
        world.step();
      }
      return JSON.stringify([
        world.hash(),
        vehicles.map(({ wheels }) =>
          wheels.map((it) => [it.position, it.quaternion, it.spin, it.slip, it.ground?.point]),
        ),
      ]);
    };
    return { world, play };
  }

  test('on both back ends', () => {
    expect(rally({ simd: false }).play(200)).toBe(rally().play(200));
  });

  test('across snapshots, which also bring back the controls', () => {
    const { world, play } = rally();
    const straight = rally().play;
    for (let part = 0; part < 5; part++) {
      const snapshot = world.snapshot();
      const before = play(0);
      play(30);
      world.restore(snapshot);
      expect(play(0)).toBe(before);
      expect(play(43)).toBe(straight(43));
    }
  });

  test('across a rewind that brings back the vehicle and its ground', () => {
    const { world, floor } = road();
    const { body, vehicle } = car(world);
    vehicle.drive({ torque: 300, steer: 0.2 });
    world.step(30);
    const snapshot = world.snapshot();
    world.step(30);
    const hash = world.hash();
    floor.remove();
    body.remove();
    car(world);
    world.step(5);
    world.restore(snapshot, { rewindBodies: true });
    world.step(30);
    expect([world.hash(), vehicle.removed, vehicle.wheels[0].ground!.body]).toEqual([hash, false, floor]);
  });

  test('across a save, into a new world or one whose bodies have other rows', () => {
    const { world, play } = rally();
    play(110);
    const bytes = saveWorld(world);
    const loaded = loadWorld(bytes);
    const [saved, other] = [
      [0, 1],
      [1, 0],
    ].map((order) => {
      const made = createWorld();
      for (const i of order) {
        if (i) car(made, { name: 'car' }).vehicle.drive({ torque: 200 * order[1], steer: 0.3 });
        else block(made, [99, 1, 99], [0, -0.5, 0], { name: 'floor' });
      }
      made.step(20);
      return made;
    });
    applySave(other, saveWorld(saved));
    for (const it of [world, loaded, saved, other]) it.step(40);
    expect(loaded.hash()).toBe(world.hash());
    expect(other.hash()).toBe(saved.hash());
  });

  test('across a snapshot of a sleeper, whose wheels are then changed', () => {
    const { world, floor } = road();
    const { body, vehicle, wheels } = car(world);
    world.step(120);
    const snapshot = world.snapshot();
    vehicle.set({ wheels: wheels.slice(1).map((wheel) => ({ ...wheel, radius: 0.5 })) });
    body.setLinearVelocity([0, 9, 0]);
    world.step(30);
    world.restore(snapshot);
    expect(vehicle.wheels.map(({ ground }) => ground?.body)).toEqual(Array(4).fill(floor));
    floor.setPosition([0, -1.5, 0]);
    world.step(180);
    expect(positionOf(body).y).toBeCloseTo(RIDE - 1, 2);
  });
});

test('without caches, a saved car drives on, and a parked one sleeps until its ground goes', () => {
  const { world } = road();
  car(world).vehicle.drive({ brake: Infinity });
  car(world, { position: [5, RIDE, 0] }).vehicle.drive({ torque: 200 });
  world.step(120);
  const loaded = loadWorld(saveWorld(world, { caches: false }));
  const [floor, parked, driven] = loaded.bodies;
  for (const it of [world, loaded]) it.step(60);
  expect(positionOf(driven).distanceTo(positionOf(world.bodies[2]))).toBeLessThan(0.05);
  expect(parked.sleeping).toBe(true);
  floor.remove();
  loaded.step(60);
  expect(positionOf(parked).y).toBeLessThan(-3);
});

describe('the handle', () => {
  test('a wheel turns by the way that it has rolled, and follows a teleport at once', () => {
    const { world } = road();
    const { body, vehicle } = car(world, { linearVelocity: [0, 0, -0.5], wheel: { rollingFriction: 0 } });
    world.step(60);
    const { x, y, z, w } = vehicle.wheels[0].quaternion;
    expect(new Quaternion(x, y, z, w).angleTo(about([1, 0, 0], positionOf(body).z / RADIUS))).toBeLessThan(
      0.01,
    );
    body.set({ position: [9, 5, 0], quaternion: about([0, 1, 0], Math.PI) });
    const expected = new Vector3(9.8, 5 - RIDE + RADIUS, 1.3);
    expect(expected.distanceTo(vehicle.wheels[0].position)).toBeLessThan(1e-3);
  });

  test('new wheels, and a new mass, take effect', () => {
    const { world } = road();
    const { body, vehicle, wheels } = car(world);
    world.step(120);
    vehicle.set({ wheels: wheels.map((wheel) => ({ ...wheel, radius: 0.45 })) });
    body.set({ mass: 3000 });
    world.step(180);
    expect(positionOf(body).y).toBeCloseTo(RIDE + 0.1, 2);
  });

  test('a chassis that is disabled, or not dynamic, waits and then drives on', () => {
    for (const [away, back] of [
      [{ enabled: false }, { enabled: true }],
      [{ type: 'kinematic' }, { type: 'dynamic' }],
    ] as const) {
      const { world } = road();
      const { body, vehicle } = car(world);
      world.step(10);
      body.set({ ...away, linearVelocity: [0, 0, 0] });
      vehicle.drive({ torque: 200 });
      world.step(60);
      expect(positionOf(body).z).toBeCloseTo(0, 6);
      body.set(back);
      world.step(60);
      expect(vehicle.speed).toBeGreaterThan(2);
    }
  });

  test('it goes with its chassis or its world, and the chassis can take another', () => {
    const { world } = road();
    const { body, vehicle, wheels } = car(world);
    expect(() => createVehicle(body, { wheels })).toThrow(/a vehicle already/);
    vehicle.remove();
    const second = createVehicle(body, { wheels });
    vehicle.remove();
    world.step(60);
    expect(positionOf(body).y).toBeCloseTo(RIDE, 2);
    body.remove();
    expect(second.removed).toBe(true);
    expect(() => createVehicle(body, { wheels })).toThrow(/removed/);
    const third = car(world).vehicle;
    world.step(5);
    world.dispose();
    for (const gone of [second, third]) {
      gone.drive({ torque: 1 });
      expect([gone.removed, gone.wheels[0].ground]).toEqual([true, null]);
      expect(gone.speed + gone.wheels[0].position.y).not.toBeNaN();
    }
  });

  test('bad input is refused by name, and changes nothing', () => {
    const world = createWorld();
    const { body, vehicle, wheels } = car(world);
    const hash = world.hash();
    const withWheel = (options: object) => () =>
      vehicle.set({ wheels: [wheels[0], { ...wheels[1], ...options }] });
    expect(withWheel({ radius: 0 })).toThrow(/wheels\[1\]\.radius/);
    expect(withWheel({ position: undefined })).toThrow(/wheels\[1\]\.position/);
    expect(withWheel({ travel: -1 })).toThrow(/wheels\[1\]\.travel/);
    expect(withWheel({ frequency: NaN })).toThrow(/wheels\[1\]\.frequency/);
    expect(() => vehicle.set({ wheels: [] })).toThrow(/one or more/);
    expect(() => vehicle.drive({ torque: 9, steer: 30 })).toThrow(/steer.*radians/);
    expect(() => vehicle.drive({ torque: [1, NaN] })).toThrow(/torque\[1\]/);
    expect(() => vehicle.drive({ torque: 9, brake: -1 })).toThrow(/brake/);
    expect(() => createVehicle({ current: body } as never, { wheels })).toThrow(/a body/);
    expect(world.hash()).toBe(hash);
    expect(() => createVehicle(block(world, [1, 1, 1], [9, 0, 0]), { wheels })).toThrow(/dynamic/);
    world.step(10);
    expect(vehicle.wheels.map(({ spin }) => spin)).toEqual([0, 0, 0, 0]);
  });

  test.each([
    { travel: 0 },
    { frequency: 1e9, dampingRatio: 0 },
    { frequency: 1e-9 },
    { dampingRatio: 1e9 },
    { friction: 0 },
    { friction: 1e9, rollingFriction: 1e9 },
    { width: 2 },
  ])('an extreme wheel, %o, leaves the car on the road', (wheel) => {
    const { world } = road();
    const { body, vehicle } = car(world, { wheel, position: [0, 0.8, 0] });
    vehicle.drive({ torque: 200, steer: 0.2 });
    world.step(180);
    expect(positionOf(body).y).toBeGreaterThan(0.45);
    expect(positionOf(body).y).toBeLessThan(0.85);
    expect(positionOf(body).length()).toBeLessThan(15);
  });
});
