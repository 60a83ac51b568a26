import { Vector3 } from 'three';
import {
  type Shape,
  box,
  compound,
  createWorld,
  cylinder,
  heightField,
  sphere,
} from 'react-three-bodies/engine';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, about, positionOf, velocityOf } from '../../world/scenes.js';
import {
  RADIUS,
  RIDE,
  block,
  car,
  hillHeight,
  hills,
  meshOfBox,
  peak,
  road,
  terrain,
  uprightness,
} from './cars.js';

describe('meshes and height fields', () => {
  const tiles = Array.from({ length: 400 }, (_, i) => ({
    shape: box([4, 1, 4]),
    position: [4 * (i % 20) - 40, -0.5, 4 * Math.floor(i / 20) - 40],
  }));

  test.each<[string, () => Shape]>([
    ['a mesh', () => terrain(60, 60, () => 0)],
    ['a height field', () => heightField(new Float32Array(201 * 201), { columns: 201, size: [80, 80] })],
    ['a fine height field', () => heightField(new Float32Array(801 * 801), { columns: 801, size: [60, 60] })],
    ['tiles', () => compound(tiles)],
  ])('the seams of %s are not felt', (_, makeShape) => {
    const [plain, seamed] = [{}, { shape: makeShape(), position: [0, 0, 0] }].map((options) => {
      const { world } = road({}, options);
      const { body, vehicle } = car(world, { linearVelocity: [0, 0, -10] });
      vehicle.drive({ steer: 0.15, torque: 50 });
      world.step(120);
      return positionOf(body);
    });
    expect(seamed.distanceTo(plain)).toBeLessThan(1e-3);
  });

  test('it takes the same way over a height field as over its mesh, with its tyres on the surface', () => {
    const [field, mesh] = (['field', 'mesh'] as const).map((kind) => {
      const { world } = road({}, { shape: hills(kind), position: [0, 0, 0] });
      const { body, vehicle } = car(world, { position: [0, 1, 0] });
      let worst = 0;
      for (let i = 0; i < 600; i++) {
        vehicle.drive({ steer: 0.1, torque: 150 * (6 - vehicle.speed) });
        world.step();
        for (const { ground } of vehicle.wheels)
          if (ground)
            worst = Math.max(worst, Math.abs(ground.point.y - hillHeight(ground.point.x, ground.point.z)));
      }
      expect(worst).toBeLessThan(0.04);
      expect(positionOf(body).length()).toBeGreaterThan(30);
      return positionOf(body);
    });
    expect(field.distanceTo(mesh)).toBeLessThan(0.01);
  });

  test('coasting over rough ground, at any speed, gains no energy and never sinks', () => {
    const random = seededRandom(2);
    const heights = Float32Array.from({ length: 201 * 201 }, () => random(0, 0.25));
    const shape = heightField(heights, { columns: 201, size: [200, 200] });
    for (const speed of [3, 8, 15, 25, 40]) {
      const { world } = road({}, { shape, position: [0, 0, 0] });
      const { body } = car(world, { position: [random(-9, 9), 1, 80], linearVelocity: [0, 0, -speed] });
      const energy = () => velocityOf(body).lengthSq() / 2 + G * positionOf(body).y;
      const start = energy();
      expect(peak(world, 200, () => (positionOf(body).y < 0.15 ? Infinity : energy()))).toBeLessThan(
        start + 0.1,
      );
    }
  });
});

describe('kerbs and walls', () => {
  const kinds = { box, mesh: meshOfBox, 'rounded box': (size: number[]) => box(size, { radius: 0.03 }) };

  describe.each(Object.entries(kinds))('of a %s', (_, make) => {
    test.each([
      [1, 0],
      [2, 1.2],
      [10, 0.6],
      [30, 0],
    ])('it takes a kerb of 15 cm at %f m/s and %f radians', (speed, slant) => {
      const { world } = road();
      const quaternion = about([0, 1, 0], slant);
      const position = new Vector3(0, -0.35, -100).applyQuaternion(quaternion).add(new Vector3(0, 0, -5));
      world.createBody({ type: 'fixed', shape: make([400, 1, 200]), position, quaternion, friction: 1 });
      const { body, vehicle } = car(world, { linearVelocity: [0, 0, -speed] });
      const highest = peak(world, 60 * (1.5 + 12 / speed), () => {
        vehicle.drive({ torque: Math.min(800, 900 * (speed - vehicle.speed)) });
        return positionOf(body).y;
      });
      expect(positionOf(body).y).toBeCloseTo(RIDE + 0.15, 2);
      expect(highest - RIDE - 0.15).toBeLessThan(speed > 10 ? 0.2 : 0.1);
    });

    test('a step that is higher than its hubs can rise stops its wheels', () => {
      const { world } = road();
      world.createBody({ type: 'fixed', shape: make([9, 1.1, 9]), position: [0, 0, -7.5] });
      const { body, vehicle } = car(world, { shape: box([1, 0.2, 2]) });
      vehicle.drive({ torque: 150 });
      world.step(300);
      expect(positionOf(body).z).toBeCloseTo(-3 + 1.3 + RADIUS, 1);
      expect(positionOf(body).y).toBeCloseTo(RIDE, 1);
    });

    test('wheels that stand out from the chassis slide along a wall, and do not climb it', () => {
      const { world } = road();
      world.createBody({ type: 'fixed', shape: make([1, 4, 200]), position: [-2, 1, 0] });
      const { body, vehicle } = car(world, { shape: box([1, 0.4, 3]), linearVelocity: [0, 0, -8] });
      vehicle.drive({ steer: 0.05, torque: 150 });
      expect(peak(world, 240, () => positionOf(body).y)).toBeLessThan(RIDE + 0.05);
      expect(Math.min(...vehicle.wheels.map(({ position }) => position.x))).toBeGreaterThan(-1.5 + 0.05);
      expect(vehicle.speed).toBeGreaterThan(5);
    });
  });
});

