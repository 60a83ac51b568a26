import { expect, test } from 'vitest';
import { type PhysicsWorld, type RigidBody, box, createWorld, sphere } from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import type { Body } from '../../../../src/engine/world/bodies/body.js';
import { BodyReal } from '../../../../src/engine/world/fields.js';
import { chain, peak, range } from '../joints/rigs.js';
import { about, cube, ground, positionOf } from '../scenes.js';

function substepsOf(body: RigidBody) {
  const { world, id } = body as Body;
  return Math.round(1 / 60 / world.bodies.reals[id * BodyReal.Size + BodyReal.Substep]);
}

function stack(world: PhysicsWorld, size: number[], count: number, x = 0) {
  const shape = box(size);
  return range(count).map((i) => world.createBody({ shape, position: [x, (i + 0.5) * size[1], 0] }));
}

test.each([
  ['sheets of plywood', [2.4, 0.012, 1.2], 30],
  ['crates', [1, 1, 1], 40],
  ['sugar cubes', [0.016, 0.016, 0.016], 15],
  ['books', [0.15, 0.025, 0.22], 25],
])('a stack of %s keeps its height to 2%%, stays upright and sleeps', (_, size, count) => {
  const { world } = ground();
  const top = stack(world, size, count).at(-1)!;
  expect(world.settle(1200)).toBe(true);
  const { x, y, z } = positionOf(top);
  expect(y / ((count - 0.5) * size[1])).toBeGreaterThan(0.98);
  expect(Math.hypot(x, z)).toBeLessThan(size[0] / 10);
});

test.each([0.05, 0.1, 0.3])(
  'a %s m box of default density carries 70 kg, and is light again afterwards',
  (size) => {
    const { world } = ground();
    const [stool] = stack(world, [size, size, size], 1);
    const load = world.createBody({ shape: box([0.3, 0.3, 0.3]), mass: 70, position: [0, size + 0.15, 0] });
    world.step(300);
    expect(positionOf(load).y - 0.15).toBeGreaterThan(0.95 * size);
    load.remove();
    expect(peak(world, 30, () => positionOf(stool).y)).toBeLessThan(0.51 * size);
    stool.applyImpulse([0, stool.mass, 0]);
    expect(stool.getLinearVelocity().y).toBeCloseTo(1, 1);
  },
);

test('a house of real cards stands', () => {
  const { world } = ground({}, { friction: 0.8 });
  const card = { shape: box([0.0003, 0.089, 0.064]), mass: 0.0018, friction: 0.8 };
  const [across, up] = [0.089 * Math.sin(0.3), 0.089 * Math.cos(0.3)];
  const tent = (x: number, y: number) =>
    [-1, 1].map((side) =>
      world.createBody({
        ...card,
        position: [x + side * (across / 2 + 0.00015), y + up / 2, 0],
        quaternion: about([0, 0, 1], side * 0.3),
      }),
    );
  tent(-0.03, 0);
  tent(0.03, 0);
  world.createBody({ ...card, position: [0, up + 0.0002, 0], quaternion: about([0, 0, 1], Math.PI / 2) });
  const [top] = tent(0, up + 0.0004);
  expect(world.settle(1200)).toBe(true);
  expect(positionOf(top).y).toBeCloseTo(1.5 * up, 2);
});

test('a stack that needs many substeps changes no bit of another island', () => {
  const [alone, beside] = [0, 12].map((count) => {
    const { world } = ground({ canSleep: false });
    const crate = world.createBody({ shape: cube, position: [5, 2, 0], quaternion: about([1, 2, 3], 0.5) });
    const small = stack(world, [0.02, 0.02, 0.02], count);
    world.step(120);
    if (count > 0) expect(substepsOf(small[0])).toBeGreaterThan(8);
    expect(substepsOf(crate)).toBe(4);
    return positionOf(crate);
  });
  expect(beside).toEqual(alone);
});

test('a small body needs no more than any other, and an island gives back what it needs no longer', () => {
  const { world } = ground({ canSleep: false });
  const marble = world.createBody({ shape: sphere(0.008), position: [1, 0.008, 0] });
  const [bottom, ...others] = stack(world, [0.02, 0.02, 0.02], 12);
  world.step(10);
  for (const body of others) body.remove();
  world.step(60);
  expect([marble, bottom].map(substepsOf)).toEqual([4, 4]);
});

test('`substeps` holds for every island', () => {
  const { world } = ground({ substeps: 5 });
  const [bottom] = stack(world, [0.02, 0.02, 0.02], 12);
  world.step(10);
  expect(substepsOf(bottom)).toBe(5);
  world.set({ substeps: undefined });
  world.step();
  expect(substepsOf(bottom)).toBeGreaterThan(8);
});

test('small links take more substeps when they are heavily loaded', () => {
  const [light, heavy] = [1, 300].map((weight) => {
    const world = createWorld();
    const { links } = chain(world, { count: 5, length: 0.15, weight });
    world.step(3);
    return substepsOf(links[0]);
  });
  expect(heavy).toBeGreaterThan(light);
});

test('a tower of planks on their edges stands', () => {
  const { world } = ground();
  const shapes = [box([1.2, 0.2, 0.05]), box([0.05, 0.2, 1.2])];
  const planks = range(80).map((i) => {
    const [layer, side] = [i >> 1, (i % 2) - 0.5];
    const position = layer % 2 ? [side, 0.2 * layer + 0.1, 0] : [0, 0.2 * layer + 0.1, side];
    return world.createBody({ shape: shapes[layer % 2], position });
  });
  expect(world.settle(1200)).toBe(true);
  expect(positionOf(planks[79]).y).toBeCloseTo(7.9, 1);
});

test.each([1, 2, 3])('so does a taller one whose planks are not quite in line (seed %i)', (seed) => {
  const { world } = ground();
  const random = seededRandom(seed);
  const shapes = [box([1.14, 0.19, 0.064]), box([0.064, 0.19, 1.14])];
  const planks = range(98).map((i) => {
    const [layer, side] = [i >> 1, 0.9 * ((i % 2) - 0.5)];
    const [x, z] = (layer % 2 ? [side, 0] : [0, side]).map((at) => at + random(-0.001, 0.001));
    return world.createBody({ shape: shapes[layer % 2], position: [x, 0.19 * (layer + 0.5), z] });
  });
  world.step(480);
  expect(positionOf(planks[97]).y).toBeCloseTo(48.5 * 0.19, 1);
});

test('a crate that is pushed hard does not crush a small box against a wall', () => {
  const { world } = ground();
  world.createBody({ type: 'fixed', shape: cube, position: [-0.5, 0.5, 0] });
  world.createBody({ shape: box([0.1, 0.1, 0.1]), density: 500, position: [0.05, 0.05, 0] });
  const crate = world.createBody({ shape: box([1, 0.2, 0.5]), mass: 70, position: [0.6, 0.1, 0] });
  for (let i = 0; i < 200; i++) {
    crate.applyForce([-1000, 0, 0]);
    world.step();
  }
  expect(positionOf(crate).x).toBeGreaterThan(0.59);
});
