/** Whole mechanisms, at real sizes and default settings. */
import { describe, expect, test } from 'vitest';
import { box, createWorld, cylinder, sphere } from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, about, ground, positionOf, space, velocityOf } from '../scenes.js';
import { X, Z, chain, energyOf, joinAt, net, peak, ragdoll, range, topSpeed, widest } from './rigs.js';

describe('a chain', () => {
  test('moves by the same bits in whatever order it was joined', () => {
    const random = seededRandom(1);
    const ends = [range(20), range(20).sort(() => random(-1, 1))].map((order) => {
      const world = createWorld();
      const { links } = chain(world, { count: 20, length: 0.2, weight: 100, order });
      world.step(120);
      return positionOf(links[19]);
    });
    expect(ends[1]).toEqual(ends[0]);
  });

  test.each([
    ['in metres', 1, 0],
    ['in millimetres', 1000, 0],
    ['10 km from the origin', 1, 10_000],
  ])('with a load of 100 links stays shut within a millimetre, %s', (_, unit, far) => {
    const world = createWorld({ unitsPerMeter: unit });
    const { gap } = chain(world, { count: 20, length: 0.1 * unit, weight: 100, from: [far, 0, far] });
    expect(peak(world, 150, gap) / unit).toBeLessThan(0.001);
  });

  test('of 500 links hangs at its own length, and its top joint carries them all', () => {
    const world = createWorld({ gravity: [G, 0, 0], canSleep: false });
    const { links } = chain(world, { count: 500, length: 0.05 });
    world.step(120);
    expect(Math.abs(positionOf(links[499]).x - 499.5 * 0.05)).toBeLessThan(0.01);
    expect(world.joints[0].force / (500 * G)).toBeCloseTo(1, 1);
  });

  test('that is pulled past its length stretches quietly, and closes when let go', () => {
    const world = createWorld({ canSleep: false });
    const { links, gap } = chain(world, { count: 10, length: 0.1 });
    const end = world.createJoint({ type: 'ball', a: links[9], anchor: [0.05, 0, 0], anchorB: [2, 0, 0] });
    world.step(120);
    expect(peak(world, 60, () => topSpeed(links))).toBeLessThan(0.05);
    end.remove();
    expect(peak(world, 60, () => topSpeed(links))).toBeLessThan(10);
    expect(gap()).toBeLessThan(0.002);
  });

  test('closes calmly after one link is teleported', () => {
    const world = createWorld({ gravity: [G, 0, 0] });
    const { links, gap } = chain(world, { count: 10, length: 0.1 });
    links[5].setPosition([0, 5, 0]);
    expect(peak(world, 120, () => topSpeed(links))).toBeLessThan(10);
    expect(gap()).toBeLessThan(0.002);
  });

  test.each([1, 2, 3])('that is dropped across a bar gains no energy, from %s m above it', (height) => {
    const { world } = ground();
    const bar = { shape: cylinder(0.03, 2), position: [0.4, 1, 0], quaternion: about(X, Math.PI / 2) };
    world.createBody({ type: 'fixed', ...bar });
    const { links, gap } = chain(world, { count: 30, length: 0.03, from: [0, 1 + height, 0], isHeld: false });
    const start = energyOf(links);
    expect(peak(world, 150, () => energyOf(links))).toBeLessThan(start);
    // A blow on the bar or the floor opens it for a few steps.
    const gaps = range(120).map(() => peak(world, 1, gap));
    expect(gaps.filter((width) => width < 0.001).length).toBeGreaterThan(100);
  });
});

describe('a net', () => {
  test.each(['ball', 'rope', 'rod'] as const)(
    'of %s joints comes to rest, and catches a football',
    (type) => {
      const world = createWorld();
      const knots = net(world, 14, type);
      expect(peak(world, 480, () => energyOf(knots))).toBeLessThan(0);
      expect(topSpeed(knots)).toBeLessThan(0.1);
      const shot = { position: [0.66, 1, 0.63], linearVelocity: [0, -15, 0] };
      const ball = world.createBody({ shape: sphere(0.11), mass: 0.43, ...shot });
      expect(peak(world, 120, () => -positionOf(ball).y)).toBeLessThan(0.8);
    },
  );
});

