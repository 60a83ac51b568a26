import fc from 'fast-check';
import {
  box,
  createWorld,
  halfSpace,
  sphere,
  type PhysicsWorld,
  type QueryOptions,
  type RigidBody,
} from 'react-three-bodies/engine';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { anyPlace, anySize, anyVector, BOUNDED, firstZero, placed } from './solids.js';

const ORIGIN = [0, 0, 0];
const RIGHT = [1, 0, 0];
const probe = sphere(0.25);

/** Unit boxes along x, whose near faces are 2, 4, 6 and 8 from the origin. */
function row(): PhysicsWorld {
  const world = createWorld();
  const options = [
    { name: 'zone', sensor: true, collisionGroups: ['zones'] },
    { name: 'chair', collisionGroups: ['furniture'] },
    { name: 'plain' },
    { name: 'wall', collisionGroups: ['room', 'walls'] },
  ];
  options.forEach((own, i) =>
    world.createBody({ shape: box([1, 1, 1]), position: [2.5 + 2 * i, 0, 0], ...own }),
  );
  return world;
}

/** Each query's first body along the row. */
const QUERIES: Record<string, (world: PhysicsWorld, options?: QueryOptions) => RigidBody | undefined> = {
  raycast: (world, options) => world.raycast(ORIGIN, RIGHT, options)?.body,
  raycastAll: (world, options) => world.raycastAll(ORIGIN, RIGHT, options)[0]?.body,
  castShape: (world, options) => world.castShape(probe, {}, RIGHT, options)?.body,
  overlapShape: (world, options) => world.overlapShape(box([20, 0.5, 0.5]), {}, options)[0],
};

describe.each(Object.entries(QUERIES))('%s', (_, first) => {
  it.each<[QueryOptions | undefined, string | undefined]>([
    [undefined, 'chair'],
    [{ sensors: true }, 'zone'],
    [{ collidesWith: ['walls', 'zones'] }, 'wall'],
    [{ collidesWith: [] }, undefined],
    [{ filter: ({ name }) => name !== 'chair' }, 'plain'],
    [{ maxDistance: Infinity, collidesWith: undefined, filter: undefined, sensors: undefined }, 'chair'],
  ])('with %j finds %s', (options, name) => {
    expect(first(row(), options)?.name).toBe(name);
  });

  it('survives a filter that runs every query, or throws', () => {
    const world = row();
    const filter = (body: RigidBody): boolean => {
      world.raycastAll([20, 0, 0], [-1, 0, 0], { filter: () => true });
      world.castShape(box([1, 2, 3]), { position: [4.5, 9, 0] }, [0, -1, 0]);
      world.overlapShape(sphere(3), { position: [7, 1, 0] });
      return body.name === 'wall';
    };
    expect(first(world, { filter })?.name).toBe('wall');
    expect(() => first(world, { filter: () => expect.unreachable('mine') })).toThrow('mine');
    expect(first(world)?.name).toBe('chair');
  });

  it('leaves out a body that its filter has removed', () => {
    const world = row();
    const [, chair, plain] = world.bodies;
    const filter = (): boolean => {
      for (const body of [chair, plain]) body.remove();
      return true;
    };
    expect(first(world, { filter })?.name).toBe('wall');
  });

  it('C11: is current after a body is made, moved, resized, restored or removed, with no step', () => {
    const world = createWorld();
    expect(first(world)).toBeUndefined();
    const body = world.createBody({ shape: box([1, 1, 1]), position: [3, 0, 0] });
    expect(first(world)).toBe(body);
    const snapshot = world.snapshot();
    body.setPosition([3, 50, 0]);
    expect(first(world)).toBeUndefined();
    world.restore(snapshot);
    expect(first(world)).toBe(body);
    world.step(60);
    expect(first(world)).toBeUndefined();
    body.set({ shape: box([1, 20, 1]) });
    expect(first(world)).toBe(body);
    body.remove();
    expect(first(world)).toBeUndefined();
  });

  it('does not change the motion', () => {
    const [asked, quiet] = [row(), row()];
    for (const world of [asked, quiet]) {
      world.createBody({ type: 'fixed', shape: box([30, 1, 30]), position: [0, -1.2, 0] });
      for (let step = 0; step < 30; step++) {
        world.step();
        if (world === asked) first(world);
      }
    }
    expect(asked.hash()).toBe(quiet.hash());
  });

  it.each<[unknown, RegExp]>([
    [100, /options must be an object, but got 100/],
    [{ maxDistance: -1 }, /maxDistance must be .*0 or more.*-1/],
    [{ maxDistance: NaN }, /maxDistance must be .*NaN/],
    [{ collidesWith: 'walls' }, /collidesWith must be an array of group names, but got 'walls'/],
    [{ filter: true }, /filter must be a function, but got true/],
    [{ sensors: 1 }, /sensors must be true or false, but got 1/],
  ])('refuses the options %j', (options, message) => {
    expect(() => first(row(), options as QueryOptions)).toThrow(message);
  });
});

