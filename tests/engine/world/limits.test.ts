import { expect, test } from 'vitest';
import {
  type JointOptions,
  type RigidBody,
  type Shape,
  compound,
  snapToNearby,
  sphere,
} from 'react-three-bodies/engine';
import { cube, ground, positionOf, space, spinOf, velocityOf } from './scenes.js';

function stack() {
  const { world } = ground();
  const [a, b] = [0.5, 1.6].map((y) => world.createBody({ shape: cube, position: [0, y, 0] }));
  const join = (options: Omit<JointOptions, 'a' | 'b'>) => world.createJoint({ a, b, ...options });
  return { world, a, join };
}

test.each<[string, (scene: ReturnType<typeof stack>, size: number) => unknown]>([
  ['anchor', ({ join }, size) => join({ type: 'ball', anchor: [size, 0, 0] })],
  ['anchorB', ({ join }, size) => join({ type: 'slider', anchorB: [size, 0, 0] })],
  ['length', ({ join }, length) => join({ type: 'rod', length })],
  ['limits', ({ join }, size) => join({ type: 'hinge', limits: [size, size] })],
  ['limits', ({ join }, size) => join({ type: 'slider', limits: [-size, size] })],
  ['velocity', ({ join }, velocity) => join({ type: 'hinge', motor: { velocity } })],
  ['target', ({ join }, target) => join({ type: 'slider', motor: { target } })],
  ['frequency', ({ join }, frequency) => join({ type: 'spring', length: 2, frequency, dampingRatio: 0 })],
  ['frequency', ({ join }, frequency) => join({ type: 'hinge', motor: { target: 1, frequency } })],
  ['frequency', ({ a }, frequency) => a.grab([0, 1, 0], { frequency }).moveTo([1, 3, 0])],
  ['point', ({ a }, size) => a.grab([size, 0, 0]).moveTo([0, 3, 0])],
  ['position', ({ a }, size) => a.grab([0, 1, 0]).moveTo([size, 3, 0])],
  ['position', ({ a, join }, size) => join({ type: 'rope' }) && a.setPosition([size, 0, 0])],
  [
    'position',
    ({ a }, size) => a.set({ shape: compound([{ shape: cube }, { shape: cube, position: [size, 0, 0] }]) }),
  ],
  ['friction', ({ a }, size) => a.set({ friction: size, rollingFriction: size, linearVelocity: [1, 0, 0] })],
  ['timeStep', ({ world }, timeStep) => world.set({ timeStep })],
  ['reach', ({ a }, size) => snapToNearby(a, size)],
])('any size of %s is refused by name, or leaves all finite (%#)', (name, act) => {
  for (const size of [Number.MIN_VALUE, 1e-20, 1e6, 1e14, 1e20, 1e39, 1e160, Number.MAX_VALUE]) {
    const scene = stack();
    const { world } = scene;
    try {
      act(scene, size);
    } catch (error) {
      expect((error as Error).message).toContain(name);
    }
    world.step(20);
    const numbers = [
      ...world.bodies.flatMap((body) => [...positionOf(body), ...velocityOf(body), ...spinOf(body)]),
      ...world.joints.flatMap(({ value, force, torque }) => [value, force, torque]),
      ...world
        .getContacts()
        .flatMap(({ points }) => points.flatMap(({ depth, impulse }) => [depth, impulse])),
    ];
    expect(numbers.every(Number.isFinite), `at ${size}`).toBe(true);
  }
});

test('the parts of nested compounds are counted before any is built', () => {
  const repeat = (shape: Shape, length: number) => compound(Array.from({ length }, () => ({ shape })));
  expect(() => repeat(repeat(cube, 1000), 1000)).toThrow(/compound parts.*250000 at most.*1000000/);
});

test.each([1, 2])(
  'listeners that undo each other are stopped, %d of each, and the world runs on',
  (copies) => {
    const { world, a } = stack();
    const undo = (): void => {
      a.wake();
      a.sleep();
    };
    const stops = Array.from({ length: copies }, () => a.on('sleep', undo));
    expect(() => world.settle()).toThrow(/listeners may cause.*'(sleep|wake)'/);
    for (const stop of stops) stop();
    expect(world.settle()).toBe(true);
  },
);

test('a long chain of events that ends is delivered whole', () => {
  const world = space();
  const row = Array.from({ length: 3000 }, (_, i) =>
    world.createBody({ shape: sphere(0.5), position: [2 * i, 0, 0] }),
  );
  row.forEach((body, i) => body.on('sleep', () => (row[i + 1] as RigidBody | undefined)?.sleep()));
  row[0].sleep();
  world.step(0);
  expect(world.stats.awakeBodies).toBe(0);
});

test('a world at rest skips ahead, and runs on as if it had stepped', () => {
  const [skipping, stepping] = [stack(), stack()];
  skipping.world.step(1e15);
  for (let i = 0; i < 500; i++) stepping.world.step();
  expect(skipping.world.stepCount).toBe(1e15);
  for (const { world, a } of [skipping, stepping]) {
    a.applyImpulse([1, 2, 0]);
    world.step(30);
  }
  expect(skipping.world.hash()).toBe(stepping.world.hash());
  expect(() => skipping.world.step(1e300)).toThrow(/count must be/);
});