test('a hub carries 3,000 weights', () => {
  const world = createWorld({ canSleep: false });
  const hub = world.createBody({ shape: box([6, 0.2, 6]), mass: 100 });
  const hook = world.createJoint({ type: 'fixed', a: hub });
  const shape = sphere(0.04);
  for (const i of range(3000)) {
    const [x, z] = [((i % 60) - 29.5) * 0.1, (Math.floor(i / 60) - 24.5) * 0.1];
    joinAt(world, [x, 0, z], {
      type: 'ball',
      a: hub,
      b: world.createBody({ shape, mass: 0.1, position: [x, -0.3, z] }),
    });
  }
  world.step(60);
  expect(hook.force / (400 * G)).toBeCloseTo(1, 1);
  expect(topSpeed(world.bodies)).toBeLessThan(0.01);
});

test('a door on three hinges swings as it does on one', () => {
  const angles = [[0], [-0.8, 0, 0.8]].map((heights) => {
    const world = createWorld();
    const a = world.createBody({ shape: box([0.8, 2, 0.04]), mass: 25, position: [0.4, 0, 0] });
    for (const y of heights) world.createJoint({ type: 'hinge', a, anchor: [-0.4, y, 0] });
    a.applyImpulse([0, 0, 10], [0.8, 0, 0]);
    world.step(120);
    return world.joints[0].value;
  });
  expect(Math.abs(angles[0])).toBeGreaterThan(2);
  expect(angles[1]).toBeCloseTo(angles[0], 2);
});

test('a crank drives its piston as the geometry says', () => {
  const world = createWorld();
  const [throwLength, rodLength] = [0.05, 0.2];
  const part = (length: number, x: number) =>
    world.createBody({
      shape: box([length, 0.02, 0.02]),
      density: 7800,
      position: [x, 0, 0],
      collidesWith: [],
    });
  const [crank, rod, piston] = [part(0.05, 0.025), part(0.2, 0.15), part(0.06, 0.25)];
  joinAt(world, [0, 0, 0], { type: 'hinge', a: crank, axis: Z, motor: { velocity: 30 } });
  joinAt(world, [0.05, 0, 0], { type: 'hinge', a: crank, b: rod, axis: Z });
  joinAt(world, [0.25, 0, 0], { type: 'hinge', a: rod, b: piston, axis: Z });
  world.createJoint({ type: 'slider', a: piston, axis: X });
  const [motor] = world.joints;
  const error = () => {
    const rise = throwLength * Math.sin(motor.value);
    return Math.abs(
      positionOf(piston).x - throwLength * Math.cos(motor.value) - Math.sqrt(rodLength ** 2 - rise ** 2),
    );
  };
  expect(peak(world, 120, error)).toBeLessThan(0.001);
  expect(motor.value).toBeCloseTo(60, 0);
});

test.each([10, 30, 100])('a car with %s times a wheel’s mass on each wheel lands and sleeps', (ratio) => {
  const { world } = ground();
  const car = world.createBody({ shape: box([3, 0.3, 1.2]), mass: 4 * 15 * ratio, position: [0, 1, 0] });
  for (const position of [-1, 1].flatMap((x) => [-0.8, 0.8].map((z) => [x, 0.8, z]))) {
    const wheel = { shape: cylinder(0.3, 0.2), mass: 15, position, quaternion: about(X, Math.PI / 2) };
    joinAt(world, position, { type: 'hinge', a: car, b: world.createBody(wheel), axis: Z, friction: 5 });
  }
  world.step(25);
  expect(peak(world, 275, () => positionOf(car).y)).toBeLessThan(0.6);
  expect(car.sleeping).toBe(true);
  expect(Math.abs(positionOf(car).y - 0.5)).toBeLessThan(0.01);
});

