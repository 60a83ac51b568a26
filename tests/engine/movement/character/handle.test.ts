import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  type BodyOptions,
  type WorldOptions,
  applySave,
  box,
  capsule,
  compound,
  createCharacter,
  createWorld,
  heightField,
  loadWorld,
  saveWorld,
  sphere,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, about, positionOf, randomShape, randomTurn, velocityOf } from '../../world/scenes.js';
import { type Block, FLOOR, Walk, among, slope, stairs } from './rig.js';

const WALL = { type: 'fixed', shape: box([0.2, 4, 9]), position: [1.1, 2, 0] } as const;

describe('passes through', () => {
  const reach = (wall: Partial<BodyOptions>, prepare?: (walk: Walk) => void) => {
    const walk = among([FLOOR]);
    walk.world.createBody({ ...WALL, name: 'wall', ...wall });
    prepare?.(walk);
    return walk.go([2, 0, 0], 60).path[59].x;
  };
  test.each<[string, ...Parameters<typeof reach>]>([
    ['a disabled body', { enabled: false }],
    ['a sensor', { sensor: true }],
    [
      'a sensor part',
      {
        shape: compound([
          { shape: WALL.shape, sensor: true },
          { shape: sphere(0.1), position: [0, 3, 0] },
        ]),
      },
    ],
    ['a body of sensor parts', { shape: compound([{ shape: WALL.shape, sensor: true }]) }],
    ['an anchor', { shape: null, position: [1, 0.9, 0] }],
    ['another group', { collidesWith: ['ghosts'] }],
    ['a one-way door', { oneWay: [1, 0, 0] }],
    ['what ignores it', {}, ({ world, body }) => world.bodies[2].set({ ignore: [body] })],
    [
      'what a filter refuses',
      {},
      ({ world }) => world.filterContacts((a, b) => ![a.name, b.name].includes('wall')),
    ],
  ])('%s', (_, wall, prepare) => expect(reach(wall, prepare)).toBeCloseTo(2, 2));

  test('nothing else', () => {
    for (const wall of [{}, { oneWay: [-1, 0, 0] }]) expect(reach(wall)).toBeCloseTo(0.7, 6);
  });
});

test.each<[string, (walk: Walk) => void]>([
  ['removed', ({ world }) => world.bodies[0].remove()],
  ['disabled', ({ world }) => world.bodies[0].set({ enabled: false })],
  ['moved away', ({ world }) => world.bodies[0].setPosition([99, 0, 0])],
  ['filtered out', ({ world }) => world.filterContacts(() => false)],
])('a sleeping character falls when its ground is %s', (_, change) => {
  const walk = among([FLOOR]);
  walk.world.settle();
  expect(walk.body.sleeping).toBe(true);
  change(walk);
  walk.world.step(61);
  expect(walk.feet.y).toBeCloseTo(-G / 2, 0);
  expect(walk.character.ground).toBeNull();
});

test('stands still while it is disabled, crouches with its feet down, and can be teleported', () => {
  const walk = among([FLOOR]);
  walk.body.set({ enabled: false });
  expect(walk.go([2, 0, 0], 30)).toMatchObject({ airborne: 30, path: { 29: { x: 0 } } });
  walk.body.set({ enabled: true });
  expect(walk.go([2, 0, 0], 30).path[29].x).toBeCloseTo(1, 6);
  for (const length of [0.4, 1.2]) {
    walk.body.set({ shape: capsule(0.3, length) });
    expect(walk.go([0, 0, 0], 1)).toMatchObject({ airborne: 0, path: [{ y: expect.closeTo(0, 6) }] });
  }
  walk.body.setPosition([9, 3, 9]);
  expect(walk.go([0, 0, 0], 60).path[59].distanceTo(new Vector3(9, 0, 9))).toBeLessThan(1e-6);
  walk.go([2, 0, 0], 1);
  walk.character.remove();
  expect(walk.go([2, 0, 0], 9).path[8].x).toBeCloseTo(9 + 2 / 60, 6);
});

