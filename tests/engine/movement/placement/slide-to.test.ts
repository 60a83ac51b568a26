import { PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  convexHull,
  cylinder,
  distanceBetween,
  overlapsOf,
  type RigidBody,
  slideTo,
  sphere,
} from '../../../../src/engine/index.js';
import { block, chair, meshOf, table, type Triple } from './furniture.js';
import { BUILDS, CABINETS, expectAt, namesOf, Room, ROOMS_AND_CABINETS } from './room.js';

describe.each(ROOMS_AND_CABINETS)('a $kind in a room of $build', ({ build, cabinet }) => {
  const room = new Room(build);
  const body = room.add('cabinet', cabinet);
  const move = (from: Triple, to: Triple, options = {}): string[] => {
    body.setPosition(from);
    return namesOf(slideTo(body, to, options).blockedBy);
  };

  test.each([0, 0.002, 0.05])('C2 stops at a thin wall and slides along it, with a gap of %f', (gap) => {
    for (const z of [0, 0.2, -6]) {
      expect(move([-3, 0.5, 0], [7, 0.5, z], { gap, plane: 'xz' })).toEqual(room.named('wall'));
      expectAt(body, [3.5 - gap, 0.5, z]);
    }
    expect(move([0, 0.5, 1], [9, -2, 7], { gap })).toEqual(room.named('wall', 'back', 'floor'));
    expectAt(body, [3.5 - gap, 0.5, 3.5 - gap]);
  });

  test.each([0, 0.002])('C3 moves along and away when flush, with a gap of %f', (gap) => {
    for (const sunk of [0, 5e-5, -5e-5]) {
      const [x, y, z] = [3.5 + sunk, 0.5 - sunk, 3.5 + sunk];
      const targets: Triple[] = [
        [x, y, -5],
        [-5, y, z],
        [-2, y, -3],
        [x, 2, z],
        [x, 0.6, -4],
        [0, 1, 0],
      ];
      for (const target of targets) {
        expect(move([x, y, z], target, { gap }), `${sunk} to ${target}`).toEqual([]);
        expectAt(body, target, 0);
      }
    }
  });

  test('slides across seams while it is pressed into the floor', () => {
    for (const depth of [0.01, 20]) {
      expect(move([-2.5, 0.5, -2.5], [3, 0.5 - depth, 1])).toEqual(room.named('floor'));
      expectAt(body, [3, 0.5, 1]);
    }
  });

  test('leaves a wall that it starts in, and never goes through it', () => {
    expect(move([3.502, 0.5, 0], [1, 0.5, 1])).toEqual([]);
    expect(move([3.502, 0.5, 0], [3.502, 0.5, -2])).toEqual([]);
    expect(move([3.6, 0.5, 0], [9, 0.5, 1], { plane: 'xz' })).toEqual(room.named('wall'));
    expectAt(body, [3.5, 0.5, 1]);
  });

  test('slides in a floor that it is sunk in, as far as the next obstacle', () => {
    const [name, x] = build === 'tiles' ? ['floor', 0.5] : ['wall', 3.5];
    expect(move([0, 0.498, 0], [9, 0.5, 0.25], { plane: 'xz' })).toEqual(room.named(name));
    expectAt(body, [x, 0.498, 0.25]);
  });
});

describe.each(Object.entries(CABINETS))('a %s cabinet', (_, cabinet) => {
  test.each([3, 1, 1 - 2e-8])('stops against its twin from %f away', (x) => {
    const room = new Room();
    room.add('twin', cabinet, [0, 0.5, 0]);
    const body = room.add('cabinet', cabinet, [x, 0.5, 0]);
    for (const to of [0.9, -4]) {
      expect(namesOf(slideTo(body, [to, 0.5, 0]).blockedBy)).toEqual(['twin']);
      expectAt(body, [1, 0.5, 0]);
    }
    expect(slideTo(body, [2, 0.5, 0]).blockedBy).toEqual([]);
  });

  test('enters a slot that it fits exactly', () => {
    const room = new Room();
    for (const x of [-1, 1]) room.add('twin', cabinet, [x, 0.5, 3.5]);
    const body = room.add('cabinet', cabinet, [0, 0.5, 0]);
    expect(namesOf(slideTo(body, [0, 0.5, 9]).blockedBy)).toEqual(['back']);
    expectAt(body, [0, 0.5, 3.5]);
  });

  test('comes out of the middle of its twin in any direction, but not through a further wall', () => {
    const room = new Room();
    room.add('twin', cabinet, [0, 0.5, 0]);
    const body = room.add('cabinet', cabinet);
    for (const [x, z] of [
      [-3, 0],
      [0, 3],
      [1, -2],
      [9, 0],
    ]) {
      body.setPosition([0, 0.5, 0]);
      slideTo(body, [x, 0.5, z], { plane: 'xz' });
      expectAt(body, [Math.min(x, 3.5), 0.5, z]);
    }
  });
});

test.each(BUILDS)('round things and settled bodies slide freely on a floor of %s', (build) => {
  const room = new Room(build);
  for (const shape of [sphere(0.5), capsule(0.2, 0.6), cylinder(0.3, 1), box([1, 1, 1])]) {
    for (const [type, y] of [
      ['kinematic', 0.5],
      ['dynamic', 0.498],
    ] as const) {
      const body = room.add('thing', shape, [-6.1, y, -5], { type });
      expect(slideTo(body, [3, y, 2], { plane: 'xz' }).blockedBy, `${type} ${shape.kind}`).toEqual([]);
      expect(slideTo(body, [-6, y, 2.5], { gap: 0.01 }).blockedBy, `${type} ${shape.kind}`).toEqual([]);
      body.remove();
    }
  }
});

