import { Quaternion, Vector3 } from 'three';
import { box, compound } from 'react-three-bodies/engine';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, positionOf, spinOf, velocityOf } from '../../world/scenes.js';
import { RADIUS, RIDE, ROLLING, WHEELBASE, WITH_WHEELS, car, peak, road, uprightness } from './cars.js';

function expectWithin(actual: number, expected: number, share: number) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);
}

describe('along its way', () => {
  test.each([
    ['a car', 1, 1000, 1, 1 / 60],
    ['a car in centimetres', 100, 1000, 100, 1 / 60],
    ['a car at 30 steps a second', 1, 1000, 1, 1 / 30],
    ['a car at 240 steps a second', 1, 1000, 1, 1 / 240],
    ['a toy of 8 cm', 0.02, 0.05, 1, 1 / 60],
    ['a lorry', 2.5, 20_000, 1, 1 / 60],
  ])(
    '%s gains the speed that its torque gives, and stops as its brakes say',
    (_, size, mass, unit, timeStep) => {
      const { world } = road({ unitsPerMeter: unit, timeStep });
      const frequency = 1.5 / Math.sqrt(size / unit);
      const { body, vehicle } = car(world, { size, mass, wheel: { frequency } });
      const torque = (3 * unit * mass * RADIUS * size) / 4;
      vehicle.drive({ torque });
      world.step(2 / timeStep);
      const { speed } = vehicle;
      expectWithin(speed, (2 * unit * (3 - ROLLING * G)) / WITH_WHEELS, 0.015);
      for (const { spin, slip } of vehicle.wheels) {
        expectWithin(spin * RADIUS * size, speed, 0.03);
        expect(slip).toBe(0);
      }
      const start = positionOf(body);
      vehicle.drive({ torque: 0, brake: torque });
      world.step(5 / timeStep);
      const way = (speed * speed * WITH_WHEELS) / (2 * unit * (3 + ROLLING * G));
      expectWithin(start.z - positionOf(body).z, way, 0.03);
      expect(Math.abs(positionOf(body).x)).toBeLessThan(way / 500);
      expect(body.sleeping).toBe(true);
    },
  );

  test.each([0.1, 0.5, 1])('no torque or brake gets more than a grip of %f gives', (friction) => {
    const { world } = road({}, { friction });
    const { body, vehicle } = car(world, { wheel: { friction } });
    vehicle.drive({ torque: 1e5 });
    world.step(120);
    const { speed } = vehicle;
    expectWithin(speed, 2 * friction * G, 0.03);
    expect(vehicle.wheels.every(({ slip }) => slip > 1)).toBe(true);
    const start = positionOf(body);
    vehicle.drive({ torque: 0, brake: Infinity });
    world.step(10);
    for (const { spin, slip } of vehicle.wheels) {
      expect(spin).toBe(0);
      expectWithin(slip, vehicle.speed, 0.1);
    }
    world.step(240);
    expectWithin(start.z - positionOf(body).z, (speed * speed) / (2 * friction * G), 0.04);
  });

  test('driven rear wheels gain from the weight that moves onto them, and front wheels lose', () => {
    for (const side of [1, -1]) {
      const { world } = road({}, { friction: 0.5 });
      const { vehicle } = car(world, { wheel: { friction: 0.5 } });
      vehicle.drive({ torque: side > 0 ? [0, 0, 3000, 3000] : [3000, 3000] });
      world.step(60);
      const before = vehicle.speed;
      world.step(60);
      const pull = (0.5 * G) / 2 / (1 - (side * 0.5 * RIDE) / WHEELBASE);
      expectWithin(vehicle.speed - before, pull - (ROLLING * G) / 2, 0.04);
    }
  });

  test('it coasts to a stop by rolling friction, and reverses', () => {
    const { world } = road();
    const { body, vehicle } = car(world, { linearVelocity: [0, 0, -1] });
    world.step(800);
    expect(body.sleeping).toBe(true);
    expectWithin(-positionOf(body).z, WITH_WHEELS / (2 * ROLLING * G), 0.02);
    vehicle.drive({ torque: -200 });
    world.step(60);
    expect(vehicle.speed).toBeLessThan(-2);
    expect(vehicle.wheels[0].spin).toBeLessThan(-5);
  });

  test("a part's friction, and the ground's rule, decide the grip", () => {
    const slab = box([50, 1, 400]);
    const shape = compound([
      { shape: slab, position: [-25, 0, 0], friction: 0.04 },
      { shape: slab, position: [25, 0, 0] },
    ]);
    const gripAt = (x: number, frictionRule?: 'min') => {
      const { world } = road({}, { shape, friction: 0.64, frictionRule });
      const { vehicle } = car(world, { position: [x, RIDE, 0], linearVelocity: [0, 0, -20] });
      vehicle.drive({ brake: Infinity });
      world.step(60);
      return (20 - vehicle.speed) / G;
    };
    expectWithin(gripAt(-9), 0.2, 0.03);
    expectWithin(gripAt(9), 0.8, 0.03);
    expectWithin(gripAt(9, 'min'), 0.64, 0.03);
  });
});

