import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Collision } from '../../../../src/engine/collision/collision.js';
import { box, capsule, cone, convexHull, cylinder, halfSpace, sphere } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomVector } from '../../shapes/samples.js';
import {
  bringTo,
  contactsOf,
  distanceOf,
  distanceTo,
  gapAlong,
  KINDS,
  MARGIN,
  place,
  randomPlace,
  randomShape,
  SLOP,
  turned,
  type Contact,
  type Placed,
} from '../placed.js';

const SEEDS = Number(process.env.SEEDS ?? 1);
const cube = box([1, 1, 1]);
const floor = place(box([20, 2, 20]), 0, -1);
const plane = place(halfSpace(), 0, 0, 0, turned(-Math.PI / 2, 0, 0));
const idsOf = ({ points }: Contact) => points.map(({ id }) => id).sort();
const spanOf = ({ points }: Contact) =>
  Math.max(...points.flatMap((p) => points.map((q) => p.position.distanceTo(q.position))));

function expectTrueContact(a: Placed, b: Placed, { normal, points, deepest }: Contact): void {
  const { distance } = distanceOf(a, b);
  expect(Math.abs(gapAlong(a, b, normal) - distance)).toBeLessThan(0.1 * SLOP);
  expect(Math.abs(deepest - distance)).toBeLessThan(0.2 * SLOP);
  expect(new Set(points.map(({ id }) => id)).size).toBe(points.length);
  for (const { position, separation } of points) {
    expect(separation).toBeLessThanOrEqual(MARGIN);
    for (const [body, side] of [
      [a, -1],
      [b, 1],
    ] as const) {
      const off = distanceTo(body, position.clone().addScaledVector(normal, (side * separation) / 2));
      expect(off).toBeLessThan(SLOP);
      // A capsule's point lies one radius from its axis along the normal, which is inside it where the axis slants.
      if (body.shape.kind !== 'capsule') expect(off).toBeGreaterThan(-SLOP);
    }
  }
}

