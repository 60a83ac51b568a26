import { expect, test } from 'vitest';
import { type PhysicsWorld, createWorld, sphere } from 'react-three-bodies/engine';
import { cube, heap, positionOf } from '../scenes.js';

const run = (world: PhysicsWorld, steps: number) => (world.step(steps), world.hash());
const expected = run(heap(), 300);

test('S5: 300 steps give the same hash twice, and again from a snapshot at step 90', () => {
  const world = heap();
  const at90 = run(world, 90);
  const snapshot = world.snapshot();
  expect(run(world, 210)).toBe(expected);
  for (let i = 0; i < 2; i++) {
    world.restore(snapshot);
    expect([world.stepCount, world.hash()]).toEqual([90, at90]);
    expect(run(world, 210)).toBe(expected);
  }
  expect(at90).not.toBe(expected);
});

test('both back ends give the same bits', () => {
  const plain = heap({ simd: false });
  expect([heap().stats.backend, plain.stats.backend]).toEqual(['simd', 'js']);
  expect(run(plain, 300)).toBe(expected);
});

test('queries, listeners, step(0) and another world in between change nothing', () => {
  const world = heap();
  const other = heap({ unitsPerMeter: 2 }, 10, 2);
  world.on('contactForce', () => {});
  for (let i = 0; i < 300; i++) {
    world.raycast([1, 20, 1], [0, -1, 0]);
    world.overlapShape(sphere(1), {});
    world.getContacts();
    world.step(0);
    other.step();
    world.step();
  }
  expect(world.hash()).toBe(expected);
});

test('a restarted world runs as a new one does, whatever its past', () => {
  const world = heap();
  const starts = world.bodies.map((body) => ({
    position: body.getPosition(),
    quaternion: body.getQuaternion(),
  }));
  const visitor = world.createBody({ shape: cube, position: [1, 15, 1] });
  world.step(200);
  visitor.remove();
  world.bodies.forEach((body, i) =>
    body.set({ ...starts[i], linearVelocity: [0, 0, 0], angularVelocity: [0, 0, 0] }),
  );
  world.restart();
  expect(run(world, 300)).toBe(expected);
});

test('C11: restore brings back shapes, types and settings, and queries see it at once', () => {
  const world = createWorld();
  const body = world.createBody({ shape: cube });
  const snapshot = world.snapshot();
  body.set({ shape: sphere(3), type: 'fixed', position: [9, 0, 0] });
  world.set({ gravity: [0, 1, 0] });
  world.restore(snapshot);
  expect([body.type, body.shape, body.mass]).toEqual(['dynamic', cube, 1]);
  expect(world.raycast([-5, 0, 0], [1, 0, 0])?.distance).toBeCloseTo(4.5, 12);
  world.step(10);
  expect(positionOf(body).y).toBeLessThan(-0.1);
});

test('restore refuses, saying why, and changes nothing', () => {
  const world = heap({}, 3);
  const snapshot = world.snapshot();
  world.step(5);
  const joint = world.createJoint({ type: 'ball', a: world.bodies[1] });
  const hash = world.hash();
  expect(() => world.restore(snapshot)).toThrow(/joints have come or gone since \(1 added, 0 removed\)/);
  expect(() => world.restore(heap({}, 3).snapshot())).toThrow(/another world/);
  expect(() => world.restore({ stepCount: 0 })).toThrow(/snapshot must be/);
  expect(world.hash()).toBe(hash);

  joint.remove();
  world.createBody({ shape: cube }).remove();
  world.restore(snapshot);
  expect(run(world, 60)).toBe(run(heap({}, 3), 60));
  world.bodies[2].remove();
  expect(() => world.restore(snapshot)).toThrow(/bodies have come or gone since \(0 added, 1 removed\)/);
});
