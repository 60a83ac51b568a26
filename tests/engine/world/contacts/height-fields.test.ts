import {
  box,
  compound,
  convexHull,
  createWorld,
  cylinder,
  distanceBetween,
  type PhysicsWorld,
  type RigidBody,
  sphere,
} from 'react-three-bodies/engine';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { flat, groundOf, hills, worldOn } from '../../shapes/height-field/grounds.js';
import {
  about,
  G,
  pointOn,
  positionOf,
  randomShape,
  randomTurn,
  randomVector,
  record,
  spinOf,
  velocityOf,
} from '../scenes.js';

const UNDAMPED = { linearDamping: 0, angularDamping: 0 };
const SEEDS = Array.from({ length: Number(process.env.SOAK ?? 1) }, (_, i) => i + 1);
const level = groundOf(flat, [16, 16], [64, 64]).field;
const hilly = groundOf(hills, [32, 32], [64, 64]).field;

const stool = compound([
  { shape: box([0.5, 0.05, 0.5]), position: [0, 0.25, 0] },
  ...[-0.2, 0.2].flatMap((x) =>
    [-0.2, 0.2].map((z) => ({ shape: box([0.05, 0.5, 0.05]), position: [x, 0, z] })),
  ),
]);
const board = box([1.5, 0.02, 0.6]);
const sheet = convexHull([-0.3, 0, -0.2, 0.3, 0, -0.2, 0.3, 0, 0.2, -0.3, 0, 0.2]);
const ROUNDED = [box([0.6, 0.4, 0.5], { radius: 0.1 }), cylinder(0.3, 0.2, { edgeRadius: 0.05 })];

/** How far a body's centre is above the ground, which is the world's first body. */
function heightOf(world: PhysicsWorld, body: RigidBody): number {
  const { x, y, z } = body.shape.mass.center;
  const centre = pointOn(body, [x, y, z]);
  const filter = (other: RigidBody) => other === world.bodies[0];
  return centre.y - world.raycast([centre.x, 99, centre.z], [0, -1, 0], { filter })!.point.y;
}

describe.each([
  ['one field', [[level, 0]]],
  [
    'two fields side by side',
    [
      [level, -8],
      [level, 8],
    ],
  ],
  ['two parts side by side', [[compound([-8, 8].map((x) => ({ shape: level, position: [x, 0, 0] }))), 0]]],
] as const)('on %s', (_, tiles) => {
  test.each([
    ['ball', sphere(0.25)],
    ['box', box([0.8, 0.5, 0.6])],
    ['rounded box', box([0.8, 0.5, 0.6], { radius: 0.05 })],
    ['can', cylinder(0.4, 0.5)],
    ['rounded can', cylinder(0.4, 0.5, { edgeRadius: 0.05 })],
  ])('a %s slides over the seams without a bump', (_, shape) => {
    for (const linearVelocity of [
      [4, 0, 0],
      [3, 0, -3],
      [9, 0, 2],
      [0.7, 0, 0.1],
    ]) {
      const world = createWorld();
      for (const [tile, x] of tiles) worldOn(tile, { position: [x, 0, 0], friction: 0 }, world);
      const position = [-linearVelocity[0] / 2 - 0.3, 0.25, 0];
      const body = world.createBody({ shape, position, linearVelocity, friction: 0, ...UNDAMPED });
      let bump = 0;
      for (let i = 0; i < 70; i++) {
        world.step();
        bump = Math.max(bump, Math.abs(positionOf(body).y - 0.25));
      }
      expect(bump).toBeLessThan(0.001);
      expect(velocityOf(body).distanceTo(new Vector3(...linearVelocity))).toBeLessThan(0.01);
      expect(spinOf(body).length()).toBeLessThan(0.02);
    }
  });
});

test('a ball rolls down a slope at 5/7 of g sin θ, whether the heights rise or the field is turned', () => {
  const angle = Math.atan(0.25);
  for (const { world } of [
    worldOn(groundOf((x) => x / 4).field),
    worldOn(level, { quaternion: about([0, 0, 1], angle) }),
  ]) {
    const position = [-0.3 * Math.sin(angle), 0.3 * Math.cos(angle), 0.1];
    const ball = world.createBody({ shape: sphere(0.3), position, ...UNDAMPED });
    world.step(120);
    expect(velocityOf(ball).length()).toBeCloseTo(2 * (5 / 7) * G * Math.sin(angle), 1);
  }
});

