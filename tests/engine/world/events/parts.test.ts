import { expect, test } from 'vitest';
import { type PhysicsWorld, type RigidBody, box, compound, sphere } from 'react-three-bodies/engine';
import { G, cube, ground, positionOf, space, velocityOf } from '../scenes.js';

const DOWN = [0, -1, 0];
const EVENTS = ['collisionEnter', 'collisionExit', 'intersectionEnter', 'intersectionExit'] as const;

function listen(body: RigidBody) {
  const log: string[] = [];
  for (const name of EVENTS) body.on(name, ({ part, otherPart }) => log.push(`${name} ${part} ${otherPart}`));
  return log;
}

function tiles(world: PhysicsWorld, first: object, second: object) {
  const shape = box([20, 1, 20]);
  const parts = [first, second].map((options, i) => ({
    shape,
    position: [20 * i - 10, -0.5, 0],
    ...options,
  }));
  return world.createBody({ type: 'fixed', shape: compound(parts) });
}

test('a puck slides over ice, and stops on rubber where friction says', () => {
  const world = space({ gravity: [0, -G, 0] });
  tiles(world, { friction: 0 }, { friction: 0.8 });
  const start = { position: [-3, 0.01, 0], linearVelocity: [3, 0, 0] };
  const puck = world.createBody({ shape: box([0.08, 0.02, 0.08]), friction: 0.2, ...start });
  world.step(50);
  expect(velocityOf(puck).x).toBeCloseTo(3, 4);
  world.step(120);
  expect(positionOf(puck).x).toBeCloseTo(9 / (2 * 0.4 * G), 1);
});

test('a plank with one end on each material is braked by about half, and rests', () => {
  const world = space({ gravity: [0, -G, 0], canSleep: true });
  tiles(world, { friction: 0 }, { friction: 1 });
  const plank = world.createBody({
    shape: box([2, 0.1, 0.3]),
    position: [0, 0.05, 0],
    linearVelocity: [0, 0, 2],
  });
  world.step(10);
  expect(Math.abs((2 - velocityOf(plank).z) / ((Math.sqrt(0.5) * G) / 6) - 0.5)).toBeLessThan(0.2);
  expect(world.settle()).toBe(true);
});

test("contacts name each of a stool's feet, and events are one for the pair, seen from each side", () => {
  const { world, floor } = ground();
  const feet = ['a', 'b', 'c'].map((name, i) => ({
    name,
    shape: sphere(0.05),
    position: [Math.cos(2.1 * i), i === 1 ? 0 : 0.02, Math.sin(2.1 * i)],
  }));
  const stool = world.createBody({ shape: compound(feet), position: [0, 0.1, 0] });
  const [own, floors] = [listen(stool), listen(floor)];
  const pushed = new Set();
  stool.on('contactForce', ({ part }) => pushed.add(part));
  world.settle();
  expect(
    world
      .getContacts()
      .map(({ partB }) => partB)
      .sort(),
  ).toEqual(['a', 'b', 'c']);
  expect(world.getContacts()[0]).not.toHaveProperty('partA');
  stool.remove();
  world.step(0);
  expect(own).toEqual(['collisionEnter b undefined', 'collisionExit b undefined']);
  expect(floors).toEqual(['collisionEnter undefined b', 'collisionExit undefined b']);
  expect(pushed).toContain('b');
});

test('hits name the innermost part, and see sensor parts only when asked', () => {
  const world = space();
  const drawer = compound([{ shape: cube }, { shape: cube, position: [1, 0, 0], name: 'handle' }]);
  const zone = { shape: cube, position: [0, 3, 0], sensor: true, name: 'zone' };
  const body = world.createBody({ shape: compound([zone, { shape: drawer, name: 'drawer' }]) });
  expect([0, 1].map((x) => world.raycast([x, 9, 0], DOWN)?.part)).toEqual(['drawer', 'handle']);
  expect(world.castShape(sphere(0.1), { position: [1, 9, 0] }, DOWN)?.part).toBe('handle');
  expect(world.castShape(sphere(0.1), { position: [1.4, 0, 0] }, DOWN)?.part).toBe('handle');
  expect(world.raycast([0, 9, 0], DOWN, { sensors: true })).toMatchObject({ part: 'zone', distance: 5.5 });
  const overlaps = [false, true].map((sensors) => world.overlapShape(cube, zone, { sensors }));
  expect(overlaps).toEqual([[], [body]]);
});