test('a wheel that is in the side of a solid finds no ground above itself, and is not thrown', () => {
  const random = seededRandom(1);
  const { world } = road();
  const post = block(world, [1, 1, 1], [0, 0, 0]);
  const { body, vehicle } = car(world, { shape: box([0.5, 0.4, 2]) });
  // With its suspension fully in.
  const topOfWheel = RIDE - 0.35 + 0.2 + RADIUS;
  for (let run = 0; run < 600; run++) {
    post.set({
      shape: run % 2 ? cylinder(0.3, 1.5) : box([0.5, 1.5, 0.5]),
      position: [random(1, 1.2), random(0, 0.8), random(1, 1.6)],
      quaternion: about([random(-1, 1), random(-1, 1), random(-1, 1)], random(0, 0.5)),
    });
    body.set({
      position: [0, RIDE, 0],
      quaternion: [0, 0, 0, 1],
      linearVelocity: [0, 0, 0],
      angularVelocity: [0, 0, 0],
    });
    world.step();
    expect(vehicle.wheels[3].ground?.point.y ?? 0, `run ${run}`).toBeLessThan(topOfWheel);
    expect(velocityOf(body).length(), `run ${run}`).toBeLessThan(2);
  }
});

describe('in the air', () => {
  test('it leaves a ramp on a parabola, lands and drives on', () => {
    const { world } = road();
    const quaternion = about([1, 0, 0], 0.2);
    block(
      world,
      [6, 1, 20],
      new Vector3(0, -0.5, 0)
        .applyQuaternion(quaternion)
        .add(new Vector3(0, 0, -5))
        .toArray(),
      { quaternion },
    );
    const { body, vehicle } = car(world, { linearVelocity: [0, 0, -20] });
    world.step(60);
    expect(vehicle.wheels.map(({ ground }) => ground)).toEqual([null, null, null, null]);
    const before = velocityOf(body);
    world.step(30);
    expect(
      velocityOf(body)
        .sub(before)
        .distanceTo(new Vector3(0, -G / 2, 0)),
    ).toBeLessThan(1e-3);
    world.step(200);
    expect(positionOf(body).y).toBeCloseTo(RIDE, 2);
    expect(vehicle.speed).toBeGreaterThan(12);
  });

  test.each([1, 5, 30])('dropped by %i m, it stops on its bump stops and hardly bounces', (height) => {
    const { world } = road({}, { shape: terrain(20, 4, () => 0), position: [0, 0, 0] });
    const { body } = car(world, { position: [0, RIDE + height, 0] });
    expect(-peak(world, 60 * Math.sqrt((2 * height) / G) + 4, () => -positionOf(body).y)).toBeGreaterThan(
      height > 5 ? 0.4 : 0.47,
    );
    expect(peak(world, 200, () => positionOf(body).y)).toBeLessThan(RIDE + 0.1);
    expect(body.sleeping).toBe(true);
  });

  test('on its roof its wheels spin freely, and it drives off once it is set upright', () => {
    const { world } = road();
    const { body, vehicle } = car(world, { quaternion: about([0, 0, 1], Math.PI) });
    vehicle.drive({ torque: 300 });
    world.step(120);
    expect(positionOf(body).distanceTo(new Vector3(0, 0.2, 0))).toBeLessThan(0.01);
    expect(vehicle.wheels.every(({ spin, ground }) => spin > 10 && spin < 40 && !ground)).toBe(true);
    body.set({ position: [0, RIDE, 0], quaternion: [0, 0, 0, 1] });
    world.step(60);
    expect(vehicle.speed).toBeGreaterThan(3);
  });

  test('rolling over on a height field, its wheels never stand on the underside', () => {
    const random = seededRandom(1);
    const { world } = road({}, { shape: hills('field'), position: [0, 0, 0] });
    const { body, vehicle } = car(world, { wheel: { travel: 0.35 } });
    for (let run = 0; run < 100; run++) {
      const [x, z] = [random(-30, 30), random(-30, 30)];
      const quaternion = about([0, 0, 1], random(1.6, 2.2)).premultiply(about([0, 1, 0], random(-3, 3)));
      body.set({ position: [x, hillHeight(x, z) + 0.8, z], quaternion });
      world.step(3);
      for (const { ground } of vehicle.wheels) expect(ground?.normal.y ?? 1).toBeGreaterThan(0);
    }
  });

  test('with its wheels sunk through a mesh, it rises onto them', () => {
    const { world } = road({}, { shape: terrain(20, 4, () => 0), position: [0, 0, 0] });
    const { body } = car(world, { position: [0, 0.2, 0] });
    world.step(180);
    expect(positionOf(body).y).toBeCloseTo(RIDE, 2);
  });

  test('thrown anyhow, it comes to rest above the ground', () => {
    const random = seededRandom(3);
    const vector = (size: number) => [0, 1, 2].map(() => random(-size, size));
    for (let run = 0; run < 8; run++) {
      const { world } = road({}, run % 2 ? { shape: hills('field'), position: [0, 0, 0] } : {});
      const { body, vehicle } = car(world, {
        position: [0, 5, 0],
        quaternion: about(vector(1), random(0, 3)),
        linearVelocity: vector(8),
        angularVelocity: vector(5),
      });
      vehicle.drive({ brake: 3000 });
      world.settle(900);
      const { x, y, z } = positionOf(body);
      expect(body.sleeping, `run ${run}`).toBe(true);
      expect(y - (run % 2 ? hillHeight(x, z) : 0)).toBeGreaterThan(0.1);
    }
  });
});

