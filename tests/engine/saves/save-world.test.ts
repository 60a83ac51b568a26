import { expect, test } from 'vitest';
import {
  type PhysicsWorld,
  applySave,
  box,
  createWorld,
  loadWorld,
  saveShape,
  saveWorld,
  sphere,
} from 'react-three-bodies/engine';
import { validateWorld } from '../../../src/engine/world/validate.js';
import { cube, ground, positionOf, record, velocityOf } from '../world/scenes.js';
import { named, sampleWorld } from './samples.js';

const optionsIn = (world: PhysicsWorld) =>
  world.bodies.map((body) => {
    const { shape, ignore, ...options } = body.getOptions();
    return { ...options, shape: shape && saveShape(shape), ignore: ignore!.map(({ name }) => name) };
  });

function expectSameFuture(worlds: PhysicsWorld[], steps = 60) {
  for (const world of worlds) {
    validateWorld(world.internals);
    world.step(steps);
  }
  expect(new Set(worlds.map((world) => `${world.stepCount} ${world.hash()}`)).size).toBe(1);
}

test.each([0, 1, 45])(
  'a world saved at step %s runs on to the bit: new, on the other back end, or applied',
  (steps) => {
    const world = sampleWorld();
    world.step(steps);
    named(world, 'box').applyForce([0, 3, 1]);
    named(world, 'table').moveTo([6, 0.11, 5]);
    const bytes = saveWorld(world);
    const later = sampleWorld();
    later.step(70);
    const copies = [loadWorld(bytes), loadWorld(bytes, { simd: false }), sampleWorld(), later];
    for (const copy of copies.slice(2)) expect(applySave(copy, bytes)).toEqual({ missing: [], extra: [] });
    expect(copies[1].stats.backend).toBe('js');
    for (const copy of copies) expect(optionsIn(copy)).toEqual(optionsIn(world));
    expectSameFuture([world, ...copies]);
  },
);

test('without its caches a save keeps every option, pose, velocity, angle and sleeper, and runs on closely', () => {
  const world = sampleWorld();
  world.step(45);
  const bytes = saveWorld(world, { caches: false });
  expect(bytes.length).toBeLessThan(saveWorld(world).length / 2);
  const applied = sampleWorld();
  applySave(applied, bytes);
  const copies = [loadWorld(bytes), loadWorld(saveWorld(world), { caches: false }), applied];
  const hinge = world.joints[2].value;
  expect(Math.abs(hinge)).toBeGreaterThan(4 * Math.PI);
  for (const copy of copies) {
    validateWorld(copy.internals);
    expect([copy.hash(), copy.stepCount]).toEqual([world.hash(), 45]);
    expect(optionsIn(copy)).toEqual(optionsIn(world));
    copy.joints.forEach(({ value }, i) => expect(value).toBeCloseTo(world.joints[i].value, 9));
  }
  for (const each of [world, ...copies]) each.step(5);
  for (const copy of copies) {
    expect(named(copy, 'sleeper').sleeping).toBe(true);
    copy.bodies.forEach((body, i) =>
      expect(positionOf(body).distanceTo(positionOf(world.bodies[i])), body.name).toBeLessThan(0.02),
    );
  }
});

test('a moveTo does not become a lasting velocity', () => {
  const world = createWorld();
  world.createBody({ type: 'kinematic', shape: cube, angularVelocity: [0, 1, 0] }).moveTo([1, 0, 0]);
  world.step();
  const [lift] = loadWorld(saveWorld(world, { caches: false })).bodies;
  expect([velocityOf(lift).length(), lift.getAngularVelocity().y]).toEqual([0, 1]);
});

function crates(names: string[]) {
  const { world } = ground();
  const bodies = names.map((name, i) =>
    world.createBody({ name, shape: cube, position: [0.1 * i, 1 + 1.2 * i, 0] }),
  );
  return { world, bodies };
}

