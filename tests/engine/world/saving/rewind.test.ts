import { expect, test } from 'vitest';
import { sphere } from 'react-three-bodies/engine';
import { validateWorld } from '../../../../src/engine/world/validate.js';
import { cube, ground, record } from '../scenes.js';

const REWIND = { rewindBodies: true };

function scene() {
  const { world } = ground();
  const crates = [0, 1, 2, 3].map((i) =>
    world.createBody({ shape: cube, position: [0.2 * i, 1 + 1.2 * i, 0] }),
  );
  const rope = world.createJoint({ type: 'rope', a: crates[3], anchorB: [0, 6, 0], breakForce: 500 });
  const hinge = world.createJoint({ type: 'hinge', a: crates[1], b: crates[2], anchor: [0, 0.6, 0] });
  world.step(20);
  return { world, crates, rope, hinge };
}

test('a rewind undoes making, removing and breaking, and old handles work again', () => {
  const [plain, { world, crates, rope, hinge }] = [scene(), scene()];
  const events = record(crates[2], 'sleep');
  const snapshot = world.snapshot();
  crates[2].remove();
  crates[3].applyImpulse([0, -100, 0]);
  const ball = world.createBody({ shape: sphere(0.5), position: [0, 9, 0] });
  const rod = world.createJoint({ type: 'rod', a: ball, b: crates[0] });
  world.step(40);
  expect([rope.removed, hinge.removed]).toEqual([true, true]);
  expect(() => world.restore(snapshot)).toThrow(/rewindBodies/);

  world.restore(snapshot, REWIND);
  validateWorld(world.internals);
  expect([ball, rod, crates[2], rope, hinge].map(({ removed }) => removed)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(world.bodies.slice(1).every((body, i) => body === crates[i])).toBe(true);
  for (const each of [plain, { world, crates, hinge }]) {
    each.crates[2].applyImpulse([1, 0, 0]);
    each.hinge.set({ limits: [-0.1, 0.1] });
    each.world.createBody({ shape: sphere(0.4), position: [0.3, 9, 0] });
    each.world.step(120);
  }
  expect(world.hash()).toBe(plain.world.hash());
  crates[2].sleep();
  world.step(0);
  expect(events).toHaveLength(1);
});

test('it also goes forwards, to a future that another has replaced', () => {
  const { world, crates } = scene();
  const start = world.snapshot();
  const futures = [0, 1].map((i) => {
    world.restore(start, REWIND);
    crates[i].remove();
    const ball = world.createBody({ shape: sphere(0.3 + 0.1 * i), position: [0, 7, 0] });
    world.step(30);
    const snapshot = world.snapshot();
    world.step(30);
    return { snapshot, ball, hash: world.hash() };
  });
  for (const { snapshot, ball, hash } of [...futures, ...futures]) {
    world.restore(snapshot, REWIND);
    validateWorld(world.internals);
    world.step(30);
    expect([world.hash(), world.bodies.at(-1) === ball]).toEqual([hash, true]);
  }
});
