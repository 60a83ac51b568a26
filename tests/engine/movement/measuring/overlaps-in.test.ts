import { expect, test } from 'vitest';
import {
  box,
  createWorld,
  type PhysicsWorld,
  type RigidBody,
  signedDistance,
} from '../../../../src/engine/index.js';
import { overlapsIn } from '../../../../src/engine/movement/measuring/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';
import { everyKind } from '../placement/furniture.js';
import { Room } from '../placement/room.js';

test('it lists the pairs that measuring every pair finds, older first and deepest first', () => {
  const random = seededRandom(4);
  const world = createWorld();
  const poseOf = (body: RigidBody): object => ({
    position: body.getPosition(),
    quaternion: body.getQuaternion(),
  });
  Object.entries(everyKind(random)).forEach(([name, shape]) =>
    world.createBody({
      name,
      type: 'kinematic',
      shape,
      position: randomVector(random),
      quaternion: randomTurn(random),
    }),
  );
  const expected = world.bodies.flatMap((a, i) =>
    world.bodies
      .slice(i + 1)
      .filter((b) => signedDistance(a.shape, poseOf(a), b.shape, poseOf(b)).distance < -1e-4)
      .map((b) => `${a.name}, ${b.name}`),
  );
  expect(expected.length).toBeGreaterThan(4);
  for (const depth of [true, false]) {
    const found = overlapsIn(world, { depth });
    expect(found.map(({ a, b }) => `${a.name}, ${b.name}`).sort()).toEqual(expected.sort());
    expect(found.map((it) => it.depth)).toEqual(
      found.map((it) => (depth ? it.depth : 0)).sort((p, q) => q - p),
    );
  }
});

test('walls may cross, zones may share room, and a filter is asked both ways round', () => {
  const room = new Room();
  for (const body of room.world.bodies) body.set({ type: 'fixed' });
  const cube = box([1, 1, 1]);
  const zone = room.add('zone', cube, [3.52, 0.5, 0], { type: 'fixed', sensor: true });
  room.add('other zone', cube, [3, 0.5, -0.5], { sensor: true });
  const unit = room.add('unit', cube, [3.51, 0.5, 0.9]);
  const pairs = (options = {}): string[] =>
    overlapsIn(room.world, options).map(({ a, b }) => `${a.name}, ${b.name}`);
  expect(overlapsIn(room.world)).toMatchObject([
    { b: { name: 'unit' }, depth: expect.closeTo(0.01, 9) as number, normal: { x: -1 } },
  ]);
  expect(pairs({ tolerance: 0.02 })).toEqual([]);
  expect(pairs({ sensors: true })).toEqual(['zone, unit', 'wall, zone', 'wall, unit']);
  expect(pairs({ sensors: true, filter: (body: RigidBody) => body !== unit })).toEqual(['wall, zone']);
  const isForeign = (body: RigidBody, other: RigidBody): boolean => body !== unit || other !== zone;
  expect(pairs({ sensors: true, filter: isForeign })).toEqual(['wall, zone', 'wall, unit']);
});

test('bad input is named, even in an empty world', () => {
  expect(() => overlapsIn({} as PhysicsWorld)).toThrow(/world must be a world/);
  for (const name of ['sensors', 'depth', 'tolerance', 'filter'])
    expect(() => overlapsIn(createWorld(), { [name]: 'yes' })).toThrow(`${name} must be`);
});
