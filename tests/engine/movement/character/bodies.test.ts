import { describe, expect, test } from 'vitest';
import { type PhysicsWorld, box, createWorld, sphere } from 'react-three-bodies/engine';
import { G, positionOf, velocityOf } from '../../world/scenes.js';
import { type Block, FLOOR, Walk, among, heights, spread } from './rig.js';

const CRATE = box([1, 1.2, 1]);

describe.each(['capsule', 'box'] as const)('a %s', (figure) => {
  function pushed(mass: number, pushForce?: number, friction = 0.5) {
    const walk = among([FLOOR], figure, 'boxes', { options: { pushForce } });
    const crate = walk.world.createBody({
      shape: CRATE,
      position: [0.8, 0.6, 0],
      mass,
      friction,
      linearDamping: 0,
    });
    walk.go([1.5, 0, 0], 120);
    expect(walk.depth).toBeLessThan(0.006);
    return positionOf(crate).x - 0.8;
  }

  test('pushes what its force can move, no faster than it walks', () => {
    expect(pushed(5)).toBeGreaterThan(2.7);
    expect(pushed(5)).toBeLessThan(3.05);
    expect(pushed(150)).toBeLessThan(0.002);
    expect(pushed(150, 2000)).toBeGreaterThan(2);
    expect(pushed(5, 0)).toBeLessThan(0.001);
    // On ice it is F t² / 2 m.
    expect(pushed(2000, 500, 0)).toBeCloseTo(0.5, 1);
  });

  test.each([0.01, 0.5])('does not crush a light thing %f m thick into a thin wall', (thickness) => {
    const walk = among(
      [
        FLOOR,
        [
          [0.005, 4, 60],
          [3, 2, 0],
        ],
      ],
      figure,
      'mesh',
    );
    const x = 2.9975 - thickness / 2;
    const thing = walk.world.createBody({
      shape: box([thickness, 1, 1]),
      position: [thickness > 0.1 ? 1 : x, 0.5, 0],
      mass: 1,
    });
    let farthest = 0;
    walk.go([10, 0, 0], 120, () => (farthest = Math.max(farthest, positionOf(thing).x)));
    expect(farthest - x).toBeLessThan(thickness > 0.1 ? 0.03 : 0.006);
    expect(positionOf(thing).x - x).toBeLessThan(0.006);
  });

  test.each([0.2, 20])(
    'lands on a crate of %f kg from 30 m without driving it into the floor, and both sleep',
    (mass) => {
      const walk = among([FLOOR], figure, 'boxes', { at: [0, 30, 0] });
      const crate = walk.world.createBody({ shape: box([1, 0.4, 1]), position: [0, 0.2, 0], mass });
      expect(Math.min(...heights(walk.go([0, 0, 0], 200).path))).toBeGreaterThan(0.38);
      walk.world.settle(900);
      expect([crate.sleeping, walk.body.sleeping, walk.character.ground?.body === crate]).toEqual([
        true,
        true,
        true,
      ]);
    },
  );

  function seeSaw(counterweight: number) {
    const world = createWorld();
    const plank = world.createBody({
      shape: box([6, 0.1, 1]),
      position: [0, -0.05, 0],
      mass: 20,
      friction: 1,
    });
    world.createJoint({ type: 'hinge', a: plank, anchor: [0, 0, 0], axis: [0, 0, 1], limits: [-0.2, 0.2] });
    world.createBody({
      shape: box([0.5, 0.3, 0.5]),
      position: [-2, 0.15, 0],
      mass: counterweight,
      friction: 1,
    });
    const walk = new Walk(world, figure, [2, 0, 0]);
    world.settle(1200);
    expect(world.bodies.every((body) => body.sleeping)).toBe(true);
    return walk;
  }

  test('tips a see-saw against a lighter load and is lifted by a heavier one, and all come to rest', () => {
    const walk = seeSaw(55);
    expect(walk.feet.y).toBeLessThan(-0.3);
    expect(seeSaw(85).feet.y).toBeGreaterThan(0.3);
    // Nearer the pivot it weighs too little.
    walk.go([-1, 0, 0], 60);
    walk.go([0, 0, 0], 240);
    expect(walk.feet.y).toBeGreaterThan(0.1);
  });

  function bridge(world: PhysicsWorld): void {
    const planks = Array.from({ length: 10 }, (_, i) =>
      world.createBody({
        shape: box([0.45, 0.06, 1.2]),
        position: [0.5 * i - 2.25, -0.03, 0],
        mass: 4,
        linearDamping: 3,
      }),
    );
    for (let i = 1; i < 10; i++)
      world.createJoint({
        type: 'hinge',
        a: planks[i],
        b: planks[i - 1],
        anchor: [-0.25, 0, 0],
        axis: [0, 0, 1],
      });
    for (const side of [-1, 1]) {
      for (const z of [-0.6, 0.6]) {
        const a = planks[side < 0 ? 0 : 9];
        world.createJoint({
          type: 'spring',
          a,
          anchor: [0.25 * side, 0, z],
          anchorB: [2.6 * side, 0, z],
          length: 0.1,
          frequency: 8,
          dampingRatio: 0.5,
        });
      }
    }
  }

  test.each([0.25, 0.9])(
    'makes a bridge sag as a body of its mass does, and rests %f m from its middle',
    (x) => {
      const [world, twin] = [createWorld(), createWorld()];
      bridge(world);
      bridge(twin);
      const walk = new Walk(world, figure, [x, 0, 0]);
      twin.createBody({ shape: box([0.3, 0.1, 0.3]), position: [x, 0.05, 0], mass: 70, friction: 2 });
      for (const each of [world, twin]) each.settle(1500);
      expect(world.bodies.every((body) => body.sleeping)).toBe(true);
      const sag = ({ bodies }: PhysicsWorld) =>
        Math.min(...bodies.slice(0, 10).map((plank) => positionOf(plank).y));
      expect(sag(world) / sag(twin)).toBeCloseTo(1, 1);
      expect(Math.abs(walk.feet.x - x)).toBeLessThan(0.15);
      expect(walk.go([-2, 0, 0], 45).airborne).toBe(0);
    },
  );

  test('falls with a light plank no faster than gravity', () => {
    const world = createWorld();
    world.createBody({ shape: box([2, 0.1, 2]), position: [0, -0.05, 0], mass: 1, linearDamping: 0 });
    expect(new Walk(world, figure).go([0, 0, 0], 60).path[59].y / (-G / 2)).toBeCloseTo(1, 1);
  });

  test('is knocked aside by a heavy body and not by a ball, which bounces off', () => {
    const walk = among([FLOOR], figure);
    const ball = walk.world.createBody({
      shape: sphere(0.1),
      position: [-1, 1.2, 0],
      linearVelocity: [8, 0, 0],
      mass: 0.4,
      restitution: 0.8,
    });
    walk.go([0, 0, 0], 20);
    expect(velocityOf(ball).x).toBeLessThan(-5);
    expect(walk.feet.length()).toBeLessThan(0.003);
    ball.remove();
    const sled = walk.world.createBody({
      shape: CRATE,
      position: [-2, 0.6, 0],
      linearVelocity: [5, 0, 0],
      mass: 630,
      friction: 0,
      linearDamping: 0,
    });
    walk.go([0, 0, 0], 20);
    expect(velocityOf(sled).x).toBeGreaterThan(4.1);
    expect(velocityOf(sled).x).toBeLessThan(4.55);
    walk.go([0, 0, 0], 30);
    expect(walk.feet.x).toBeGreaterThan(2);
    expect(walk.depth).toBeLessThan(0.011);
  });

  test('is not pressed through a wall by a heavy body', () => {
    const walk = among(
      [
        FLOOR,
        [
          [0.02, 4, 60],
          [1.01, 2, 0],
        ] as Block,
      ],
      figure,
    );
    const sled = walk.world.createBody({
      shape: CRATE,
      position: [-2, 0.6, 0],
      linearVelocity: [5, 0, 0],
      mass: 2000,
      friction: 0,
    });
    expect(Math.max(...walk.go([0, 0, 0], 90).path.map(({ x }) => x))).toBeLessThan(0.7001);
    expect(positionOf(sled).x).toBeLessThan(-0.09);
  });

  test('meets other characters, and shoves none', () => {
    const first = among([FLOOR], figure);
    const [idle, oncoming] = [
      new Walk(first.world, figure, [2, 0, 0]),
      new Walk(first.world, figure, [-3, 0, 0]),
    ];
    first.go([3, 0, 0], 60);
    expect([first.feet.x, idle.feet.x].map((x) => +x.toFixed(3))).toEqual([1.4, 2]);
    oncoming.character.move([3, 0, 0]);
    const { path } = first.go([-3, 0, 0], 90);
    expect(spread(path.slice(60).map(({ x }) => x))).toBeLessThan(1e-4);
    expect(first.feet.x - oncoming.feet.x).toBeCloseTo(0.6, 3);
  });
});