test('bad input is refused by name, and changes nothing', () => {
  const { world, body, character } = among([FLOOR]);
  const kinematic = (shape: BodyOptions['shape']) =>
    world.createBody({ type: 'kinematic', shape, position: [9, 9, 9] });
  expect(() => createCharacter(world.bodies[0])).toThrow(/kinematic.*fixed/);
  expect(() => createCharacter(kinematic(null))).toThrow(/convex/);
  expect(() => createCharacter(kinematic(compound([{ shape: sphere(1) }, { shape: sphere(2) }])))).toThrow(
    /convex/,
  );
  expect(() => createCharacter(body)).toThrow(/already/);
  expect(() => character.set({ mass: 1, maxSlope: 50 })).toThrow(/maxSlope.*radians/);
  expect(() => character.move([NaN, 0, 0])).toThrow(/velocity/);
  expect(() => character.jump(-1)).toThrow(/speed/);
  world.step(9);
  expect([character.grounded, positionOf(body).x]).toEqual([true, 0]);
});

test.each<[string, { unit?: number; rate?: number; turn?: Quaternion; origin?: Vector3 }]>([
  ['in centimetres', { unit: 100 }],
  ['at 20 steps a second', { rate: 20 }],
  ['at 240 steps a second', { rate: 240 }],
  ['with gravity askew', { turn: about([1, 2, 3], 2) }],
  ['100 km from the origin', { origin: new Vector3(1e5, -1e4, 7e4) }],
])('takes stairs, stops at a steep slope and jumps %s', (_, given) => {
  const { unit = 1, rate = 60, turn = new Quaternion(), origin = new Vector3() } = given;
  const way = (vector: number[]) => new Vector3(...vector).multiplyScalar(unit).applyQuaternion(turn);
  const world = createWorld({ unitsPerMeter: unit, timeStep: 1 / rate, gravity: way([0, -G, 0]) });
  const place = (at: number[], own = new Quaternion()) => ({
    position: way(at).add(origin),
    quaternion: turn.clone().multiply(own),
  });
  for (const [size, at, own] of [FLOOR, ...stairs(4, 0.25, 0.3), slope(65, 3)])
    world.createBody({ type: 'fixed', shape: box(size.map((side) => side * unit)), ...place(at, own) });
  const body = world.createBody({
    type: 'kinematic',
    shape: capsule(0.3 * unit, 1.2 * unit),
    ...place([0, 0.9, 0]),
  });
  const character = createCharacter(body);
  const seen = () => positionOf(body).sub(origin).applyQuaternion(turn.clone().invert()).divideScalar(unit);
  character.move(way([2, 0, 0.5]));
  world.step(3 * rate);
  const foot = 3 + 1 / Math.tan((65 * Math.PI) / 180) - 0.3 * Math.tan((65 * Math.PI) / 360);
  expect(seen().distanceTo(new Vector3(foot, 1.9, 1.5))).toBeLessThan(1e-3);
  character.move([0, 0, 0]);
  character.jump(5 * unit);
  world.step(rate / 2);
  expect(seen().y).toBeCloseTo(1.9 + 2.5 - G / 8, 3);
});

test('follows a height field at full speed, comes up when it is sunk in it, and falls through a hole', () => {
  const heights = Float32Array.from({ length: 41 * 9 }, (_, i) =>
    i % 41 === 36 ? NaN : Math.sin((i % 41) / 3),
  );
  const walk = among([], 'capsule', 'boxes', { at: [-9, 9, 0] });
  const shape = heightField(heights, { columns: 41, size: [20, 4] });
  walk.world.createBody({ type: 'fixed', shape });
  walk.body.setPosition([-8, 0.3, 0]);
  walk.go([0, 0, 0], 30);
  const { path, airborne } = walk.go([5, 0, 0.2], 170);
  expect(airborne).toBe(0);
  expect(path[169].x - path[0].x).toBeCloseTo((5 * 169) / 60, 3);
  for (const { x, y } of path) expect(Math.abs(y - Math.sin((2 * x + 20) / 3))).toBeLessThan(0.08);
  expect(walk.go([1, 0, 0], 200).path[199].y).toBeLessThan(-3);
});

