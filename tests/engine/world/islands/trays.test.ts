import { describe, expect, test } from 'vitest';
import {
  type PhysicsWorld,
  type RigidBody,
  box,
  compound,
  cylinder,
  sphere,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { peak, range } from '../joints/rigs.js';
import { G, ground, momentumOf, positionOf, randomTurn, velocityOf } from '../scenes.js';

const part = (size: number[], position: number[]) => ({ shape: box(size), position });

/** The x and z of a grid's cells. It is a little off centre, so that nothing balances by symmetry. */
const grid = (columns: number, rows: number, pitchX: number, pitchZ = pitchX) =>
  range(columns * rows).map((i) => [
    ((i % columns) - (columns - 1) / 2) * pitchX + 0.003,
    (Math.floor(i / columns) - (rows - 1) / 2) * pitchZ + 0.002 * Math.sin(i),
  ]);

/** A board at a height, and nine cubes of 300 g on it. */
function loadedTray(world: PhysicsWorld, mass: number | undefined, y = 0) {
  return [
    world.createBody({ shape: box([0.5, 0.02, 0.5]), position: [0, y + 0.01, 0], mass }),
    ...grid(3, 3, 0.14).map(([x, z]) =>
      world.createBody({ shape: box([0.08, 0.08, 0.08]), position: [x, y + 0.06, z], mass: 0.3 }),
    ),
  ];
}

const topSpeed = (bodies: RigidBody[]) => Math.max(...bodies.map((body) => velocityOf(body).length()));

/** `mass` is that of a half-metre tray. Without one, what carries has the default density, which is that of air. */
const SCENES: Record<string, (world: PhysicsWorld, mass?: number) => void> = {
  'cubes on a tray': loadedTray,
  'three tiers of trays'(world, mass) {
    for (const y of [0, 0.1, 0.2]) loadedTray(world, mass, y);
  },
  'bottles on a tray'(world, mass) {
    world.createBody({ shape: box([0.5, 0.02, 0.5]), position: [0, 0.01, 0], mass });
    for (const [x, z] of grid(4, 4, 0.1))
      world.createBody({ shape: cylinder(0.035, 0.3), position: [x, 0.17, z], mass: 1.2 });
  },
  'an anvil among dice'(world, mass) {
    world.createBody({ shape: box([0.6, 0.02, 0.6]), position: [0, 0.01, 0], mass });
    world.createBody({ shape: box([0.2, 0.2, 0.2]), position: [0, 0.12, 0], mass: 40 });
    for (const [x, z] of grid(6, 2, 0.08, 0.4))
      world.createBody({ shape: box([0.02, 0.02, 0.02]), position: [x, 0.03, z], mass: 0.008 });
  },
  'books in a bookcase'(world, mass) {
    const shelves = [0.01, 0.35].map((y) => part([0.8, 0.02, 0.3], [0, y, 0]));
    const sides = [-0.41, 0.41].map((x) => part([0.02, 0.7, 0.3], [x, 0.35, 0]));
    world.createBody({ shape: compound([...shelves, ...sides]), mass: mass && 10 * mass });
    for (const y of [0.14, 0.48])
      for (const [x, z] of grid(18, 1, 0.04))
        world.createBody({ shape: box([0.035, 0.24, 0.17]), position: [x, y, z], mass: 0.7 });
  },
  'cartons on a pallet'(world, mass) {
    world.createBody({ shape: box([1.2, 0.14, 0.8]), position: [0, 0.07, 0], mass: mass && 30 * mass });
    for (const y of [0.24, 0.44, 0.64])
      for (const [x, z] of grid(4, 3, 0.29, 0.26))
        world.createBody({ shape: box([0.28, 0.2, 0.25]), position: [x, y, z], mass: 10 });
  },
  'a tray that hangs from four ropes'(world, mass) {
    const [tray] = loadedTray(world, mass, 1);
    for (const [x, z] of grid(2, 2, 0.48))
      world.createJoint({ type: 'rope', a: tray, anchor: [x, 0, z], anchorB: [x, 2, z] });
  },
};

test.each(Object.keys(SCENES).flatMap((name) => [undefined, 0.03, 0.3].map((mass) => ({ name, mass }))))(
  '$name stay still and in place without sleep, at a mass of $mass',
  ({ name, mass }) => {
    const { world } = ground({ canSleep: false });
    SCENES[name](world, mass);
    const bodies = [...world.bodies];
    const starts = bodies.map(positionOf);
    world.step(300);
    expect(peak(world, 30, () => topSpeed(bodies))).toBeLessThan(0.003);
    expect(Math.max(...bodies.map((body, i) => positionOf(body).distanceTo(starts[i])))).toBeLessThan(0.006);
  },
);

test('heavy things thrown into a light crate come to sleep inside it', () => {
  const walls = [-0.24, 0.24].flatMap((at) => [
    part([0.02, 0.4, 0.5], [at, 0.22, 0]),
    part([0.46, 0.4, 0.02], [0, 0.22, at]),
  ]);
  const shape = compound([part([0.5, 0.02, 0.5], [0, 0.01, 0]), ...walls]);
  const things = [box([0.08, 0.06, 0.07]), sphere(0.04), cylinder(0.033, 0.1)];
  const damping = { linearDamping: 0.5, angularDamping: 0.5 };
  for (let seed = 0; seed < 6; seed++) {
    const random = seededRandom(seed);
    const { world } = ground();
    const crate = world.createBody({ shape, mass: 0.01 * 100 ** random(0, 1), ...damping });
    const contents = [0.1, 0.24, 0.38].flatMap((y) =>
      grid(3, 3, 0.14).map(([x, z], i) =>
        world.createBody({
          shape: things[i % 3],
          position: [x, y, z],
          quaternion: randomTurn(random),
          density: 1000,
          ...damping,
        }),
      ),
    );
    expect(world.settle(3600), `seed ${seed}`).toBe(true);
    for (const thing of contents) {
      const { x, y, z } = positionOf(thing).sub(positionOf(crate));
      expect(Math.max(Math.abs(x), Math.abs(z)), `seed ${seed}`).toBeLessThan(0.23);
      expect(y, `seed ${seed}`).toBeGreaterThan(0.04);
    }
  }
});

test('a loaded tray that is pushed over ice takes its load along, and keeps the momentum', () => {
  const { world } = ground({}, { friction: 0 });
  const bodies = loadedTray(world, 0.1);
  for (const body of bodies) body.set({ linearDamping: 0 });
  world.step(10);
  bodies[0].applyImpulse([0.28, 0, 0]);
  world.step(60);
  expect(momentumOf(bodies).x).toBeCloseTo(0.28, 4);
  for (const body of bodies) expect(velocityOf(body).x).toBeCloseTo(0.1, 3);
});

test.each([0.3, 0.005])('the floor bears the weight of a loaded tray of %s kg, to 1%%', (mass) => {
  const { world, floor } = ground({ canSleep: false });
  loadedTray(world, mass);
  world.step(120);
  let force = 0;
  floor.on('contactForce', (event) => (force += event.force));
  world.step();
  expect(Math.abs(force / ((2.7 + mass) * G) - 1)).toBeLessThan(0.01);
});

test('trays give the same bits on both back ends and across a snapshot, while bodies are added', () => {
  const [simd, js] = [true, false].map((simd) => {
    const { world } = ground({ simd, canSleep: false });
    SCENES['three tiers of trays'](world, 0.05);
    for (let i = 0; i < 20; i++) {
      world.createBody({ shape: sphere(0.02), position: [0.01 * i, 0.4 + 0.05 * i, 0], mass: 0.2 });
      world.step();
    }
    const snapshot = world.snapshot();
    world.step(40);
    const hash = world.hash();
    world.restore(snapshot);
    world.step(40);
    expect(world.hash()).toBe(hash);
    return hash;
  });
  expect(js).toBe(simd);
});

describe.each([
  { name: 'a chest on a stool', base: [0.1, 0.1, 0.1], side: 1, size: 0.3, mass: 70 },
  { name: 'cartons on a pallet', base: [1.2, 0.14, 0.8], side: 2, size: 0.3, mass: 20 },
  { name: 'cubes on a tray', base: [0.5, 0.02, 0.5], side: 3, size: 0.08, mass: 0.3 },
])('$name', ({ base, side, size, mass }) => {
  test.each([5, 20, 100].flatMap((ratio) => [false, true].map((together) => ({ ratio, together }))))(
    'dropped from 50 cm, at $ratio to 1, land dead (both fall: $together)',
    ({ ratio, together }) => {
      const { world } = ground();
      const position = [0, (together ? 0.5 : 0) + base[1] / 2, 0];
      world.createBody({ shape: box(base), position, mass: (side * side * mass) / ratio });
      const rest = base[1] + size / 2;
      const loads = grid(side, side, 1.5 * size).map(([x, z]) =>
        world.createBody({ shape: box([size, size, size]), position: [x, rest + 0.5, z], mass }),
      );
      const rebound = peak(world, 60, () => Math.max(...loads.map((load) => velocityOf(load).y)));
      expect(rebound / Math.sqrt(2 * G * 0.5)).toBeLessThan(0.25);
      expect(world.settle(300)).toBe(true);
      for (const load of loads) expect(Math.abs(positionOf(load).y - rest)).toBeLessThan(0.002);
    },
  );
});

test('a heavy weight on a light seesaw still throws what lies on the other end', () => {
  const { world } = ground();
  world.createBody({ type: 'fixed', shape: box([0.02, 0.3, 0.4]), position: [0, 0.15, 0] });
  const ends = { shape: box([0.1, 0.1, 0.1]) };
  world.createBody({ shape: box([2, 0.04, 0.3]), position: [0, 0.32, 0], mass: 1 });
  const [thrown] = [-0.9, 0.9].map((x) => world.createBody({ ...ends, position: [x, 0.39, 0], mass: 0.2 }));
  world.createBody({ ...ends, position: [0.7, 1.39, 0], mass: 50 });
  // The weight hardly slows, so the far end rises 0.9 / 0.7 times as fast as it falls, at 4.4 to 5 m/s.
  const speed = peak(world, 40, () => velocityOf(thrown).y);
  expect(speed).toBeGreaterThan(5);
  expect(speed).toBeLessThan(6.5);
});
