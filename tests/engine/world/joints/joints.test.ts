import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  type JointOptions,
  type PhysicsWorld,
  type WorldOptions,
  box,
  createWorld,
  sphere,
} from 'react-three-bodies/engine';
import { G, about, cube, ground, pointOn, positionOf, space, spinOf, turnOf, velocityOf } from '../scenes.js';

/** The mean time between upward crossings of zero. */
function periodOf(world: PhysicsWorld, read: () => number, steps = 600) {
  const crossings = [];
  for (let i = 0, last = read(); i < steps; i++) {
    world.step();
    const now = read();
    if (last < 0 && now >= 0) crossings.push((i + last / (last - now)) / 60);
    last = now;
  }
  return (crossings.at(-1)! - crossings[0]) / (crossings.length - 1);
}

describe('closed forms', () => {
  test.each(['ball', 'hinge', 'rope'] as const)('a pendulum on a %s has the period 2π√(L/g)', (type) => {
    const world = createWorld({ canSleep: false });
    const bob = world.createBody({
      shape: sphere(0.02),
      position: [2 * Math.sin(0.1), -2 * Math.cos(0.1), 0],
      angularDamping: 0,
    });
    const anchors =
      type === 'rope' ? { anchorB: [0, 0, 0] } : { anchor: positionOf(bob).negate(), axis: [0, 0, 1] };
    world.createJoint({ type, a: bob, ...anchors });
    expect(
      periodOf(world, () => positionOf(bob).x) / (2 * Math.PI * Math.sqrt(2 / G) * (1 + 0.01 / 16)),
    ).toBeCloseTo(1, 3);
  });

  test('a swinging rod has the period of its inertia, and keeps its energy', () => {
    const world = createWorld({ canSleep: false });
    const rod = world.createBody({ shape: box([1, 0.01, 0.01]), position: [0.5, 0, 0], angularDamping: 0 });
    world.createJoint({ type: 'hinge', a: rod, anchor: [-0.5, 0, 0], axis: [0, 0, 1] });
    // From the horizontal, the elliptic integral makes a swing 1.18034 times as long as a small one.
    expect(
      periodOf(world, () => positionOf(rod).x) / (1.18034 * 2 * Math.PI * Math.sqrt(2 / (3 * G))),
    ).toBeCloseTo(1, 2);
  });

  test.each([0.5, 2, 8])('a spring of %s Hz rings at that frequency between unequal masses', (frequency) => {
    const world = space();
    const a = world.createBody({ shape: sphere(0.1), mass: 1 });
    const b = world.createBody({ shape: sphere(0.1), mass: 4, position: [1.2, 0, 0] });
    const spring = world.createJoint({ type: 'spring', a, b, length: 1, frequency, dampingRatio: 0 });
    expect(periodOf(world, () => spring.value - 1, 360) * frequency).toBeCloseTo(1, 2);
    expect(velocityOf(a).x + 4 * velocityOf(b).x).toBeCloseTo(0, 4);
  });

  test('a damped spring sags by g/ω²', () => {
    const world = createWorld();
    const a = world.createBody({ shape: cube, mass: 7, position: [0, -1, 0] });
    const spring = world.createJoint({
      type: 'spring',
      a,
      anchorB: [0, 0, 0],
      frequency: 1,
      dampingRatio: 1,
    });
    world.settle();
    expect(spring.value).toBeCloseTo(1 + G / (2 * Math.PI) ** 2, 2);
  });

  test('a motor accelerates by its greatest force, then holds its speed', () => {
    const world = space();
    const a = world.createBody({ shape: cube, mass: 2 });
    world.createJoint({ type: 'slider', a, axis: [0, 0, 3], motor: { velocity: 3, maxForce: 4 } });
    world.step(60);
    expect(velocityOf(a).z).toBeCloseTo(2, 4);
    world.step(60);
    expect(velocityOf(a).z).toBeCloseTo(3, 4);
  });

  test('a rope does nothing until it is taut', () => {
    const world = createWorld();
    const a = world.createBody({ shape: cube });
    const rope = world.createJoint({ type: 'rope', a, length: 3 });
    world.step(30);
    expect(velocityOf(a).y).toBeCloseTo(-G / 2, 4);
    world.settle();
    expect(rope.value).toBeCloseTo(3, 4);
  });
});