describe('among loose things', () => {
  /** Two characters that run and jump in a pen of loose things. Each step's input follows from its number. */
  function pen(seed: number, options?: WorldOptions) {
    const random = seededRandom(seed);
    const walls = [-3, 3].flatMap((at): Block[] => [
      [
        [0.05, 9, 9],
        [at, 4, 0],
      ],
      [
        [9, 9, 0.05],
        [0, 4, at],
      ],
    ]);
    const first = among([FLOOR, ...walls], 'capsule', 'mesh', options);
    const { world } = first;
    const walks = [first, new Walk(world, 'box', [1, 0, 1])];
    for (let i = 0; i < 14; i++)
      world.createBody({
        shape: randomShape(random, i % 3, random(0.2, 1)),
        mass: 10 ** random(-0.5, 1.5),
        position: [random(-2, 2), 0.5, random(-2, 2)],
        quaternion: randomTurn(random),
      });
    const run = (steps: number) => {
      for (let i = 0; i < steps; i++) {
        const input = seededRandom(1000 * seed + world.stepCount);
        for (const { character } of world.stepCount % 25 === 0 ? walks : []) {
          character.move([input(-3, 3), 0, input(-3, 3)]);
          if (input() < 0.3) character.jump(3);
        }
        world.step();
      }
      return world.hash();
    };
    return { world, walks, run };
  }

  test('it repeats to the bit on both back ends and across a snapshot', () => {
    const { world, run } = pen(1);
    run(110);
    const snapshot = world.snapshot();
    const hash = run(110);
    world.restore(snapshot);
    expect(run(110)).toBe(hash);
    expect(pen(1, { simd: false }).run(220)).toBe(hash);
  });

  test('it runs on to the bit from a save, and after its removal is rewound', () => {
    const { world, walks, run } = pen(2);
    run(60);
    const [bytes, snapshot] = [saveWorld(world), world.snapshot()];
    const loaded = loadWorld(bytes);
    for (const each of [world, loaded]) each.step(10);
    expect(loaded.hash()).toBe(world.hash());
    const hash = run(30);
    walks[0].character.set({ stepHeight: 0, pushForce: 0 });
    applySave(world, bytes);
    expect(run(40)).toBe(hash);
    walks[0].body.remove();
    walks[1].character.remove();
    world.restore(snapshot, { rewindBodies: true });
    expect(run(40)).toBe(hash);
  });

  test.each([0.3, 1.5, 5])('it does not shoot away a ball of %f kg that it walks on', (mass) => {
    const walk = among([FLOOR], 'capsule', 'boxes', { at: [0.05, 0.75, 0] });
    const ball = walk.world.createBody({ shape: sphere(0.35), position: [0, 0.35, 0], mass });
    let fastest = 0;
    walk.go([0, 0, 0], 20);
    walk.go(
      [-0.5, 0, 0],
      120,
      () => (fastest = Math.max(fastest, velocityOf(ball).length(), velocityOf(walk.body).x)),
    );
    // Its whole fall would give it 3.7 m/s.
    expect(fastest).toBeLessThan(3.7);
  });

  test.each(['capsule', 'box'] as const)('a %s kicks a football, and steps over a light board', (figure) => {
    const walk = among([FLOOR], figure);
    const ball = walk.world.createBody({ shape: sphere(0.11), position: [3, 0.11, 0], mass: 0.4 });
    const board = walk.world.createBody({ shape: box([0.6, 0.25, 1]), position: [1.2, 0.125, 0], mass: 3 });
    walk.go([3, 0, 0], 90);
    expect(positionOf(board).x).toBeCloseTo(1.2, 1);
    expect(velocityOf(ball).x).toBeGreaterThan(2.5);
  });
});

test('flies where it is sent when there is no gravity, and slides along what it meets', () => {
  const walk = among([FLOOR], 'capsule', 'boxes', { gravity: [0, 0, 0], at: [0, 1, 0] });
  expect(walk.go([0, 2, 0], 30).path[29].y).toBeCloseTo(2, 6);
  expect(walk.go([1, -4, 0], 60).airborne).toBe(60);
  expect(walk.feet.distanceTo(new Vector3(1, 0, 0))).toBeLessThan(1e-6);
});

test('lands on the floor under any gravity', () => {
  const walk = among([FLOOR], 'capsule', 'boxes', { gravity: [0, -1e300, 0], at: [0, 3, 0] });
  walk.go([0, 0, 0], 5);
  expect(walk.feet.y).toBeCloseTo(0, 3);
});

test('a save without caches keeps its options, its walk and its jump', () => {
  const walk = among([FLOOR, ...stairs(1, 0.2, 1)], 'box', 'boxes', { options: { stepHeight: 0 } });
  walk.character.jump(1.5);
  walk.go([1, 0, 1], 5);
  const loaded = loadWorld(saveWorld(walk.world, { caches: false }));
  for (const steps of [8, 60]) {
    for (const world of [walk.world, loaded]) world.step(steps);
    expect(positionOf(loaded.bodies[2]).distanceTo(positionOf(walk.body))).toBeLessThan(1e-6);
  }
  expect(walk.feet.x).toBeCloseTo(0.7, 3);
});
