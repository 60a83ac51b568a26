import { Vector3 } from 'three';
import { box, createWorld, sphere } from 'react-three-bodies/engine';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, about, momentumOf, positionOf, randomShape, spinOf, velocityOf } from '../../world/scenes.js';
import { RADIUS, RIDE, ROLLING, WITH_WHEELS, block, car, peak, placeOn, road, uprightness } from './cars.js';

describe('dynamic ground', () => {
  test.each([20, 500, 20_000])('a deck of %i kg on a joint feels its weight, and both sleep', (mass) => {
    const world = createWorld();
    const deck = block(world, [4, 0.2, 8], [0, -0.1, 0], { type: 'dynamic', mass });
    const joint = world.createJoint({ type: 'fixed', a: deck });
    const { body } = car(world, { position: [0, RIDE, 1] });
    world.step(240);
    expect(joint.force / G / (1000 + mass)).toBeCloseTo(1, 2);
    expect(joint.torque / G / 1000).toBeCloseTo(1, 1);
    expect([body.sleeping, deck.sleeping]).toEqual([true, true]);
    joint.remove();
    world.step(60);
    expect(positionOf(body).y).toBeLessThan(-3);
  });

  test.each([300, 1000, 10_000])(
    'its tyres push a raft of %i kg back over ice, and momentum is kept',
    (mass) => {
      const { world } = road({}, { friction: 0, position: [0, -0.7, 0] });
      const raft = block(world, [4, 0.2, 40], [0, -0.1, 0], { type: 'dynamic', mass, linearDamping: 0 });
      const { body, vehicle } = car(world, { linearDamping: 0 });
      vehicle.drive({ torque: 175 });
      world.step(60);
      expect(velocityOf(body).z).toBeLessThan(-1.5);
      expect(Math.abs(momentumOf([body, raft]).z)).toBeLessThan(20);
      expect(vehicle.speed).toBeCloseTo(velocityOf(raft).z - velocityOf(body).z, 1);
    },
  );

  test('it tips a seesaw, and drives off its far end', () => {
    const { world } = road();
    const tilt = Math.asin(0.6 / 6);
    const quaternion = about([1, 0, 0], tilt);
    const plank = block(world, [3, 0.1, 12], [0, 0.65, -10], { type: 'dynamic', mass: 150, quaternion });
    world.createJoint({ type: 'hinge', a: plank, axis: [1, 0, 0] });
    const { body, vehicle } = car(world);
    const highest = peak(world, 540, () => {
      vehicle.drive({ torque: 300 * (3 - vehicle.speed) });
      return positionOf(body).y;
    });
    expect(highest).toBeGreaterThan(RIDE + 0.6);
    expect(highest).toBeLessThan(RIDE + 1);
    expect(positionOf(body).z).toBeLessThan(-20);
    expect(plank.getQuaternion().x).toBeLessThan(0);
  });

  test.each([2, 10, 60])(
    'it parks on a loose plank of %i kg, and crosses one without throwing it',
    (mass) => {
      const { world } = road();
      const planks = [1.3, -8].map((z) =>
        block(world, [2.4, 0.06, 0.5], [0, 0.03, z], { type: 'dynamic', mass }),
      );
      const { body, vehicle } = car(world, { position: [0, RIDE + 0.1, 0] });
      vehicle.drive({ brake: 2000 });
      world.step(240);
      expect(world.stats.awakeBodies).toBe(0);
      expect(vehicle.wheels[2].ground!.body).toBe(planks[0]);
      expect(positionOf(planks[0]).y).toBeCloseTo(0.03, 2);
      vehicle.drive({ brake: 0, torque: 150 });
      expect(peak(world, 240, () => Math.max(...planks.map((it) => positionOf(it).y)))).toBeLessThan(0.2);
      expect(positionOf(body).z).toBeLessThan(-11);
    },
  );

  test('it crosses a bridge of hinged planks', () => {
    const world = createWorld();
    const banks = [10, -30].map((z) => block(world, [9, 1, 30], [0, -0.5, z === 10 ? 12 : -30]));
    let last = banks[0];
    for (let i = 0; i <= 12; i++) {
      const z = -3 - i;
      const next =
        i < 12 ? block(world, [3, 0.1, 0.95], [0, -0.05, z - 0.5], { type: 'dynamic', mass: 40 }) : banks[1];
      const [a, b] = i < 12 ? [next, last] : [last, next];
      const anchor = new Vector3(0, -0.05, z).sub(positionOf(a));
      world.createJoint({ type: 'hinge', a, b, anchor, axis: [1, 0, 0] });
      last = next;
    }
    const { body, vehicle } = car(world);
    const worst = peak(world, 420, () => {
      vehicle.drive({ torque: 200 * (4 - vehicle.speed) });
      return Math.abs(positionOf(body).y - RIDE);
    });
    expect(worst).toBeLessThan(0.5);
    expect(positionOf(body).z).toBeLessThan(-18);
  });

  test('it ploughs through light litter, which is neither shot away nor pressed into the floor', () => {
    const random = seededRandom(4);
    for (const speed of [3, 12]) {
      const { world } = road();
      const litter = Array.from({ length: 28 }, (_, i) => {
        const position = [(i % 2 ? 0.8 : -0.8) + random(-0.2, 0.2), 0.3, -4 - 0.5 * i];
        return world.createBody({
          shape: randomShape(random, i, random(0.1, 0.4)),
          mass: random(0.2, 5),
          position,
        });
      });
      world.step(60);
      const { body, vehicle } = car(world, { linearVelocity: [0, 0, -speed] });
      const fastest = peak(world, (60 * 22) / speed, () => {
        vehicle.drive({ torque: 300 * (speed - vehicle.speed) });
        expect(uprightness(body)).toBeGreaterThan(0.95);
        expect(Math.min(...litter.map((it) => positionOf(it).y))).toBeGreaterThan(-0.02);
        return Math.max(...litter.map((it) => velocityOf(it).length()));
      });
      expect(fastest).toBeLessThan(3 * speed + 3);
      expect(positionOf(body).z).toBeLessThan(-18);
    }
  });

  test('it rides on a lorry', () => {
    const { world } = road();
    const lorry = car(world, { size: 2.5, mass: 10_000, wheel: { frequency: 1.2 } });
    const load = car(world, { position: [0, 2.7, 0] });
    load.vehicle.drive({ brake: 3000 });
    world.step(300);
    expect(world.stats.awakeBodies).toBe(0);
    const place = placeOn(load.body, lorry.body);
    lorry.vehicle.drive({ torque: 3000, steer: 0.1 });
    world.step(360);
    expect(lorry.vehicle.speed).toBeGreaterThan(5);
    expect(placeOn(load.body, lorry.body).distanceTo(place)).toBeLessThan(0.05);
  });

  test('a heavy ball is struck by the chassis, and the two share their momentum', () => {
    const { world } = road({}, { friction: 0 });
    const ball = world.createBody({ shape: sphere(0.6), mass: 1000, position: [0, 0.6, -4], friction: 0 });
    const { body } = car(world, { linearVelocity: [0, 0, -6] });
    world.step(60);
    expect(velocityOf(ball).z).toBeCloseTo(-3, 1);
    expect(velocityOf(body).z).toBeCloseTo(-3, 1);
  });
});