test('characters that start in one place part', () => {
  const first = among([FLOOR]);
  const all = [first, new Walk(first.world), new Walk(first.world)];
  first.world.settle();
  expect(Math.max(...all.map((walk) => walk.depth))).toBeLessThan(1e-4);
});

test('walks through a field of light balls with hardly a check', () => {
  const walk = among([FLOOR]);
  for (let i = 0; i < 12; i++)
    walk.world.createBody({
      shape: sphere(0.2),
      position: [1 + 0.5 * i, 0.2, 0.25 * Math.sin(i * 2)],
      mass: 0.3,
    });
  walk.go([3, 0, 0], 150);
  expect(walk.feet.x).toBeGreaterThan(7.2);
});

test('sets off sensors and collision events once each', () => {
  const walk = among([
    FLOOR,
    [
      [0.2, 4, 60],
      [6.1, 2, 0],
    ],
  ]);
  const { world, body } = walk;
  world.bodies[1].name = 'wall';
  world.createBody({
    name: 'gate',
    type: 'fixed',
    sensor: true,
    shape: box([0.01, 3, 3]),
    position: [1, 1, 0],
  });
  world.createBody({ name: 'crate', shape: CRATE, position: [3, 0.6, 0], mass: 5 });
  const log: string[] = [];
  for (const name of ['collisionEnter', 'collisionExit', 'intersectionEnter', 'intersectionExit'] as const)
    body.on(name, ({ other }) => log.push(`${name} ${other.name || 'floor'}`));
  walk.go([2, 0, 0], 120);
  walk.go([0, 0, 2], 60);
  walk.go([2, 0, 1], 90);
  expect(log).toEqual([
    'collisionEnter floor',
    'intersectionEnter gate',
    'intersectionExit gate',
    'collisionEnter crate',
    'collisionExit crate',
    'collisionEnter wall',
  ]);
  const speeds: number[] = [];
  body.on('collisionEnter', ({ impactSpeed }) => speeds.push(impactSpeed));
  walk.character.jump(4);
  walk.go([2, 0, 0], 60);
  expect(speeds).toEqual([expect.closeTo(4, 0)]);
});