test('C8 a chair tucks under a table of one mesh, and stops at its edge or its leg', () => {
  const room = new Room();
  room.add('table', meshOf(...table()));
  const body = room.add('chair', meshOf(...chair()), [0, 0, -2]);
  expect(namesOf(slideTo(body, [0, 0, 0], { plane: 'xz' }).blockedBy)).toEqual(['table']);
  expectAt(body, [0, 0, -0.45 + 0.175]);
  slideTo(body, [3, 0, -0.275], { gap: 0.002 });
  expectAt(body, [0.675 - 0.225 - 0.002, 0, -0.275]);
});

test('a wedged body leaves through a neighbour, but not through a wall or what it has barely entered', () => {
  for (const [depth, target, end] of [
    [0.1, -3, -3],
    [0.1, 9, 3.6],
    [0.002, -3, 3.502],
  ]) {
    const room = new Room();
    room.add('twin', CABINETS.box, [2.5 + 2 * depth, 0.5, 0]);
    const body = room.add('cabinet', CABINETS.box, [3.5 + depth, 0.5, 0]);
    slideTo(body, [target, 0.5, 0], { plane: 'xz' });
    expectAt(body, [end, 0.5, 0]);
    expect(slideTo(body, [end, 0.5, -3]).blockedBy).toEqual([]);
  }
});

test('a body that has settled in a running world slides, and one that cannot move sleeps on', () => {
  const room = new Room('tiles');
  const body = room.add('crate', CABINETS.box, [0, 1, 0], { type: 'dynamic' });
  room.world.settle(600);
  expect(namesOf(slideTo(body, [9, 0, -3], { plane: 'xz' }).blockedBy)).toEqual(['wall']);
  expectAt(body, [3.5, 0.5, -3], 0.002);
  room.world.settle(600);
  slideTo(body, body.getPosition());
  expect(body.sleeping).toBe(true);
});

test('it goes round a post and on to the target, not past it', () => {
  const room = new Room();
  room.add('post', cylinder(0.05, 2), [0, 1, 0.05]);
  const body = room.add('ball', sphere(0.3), [-2, 0.3, 0]);
  expect(slideTo(body, [2, 0.3, 0], { gap: 0.002 }).blockedBy).toEqual([]);
  expectAt(body, [2, 0.3, 0], 0);
});

test('a sheet never passes through a sheet, and can leave it again', () => {
  const square = [-1, 1].flatMap((x) => [-1, 1].map((y) => [x, y, 0]));
  const sheets = [meshOf(new PlaneGeometry(2, 2)), convexHull(square), meshOf(block([2, 2, 0.001]))];
  for (const [first, second, side] of sheets.flatMap((a) =>
    sheets.flatMap(
      (b) =>
        [
          [a, b, 1],
          [a, b, -1],
        ] as const,
    ),
  )) {
    const room = new Room();
    room.add('screen', first, [0, 1.5, 0]);
    const body = room.add('poster', second, [0.3, 1.5, side]);
    for (let push = 0; push < 3; push++) slideTo(body, [0, 1.5, -side]);
    expectAt(body, [0, 1.5, 0], 0.0011);
    expect(body.getPosition().z * side).toBeGreaterThan(0);
    expect(slideTo(body, [0, 1.5, side]).blockedBy).toEqual([]);
  }
});

test('many tiny pushes wear away neither the gap nor the wall', () => {
  for (const gap of [0, 0.002]) {
    const room = new Room('meshes');
    const wall = room.world.bodies.find(({ name }) => name === 'wall')!;
    const body = room.add('cabinet', CABINETS.mesh, [3.5 - gap, 0.5, 0]);
    for (let i = 1; i <= 300; i++) slideTo(body, [body.getPosition().x + 9e-7, 0.5, -i / 100], { gap });
    expect(distanceBetween(body, wall).distance).toBeGreaterThan(gap - 1e-4);
    expect(overlapsOf(body)).toEqual([]);
  }
});

test('sensors, collision groups and the filter take bodies out of the way', () => {
  const room = new Room();
  room.add('zone', CABINETS.box, [-2, 0.5, 0], { sensor: true });
  room.add('ghost', CABINETS.box, [0, 0.5, 0], { collidesWith: ['ghosts'] });
  const door = room.add('door', CABINETS.box, [2, 0.5, 0]);
  const body = room.add('cabinet', CABINETS.box, [-4, 0.5, 0]);
  expect(slideTo(body, [9, 0.5, 0]).blockedBy).toEqual([door]);
  expect(namesOf(slideTo(body, [9, 0.5, 0], { filter: (other) => other !== door }).blockedBy)).toEqual([
    'wall',
  ]);
  body.set({ sensor: true });
  expect(slideTo(body, [9, 0.5, 0]).blockedBy).toEqual([]);
});

test('bad input is named and moves nothing, and a removed body stays put', () => {
  const body = new Room().add('cabinet', CABINETS.box, [0, 0.5, 0]);
  expect(() => slideTo(null as unknown as RigidBody, [0, 0, 0])).toThrow(/body must/);
  expect(() => slideTo(body, [1, NaN, 0])).toThrow(/position must/);
  expect(() => slideTo(body, [1, 1, 0], { gap: -1 })).toThrow(/gap must/);
  expect(() => slideTo(body, [1, 1, 0], { plane: 'zx' as 'xz' })).toThrow(/plane must be one of 'xz'/);
  body.remove();
  expect(slideTo(body, [9, 1, 0]).blockedBy).toEqual([]);
  expectAt(body, [0, 0.5, 0], 0);
});