it('names a bad origin, direction, shape or pose', () => {
  const world = row();
  expect(() => world.raycast([0, NaN, 0], RIGHT)).toThrow(/origin must be three finite numbers/);
  expect(() => world.raycast(ORIGIN, ORIGIN)).toThrow('direction must be longer than 0, but got [0, 0, 0].');
  expect(() => world.castShape(probe, {}, [1, 0])).toThrow(/direction must be three finite numbers/);
  expect(() => world.castShape('ball' as never, {}, RIGHT)).toThrow(/shape must be a shape/);
  expect(() => world.overlapShape(probe, ORIGIN as never)).toThrow(/pose must be an object with position/);
});

it.each([1e-200, 0.1, 7, 1e200])('measures in world units along a direction of length %d', (length) => {
  const world = row();
  const face = { body: world.bodies[1], point: { x: 4, y: 0, z: 0 }, normal: { x: -1, y: 0, z: 0 } };
  expect(world.raycast(ORIGIN, [length, 0, 0])).toEqual({ ...face, distance: 4 });
  expect(world.castShape(probe, {}, [length, 0, 0])?.distance).toBeCloseTo(3.75, 12);
});

it('reaches to maxDistance and no farther', () => {
  const world = row();
  expect(world.raycast(ORIGIN, RIGHT, { maxDistance: 4 })?.distance).toBe(4);
  expect(world.raycast(ORIGIN, RIGHT, { maxDistance: 3.999_999 })).toBeNull();
  expect(world.raycastAll(ORIGIN, RIGHT, { maxDistance: 7 }).map(({ distance }) => distance)).toEqual([4, 6]);
  expect(world.castShape(probe, {}, RIGHT, { maxDistance: 3.75 })?.distance).toBe(3.75);
  expect(world.castShape(probe, {}, RIGHT, { maxDistance: 3.749_999 })).toBeNull();
});

it('finds a half space however far along it', () => {
  const world = createWorld();
  const body = world.createBody({ type: 'fixed', shape: halfSpace(), quaternion: [-1, 0, 0, 1] });
  const position = [1e5, 3, -1e5];
  expect(world.raycast(position, [0, -1, 0])?.distance).toBeCloseTo(3, 9);
  expect(world.castShape(probe, { position }, [0, -1, 0])?.distance).toBeCloseTo(2.75, 9);
  expect(world.overlapShape(sphere(3.1), { position })).toEqual([body]);
});

it('casts rays through a crowd as brute force does', () => {
  const crowd = fc.sample(fc.tuple(fc.oneof(...BOUNDED.map(anySize)), anyPlace(4)), { seed: 5, numRuns: 60 });
  const world = createWorld();
  const solids = crowd.map(([solid, place], i) => ({
    ...placed(solid, place),
    body: world.createBody({ shape: solid.shape, ...place, type: i % 2 ? 'fixed' : 'dynamic' }),
  }));
  const agrees = fc.property(anyVector(5), anyVector(1), (origin, way) => {
    const at = (distance: number): Vector3 => way.clone().setLength(distance).add(origin);
    const right = solids
      .filter(({ field }) => field(origin) > 0)
      .map(({ body, field }) => ({
        body,
        distance: firstZero((distance) => field(at(distance)), 20) ?? Infinity,
      }))
      .filter(({ distance }) => distance < Infinity)
      .sort((a, b) => a.distance - b.distance);
    const hits = world.raycastAll(origin, way);
    expect(hits).toHaveLength(right.length);
    hits.forEach(({ body, point }, i) => {
      expect(body).toBe(right[i].body);
      expect(at(right[i].distance).distanceTo(point)).toBeLessThan(1e-10);
    });
    expect(world.raycast(origin, way)?.body).toBe(right[0]?.body);
  });
  fc.assert(agrees, { seed: 6, numRuns: 100 });
});
