import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { box } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import type { ConvexShape } from '../../../../src/engine/shapes/shape.js';
import { vectorsOf } from '../../shapes/samples.js';
import {
  contactsOf,
  distanceOf,
  distanceTo,
  gapAlong,
  MARGIN,
  place,
  randomPlace,
  randomShape,
  SLOP,
  turned,
} from '../placed.js';

const SEEDS = Number(process.env.SEEDS ?? 1);

it.each(['box', 'hull', 'sphere', 'capsule', 'roundedBox'] as const)(
  'a %s on any face of a large box touches with its near corners, in either order',
  (kind) => {
    const random = seededRandom(kind.length);
    for (let i = 0; i < 60 * SEEDS; i++) {
      const wall = randomPlace(box([9, 10, 11]), random);
      const shape = kind === 'roundedBox' ? box([0.6, 0.9, 0.4], { radius: 0.1 }) : randomShape(kind, random);
      const thing = randomPlace(shape, random);
      const up = new Vector3().setComponent(i % 3, i & 4 ? 1 : -1).applyQuaternion(wall.quaternion);
      const gap = random(-0.02, 0.9 * MARGIN);
      thing.position.addScaledVector(up, gap - gapAlong(wall, thing, up));
      const { core, convexRadius } = shape as ConvexShape;
      const heights = vectorsOf(core.vertices).map((v) => v.applyQuaternion(thing.quaternion).dot(up));
      const near = heights.map((h) => gap + h - Math.min(...heights)).filter((h) => h <= MARGIN);

      for (const side of [1, -1]) {
        const [{ normal, points }] = side > 0 ? contactsOf(wall, thing) : contactsOf(thing, wall);
        expect(side * normal.dot(up)).toBeCloseTo(1, 9);
        // Of two boxes, only the first is taken for the floor.
        if (kind === 'box' && side < 0) continue;
        expect(points.map(({ separation }) => separation).sort((a, b) => a - b)).toEqual(
          near.sort((a, b) => a - b).map((height) => expect.closeTo(height, 9)),
        );
        for (const { position, separation } of points) {
          expect(distanceTo(wall, position)).toBeCloseTo(separation / 2, 6);
          const corner = position.clone().addScaledVector(up, separation / 2 + convexRadius);
          expect(distanceTo(thing, corner)).toBeCloseTo(-convexRadius, 6);
        }
      }
    }
  },
);

it('a plank that reaches over the edge of a table is held at that edge, and not beyond it', () => {
  const table = place(box([2, 0.1, 2]), 0, -0.05);
  for (let x = 0; x < 1.2; x += 0.05) {
    const [{ points }] = contactsOf(table, place(box([0.6, 0.02, 0.1]), x, 0.009));
    expect(Math.max(...points.map(({ position }) => position.x))).toBeCloseTo(Math.min(x + 0.3, 1), 3);
  }
});

it('a plank that leans over the edge touches there, though none of its corners is near the top', () => {
  const table = place(box([2, 0.1, 2]), 0, -0.05);
  const plank = place(box([0.6, 0.02, 0.1]), 0.9, 0.06, 0, turned(0, 0, -0.46));
  const [{ deepest }] = contactsOf(table, plank);
  expect(Math.abs(deepest - distanceOf(table, plank).distance)).toBeLessThan(0.2 * SLOP);
});
