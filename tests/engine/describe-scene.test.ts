import { box, compound, createWorld, describeScene, sphere } from 'react-three-bodies/engine';
import { expect, test } from 'vitest';

function shelf({ mugAt = 1, isReversed = false } = {}) {
  const world = createWorld();
  const bodies = [
    { name: 'floor', type: 'fixed', shape: box([10, 1, 10]), position: [0, -0.5, 0] },
    { name: 'crate', shape: box([1, 1, 1]), position: [-2, 0.5, 0] },
    { name: 'mug', shape: box([0.2, 0.2, 0.2]), position: [mugAt, 0.1, 0] },
  ] as const;
  for (const options of isReversed ? [...bodies].reverse() : bodies) world.createBody(options);
  world.settle();
  return world;
}

test('it gives each body its state, pose and contacts', () => {
  expect(describeScene(shelf(), { digits: 2 }).split('\n')).toEqual([
    'crate: dynamic, asleep',
    'crate: position -2.00, 0.50, 0.00',
    'crate: quaternion 0.00, 0.00, 0.00, 1.00',
    'crate: touches floor',
    'floor: fixed',
    'floor: position 0.00, -0.50, 0.00',
    'floor: quaternion 0.00, 0.00, 0.00, 1.00',
    'mug: dynamic, asleep',
    'mug: position 1.00, 0.10, 0.00',
    'mug: quaternion 0.00, 0.00, 0.00, 1.00',
    'mug: touches floor',
  ]);
});

test('the only line that differs names the body that moved', () => {
  const before = describeScene(shelf()).split('\n');
  const after = describeScene(shelf({ mugAt: 1.002 })).split('\n');
  expect(after.filter((line, i) => line !== before[i])).toEqual([
    expect.stringMatching(/^mug: position 1.002/),
  ]);
});

test('the order of mounting, the sign of a quaternion and the sign of zero change nothing', () => {
  expect(describeScene(shelf({ isReversed: true }))).toBe(describeScene(shelf()));
  const turned = (sign: number) => {
    const world = createWorld();
    world.createBody({ shape: sphere(1), position: [sign * 1e-9, 0, 0], quaternion: [0, sign, 0, 1e-9] });
    return describeScene(world);
  };
  expect(turned(-1)).toBe(turned(1));
});

test('every body has a label of its own, on one line', () => {
  const world = createWorld();
  ['', '', 'a', 'a', 'a (1)', 'two\nlines', '<sphere>', 'Küche 2'].forEach((name, i) =>
    world.createBody({ name, type: 'fixed', shape: sphere(1), position: [3 * i, 0, 0] }),
  );
  const lines = describeScene(world).split('\n');
  expect(lines.filter((line) => line.endsWith(': fixed')).map((line) => line.slice(0, -7))).toEqual([
    '"<sphere>"',
    '"a (1)"',
    '"two\\nlines"',
    '<sphere> (1)',
    '<sphere> (2)',
    'Küche 2',
    'a (1)',
    'a (2)',
  ]);
});

test('it names the parts that touch, and sensors and disabled bodies', () => {
  const world = createWorld();
  const table = compound([{ name: 'top', shape: box([2, 0.1, 2]) }]);
  world.createBody({ name: 'table', type: 'fixed', shape: table });
  world.createBody({ name: 'ball', shape: sphere(0.1), position: [0, 0.15, 0] });
  world.createBody({ name: 'zone', type: 'fixed', sensor: true, shape: sphere(1) });
  world.createBody({ name: 'spare', enabled: false, shape: sphere(1) });
  expect(describeScene(world).split('\n')).toEqual(
    expect.arrayContaining(['ball: touches table at top', 'zone: fixed sensor', 'spare: dynamic, disabled']),
  );
});

test('describing a world does not change how it goes on', () => {
  const [watched, alone] = [shelf(), shelf()];
  for (const world of [watched, alone]) world.bodies[1].applyImpulse([6, 2, 0]);
  for (let step = 0; step < 60; step++) {
    describeScene(watched);
    watched.step();
  }
  alone.step(60);
  expect(watched.hash()).toBe(alone.hash());
});

test('bad input is named', () => {
  const world = shelf();
  expect(() => describeScene({ current: world } as never)).toThrow(/world must be a PhysicsWorld/);
  for (const digits of [-1, 1.5, 16])
    expect(() => describeScene(world, { digits })).toThrow(/digits must be/);
  world.dispose();
  expect(() => describeScene(world)).toThrow(/disposed/);
});
