import { expect, test } from 'vitest';
import { box, slideTo, sphere } from 'react-three-bodies/engine';
import { validateWorld } from '../../../../src/engine/world/validate.js';
import { cube, ground, heap, positionOf, space } from '../scenes.js';

function crateOnTable() {
  const { world } = ground();
  const table = world.createBody({ type: 'fixed', shape: box([2, 0.1, 2]), position: [0, 2, 0] });
  const crate = world.createBody({ shape: cube, position: [0, 2.55, 0] });
  const events: string[] = [];
  world.settle();
  for (const name of ['collisionEnter', 'collisionExit'] as const) table.on(name, () => events.push(name));
  return { world, table, crate, events };
}

test.each(['table', 'crate', 'filter'])('a sleeping crate falls through once the %s says so', (who) => {
  const { world, table, crate, events } = crateOnTable();
  if (who === 'table') table.set({ ignore: [crate] });
  if (who === 'crate') crate.set({ ignore: [table] });
  const remove = world.filterContacts((a, b) => who !== 'filter' || a !== table || b !== crate);
  world.settle();
  expect(positionOf(crate).y).toBeCloseTo(0.5, 2);
  expect(events).toEqual(['collisionExit']);
  remove();
  for (const body of [table, crate]) body.set({ ignore: undefined });
  crate.setPosition([0, 3, 0]);
  world.settle();
  expect(positionOf(crate).y).toBeCloseTo(2.55, 2);
});

test('a new answer acts in the very next step', () => {
  const { world, crate } = crateOnTable();
  let isSolid = true;
  crate.set({ canSleep: false });
  world.filterContacts(() => isSolid);
  world.step(5);
  isSolid = false;
  world.step();
  expect(crate.getLinearVelocity().y).toBeCloseTo(-9.81 / 60, 4);
});

test('a bullet passes a wall that the filter refuses, and no other', () => {
  const world = space();
  const walls = [5, 7].map((x) =>
    world.createBody({ type: 'fixed', shape: box([0.01, 2, 2]), position: [x, 0, 0] }),
  );
  const bullet = world.createBody({ shape: sphere(0.01), linearVelocity: [200, 0, 0] });
  world.filterContacts((a) => a !== walls[0]);
  world.step(10);
  expect(positionOf(bullet).x).toBeCloseTo(6.985, 2);
});

test('a filter that reads, queries and agrees changes no bit', () => {
  const [plain, filtered] = [heap({}, 14), heap({}, 14)];
  filtered.filterContacts(
    (a, b) => a.serial < b.serial && !!filtered.raycast([0, 99, 0], [0, -1, 0]) && !!a.getPosition(),
  );
  for (const world of [plain, filtered]) world.step(150);
  expect(filtered.hash()).toBe(plain.hash());
});

test('a filter that changes the world is told so, and the world stays whole', () => {
  const world = heap({}, 7);
  const count = world.bodies.length;
  world.filterContacts((_, b) => (b.remove(), true));
  expect(() => world.step(60)).toThrow(/contact filter may only read/);
  expect(world.bodies).toHaveLength(count);
  validateWorld(world.internals);
});

test('placement honours ignore, which takes bodies of one world', () => {
  const world = space();
  const wall = world.createBody({ type: 'fixed', shape: cube, position: [2, 0, 0] });
  const body = world.createBody({ type: 'kinematic', shape: cube, ignore: [wall] });
  slideTo(body, [5, 0, 0]);
  expect(positionOf(body).x).toBe(5);
  expect(() => space().createBody({ shape: cube, ignore: [wall] })).toThrow(/same world/);
});