describe('moving platforms', () => {
  test.each([
    ['a ferry', [3, 0, -2], 0],
    ['a rising lift', [0, 2, 0], 0],
    ['a sinking lift', [0, -2, 0], 0],
    ['a turntable', [0, 0, 0], 0.5],
  ])('a braked car keeps its place on %s', (_, linearVelocity, turn) => {
    const world = createWorld();
    const platform = block(world, [30, 1, 30], [0, -0.5, 0], { type: 'kinematic' });
    const { body, vehicle } = car(world, { position: [4, RIDE, 0] });
    vehicle.drive({ brake: 3000 });
    world.step(120);
    platform.set({ linearVelocity, angularVelocity: [0, turn, 0] });
    world.step(240);
    const place = placeOn(body, platform);
    expect(place.y).toBeCloseTo(RIDE + 0.5, 2);
    expect(peak(world, 600, () => placeOn(body, platform).distanceTo(place))).toBeLessThan(0.001);
    expect(vehicle.speed).toBeCloseTo(0, 1);
  });
});

describe('a trailer on a ball joint', () => {
  function rig(mass: number) {
    const { world } = road();
    const tractor = car(world);
    const trailer = car(world, {
      shape: box([1.4, 0.4, 2.4]),
      mass,
      position: [0, RIDE, 4.5],
      layout: [
        [-0.8, 0.2],
        [0.8, 0.2],
      ],
      wheel: { driven: false },
    });
    world.createJoint({ type: 'ball', a: tractor.body, b: trailer.body, anchor: [0, -0.1, 2.2] });
    return { world, tractor, trailer };
  }

  test.each([100, 1500])(
    'of %i kg sleeps with the car, adds its mass, and follows it round a bend',
    (mass) => {
      const { world, tractor, trailer } = rig(mass);
      world.step(400);
      expect(world.stats.awakeBodies).toBe(0);
      tractor.vehicle.drive({ torque: 250 });
      world.step(180);
      const expected = (3 * (1000 / RADIUS / (1000 + mass) - ROLLING * G)) / WITH_WHEELS;
      expect(trailer.vehicle.speed / expected).toBeCloseTo(1, 1);
      tractor.vehicle.drive({ torque: 30, steer: 0.2 });
      world.step(420);
      expect(spinOf(trailer.body).y / spinOf(tractor.body).y).toBeCloseTo(1, 1);
      expect(trailer.vehicle.wheels.map(({ slip }) => slip)).toEqual([0, 0]);
      tractor.vehicle.drive({ torque: 0, brake: 500 });
      world.step(600);
      expect(world.stats.awakeBodies).toBe(0);
    },
  );
});