test('bodies are matched by name in any order and any rows, and older snapshots still work', () => {
  const { world } = crates(['a', 'b', '', 'c', '']);
  world.step(30);
  const { world: other, bodies } = crates(['gone', '', 'c', 'b', '', 'a']);
  bodies[0].remove();
  other.step(10);
  const [snapshot, hash] = [other.snapshot(), other.hash()];
  expect(applySave(other, saveWorld(world))).toEqual({ missing: [], extra: [] });
  expect(bodies[5].getPosition()).toEqual(named(world, 'a').getPosition());
  expect(bodies[1].getPosition()).toEqual(named(world, '').getPosition());
  expectSameFuture([world, other]);
  other.restore(snapshot);
  validateWorld(other.internals);
  expect(other.hash()).toBe(hash);
});

test('it names what is missing, and leaves extra bodies as they are', () => {
  const { world } = crates(['a', 'b']);
  world.settle();
  const { world: other } = crates(['a']);
  const sleeper = other.createBody({ shape: cube, position: [5, 0.5, 0] });
  const visitor = other.createBody({ shape: cube, position: [0.995, 0.5, 0], linearVelocity: [0, 0, 2] });
  sleeper.sleep();
  expect(applySave(other, saveWorld(world))).toEqual({ missing: ['b'], extra: [sleeper, visitor] });
  expect(named(other, 'a').getPosition()).toEqual(named(world, 'a').getPosition());
  expect([sleeper.sleeping, visitor.sleeping, velocityOf(visitor).z]).toEqual([true, false, 2]);
  validateWorld(other.internals);
});

test('options, shapes and joints that have changed since go back, and handles stay', () => {
  const world = sampleWorld();
  world.step(20);
  const bytes = saveWorld(world);
  const [weld, ball] = world.joints;
  world.set({ gravity: [1, 0, 0], substeps: 9 });
  named(world, 'box').set({ shape: sphere(1), type: 'fixed', friction: 0, userData: 7 });
  named(world, 'odd').set({ mass: undefined, ignore: [], centerOfMass: undefined });
  weld.remove();
  ball.set({ swing: undefined, enabled: false });
  const added = world.createJoint({ type: 'rod', a: named(world, 'hull'), b: named(world, 'cone') });
  world.step(20);
  applySave(world, bytes);
  expect([world.joints.length, world.joints[1], added.removed]).toEqual([7, ball, true]);
  expect(optionsIn(world)).toEqual(optionsIn(loadWorld(bytes)));
  expectSameFuture([world, loadWorld(bytes)]);
});

test('a save is silent, keeps listeners, and drops a grab and a filter', () => {
  const { world, bodies } = crates(['a', 'b']);
  const removeFilter = world.filterContacts((a, b) => a.name + b.name !== 'ab');
  const hold = bodies[1].grab([0, 2, 0]);
  world.step(60);
  for (const caches of [true, false]) {
    const { world: other } = crates(['a', 'b']);
    const events = record(other, 'collisionEnter', 'collisionExit');
    applySave(other, saveWorld(world, { caches }));
    other.step(0);
    expect(events).toEqual([]);
    other.step(90);
    expect(events).toHaveLength(1);
    expect(positionOf(named(other, 'b')).y).toBeCloseTo(1.5, 1);
  }
  const copy = loadWorld(saveWorld(world));
  hold.release();
  removeFilter();
  expectSameFuture([world, copy]);
});

test('user data must be JSON, and an object that would be saved alike is kept', () => {
  const { world, bodies } = crates(['a']);
  const userData = (bodies[0].userData = { price: 3, onSale() {} });
  const bytes = saveWorld(world);
  applySave(world, bytes);
  expect(bodies[0].userData).toBe(userData);
  Object.assign(userData, { self: userData });
  expect(() => saveWorld(world)).toThrow(/the userData of body 'a' is not JSON/);
  applySave(world, bytes);
  expect(bodies[0].userData).toEqual({ price: 3 });
});

test('a save in other units, or a world that is gone, is refused', () => {
  const small = createWorld({ unitsPerMeter: 1000 });
  small.createBody({ shape: box([600, 720, 560]) });
  const bytes = saveWorld(small);
  expectSameFuture([small, loadWorld(bytes)]);
  expect(() => applySave(createWorld(), bytes)).toThrow(
    /unitsPerMeter must be 1000, as in the save, but got 1/,
  );
  small.dispose();
  expect(() => saveWorld(small)).toThrow(/disposed/);
  expect(() => applySave(null as never, bytes)).toThrow(/^world must be a world/);
});
