import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, compound, cylinder, sphere } from 'react-three-bodies/engine';
import { G, about, cube, ground, pointOn, positionOf, space, spinOf, velocityOf } from '../scenes.js';

test('a free body turns about the centre of mass that it is given', () => {
  const world = space();
  const centerOfMass = [0.4, -0.2, 0.1];
  const body = world.createBody({ shape: cube, centerOfMass, angularVelocity: [1, 2, 3] });
  world.step(100);
  expect(pointOn(body, centerOfMass).distanceTo(new Vector3(...centerOfMass))).toBeLessThan(1e-9);
  expect(positionOf(body).length()).toBeGreaterThan(0.1);
});

test('a new centre of mass leaves the shape where it is', () => {
  const world = space();
  const body = world.createBody({ shape: cube, position: [1, 2, 3], quaternion: about([1, 1, 0], 1) });
  body.set({ centerOfMass: [0.3, 0, 0] });
  body.applyImpulse([0, 0, 1], pointOn(body, [0.3, 0, 0]));
  expect(positionOf(body).toArray()).toEqual([1, 2, 3]);
  expect(spinOf(body).length()).toBeLessThan(1e-6);
});

test.each([0, 1, 2])('inertia is the moment about axis %s, whatever the mass', (axis) => {
  const inertia = [2, 50, 7];
  const body = space().createBody({ shape: cube, inertia, mass: 3 });
  body.set({ mass: 300 });
  body.applyTorqueImpulse(new Vector3().setComponent(axis, 1));
  expect(spinOf(body).getComponent(axis)).toBeCloseTo(1 / inertia[axis], 6);
});

test.each([
  ['ball', sphere(0.05)],
  ['wheel', cylinder(0.05, 0.08)],
])('a weighted %s rocks with the period of the closed form', (name, shape) => {
  const { world } = ground({ canSleep: false }, { friction: 2 });
  const [radius, offset, mass, moment] = [0.05, 0.02, 0.2, 2e-4];
  const quaternion = about([0, 0, 1], 0.15).multiply(about([1, 0, 0], name === 'ball' ? 0 : Math.PI / 2));
  const body = world.createBody({
    shape,
    mass,
    quaternion,
    position: [0, radius, 0],
    centerOfMass: name === 'ball' ? [0, -offset, 0] : [0, 0, offset],
    inertia: [moment, moment, moment],
    angularDamping: 0,
  });
  const turns = [];
  for (let step = 0, last = -1; step < 300; step++) {
    world.step();
    if (last > 0 && spinOf(body).z <= 0) turns.push(step);
    last = spinOf(body).z;
    expect(Math.abs(positionOf(body).y - radius)).toBeLessThan(3e-4);
  }
  const period = 2 * Math.PI * Math.sqrt((moment + mass * (radius - offset) ** 2) / (mass * G * offset));
  expect((turns.at(-1)! - turns[0]) / (turns.length - 1) / 60 / period).toBeCloseTo(1, 1);
});

test('a book that overhangs a table stays if its weight is over the table', () => {
  const heights = [undefined, [-0.12, 0, 0]].map((centerOfMass) => {
    const { world } = ground();
    world.createBody({ type: 'fixed', shape: cube, position: [-0.5, 0.5, 0] });
    const book = world.createBody({ shape: box([0.3, 0.04, 0.2]), position: [0.08, 1.02, 0], centerOfMass });
    world.settle();
    return positionOf(book).y;
  });
  expect(heights[0]).toBeLessThan(0.3);
  expect(heights[1]).toBeCloseTo(1.02, 2);
});

test("parts' densities give the mass and the balance point, and share out a given mass", () => {
  const hammer = compound([
    { shape: cube, density: 6 },
    { shape: cube, position: [2, 0, 0] },
    { shape: cube, position: [9, 0, 0], sensor: true },
  ]);
  const body = space().createBody({ shape: hammer, density: 2 });
  expect(body.mass).toBeCloseTo(8, 9);
  body.set({ mass: 80 });
  body.applyImpulse([0, 80, 0], [0.5, 0, 0]);
  expect(spinOf(body).length()).toBeLessThan(1e-6);
  expect(velocityOf(body).y).toBeCloseTo(1, 6);
});

test('getVelocityAt is how fast that point moves', () => {
  const world = space({ timeStep: 1e-4 });
  const motion = { linearVelocity: [1, 0, -2], angularVelocity: [3, 1, 2], quaternion: about([1, 2, 3], 1) };
  const body = world.createBody({ shape: cube, centerOfMass: [0.2, 0.1, 0], position: [5, 0, 0], ...motion });
  const before = pointOn(body, [0.5, -0.5, 0.5]);
  const told = body.getVelocityAt(before, new Vector3());
  world.step();
  expect(pointOn(body, [0.5, -0.5, 0.5]).sub(before).multiplyScalar(1e4).distanceTo(told)).toBeLessThan(2e-3);
});

test('getOptions makes a twin, and is the caller’s to change', () => {
  const [first, second] = [ground().world, ground().world];
  const body = first.createBody({
    shape: cube,
    name: 'crate',
    position: [0, 2, 0],
    quaternion: about([1, 0, 1], 0.5),
    angularVelocity: [0, 3, 0],
    centerOfMass: [0.1, 0, 0],
    restitution: 0.3,
    collisionGroups: ['goods'],
    connectors: [{ type: 'pin' }],
  });
  const options = body.getOptions();
  expect(second.createBody(options).getOptions()).toEqual(options);
  (options.collisionGroups as string[]).push('other');
  expect(body.getOptions().collisionGroups).toEqual(['goods']);
  for (const world of [first, second]) world.step(120);
  expect(second.hash()).toBe(first.hash());
  expect(first.createBody({ shape: null }).getOptions().shape).toBeNull();
});

test.each([
  [{ inertia: [1, 0, 1] }, /inertia must be three moments.*enabledRotations/],
  [{ centerOfMass: [0, NaN, 0] }, /centerOfMass must be three finite/],
  [{ oneWay: [0, 0, 0] }, /oneWay must be longer than 0/],
  [{ surfaceVelocity: 2 }, /surfaceVelocity must be three finite/],
  [{ ignore: [null] }, /ignore\[0\] must be a body/],
  [{ enabled: 0 }, /enabled must be true or false/],
])('refuses %j and changes nothing', (options, message) => {
  const body = space().createBody({ shape: cube });
  const before = body.getOptions();
  expect(() => body.set({ friction: 0.1, ...options } as never)).toThrow(message);
  expect(body.getOptions()).toEqual(before);
});