test.each([3, 150])('each sensor part of a goal reports a ball at %s m/s, and its net stops it', (speed) => {
  const world = space();
  const sheet = box([0.05, 2, 2]);
  const parts = ['line', 'inside', 'net'].map((name, x) => ({
    name,
    shape: sheet,
    position: [x, 0, 0],
    sensor: x < 2,
  }));
  const log = listen(world.createBody({ type: 'fixed', shape: compound(parts) }));
  const ball = world.createBody({
    shape: sphere(0.1),
    position: [-1.1, 0, 0],
    linearVelocity: [speed, 0, 0],
  });
  world.step(90);
  const passing = ['Enter line', 'Exit line', 'Enter inside', 'Exit inside'];
  expect(log.sort()).toEqual(
    ['collisionEnter net', ...passing.map((it) => `intersection${it}`)].map((it) => `${it} undefined`).sort(),
  );
  expect(positionOf(ball).x).toBeCloseTo(1.875, 2);
});

test('a foot sensor feels the floor, stays so as other parts come, and leaves with its part', () => {
  const { world } = ground();
  const foot = { name: 'foot', shape: box([0.2, 0.1, 0.2]), position: [0, -0.5, 0], sensor: true };
  const body = world.createBody({ shape: compound([{ shape: cube }, foot]), position: [0, 1, 0] });
  const log = listen(body);
  world.settle();
  expect(positionOf(body).y).toBeCloseTo(0.5, 2);
  const snapshot = world.snapshot();
  body.set({ shape: compound([{ ...foot, name: 'head', position: [0, 1, 0] }, { shape: cube }, foot]) });
  world.settle();
  expect(log.sort()).toEqual(['collisionEnter undefined undefined', 'intersectionEnter foot undefined']);
  for (let round = 0; round < 2; round++) {
    body.set({ shape: cube });
    world.step(0);
    world.restore(snapshot);
  }
  expect(log.slice(2)).toEqual(Array(2).fill('intersectionExit foot undefined'));
});

test('a turning arm of sensors alone pushes nothing, and names what it sweeps over', () => {
  const world = space();
  const post = compound([
    { name: 'post', shape: cube },
    { name: 'lamp', shape: cube, position: [0, 2, 0] },
  ]);
  const target = world.createBody({ shape: post, position: [0, -2, -5] });
  const beam = compound([{ name: 'beam', shape: box([3, 0.1, 0.1]), position: [4.5, 0, 0], sensor: true }]);
  const hub = compound([{ shape: sphere(0.05) }, { shape: beam }]);
  const logs = [hub, beam].map((shape) => {
    const body = world.createBody({
      type: 'kinematic',
      shape,
      centerOfMass: [0, 0, 0],
      angularVelocity: [0, 1, 0],
      collisionGroups: ['arm'],
      collidesWith: ['post'],
    });
    expect(body.sensor).toBe(shape === beam);
    return listen(body);
  });
  target.set({ collisionGroups: ['post'] });
  world.step(180);
  for (const log of logs) expect(log).toEqual(['intersectionEnter beam lamp', 'intersectionExit beam lamp']);
  expect(velocityOf(target).length()).toBe(0);
});

test('a sensor body names the part that enters it', () => {
  const world = space();
  const log = listen(world.createBody({ type: 'fixed', shape: cube, sensor: true }));
  const key = compound([
    { name: 'bow', shape: cube },
    { name: 'bit', shape: cube, position: [1, 0, 0] },
  ]);
  world.createBody({ shape: key, position: [-3, 0, 0], linearVelocity: [3, 0, 0] });
  world.step(120);
  expect(log).toEqual(['intersectionEnter undefined bit', 'intersectionExit undefined bit']);
});

test.each([
  [{ name: 3 }, /parts\[0\].name must be a string/],
  [{ density: 0 }, /parts\[0\].density must be/],
  [{ friction: -1 }, /parts\[0\].friction must be/],
  [{ sensor: 'yes' }, /parts\[0\].sensor must be/],
])('refuses a part with %j', (options, message) => {
  expect(() => compound([{ shape: cube, ...options } as never])).toThrow(message);
});