describe('what wheels meet', () => {
  test('they pass through sensors, sensor parts and disabled bodies', () => {
    const { world } = road();
    const hump = box([9, 0.3, 2]);
    block(world, [9, 0.3, 2], [0, 0, -4], { sensor: true });
    block(world, [9, 0.3, 2], [0, 0, -7], { enabled: false });
    const shape = compound([
      { shape: hump, sensor: true },
      { shape: sphere(0.1), position: [9, 0, 0] },
    ]);
    world.createBody({ type: 'fixed', shape, position: [0, 0, -10] });
    world.createBody({
      type: 'fixed',
      shape: compound([{ shape: hump, sensor: true }]),
      position: [0, 0, -13],
    });
    const { body } = car(world, { linearVelocity: [0, 0, -10] });
    expect(peak(world, 120, () => positionOf(body).y)).toBeLessThan(RIDE + 0.002);
  });

  test('a one-way deck lets it up, and then holds it', () => {
    const world = createWorld();
    const deck = block(world, [9, 0.2, 9], [0, 1.9, 0], { oneWay: [0, 1, 0] });
    const { body, vehicle } = car(world, { linearVelocity: [0, 8, 0] });
    expect(peak(world, 240, () => positionOf(body).y)).toBeCloseTo(RIDE + 64 / (2 * G), 1);
    expect(positionOf(body).y).toBeCloseTo(2 + RIDE, 2);
    expect(vehicle.wheels[0].ground!.body).toBe(deck);
  });

  test('a conveyor carries a braked car, and turns the wheels of a free one', () => {
    const [braked, free] = [3000, 0].map((brake) => {
      const { world } = road({}, { surfaceVelocity: [0, 0, 2] });
      const made = car(world);
      made.vehicle.drive({ brake });
      world.step(180);
      return made;
    });
    expect(velocityOf(braked.body).z).toBeCloseTo(2, 3);
    expect(braked.vehicle.speed).toBeCloseTo(0, 3);
    expect(velocityOf(free.body).z).toBeLessThan(0.5);
    expect(free.vehicle.wheels[0].spin * RADIUS).toBeCloseTo(free.vehicle.speed, 1);
  });

  test('it rolls over a row of logs', () => {
    const { world } = road();
    for (let i = 0; i < 9; i++) {
      const quaternion = about([0, 0, 1], Math.PI / 2);
      world.createBody({
        type: 'fixed',
        shape: cylinder(0.12, 6),
        position: [0, 0, -3 - 0.5 * i],
        quaternion,
      });
    }
    const { body, vehicle } = car(world);
    vehicle.drive({ torque: 300 });
    expect(peak(world, 240, () => -uprightness(body))).toBeLessThan(-0.99);
    expect(positionOf(body).z).toBeLessThan(-12);
  });
});
