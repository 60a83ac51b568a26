/**
 * One step of a turn can leave a sheet on both sides of a thin floor, where the shortest way out may be below. It can
 * also take a sheet through whole, so that no pose shows an overlap.
 */
import { PlaneGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  compound,
  convexHull,
  createWorld,
  cylinder,
  dropDown,
  type RigidBody,
  type Shape,
  turnTo,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { about, pointOn } from '../../world/scenes.js';
import { meshOf } from './furniture.js';

const FLOORS = {
  'a 1 mm plate': compound([{ shape: box([18, 0.001, 18]), position: [0, -0.0005, 0] }]),
  'a mesh': meshOf(new PlaneGeometry(18, 18, 3, 3).rotateX(-Math.PI / 2)),
};

/** Each is about a metre across, lies flat, and has its middle at `x`. */
const SHEETS = {
  'flat hull': (x: number) => convexHull([-0.5, 0.5].flatMap((dx) => [x + dx, 0, -0.5, x + dx, 0, 0.5])),
  card: (x: number) => compound([{ shape: box([1, 0.0004, 1]), position: [x, 0, 0] }]),
  disc: (x: number) => compound([{ shape: cylinder(0.5, 0.001), position: [x, 0, 0] }]),
};

describe.each(Object.entries(FLOORS))('on %s', (_, floor) => {
  describe.each(Object.entries(SHEETS))('a %s that is tipped', (_, make) => {
    test('is nudged up, and never through it', () => {
      const random = seededRandom(1);
      for (const middle of [0, 0.1, 0.2, 0.35, 0.45, -0.2, -0.5]) {
        const world = createWorld();
        world.createBody({ type: 'fixed', shape: floor });
        const body = world.createBody({
          type: 'kinematic',
          shape: make(middle),
          position: [random(), 1, random()],
        });
        dropDown(body);
        const { blockedBy } = turnTo(body, about([0, 0, -1], random(0.2, 0.6)), { nudge: true });
        const ends = [-0.5, 0.5].map((dx) => pointOn(body, [middle + dx, 0, 0]));
        const lowest = ends.reduce((low, end) => low.min(end), new Vector3(0, 1, 0)).y;
        expect(lowest, `middle at ${middle}`).toBeGreaterThan(-1e-4);
        expect(blockedBy, `middle at ${middle}`).toEqual([]);
        world.dispose();
      }
    });
  });
});

describe.each([1, 1000])('at %i units to the metre', (unit) => {
  const poster = (from: number): PlaneGeometry =>
    new PlaneGeometry(unit, unit, 3, 2).rotateX(-Math.PI / 2).translate((from + 0.5) * unit, 0, 0);
  /** Each reaches along x for a metre, starting at `from`. */
  const POSTERS: Record<string, (from: number) => Shape> = {
    mesh: (from) => meshOf(poster(from)),
    'flat hull': (from) => convexHull(poster(from).attributes.position.array),
  };
  const floor = meshOf(new PlaneGeometry(18 * unit, 18 * unit, 3, 3).rotateX(-Math.PI / 2));

  function onFloor(shape: Shape, height: number, tilt: number): RigidBody {
    const world = createWorld({ unitsPerMeter: unit });
    world.createBody({ type: 'fixed', shape: floor });
    const position = [0.3 * unit, height * unit, 0.1 * unit];
    return world.createBody({ type: 'kinematic', shape, position, quaternion: about([0, 0, 1], tilt) });
  }
  const heightAt = (body: RigidBody, x: number): number => pointOn(body, [x * unit, 0, 0]).y / unit;

  describe.each(Object.entries(POSTERS))('a %s poster on a mesh floor', (_, make) => {
    test.each([0, 0.2])('that is hinged %f m from its edge stops when it has fallen flat', (from) => {
      for (const tilt of [0.011, 0.4, 1.5]) {
        const body = onFloor(make(from), 0, tilt);
        expect(turnTo(body, about([0, 0, 1], -0.3)).blockedBy).toHaveLength(1);
        expect(heightAt(body, from + 1)).toBeGreaterThanOrEqual(0);
        expect(heightAt(body, from + 1)).toBeLessThan(1e-4);
      }
    });

    test.each([0, 1])('that lies flat, put down from %i m, cannot be worked through it', (height) => {
      const body = onFloor(make(0), height, 0);
      dropDown(body);
      for (let i = 1; i <= 30; i++) turnTo(body, about([0, 0, 1], -2e-5 * i * i));
      expect(heightAt(body, 1)).toBeGreaterThan(-1e-5);
      for (const yaw of [2, 0]) expect(turnTo(body, about([0, 1, 0], yaw)).blockedBy).toEqual([]);
      expect(turnTo(body, about([0, 0, 1], 0.5)).blockedBy).toEqual([]);
    });

    test.each([0, 0.2])('is nudged up when it is tipped down %f m from its edge', (from) => {
      const body = onFloor(make(from), 1, 0);
      dropDown(body);
      expect(turnTo(body, about([0, 0, 1], -0.5), { nudge: true }).blockedBy).toEqual([]);
      expect(heightAt(body, from + 1)).toBeCloseTo(0, 4);
    });

    test('swings down past the edge of the floor', () => {
      const body = onFloor(make(0), 0, 0.3);
      body.setPosition([9 * unit, 0, 0]);
      expect(turnTo(body, about([0, 0, 1], -1)).blockedBy).toEqual([]);
    });
  });
});