describe('in a bend', () => {
  test.each([0.1, 0.6, -0.3])('a slow car steered by %f follows the circle of its wheelbase', (steer) => {
    const { world } = road();
    const { body, vehicle } = car(world, { linearVelocity: [0, 0, -2], wheel: { rollingFriction: 0 } });
    vehicle.drive({ steer });
    world.step(180);
    expectWithin(vehicle.speed / spinOf(body).y, WHEELBASE / Math.tan(steer), 0.02);
    // The sudden turn shares its momentum with the yaw, and nothing else slows it.
    const gyration = (WHEELBASE / 2) ** 2 + (1.6 ** 2 + 4 ** 2) / 12;
    expectWithin(vehicle.speed, 2 / (1 + gyration * (Math.tan(steer) / WHEELBASE) ** 2), 0.02);
    const [left, right] = vehicle.wheels.map(({ quaternion: { x, y, z, w } }) =>
      new Vector3(1, 0, 0).applyQuaternion(
        new Quaternion(x, y, z, w).premultiply(body.getQuaternion(new Quaternion()).invert()),
      ),
    );
    const radius = WHEELBASE / Math.tan(steer);
    expect(-left.z / left.x).toBeCloseTo(WHEELBASE / (radius - 0.8), 6);
    expect(-right.z / right.x).toBeCloseTo(WHEELBASE / (radius + 0.8), 6);
  });

  test.each([0.3, 0.8])('a fast car turns as hard as a grip of %f allows, and no harder', (friction) => {
    const { world } = road({}, { friction });
    const { body, vehicle } = car(world, { linearVelocity: [0, 0, -25], wheel: { friction } });
    vehicle.drive({ steer: 0.2 });
    world.step(60);
    const before = velocityOf(body);
    world.step(15);
    const used = velocityOf(body).distanceTo(before) / 0.25 / (friction * G);
    expect(used).toBeGreaterThan(0.9);
    expect(used).toBeLessThan(1.02);
  });

  test('locked wheels do not steer', () => {
    const { world } = road();
    const { body, vehicle } = car(world, { linearVelocity: [0, 0, -20] });
    vehicle.drive({ steer: 0.4, brake: Infinity });
    world.step(180);
    expect(Math.abs(positionOf(body).x)).toBeLessThan(0.2);
  });

  test('a nudge dies away at 250 km/h', () => {
    const { world } = road();
    const { body } = car(world, { linearVelocity: [0.5, 0, -70], angularVelocity: [0, 0.1, 0] });
    world.step(300);
    expect(Math.abs(spinOf(body).y)).toBeLessThan(0.002);
  });

  test('opposite torques turn it on the spot', () => {
    const { world } = road();
    const { body, vehicle } = car(world);
    vehicle.drive({ torque: [-1500, 1500, -1500, 1500] });
    world.step(120);
    expect(spinOf(body).y).toBeGreaterThan(0.5);
    expect(Math.hypot(positionOf(body).x, positionOf(body).z)).toBeLessThan(0.2);
  });

  test('it rolls over if its centre of mass is higher than half its track over its grip, and then rests', () => {
    const lowest = (height: number) => {
      const { world } = road();
      const { body, vehicle } = car(world, {
        linearVelocity: [0, 0, -18],
        centerOfMass: [0, height - RIDE, 0],
      });
      vehicle.drive({ steer: 0.3 });
      const tipped = peak(world, 240, () => -uprightness(body));
      vehicle.drive({ brake: 3000 });
      world.step(600);
      expect(body.sleeping).toBe(true);
      return -tipped;
    };
    expect(lowest(0.55)).toBeGreaterThan(0.95);
    expect(lowest(1.1)).toBeLessThan(0.1);
  });
});

test('under any controls, the push of the road stays within the grip times its load', () => {
  const random = seededRandom(5);
  for (let run = 0; run < 6; run++) {
    const friction = random(0.1, 1);
    const { world } = road({}, { friction });
    const { body, vehicle } = car(world, { wheel: { friction }, linearVelocity: [0, 0, random(-30, 10)] });
    for (let turn = 0; turn < 40; turn++) {
      const brake = random(0, 1) < 0.3 ? random(0, 4000) : 0;
      vehicle.drive({ torque: random(-2000, 2000), steer: random(-0.7, 0.7), brake });
      const before = velocityOf(body);
      world.step(10);
      const { x, y, z } = velocityOf(body).sub(before);
      expect(Math.hypot(x, z)).toBeLessThan(1.03 * friction * (y + G / 6));
    }
  }
});