test('a hole lets through what fits, and its rim carries what does not', () => {
  const { field } = groundOf((x, z) => (Math.hypot(x, z) < 0.3 ? NaN : 0), [8, 8], [32, 32]);
  const ends = [sphere(0.2), box([0.3, 0.3, 0.3]), box([2, 0.2, 2]), board, sphere(1)].map((shape) => {
    const { world } = worldOn(field);
    const body = world.createBody({ shape, position: [0, 1.2, 0] });
    world.step(120);
    return positionOf(body).y;
  });
  expect(Math.max(ends[0], ends[1])).toBeLessThan(-10);
  // The hole is narrowest across a diagonal, where its rim is 0.5 / √2 from the centre.
  expect(ends.slice(2)).toEqual([0.1, 0.01, Math.sqrt(1 - 0.125)].map((y) => expect.closeTo(y, 2)));
});

test('a sheet that stands in the ground along a seam comes up', () => {
  for (const x of [0, 0.002, 0.004]) {
    const { world, ground } = worldOn(hilly);
    const body = world.createBody({
      shape: sheet,
      position: [x, 0.1, 0],
      quaternion: about([0, 0, 1], Math.PI / 2),
    });
    world.step(60);
    expect(distanceBetween(ground, body).distance).toBeGreaterThan(-0.005);
    expect(heightOf(world, body)).toBeGreaterThan(0);
  }
});

test('a body in a cave stays there', () => {
  const { world } = worldOn(level);
  worldOn(box([9, 1, 9]), { position: [0, -3.5, 0] }, world);
  const body = world.createBody({ shape: box([1, 1, 1]), position: [0, -2, 0] });
  world.step(90);
  expect(positionOf(body).y).toBeCloseTo(-2.5, 2);
});

describe.each(SEEDS)('seed %s', (seed) => {
  const shapeFor = (random: ReturnType<typeof seededRandom>, i: number, size: number) =>
    [stool, board, sheet, ...ROUNDED][i % 12] ?? randomShape(random, i, size);

  test('no fast body passes through', () => {
    const random = seededRandom(seed);
    for (let i = 0; i < 36; i++) {
      const { world } = worldOn(hilly);
      const body = world.createBody({
        shape: shapeFor(random, i, i < 24 ? 0.1 : 1),
        position: [random(-3, 3), 3, random(-3, 3)],
        quaternion: randomTurn(random),
        linearVelocity: [random(-20, 20), random(-150, -30), random(-20, 20)],
        angularVelocity: randomVector(random, 20),
      });
      for (let step = 0; step < 15 && positionOf(body).setY(0).length() < 12; step++) {
        expect(heightOf(world, body), `body ${i}, step ${step}`).toBeGreaterThan(-0.005);
        world.step();
      }
    }
  });

  test('a body that is put partly into the ground comes up, and is not thrown', () => {
    const random = seededRandom(seed);
    for (let i = 0; i < 24; i++) {
      const { world, ground } = worldOn(hilly);
      const [x, z] = [random(-5, 5), random(-5, 5)];
      const body = world.createBody({
        // The last kind has two loose parts, of which one may be wholly buried, and then stays so.
        shape: i % 7 === 6 ? sheet : shapeFor(random, i, 1),
        position: [x, hills(x, z) + random(-0.2, 0.1), z],
        quaternion: randomTurn(random),
      });
      if (distanceBetween(ground, body).distance > -0.02) continue;
      let fastest = 0;
      for (let step = 0; step < 90; step++) {
        world.step();
        fastest = Math.max(fastest, velocityOf(body).y);
      }
      expect(heightOf(world, body), `body ${i}`).toBeGreaterThan(-0.005);
      expect(distanceBetween(ground, body).distance, `body ${i}`).toBeGreaterThan(-0.012);
      expect(fastest, `body ${i}`).toBeLessThan(4);
    }
  });

  test('a heap has the same bits on both back ends and after a snapshot, and comes to rest on the ground', () => {
    const [world, plain] = [true, false].map((simd) => {
      const random = seededRandom(seed);
      const { world } = worldOn(hilly, {}, createWorld({ simd }));
      for (let i = 0; i < 24; i++) {
        world.createBody({
          shape: shapeFor(random, i, 0.8),
          position: [2 * (i % 5) - 4, i % 4 ? 2 : 0, 2 * Math.floor(i / 5) - 4].map((n, axis, [x, , z]) =>
            axis === 1 ? n + hills(x, z) : n,
          ),
          quaternion: randomTurn(random),
          rollingFriction: 0.3,
        });
      }
      world.step(20);
      return world;
    });
    const snapshot = world.snapshot();
    for (const each of [world, plain]) each.step(80);
    expect(world.hash()).toBe(plain.hash());
    world.restore(snapshot);
    // A query fills the field's caches otherwise.
    world.castShape(sphere(3), { position: [-20, 3, -20] }, [1, 0, 1]);
    world.step(80);
    expect(world.hash()).toBe(plain.hash());
    world.step(500);
    for (const body of world.bodies.slice(1)) {
      expect(heightOf(world, body)).toBeGreaterThan(-0.005);
      expect(distanceBetween(world.bodies[0], body).distance).toBeGreaterThan(-0.012);
      expect(velocityOf(body).length()).toBeLessThan(0.05);
    }
  });
});