describe('a cabinet', () => {
  function cabinet(joint: Partial<JointOptions>, unit = 1) {
    const world = createWorld({ unitsPerMeter: unit });
    const scaled = (values: number[]) => values.map((value) => value * unit);
    const turn = about([0, 1, 0], 0.7);
    const a = world.createBody({ type: 'kinematic', shape: box(scaled([0.6, 1, 0.6])), quaternion: turn });
    const position = new Vector3(...scaled([0, 0, 0.3])).applyQuaternion(turn);
    const b = world.createBody({ shape: box(scaled([0.6, 1, 0.02])), position, quaternion: turn, mass: 5 });
    return {
      world,
      a,
      b,
      joint: world.createJoint({ type: 'hinge', a, b, anchor: scaled([0.3, 0, 0.3]), ...joint }),
    };
  }

  test.each([1, 1000])('its door slams into its limits and never sags, at %s units a metre', (unit) => {
    const { world, b, joint } = cabinet({ limits: [0, 1.9] }, unit);
    b.applyTorqueImpulse([0, 10 * unit * unit, 0]);
    for (let i = 0; i < 60; i++) {
      world.step();
      expect(joint.value).toBeLessThan(1.905);
      expect(Math.abs(positionOf(b).y) / unit).toBeLessThan(1e-4);
    }
    expect(joint.value).toBeCloseTo(1.9, 1);
    joint.set({ motor: { target: -5, frequency: 3 } });
    expect(world.settle(300)).toBe(true);
    expect(joint.value).toBeCloseTo(0, 2);
  });

  test('its drawer runs out to the stop however slowly, sleeps there, and follows the cabinet', () => {
    const { world, a, b, joint } = cabinet({
      type: 'slider',
      axis: [0, 0, 1],
      limits: [0, 0.1],
      motor: { velocity: 0.02 },
    });
    expect(world.settle(400)).toBe(true);
    expect(joint.value).toBeCloseTo(0.1, 3);
    a.setAngularVelocity([0, 1, 0]);
    world.step(60);
    expect(positionOf(b).distanceTo(pointOn(a, [0, 0, 0.4]))).toBeLessThan(0.001);
    expect(turnOf(b).angleTo(turnOf(a))).toBeLessThan(0.001);
  });

  test('a door on two hinges swings as on one', () => {
    const [one, two] = [cabinet({}), cabinet({ anchor: [0.3, 0.4, 0.3] })];
    two.world.createJoint({ type: 'hinge', a: two.a, b: two.b, anchor: [0.3, -0.4, 0.3] });
    for (const { world, b } of [one, two]) {
      b.applyTorqueImpulse([0, 1, 0]);
      world.step(60);
    }
    expect(two.joint.value).toBeCloseTo(one.joint.value, 3);
  });

  test('a motor counts whole turns', () => {
    const { world, b, joint } = cabinet({ motor: { velocity: -5 } });
    world.step(240);
    expect(spinOf(b).y).toBeCloseTo(-5, 2);
    expect(joint.value).toBeCloseTo(-20, 1);
  });
});

describe('chains', () => {
  function chain(length: number, weight: number, options?: WorldOptions) {
    const world = createWorld(options);
    const links = Array.from({ length: 31 }, (_, i) =>
      world.createBody({
        shape: box([length, length / 5, length / 5]),
        mass: i === 30 ? weight : 1,
        position: [(i + 0.5) * length, 0, 0],
      }),
    );
    links.forEach((a, i) =>
      world.createJoint({ type: 'ball', a, b: links[i - 1], anchor: [-length / 2, 0, 0] }),
    );
    const gaps = () =>
      links
        .slice(1)
        .map((link, i) =>
          pointOn(link, [-length / 2, 0, 0]).distanceTo(pointOn(links[i], [length / 2, 0, 0])),
        );
    return { world, links, stretch: () => gaps().reduce((sum, gap) => sum + gap) / (30 * length) };
  }

  test.each([
    [0.25, 10],
    [0.1, 10],
    [0.25, 300],
  ])('30 links of %s m with %s times the weight hold together from the horizontal', (length, weight) => {
    const { world, links, stretch } = chain(length, weight);
    for (let i = 0; i < 480; i++) {
      world.step();
      expect(stretch()).toBeLessThan(0.03);
    }
    for (const link of links) link.set({ linearDamping: 2, angularDamping: 2 });
    world.step(600);
    expect(stretch()).toBeLessThan(1e-3);
  });

  test('joints give the same bits on both back ends and from a snapshot', () => {
    const [simd, plain] = [true, false].map((simd) => chain(0.25, 10, { simd }).world);
    simd.step(60);
    const snapshot = simd.snapshot();
    simd.joints[3].set({ anchor: [0, 0, 0] });
    simd.step(20);
    simd.restore(snapshot);
    simd.step(90);
    plain.step(150);
    expect(simd.hash()).toBe(plain.hash());
  });

  test('a fixed joint holds a long arm level', () => {
    const world = createWorld();
    const parts = Array.from({ length: 10 }, (_, i) =>
      world.createBody({ shape: cube, position: [i, 0, 0] }),
    );
    parts.forEach((a, i) => world.createJoint({ type: 'fixed', a, b: parts[i - 1] }));
    world.step(120);
    expect(positionOf(parts[9]).distanceTo(new Vector3(9, 0, 0))).toBeLessThan(0.01);
  });
});

test('joined bodies sleep and wake together, collide only if asked, and lose the joint with either body', () => {
  const { world } = ground();
  const [a, b] = [0, 0.8].map((x) => world.createBody({ shape: cube, position: [x, 0.5, 0] }));
  const rope = world.createJoint({ type: 'rope', a, b, length: 5 });
  world.settle();
  expect(rope.value).toBeCloseTo(0.8, 3);
  a.wake();
  expect(b.sleeping).toBe(false);
  rope.set({ collide: true });
  world.settle();
  expect(rope.value).toBeGreaterThan(0.99);
  b.remove();
  rope.set({ length: 1 });
  expect([rope.removed, world.joints, a.sleeping]).toEqual([true, [], false]);
});
