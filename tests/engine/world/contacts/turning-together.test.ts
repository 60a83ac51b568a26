import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  box,
  compound,
  createWorld,
  cylinder,
  distanceBetween,
  type RigidBody,
  type Shape,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { localPoint, range } from '../joints/rigs.js';
import { about, pointOn, positionOf, randomTurn, record } from '../scenes.js';

const SIDE = 0.3;

/** Three cartons in a stack, 1 m from the middle of a platform that turns once in ten seconds. */
function platform(spin = 0.6) {
  const world = createWorld();
  const angularVelocity = [0, spin, 0];
  const table = world.createBody({
    type: 'kinematic',
    shape: box([4, 0.2, 4]),
    position: [0, -0.1, 0],
    angularVelocity,
  });
  const stack = range(3).map((i) =>
    world.createBody({
      shape: box([SIDE, SIDE, SIDE]),
      position: [1, (i + 0.5) * SIDE, 0],
      linearVelocity: [0, 0, -spin],
      angularVelocity,
    }),
  );
  world.step(60);
  return { world, table, stack };
}

const placeOn = (table: RigidBody, body: RigidBody) => new Vector3(...localPoint(table, positionOf(body)));

test('a stack keeps its place on a turning platform, and its contacts go round with it', () => {
  const { world, table, stack } = platform();
  const start = stack.map((body) => placeOn(table, body));
  const events = record(world, 'collisionEnter', 'collisionExit');
  for (let second = 0; second < 30; second++) {
    world.step(60);
    const contacts = world.getContacts();
    expect(contacts).toHaveLength(3);
    for (const { b, points } of contacts) {
      const corners = range(4).map((i) =>
        pointOn(b, [((i & 1) - 0.5) * SIDE, -SIDE / 2, ((i >> 1) - 0.5) * SIDE]),
      );
      expect(points).toHaveLength(4);
      for (const { position } of points)
        expect(Math.min(...corners.map((corner) => corner.distanceTo(position as Vector3)))).toBeLessThan(
          0.005,
        );
    }
  }
  stack.forEach((body, i) => expect(placeOn(table, body).distanceTo(start[i])).toBeLessThan(0.005));
  expect(events).toEqual([]);
});

test('a carton that is knocked along stops where it is, and one that is knocked off falls', () => {
  const { world, table, stack } = platform();
  const outwards = () => positionOf(stack[2]).setY(0).normalize();
  stack[2].applyImpulse(outwards().multiplyScalar(0.3 * stack[2].mass));
  world.step(60);
  const place = placeOn(table, stack[2]);
  world.step(600);
  expect(placeOn(table, stack[2]).distanceTo(place)).toBeLessThan(0.002);
  stack[2].applyImpulse(outwards().multiplyScalar(1.6 * stack[2].mass));
  world.step(180);
  expect(positionOf(stack[2]).y).toBeCloseTo(SIDE / 2, 2);
});

test('a carton that slides slowly over the edge of the platform tips off it', () => {
  const { world, table } = platform();
  const position = pointOn(table, [-1.97, 0.1 + SIDE / 2, 0]);
  const carton = world.createBody({
    shape: box([SIDE, SIDE, SIDE]),
    position,
    linearVelocity: table.getVelocityAt(position),
    angularVelocity: table.getAngularVelocity(),
    friction: 0,
  });
  world.step(50);
  expect(positionOf(carton).y).toBeLessThan(0);
});

const onItsSide = (shape: Shape) => compound([{ shape, quaternion: about([1, 0, 0], Math.PI / 2) }]);

test.each([
  ['a can', 'square', 0.03, 0.3],
  ['a can', 'round', 0.03, 1],
  ['a barrel', 'square', 0.3, 0.1],
  ['a barrel', 'round', 0.3, 0.3],
])('%s that lies on a %s turntable rolls outwards as the closed form says', (_, top, radius, spin) => {
  const can = cylinder(radius, 4 * radius);
  for (const lying of [
    { shape: can, quaternion: about([1, 0, 0], Math.PI / 2) },
    { shape: onItsSide(can) },
  ]) {
    const world = createWorld();
    const angularVelocity = [0, spin, 0];
    const shape = top === 'round' ? cylinder(30 * radius, radius) : box([60 * radius, radius, 60 * radius]);
    const table = world.createBody({
      type: 'kinematic',
      shape,
      position: [0, -radius / 2, 0],
      angularVelocity,
    });
    const position = [5 * radius, radius, 0];
    const linearVelocity = table.getVelocityAt(position);
    const body = world.createBody({ ...lying, position, linearVelocity, angularVelocity, angularDamping: 0 });
    world.step(Math.round(120 / spin));
    // r″ = ⅔ ω² r, since a third of the force goes into its spin. The table has turned by two radians.
    expect(placeOn(table, body).x / position[0]).toBeCloseTo(Math.cosh(2 * Math.sqrt(2 / 3)), 1);
  }
});

test('the depths that a heap in a drum reports stay true', () => {
  const world = createWorld();
  const staves = range(8).map((i) => ({
    shape: box([0.2, 1.5, 2]),
    position: [1.6 * Math.cos((i * Math.PI) / 4), 1.6 * Math.sin((i * Math.PI) / 4), 0],
    quaternion: about([0, 0, 1], (i * Math.PI) / 4),
  }));
  const ends = [-1, 1].map((z) => ({ shape: box([3.6, 3.6, 0.2]), position: [0, 0, z] }));
  world.createBody({
    type: 'kinematic',
    shape: compound([...staves, ...ends]),
    angularVelocity: [0, 0, 0.8],
  });
  const random = seededRandom(5);
  const load = range(27).map((i) =>
    world.createBody({
      shape: box([0.35, 0.35, 0.35]),
      position: [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((place) => 0.55 * (place - 1)),
      quaternion: randomTurn(random),
    }),
  );
  world.step(120);
  const errors: number[] = [];
  for (let i = 0; i < 100; i++) {
    world.step(3);
    for (const { a, b, points } of world.getContacts()) {
      if (!load.includes(a)) continue;
      const depth = Math.max(...points.map((point) => point.depth));
      errors.push(Math.abs(depth + distanceBetween(a, b)!.distance));
    }
  }
  errors.sort((a, b) => a - b);
  expect(errors.length).toBeGreaterThan(1000);
  expect(errors[Math.floor(0.99 * errors.length)]).toBeLessThan(0.0025);
});

test('a snapshot that is taken on a turning platform runs on to the bit', () => {
  const { world } = platform();
  const snapshot = world.snapshot();
  world.step(200);
  const hash = world.hash();
  world.restore(snapshot);
  world.step(200);
  expect(world.hash()).toBe(hash);
});