test.each([
  [100, 0],
  [1, 1e6],
])('bodies rest on it with %s units a metre, %s from the origin, under a sideways gravity', (unit, far) => {
  const world = createWorld({ unitsPerMeter: unit, gravity: [G * unit, 0, 0] });
  const { field } = groundOf(flat, [16 * unit, 16 * unit], [32, 32]);
  worldOn(field, { position: [far, far, 0], quaternion: about([0, 0, 1], Math.PI / 2) }, world);
  const bodies = [-3, -0.4, 0.2].map((x, i) =>
    world.createBody({ shape: box([unit, unit, unit]), position: [far + x * unit, far, 2 * i * unit] }),
  );
  world.step(180);
  for (const body of bodies) expect((positionOf(body).x - far) / unit).toBeCloseTo(-0.5, 2);
  expect(world.stats.awakeBodies).toBe(0);
});

test('a kinematic field lifts and carries, and a fast one leaves nothing behind', () => {
  for (const linearVelocity of [
    [1, 0.5, 0],
    [0, 40, 0],
  ]) {
    const { world, ground } = worldOn(level, { type: 'kinematic', linearVelocity });
    const bodies = [box([0.4, 0.4, 0.4]), board, ROUNDED[0]].map((shape, i) =>
      world.createBody({ shape, position: [0, 1, 2 * i], ...UNDAMPED }),
    );
    world.step(120);
    for (const body of bodies) {
      expect(positionOf(body).y).toBeGreaterThan(positionOf(ground).y);
      if (linearVelocity[0]) expect(velocityOf(body).distanceTo(velocityOf(ground))).toBeLessThan(0.01);
    }
  }
});

test('as a part it has its own name and friction', () => {
  const { world } = worldOn(
    compound([
      { shape: level, name: 'ice', friction: 0, position: [0, 0, -8] },
      { shape: level, name: 'grass', friction: 1, position: [0, 0, 8], quaternion: about([0, 1, 0], 1) },
    ]),
  );
  const met: unknown[] = [];
  const crates = [-8, 8].map((z) =>
    world.createBody({
      shape: box([1, 0.2, 1]),
      position: [0, 0.1, z],
      linearVelocity: [3, 0, 0],
      ...UNDAMPED,
    }),
  );
  for (const crate of crates) crate.on('collisionEnter', ({ otherPart }) => met.push(otherPart));
  world.step(60);
  expect(met).toEqual(['ice', 'grass']);
  expect(crates.map((crate) => velocityOf(crate).x)).toEqual([3, 0].map((x) => expect.closeTo(x, 2)));
  expect(world.raycast([5, 1, 8], [0, -1, 0])!.part).toBe('grass');
});

test('as a sensor it tells of a body that crosses its surface', () => {
  const { world } = worldOn(level, { sensor: true, name: 'lake' });
  const stone = world.createBody({ shape: sphere(0.3), position: [0, 1, 0], name: 'stone' });
  const log = record(stone, 'intersectionEnter', 'intersectionExit');
  world.step(60);
  expect(log).toEqual(['intersectionEnter stone lake', 'intersectionExit stone lake']);
});
