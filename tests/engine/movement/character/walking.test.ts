import { PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { convexHull, createWorld, halfSpace } from 'react-three-bodies/engine';
import { G, about } from '../../world/scenes.js';
import { meshOf } from '../placement/furniture.js';
import {
  type Block,
  CASES,
  FLOOR,
  Walk,
  among,
  changes,
  heights,
  radians,
  slope,
  spread,
  stairs,
} from './rig.js';

const WALL: Block = [
  [0.02, 4, 60],
  [1.01, 2, 0],
];

describe.each(CASES)('a %s on %s', (figure, build) => {
  const stand = (blocks: Block[], options?: Parameters<typeof among>[3]) =>
    among([FLOOR, ...blocks], figure, build, options);
  const height = figure === 'sphere' ? 0.6 : 1.8;

  test('crosses seams level and at full speed', () => {
    const tiles = Array.from({ length: 16 }, (_, i): Block => [
      [1, 0.2, 1],
      [i % 4, -0.1, i >> 2],
    ]);
    const { path, airborne } = among(tiles, figure, build).go([1.5, 0, 1.1], 120);
    expect(airborne).toBe(0);
    expect(spread(heights(path))).toBeLessThan(1e-7);
    for (const stride of changes(path.map(({ x }) => x))) expect(stride).toBeCloseTo(1.5 / 60, 7);
  });

  test('slides along a wall at full speed, and leaves it at once', () => {
    const walk = stand([WALL]);
    const { path } = walk.go([5, 0, 2], 120);
    expect(spread(heights(path))).toBeLessThan(1e-6);
    expect(walk.feet.z).toBeCloseTo(4, 3);
    expect(walk.feet.x).toBeCloseTo(0.7, 3);
    expect(walk.go([-3, 0, 0], 1).path[0].x).toBeCloseTo(0.65, 3);
  });

  test('jumps against a wall as in the open, and finds no ground on it', () => {
    const walk = stand([WALL], { at: [0.7, 0, 0] });
    walk.character.jump(5);
    const { path, airborne } = walk.go([4, 0, 1], 70);
    expect(Math.max(...heights(path))).toBeCloseTo(25 / (2 * G), 2);
    expect(airborne).toBe(Math.floor((10 / G) * 60));
  });

  test('walks on and off a slope without a jolt, and stands still on it', () => {
    const walk = stand([slope(48, 1)]);
    const up = walk.go([2, 0, 1], 90);
    const rises = changes(heights(up.path));
    expect(Math.min(...rises)).toBeGreaterThan(-1e-4);
    expect(Math.max(...rises)).toBeLessThan((2 / 60) * Math.tan(radians(48)) + 2e-4);
    expect(walk.feet.x).toBeCloseTo(3, 3);
    expect(walk.feet.z).toBeCloseTo(1.5, 3);
    expect(walk.character.ground!.normal.y).toBeCloseTo(Math.cos(radians(48)), 4);
    expect(spread(heights(walk.go([0, 0, 0], 30).path))).toBeLessThan(1e-5);
    const down = walk.go([-6, 0, 0], 40);
    expect(up.airborne + down.airborne).toBe(0);
    expect(Math.max(...changes(heights(down.path)))).toBeLessThan(1e-4);
    expect(walk.feet.y).toBeCloseTo(0, 3);
  });

  test.each([52, 70, 88])('stays still at the foot of %i°, and gains nothing on it by jumping', (degrees) => {
    const walk = stand([slope(degrees, 1)]);
    const { path, airborne } = walk.go([3, 0, 1], 60);
    expect(airborne).toBe(0);
    expect(Math.max(...heights(path))).toBeLessThan(1e-3);
    expect(spread(path.slice(30).map(({ x }) => x))).toBeLessThan(1e-4);
    expect(walk.feet.z).toBeCloseTo(1, 3);
    const jumps = walk.go([3, 0, 0], 150, () => walk.character.jump(3));
    expect(Math.max(...heights(jumps.path))).toBeLessThan(9 / (2 * G) + 0.01);
  });

  test.each([
    [0.17, 0.28, 0.3],
    [0.17, 0.28, 8],
    [0.29, 0.2, 2],
  ])('takes stairs of %f by %f m beside a wall at %f m/s', (rise, tread, speed) => {
    const walk = stand(
      [
        ...stairs(5, rise, tread),
        [
          [60, 9, 0.2],
          [0, 4, 0.4],
        ],
      ],
      { at: [0.5, 0, 0] },
    );
    const steps = Math.round((2 / speed) * 60);
    const up = walk.go([speed, 0, speed / 2], steps);
    expect(walk.feet.y).toBeCloseTo(5 * rise, 3);
    expect(walk.feet.x).toBeCloseTo(2.5, 2);
    expect(Math.min(...changes(heights(up.path)))).toBeGreaterThan(-2e-4);
    const down = walk.go([-speed, 0, speed / 2], steps);
    expect(up.airborne + down.airborne).toBe(0);
    expect(walk.feet.y).toBeCloseTo(0, 3);
  });

  test('takes a step of its limit from any side, and none higher', () => {
    for (const [rise, reached] of [
      [0.35, 0.35],
      [0.36, 0],
    ]) {
      for (const velocity of [
        [2, 0, 0],
        [1, 0, 3],
        [12, 0, 0],
      ]) {
        const walk = stand([
          [
            [40, rise, 40],
            [20.5, rise / 2, 0],
          ],
        ]);
        walk.go(velocity, 60);
        expect(walk.feet.y).toBeCloseTo(reached, 3);
      }
    }
  });

  test('takes a threshold under a low lintel, but does not climb a skirting board', () => {
    const door = stand([
      [
        [0.2, 0.2, 4],
        [1, 0.1, 0],
      ],
      [
        [0.2, 1, 4],
        [1, height + 0.75, 0],
      ],
    ]);
    expect(door.go([2, 0, 0], 60).path.at(-1)!.x).toBeCloseTo(2, 2);
    const room = stand([
      WALL,
      [
        [0.02, 0.25, 60],
        [0.99, 0.125, 0],
      ],
    ]);
    expect(Math.max(...heights(room.go([2, 0, 1], 60).path))).toBeLessThan(1e-3);
  });

  test('is stopped by a ceiling, and by one that slopes down', () => {
    const walk = stand([
      [
        [4, 0.1, 4],
        [0, height + 0.35, 0],
      ],
    ]);
    walk.character.jump(8);
    const { path, airborne } = walk.go([0, 0, 0], 30);
    expect(Math.max(...heights(path))).toBeCloseTo(0.3, 3);
    expect(airborne).toBeLessThan(19);

    const attic = stand([[[20, 0.1, 8], [2, height + 0.05, 0], about([0, 0, 1], -0.2)]]);
    const crawl = attic.go([3, 0, 0], 90);
    expect(crawl.airborne).toBe(0);
    expect(spread(crawl.path.slice(60).map(({ x }) => x))).toBeLessThan(1e-3);
    expect(attic.depth).toBeLessThan(1e-4);
    expect(attic.feet.x).toBeGreaterThan(1.6);
  });

  test('comes to rest in an acute corner, and walks out again', () => {
    const sides = [-1, 1].map((side): Block => [[20, 4, 0.1], [5, 2, 0], about([0, 1, 0], side * 0.15)]);
    const walk = stand(sides);
    const { path } = walk.go([4, 0, 0.3], 90);
    expect(path[60].distanceTo(path[89])).toBeLessThan(1e-4);
    expect(walk.depth).toBeLessThan(1e-4);
    expect(walk.go([-3, 0, 0], 20).path[19].x).toBeCloseTo(path[89].x - 1, 3);
  });

  test('fits a doorway with a millimetre to spare, and not one a millimetre short', () => {
    const through = (width: number) => {
      const jambs = [-1, 1].map((side): Block => [
        [0.2, 3, 2],
        [1, 1.5, side * (1 + width / 2)],
      ]);
      return stand([
        ...jambs,
        [
          [0.2, 1, 4],
          [1, height + 0.501, 0],
        ],
      ]).go([2, 0, 0], 60).path[59].x;
    };
    expect(through(0.601)).toBeCloseTo(2, 3);
    expect(through(0.599)).toBeLessThan(0.9);
  });

  test('stands in a ditch between steep sides, and can walk and jump there', () => {
    const sides = [-1, 1].map((side): Block => [
      [8, 0.1, 30],
      [0, 0, 0],
      about([0, 0, 1], side * radians(65)),
    ]);
    const walk = among(sides, figure, build, { at: [0.1, 1.5, 0] });
    walk.go([0, 0, 0], 60);
    const { path, airborne } = walk.go([0, 0, 2], 30);
    expect(airborne).toBe(0);
    expect(path[29].z - path[0].z).toBeCloseTo((2 * 29) / 60, 2);
    expect(walk.character.jump(3)).toBe(true);
  });

  test.each([0.02, 0.3, height / 2])('comes up out of a floor that it starts %f m deep in', (depth) => {
    const { feet, character } = stand([], { at: [0.4, -Math.min(depth, height / 2 + 0.4), 0.2] });
    expect([feet.x, feet.y, feet.z].map((value) => +value.toFixed(3) + 0)).toEqual([0.4, 0, 0.2]);
    expect(character.grounded).toBe(true);
  });
});

test('slides down a steep slope as if it had no friction', () => {
  const walk = among([slope(60, 0)], 'capsule', 'boxes', { at: [8, 8 * Math.sqrt(3) + 0.3, 0] });
  const { path, airborne } = walk.go([2, 0, 0], 57);
  expect(airborne).toBe(57);
  expect(8 * Math.sqrt(3) + 0.3 - path[56].y).toBeCloseTo((G * 0.75) / 2, 2);
});

test('obeys maxSlope, stepHeight and snap as they are set', () => {
  const steep = among([FLOOR, slope(60, 1)], 'capsule', 'boxes', { options: { maxSlope: radians(60) } });
  expect(steep.go([2, 0, 0], 90).path[89].y).toBeGreaterThan(3);
  steep.character.set({ maxSlope: undefined });
  expect(steep.go([0, 0, 0], 90).path[89].y).toBeCloseTo(0, 3);

  const walk = among([FLOOR, ...stairs(1, 0.2, 1)], 'box', 'boxes', { options: { stepHeight: 0, snap: 0 } });
  expect(walk.go([2, 0, 0], 60).path[59].x).toBeCloseTo(0.7, 3);
  walk.character.set({ stepHeight: 0.2 });
  expect(walk.go([2, 0, 0], 30).airborne).toBe(0);
  expect(walk.go([-2, 0, 0], 60).airborne).toBeGreaterThan(10);
});

test('takes a step with a rounded edge', () => {
  const walk = among([FLOOR]);
  const profile = [0, 1, 2, 3, 4, 5, 6].map((i) => [
    1.05 - 0.05 * Math.cos(radians(15 * i)),
    0.25 + 0.05 * Math.sin(radians(15 * i)),
  ]);
  const points = [...profile, [1, 0], [9, 0], [9, 0.3]].flatMap(([x, y]) => [
    [x, y, -2],
    [x, y, 2],
  ]);
  walk.world.createBody({ type: 'fixed', shape: convexHull(points) });
  expect(walk.go([0.5, 0, 0], 200).path[199].y).toBeCloseTo(0.3, 3);
});

test.each(['capsule', 'box'] as const)(
  'a %s lands on a sheet from 5 km, and rises from half way through it',
  (figure) => {
    for (const shape of [meshOf(new PlaneGeometry(8, 8, 16, 16)), halfSpace()]) {
      for (const start of [5000, -0.9]) {
        const world = createWorld();
        world.createBody({ type: 'fixed', shape, quaternion: [-1, 0, 0, 1] });
        const walk = new Walk(world, figure, [0, start, 0]);
        world.settle(2000);
        expect(walk.feet.length()).toBeLessThan(1e-3);
      }
    }
  },
);
