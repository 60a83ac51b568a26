import { describe, expect, test } from 'vitest';
import {
  type CollisionEvent,
  box,
  compound,
  createWorld,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { G, cube, ground, positionOf, record, space } from '../scenes.js';

const COLLISIONS = ['collisionEnter', 'collisionExit'] as const;

describe('collisions', () => {
  test('S3: one enter, no exit on sleep, and one exit when the floor goes', () => {
    const { world, floor } = ground();
    const body = world.createBody({ name: 'box', shape: cube, position: [0, 1, 0] });
    const log = record(body, ...COLLISIONS, 'sleep', 'wake');
    expect(world.settle()).toBe(true);
    expect(world.getContacts()[0].points).toHaveLength(4);
    floor.remove();
    world.step(60);
    expect(log).toEqual(['collisionEnter box floor', 'sleep box', 'wake box', 'collisionExit box floor']);
    expect(positionOf(body).y).toBeLessThan(-4);
  });

  test('each side gets its own normal, the points and the speed of impact', () => {
    const { world, floor } = ground();
    const ball = world.createBody({ shape: sphere(0.5), position: [1, 2.5, 0] });
    const events: CollisionEvent[] = [];
    for (const source of [floor, ball, world]) source.on('collisionEnter', (event) => events.push(event));
    world.step(60);
    expect(events.map(({ target, normal }) => [target, normal.y])).toEqual([
      [floor, 1],
      [ball, -1],
      [floor, 1],
    ]);
    expect(Math.abs(events[0].impactSpeed - Math.sqrt(4 * G))).toBeLessThan(G / 60);
    expect(events[0].points[0].position.x).toBeCloseTo(1, 5);
    expect(events[0].points[0].position.y).toBeCloseTo(0, 2);
  });

  test('a ball that rolls off an edge has a contact to show from its enter to its exit', () => {
    const world = createWorld();
    const log = record(world, ...COLLISIONS);
    world.createBody({ type: 'fixed', shape: box([6, 1, 6]), position: [0, -0.5, 0] });
    world.createBody({ shape: sphere(1), position: [0, 1.2, 0], linearVelocity: [4, 0, 0] });
    for (let i = 0; i < 90; i++) {
      world.step();
      expect(world.getContacts()).toHaveLength(log.length % 2);
    }
    expect(log).toHaveLength(2);
  });

  test('a compound reports once, not once a part', () => {
    const { world } = ground();
    const log = record(world, ...COLLISIONS);
    world.createBody({
      name: 'pair',
      shape: compound([-1, 1].map((x) => ({ shape: cube, position: [x, 0, 0] }))),
      position: [0, 1, 0],
    });
    world.settle();
    expect(log).toEqual(['collisionEnter floor pair']);
  });

  test('the contact force under a resting box is its weight', () => {
    const { world } = ground({ canSleep: false });
    const body = world.createBody({ shape: cube, mass: 3, position: [0, 0.5, 0] });
    world.step(60);
    const forces: number[] = [];
    body.on('contactForce', ({ force, normal }) => forces.push(force * normal.y));
    world.step(3);
    expect(forces).toEqual([0, 1, 2].map(() => expect.closeTo(-3 * G, 2)));
  });

  const tetrahedron = triangleMesh(
    [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
    [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  );
  test.each([cube, tetrahedron])(
    'C10: fixed and kinematic $kind shapes report to a listener, with no step',
    (shape) => {
      const world = createWorld();
      const wall = world.createBody({ name: 'wall', type: 'fixed', shape });
      const cabinet = world.createBody({ name: 'cabinet', type: 'kinematic', shape, position: [3, 0, 0] });
      const log = record(wall, ...COLLISIONS);
      for (const x of [2, 0.6, 0.4, 1.002, 5]) {
        cabinet.setPosition([x, 0, 0]);
        world.step(0);
        expect(world.stats.contacts).toBe(x < 1 ? 1 : 0);
      }
      expect(log).toEqual(['collisionEnter wall cabinet', 'collisionExit wall cabinet']);
      expect(world.stepCount).toBe(0);
    },
  );

  test('a new shape, type or material keeps a pair touching with no new event', () => {
    const { world } = ground();
    const body = world.createBody({ name: 'box', shape: cube, position: [0, 0.5, 0] });
    const log = record(body, ...COLLISIONS);
    for (const change of [
      {},
      { shape: box([2, 1, 1]) },
      { type: 'kinematic' },
      { type: 'dynamic' },
      { friction: 1 },
    ] as const) {
      body.set(change);
      world.step(5);
    }
    expect(log).toEqual(['collisionEnter box floor']);
  });
});

describe('sensors and groups', () => {
  test('a sensor reports a body that falls through it, and stops nothing', () => {
    const { world } = ground();
    const log = record(world, 'intersectionEnter', 'intersectionExit', ...COLLISIONS);
    world.createBody({ name: 'gate', type: 'fixed', sensor: true, shape: cube, position: [0, 3, 0] });
    world.createBody({ name: 'ball', shape: sphere(0.2), position: [0, 5, 0] });
    world.settle();
    expect(log).toEqual([
      'intersectionEnter gate ball',
      'intersectionExit gate ball',
      'collisionEnter floor ball',
    ]);
  });

  test('both bodies must agree to meet, and a change of mind takes effect at once', () => {
    const { world, floor } = ground({}, { collisionGroups: ['ground'] });
    const drop = (x: number, options: object) =>
      world.createBody({ shape: cube, position: [x, 0.5, 0], ...options });
    const bodies = [
      drop(0, { collidesWith: ['ground'], collisionGroups: ['crate'] }),
      drop(2, {}),
      drop(4, { collidesWith: ['wall'] }),
    ];
    const standing = () => (world.step(90), bodies.map((body) => positionOf(body).y > 0));
    expect(standing()).toEqual([true, true, false]);
    floor.set({ collidesWith: ['crate'] });
    expect(standing()).toEqual([true, false, false]);
  });
});

describe('sleep', () => {
  function twoStacks() {
    const { world } = ground();
    const stack = (x: number) =>
      [0, 1, 2].map((y) => world.createBody({ shape: cube, position: [x, y + 0.5, 0] }));
    const bodies = [...stack(0), ...stack(3)];
    expect(world.settle(120)).toBe(true);
    return { world, bodies, sleeping: () => bodies.map((body) => +body.sleeping).join('') };
  }

  test('any change wakes a whole island and no other', () => {
    const { world, bodies, sleeping } = twoStacks();
    bodies[0].set({ friction: 0.6 });
    expect(sleeping()).toBe('000111');
    bodies[1].sleep();
    bodies[5].applyForce([0, 1, 0]);
    expect(sleeping()).toBe('111000');
    expect(world.settle(60)).toBe(true);
  });

  test('an impact wakes it, and one sleepless body keeps it up', () => {
    const { world, sleeping } = twoStacks();
    world.createBody({ shape: cube, position: [0, 4, 0], canSleep: false });
    expect(world.settle(300)).toBe(false);
    expect(sleeping()).toBe('000111');
  });

  test('a change of gravity wakes everything', () => {
    const { world, bodies } = twoStacks();
    world.set({ gravity: [0, 1, 0] });
    world.step(60);
    expect(positionOf(bodies[0]).y).toBeCloseTo(1, 1);
  });
});

describe('listeners', () => {
  test('may remove and create bodies, and unsubscribe', () => {
    const { world } = ground();
    const log = record(world, ...COLLISIONS);
    world.createBody({ name: 'first', shape: cube, position: [0, 1, 0] });
    const stop = world.on('collisionEnter', ({ other }) => {
      stop();
      other.remove();
      world.createBody({ name: 'second', shape: cube, position: [0, 1, 0] });
    });
    world.step(120);
    expect(log).toEqual([
      'collisionEnter floor first',
      'collisionExit floor first',
      'collisionEnter floor second',
    ]);
  });

  test.each([
    [
      'throws',
      () => {
        throw new Error('mine');
      },
      /mine/,
    ],
    ['steps', (world: { step(): void }) => world.step(), /from one of its own listeners/],
  ])('one that %s costs no step and no other listener its event', (_, misbehave, message) => {
    const { world } = ground();
    world.createBody({ name: 'box', shape: cube, position: [0, 0.6, 0] });
    world.on('collisionEnter', () => misbehave(world));
    const log = record(world, 'collisionEnter');
    expect(() => world.step(30)).toThrow(message);
    expect([world.stepCount, log]).toEqual([30, ['collisionEnter floor box']]);
    expect(world.settle()).toBe(true);
  });

  test('one may dispose of the world', () => {
    const world = space();
    for (const x of [0, 0.5, 1]) world.createBody({ shape: cube, position: [x, 0, 0] });
    world.on('collisionEnter', () => world.dispose());
    world.step(10);
    expect([world.stepCount, world.bodies]).toEqual([1, []]);
  });
});
