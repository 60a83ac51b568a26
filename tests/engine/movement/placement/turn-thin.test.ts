/**
 * One step of a turn can leave a sheet on both sides of a thin floor, where the shortest way out may be below. A sheet
 * or a triangle that crosses whole within one step is another matter, and a documented limit.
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
