import { PlaneGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  distanceBetween,
  dropDown,
  findFreePosition,
  overlapsOf,
  snapToNearby,
  sphere,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { block, chair, meshOf, table, yaw } from './furniture.js';
import { CABINETS, expectAt, namesOf, Room, ROOMS_AND_CABINETS } from './room.js';

describe.each(ROOMS_AND_CABINETS)('a $kind in a room of $build', ({ build, cabinet }) => {
  const room = new Room(build);
  const body = room.add('cabinet', cabinet);

  test('C4 does not overlap when flush, and overlaps by 2 mm when pushed in', () => {
    body.setPosition([3.5, 0.5, 3.5]);
    expect(overlapsOf(body)).toEqual([]);
    body.setPosition([3.502, 0.5, 0]);
    const [{ other, depth, normal, point }, ...rest] = overlapsOf(body);
    expect([[other.name], rest]).toEqual([room.named('wall'), []]);
    expect(depth).toBeCloseTo(0.002, 6);
    expect(normal.x).toBeCloseTo(1, 6);
    expect(point.x).toBeCloseTo(4.001, 5);
    expect(Math.max(Math.abs(point.y - 0.5), Math.abs(point.z))).toBeLessThan(0.501);
    expect(overlapsOf(body, { tolerance: 0.003 })).toEqual([]);
  });

  test.each([0, 0.002])('C6 snaps into a corner, with a gap of %f', (gap) => {
    body.setPosition([3.48, 0.5, 3.475]);
    expect(namesOf(snapToNearby(body, 0.03, { gap }).snappedTo)).toEqual(room.named('wall', 'back'));
    expectAt(body, [3.5 - gap, 0.5, 3.5 - gap]);
    expect(snapToNearby(body, 0.03, { gap }).snappedTo).toEqual([]);
    body.setPosition([3.46, 0.5, 1.49]);
    expect(snapToNearby(body, 0.03, { gap }).snappedTo).toEqual([]);
    expectAt(body, [3.46, 0.5, 1.49], 0);
  });

  test('drops down a wall to the floor, and stays there', () => {
    body.setPosition([3.5, 40, 0]);
    for (let i = 0; i < 2; i++) {
      expect(namesOf(dropDown(body).blockedBy)).toEqual(room.named('floor'));
      expectAt(body, [3.5, 0.5, 0]);
    }
  });

  test('finds the nearest free position out of a corner without moving', () => {
    body.setPosition([3.6, 0.5, 3.7]);
    expect(new Vector3(3.5, 0.5, 3.5).distanceTo(findFreePosition(body, { plane: 'xz' })!)).toBeLessThan(
      1e-4,
    );
    expectAt(body, [3.6, 0.5, 3.7], 0);
  });
});

test('C7 two turned boxes report their distance and both points', () => {
  const room = new Room();
  const [a, b] = [0, 1.6].map((way) =>
    room.add('cabinet', CABINETS.box, [way * Math.cos(0.4), 0.5, -way * Math.sin(0.4)], {
      quaternion: yaw(0.4),
    }),
  );
  const { distance, normal, pointA, pointB } = distanceBetween(a, b);
  const axis = new Vector3(Math.cos(0.4), 0, -Math.sin(0.4));
  expect([distance, axis.dot(normal), axis.dot(pointA), axis.dot(pointB)]).toEqual(
    [0.6, 1, 0.5, 1.1].map((value) => expect.closeTo(value, 9)),
  );
});

test('C12 a small mesh inside a closed one overlaps it, and a sensor lists what is in it', () => {
  const room = new Room();
  const large = room.add('large', CABINETS.mesh, [0, 1, 0]);
  const small = room.add('small', meshOf(block([0.2, 0.2, 0.2])), [0.1, 1, 0]);
  expect(overlapsOf(small)).toMatchObject([{ other: large, depth: expect.closeTo(0.5, 5) }]);
  large.set({ sensor: true });
  expect(overlapsOf(small)).toEqual([]);
  expect(overlapsOf(large)).toMatchObject([{ other: small }]);
});

test('a dynamic body overlaps only beyond the slop', () => {
  const room = new Room();
  const body = room.add('crate', CABINETS.box, [0, 0.497, 0], { type: 'dynamic' });
  expect(overlapsOf(body)).toEqual([]);
  body.setPosition([0, 0.49, 0]);
  expect(overlapsOf(body)).toMatchObject([{ depth: expect.closeTo(0.01, 9) }]);
});

describe('snapToNearby', () => {
  test('C6 refuses a snap into a third body', () => {
    const room = new Room();
    room.add('skirting', box([0.02, 0.1, 8]), [3.99, 0.05, 0]);
    const body = room.add('cabinet', CABINETS.box, [3.48, 0.5, 0]);
    expect(snapToNearby(body, 0.03).snappedTo).toEqual([]);
    expectAt(body, [3.48, 0.5, 0], 0);
  });

  test('takes the nearer of two opposite sides and never leaves the floor for a shelf', () => {
    const room = new Room();
    room.add('twin', CABINETS.box, [2.47, 0.5, 0]);
    room.add('shelf', box([1, 0.02, 1]), [3.5, 1.015, 0]);
    const body = room.add('cabinet', CABINETS.box, [3.48, 0.5, 0]);
    expect(namesOf(snapToNearby(body, 0.03).snappedTo)).toEqual(['twin']);
    expectAt(body, [3.47, 0.5, 0]);
  });

  test('closes a corner that is not square, within its plane', () => {
    const room = new Room();
    const slant = room.add('slant', box([8, 3, 1]), [3, 1.5, 2], { quaternion: yaw(0.3) });
    const body = room.add('ball', sphere(0.5), [3.49, 0.51, 0]);
    const { distance, normal } = distanceBetween(body, slant);
    body.setPosition([3.49, 0.51, (distance - 0.02) / normal.z]);
    expect(namesOf(snapToNearby(body, 0.03, { plane: 'xz' }).snappedTo)).toEqual(['slant', 'wall']);
    expectAt(body, [3.5, 0.51, body.getPosition().z]);
    expect(distanceBetween(body, slant).distance).toBeCloseTo(0, 6);
  });
});

describe('dropDown', () => {
  test('lands on a table, and stays put over nothing or when sunk', () => {
    const room = new Room();
    room.add('table', meshOf(...table()));
    const body = room.add('chair', meshOf(...chair()), [0, 2, 0]);
    expect(namesOf(dropDown(body).blockedBy)).toEqual(['table']);
    expectAt(body, [0, 0.74, 0]);
    for (const [x, y, names] of [
      [-30, 2, []],
      [-3, -0.45, ['floor']],
    ] as const) {
      body.setPosition([x, y, 0]);
      expect(namesOf(dropDown(body).blockedBy)).toEqual(names);
      expectAt(body, [x, y, 0]);
    }
  });

  test('a rug does not fall through a floor that is a plane', () => {
    const rug = new Room('planes').add('rug', meshOf(new PlaneGeometry(1, 2).rotateX(-Math.PI / 2)));
    expect(namesOf(dropDown(rug).blockedBy)).toEqual(['floor']);
    expectAt(rug, [0, 0, 0]);
  });
});

describe('findFreePosition', () => {
  test('gives a free body its own position, and null where the plane holds none', () => {
    const body = new Room('half spaces').add('cabinet', CABINETS.box, [0, 0.5, 0]);
    expect(findFreePosition(body)).toEqual({ x: 0, y: 0.5, z: 0 });
    body.setPosition([0, 0.2, 0]);
    expect(findFreePosition(body, { plane: 'xz' })).toBeNull();
    expect(findFreePosition(body)!.y).toBeCloseTo(0.5, 6);
  });

  test('is as near as a fine grid finds among scattered boxes', () => {
    const random = seededRandom(2);
    for (let round = 0; round < 60; round++) {
      const room = new Room();
      const spots = Array.from({ length: 7 }, () => [random(-5.8, -2.2), random(-5.8, -2.2)]);
      for (const [x, z] of spots) room.add('other', CABINETS.box, [x, 0.5, z]);
      const isFree = (x: number, z: number): boolean =>
        spots.every(([u, v]) => Math.max(Math.abs(u - x), Math.abs(v - z)) > 1 - 1e-4);
      let nearest = Infinity;
      for (let x = -4; x < 4; x += 0.02) {
        for (let z = -4; z < 4; z += 0.02)
          if (isFree(x - 4, z - 4)) nearest = Math.min(nearest, Math.hypot(x, z));
      }
      const { x, z } = findFreePosition(room.add('new', CABINETS.box, [-4, 0.5, -4]), { plane: 'xz' })!;
      expect(isFree(x, z)).toBe(true);
      expect(Math.hypot(x + 4, z + 4), `round ${round}`).toBeLessThan(nearest + 1e-3);
    }
  });
});