describe('collide', () => {
  it.each(KINDS)('puts the points of a %s on both surfaces, with the true depth and normal', (kind) => {
    const random = seededRandom(KINDS.indexOf(kind));
    for (let i = 0; i < 70 * SEEDS; i++) {
      const other = KINDS[i % KINDS.length];
      if (kind === 'flat' && other === 'flat') continue;
      const [a, b] = [kind, other].map((k) => randomPlace(randomShape(k, random), random));
      bringTo(a, b, random(-0.03, -0.01));
      if (distanceOf(a, b).distance > -SLOP) continue;
      for (const fastPaths of [true, false]) {
        const contacts = contactsOf(a, b, { fastPaths });
        expect(contacts).toHaveLength(1);
        expectTrueContact(a, b, contacts[0]);
      }
    }
  });

  it.each([
    ['box', 'box'],
    ['box', 'sphere'],
    ['sphere', 'box'],
    ['sphere', 'sphere'],
  ] as const)('agrees on the fast path and on GJK with EPA for %s and %s', (...kinds) => {
    const random = seededRandom(20);
    for (let i = 0; i < 200 * SEEDS; i++) {
      const [a, b] = kinds.map((kind) => randomPlace(randomShape(kind, random), random, 0.5));
      if (i % 2) bringTo(a, b, -0.01);
      const { distance } = distanceOf(a, b);
      if (distance > -SLOP) continue;
      const [[fast], [general]] = [true, false].map((fastPaths) => contactsOf(a, b, { fastPaths }));
      expect(Math.abs(gapAlong(a, b, fast.normal) - gapAlong(a, b, general.normal))).toBeLessThan(
        0.03 * SLOP,
      );
      if (fast.normal.distanceTo(general.normal) > 1e-9) continue;
      expect(fast.points).toHaveLength(general.points.length);
      // Of more than four points, the two may keep other ones.
      if (fast.points.length === 4) expect(spanOf(fast) / spanOf(general)).toBeGreaterThan(0.7);
      else
        for (const { position } of fast.points)
          expect(
            Math.min(...general.points.map((point) => point.position.distanceTo(position))),
          ).toBeLessThan(0.2 * SLOP);
      // The fast path moves a corner that is all but on a side on to it.
      expect(fast.deepest).toBeCloseTo(general.deepest, 5);
    }
  });

  it('never reports a gap wider than the distance', () => {
    const random = seededRandom(21);
    for (let i = 0; i < 300 * SEEDS; i++) {
      const [a, b] = [i % 7, Math.floor(i / 7) % 7].map((k) =>
        randomPlace(randomShape(KINDS[k], random), random, 2),
      );
      const collision = new Collision();
      if (contactsOf(a, b, { collision }).length) continue;
      // Contacts on curved surfaces are measured to a micron.
      expect(collision.gap).toBeLessThanOrEqual(Math.max(distanceOf(a, b).distance, 0) + 1e-6);
    }
  });

  it('finds the same depth from its cache as from nothing while hulls roll over one another', () => {
    const random = seededRandom(22);
    for (let i = 0; i < 20 * SEEDS; i++) {
      const [a, b] = [0, 1].map((k) => randomPlace(randomShape(KINDS[(i + k) % 3 ? 1 : 0], random), random));
      const collision = new Collision();
      const spin = turned(...randomVector(random).multiplyScalar(0.05).toArray());
      for (let step = 0; step < 30; step++) {
        b.quaternion.premultiply(spin);
        bringTo(a, b, random(-0.003, 0.003));
        const [contact] = contactsOf(a, b, { collision });
        const { distance } = distanceOf(a, b);
        if (contact) expect(Math.abs(gapAlong(a, b, contact.normal) - distance)).toBeLessThan(SLOP);
        else expect(distance).toBeGreaterThan(-SLOP);
      }
    }
  });

  describe.each([true, false])('with fastPaths %s', (fastPaths) => {
    it.each([0, 0.5])('keeps four ids for trembling cubes that are stacked %s out of line', (offset) => {
      const random = seededRandom(23);
      const collision = new Collision();
      const tremble = () => random(-5e-5, 5e-5);
      const contacts = Array.from({ length: 100 }, () => {
        const top = place(
          cube,
          offset + tremble(),
          1 + tremble(),
          tremble(),
          turned(tremble(), tremble(), tremble()),
        );
        return contactsOf(place(cube), top, { fastPaths, collision })[0];
      });
      for (const contact of contacts) {
        expect(contact.points).toHaveLength(4);
        expect(contact.normal.y).toBeCloseTo(1, 6);
        expect(idsOf(contact)).toEqual(idsOf(contacts[0]));
      }
    });

    it('S9: gives a unit normal for a ball centred on a corner, and the floor’s for a box on a vast thin floor', () => {
      const [corner] = contactsOf(place(cube), place(sphere(0.2), 0.5, 0.5, 0.5), { fastPaths });
      expect(gapAlong(place(cube), place(sphere(0.2), 0.5, 0.5, 0.5), corner.normal)).toBeCloseTo(-0.2, 9);
      const small = place(box([0.1, 0.1, 0.1]), 321, 0.0549, -77, turned(0, 1, 0));
      const [resting] = contactsOf(small, place(box([1000, 0.01, 1000])), { fastPaths });
      expect(resting.normal.y).toBeCloseTo(-1, 9);
      expect(resting.points).toHaveLength(4);
    });

    it.each([0, 0.02, 1, 10])('lets nothing catch on a flush box at %s m/s', (speed) => {
      const motion = new Vector3(speed / 60, 0, 0);
      const next = place(box([2, 1, 2]), 1, -0.5);
      const lying = turned(Math.PI / 2, 0, 0);
      const riders = [place(cube), place(cube, 0, 0, 0, turned(0, 0.4, 0)), place(cylinder(0.5, 1))];
      const chamfered = convexHull(
        [0.45, 0.5].flatMap((r, i) =>
          [-1, 1].flatMap((x) => [-1, 1].flatMap((z) => [x * r, i * 0.05 - 0.5, z * r, x * r, 0.5, z * r])),
        ),
      );
      if (speed) riders.push(place(chamfered));
      if (speed)
        riders.push(
          place(sphere(0.5)),
          place(capsule(0.5, 1), 0, 0, 0, lying),
          place(cylinder(0.5, 1), 0, 0, 0, lying),
        );
      for (const rider of riders) {
        for (let x = -0.9; x < -1e-3; x += 0.00317) {
          rider.position.set(x, 0.4995, 0);
          const options = { fastPaths, motion, margin: MARGIN + motion.x };
          for (const { normal } of contactsOf(next, rider, options)) expect(normal.y).toBeCloseTo(1, 6);
          for (const { normal } of contactsOf(rider, next, { ...options, motion: motion.clone().negate() })) {
            expect(normal.y).toBeCloseTo(-1, 6);
          }
        }
      }
    });

    it('still stops a box at a step of twice the slop, and a thin card at a wall', () => {
      const options = { fastPaths, motion: new Vector3(0.02, 0, 0) };
      const step = place(box([2, 1, 2]), 1, -0.5 + 2 * SLOP);
      expect(contactsOf(step, place(cube, -0.51, 0.5), options)[0].normal.x).toBeCloseTo(-1, 9);
      const card = place(box([1, 0.003, 1]), -0.51, 0.0015);
      expect(contactsOf(place(box([2, 1, 2]), 1, 0.5), card, options)[0].normal.x).toBeCloseTo(-1, 9);
    });
  });

  describe.each([
    ['a box', floor],
    ['a half space', plane],
  ])('on %s', (_, ground) => {
    it.each([cylinder(0.5, 2), capsule(0.5, 2)])(
      'a lying $kind touches at both ends of its lowest line',
      (shape) => {
        const roll = turned(0, 0, Math.PI / 2).premultiply(turned(0.37, 0, 0));
        const [contact] = contactsOf(ground, place(shape, 0, 0.499, 0, roll));
        expect(spanOf(contact)).toBeCloseTo(2, 6);
        for (const { position, separation } of contact.points) {
          expect(position.z).toBeCloseTo(0, 6);
          expect(separation).toBeCloseTo(-0.001, 7);
        }
      },
    );

    it.each([cylinder(0.5, 2), cone(0.5, 2)])(
      'a standing $kind keeps four points across its rim',
      (shape) => {
        const random = seededRandom(24);
        const [first, ...rest] = Array.from({ length: 30 }, () => {
          return contactsOf(
            ground,
            place(shape, 0, 0.999, 0, turned(random(-1e-5, 1e-5), 1, random(-1e-5, 1e-5))),
          )[0];
        });
        expect(first.points).toHaveLength(4);
        expect(spanOf(first)).toBeCloseTo(1, 6);
        for (const contact of rest) expect(idsOf(contact)).toEqual(idsOf(first));
      },
    );

    it('a rocker keeps its lowest vertices, though others farther out are nearly as low', () => {
      const runner = [-0.4, -0.2, 0, 0.2, 0.4].flatMap((x) => [
        x,
        0.0025 * x * x,
        -0.3,
        x,
        0.0025 * x * x,
        0.3,
      ]);
      const [contact] = contactsOf(ground, place(convexHull([...runner, 0, 1, 0])));
      expect(contact.deepest).toBeLessThan(1.5e-4);
    });

    it('a hull whose base is not quite one plane stands on all four corners, not on its bevel', () => {
      const rings = [
        [0.5, 0],
        [0.51, 0.01],
        [0.51, 1],
      ];
      const points = rings.flatMap(([r, y]) => [r, y, r, -r, y + 1e-4, r, -r, y, -r, r, y + 1e-4, -r]);
      const [contact] = contactsOf(ground, place(convexHull(points)));
      expect(contact.points.map(({ separation }) => separation < 2e-4)).toEqual([true, true, true, true]);
    });
  });

  it('gives parallel capsules two points and crossed ones one', () => {
    const rod = capsule(0.2, 2);
    expect(spanOf(contactsOf(place(rod), place(rod, 0.399, 0.5))[0])).toBeCloseTo(1.5, 9);
    expect(contactsOf(place(rod), place(rod, 0.399, 0, 0, turned(1, 0, 0)))[0].points).toHaveLength(1);
  });
});