describe('a ragdoll', () => {
  test('at the bottom of a heap closes its joints', () => {
    // A heap is chaotic, and about one in four is still stirring. So the middle one of seven counts.
    const results = range(7).map((lift) => {
      const { world } = ground({ canSleep: false });
      const gaps = range(5).map(
        (i) => ragdoll(world, [0.05 * i, 0.2 + 2 * i + 0.01 * lift, 0.03 * i], [0, 0, 0.1]).gap,
      );
      world.step(360);
      return widest(gaps)();
    });
    results.sort((a, b) => a - b);
    expect(results[3]).toBeLessThan(0.001);
    expect(results[6]).toBeLessThan(0.01);
  });

  test.each([5, 15, 40])('thrown at a thin wall at %s m/s stays whole, and on its side', (speed) => {
    const { world } = ground();
    world.createBody({ type: 'fixed', shape: box([40, 10, 0.02]), position: [0, 5, 3] });
    const { parts, gap } = ragdoll(world, [0, 1, 0], [1, 1, speed]);
    // A limb that a sweep had stopped alone would be left behind by up to a step's travel.
    expect(peak(world, 150, gap)).toBeLessThan(0.02 + speed / 60 / 8);
    expect(Math.max(...parts.map((part) => positionOf(part).z))).toBeLessThan(3);
  });

  test('gives the same bits on both back ends among loose boxes, and from a snapshot', () => {
    const [simd, plain] = [true, false].map((simd) => {
      const { world } = ground({ simd });
      for (const i of range(5)) ragdoll(world, [0.3 * i, 0.2 + i / 2, 0.4 * i], [0, 0, -i]);
      for (const i of range(9))
        world.createBody({ shape: box([0.3, 0.3, 0.3]), density: 300, position: [i / 2 - 2, 0.2, -1] });
      return world;
    });
    simd.step(40);
    const snapshot = simd.snapshot();
    simd.step(30);
    simd.restore(snapshot);
    simd.step(60);
    plain.step(100);
    expect(simd.hash()).toBe(plain.hash());
  });
});

test('a fast jointed body is not deflected by what it only passes', () => {
  const world = space();
  world.createBody({ type: 'fixed', shape: sphere(0.1), position: [0, 0, -0.26] });
  const [a, b] = [0, 1].map((z) =>
    world.createBody({ shape: sphere(0.1), position: [-2.2, 0, z], linearVelocity: [15, 0, 0] }),
  );
  world.createJoint({ type: 'rod', a, b });
  world.step(20);
  expect(velocityOf(a).x).toBeCloseTo(15, 3);
});

test('a rope bridge holds a walker, and breaks under a car', () => {
  const brokenBy = (mass: number) => {
    const world = createWorld();
    const place = (i: number) => [0.3 * i, 0.02 * (i - 10) ** 2 * 0.3, 0];
    const planks = range(21).map((i) =>
      world.createBody({
        shape: box([0.25, 0.04, 1]),
        density: 600,
        position: place(i),
        type: i % 20 ? 'dynamic' : 'fixed',
      }),
    );
    const gaps = range(20).flatMap((i) =>
      [-0.45, 0.45].map((z) =>
        joinAt(world, [0.3 * i + 0.15, place(i + 0.5)[1], z], {
          type: 'ball',
          a: planks[i],
          b: planks[i + 1],
          breakForce: 8000,
        }),
      ),
    );
    world.step(60);
    world.createBody({ shape: box([0.5, 0.5, 0.5]), mass, position: [3, 0.3, 0] });
    world.step(180);
    return { broken: 40 - world.joints.length, gap: widest(gaps)() };
  };
  expect(brokenBy(80).broken).toBe(0);
  expect(brokenBy(80).gap).toBeLessThan(0.002);
  expect(brokenBy(1000).broken).toBeGreaterThan(1);
});
