import { BoxGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  compound,
  cylinder,
  halfSpace,
  sphere,
  triangleMesh,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { cornersOf, randomTurn } from '../../shapes/samples.js';
import {
  contactsOf,
  distanceOf,
  KINDS,
  place,
  randomPlace,
  randomShape,
  reachAlong,
  SLOP,
  terrain,
  turned,
} from '../placed.js';

const SEEDS = Number(process.env.SEEDS ?? 1);
const DOWN = new Vector3(0, -1, 0);
const SOLIDS = KINDS.filter((kind) => kind !== 'flat');
const flat = place(terrain(6, 24));

describe('collide with a mesh', () => {
  it.each(SOLIDS)(
    'gives a %s one upright manifold wherever it rests on flat ground, from either side',
    (kind) => {
      const random = seededRandom(KINDS.indexOf(kind));
      for (let i = 0; i < 40 * SEEDS; i++) {
        const body = randomPlace(randomShape(kind, random), random);
        if (i % 2) body.quaternion = turned(random(-1e-4, 1e-4), random(-1, 1), random(-1e-4, 1e-4));
        const side = i % 4 < 2 ? 1 : -1;
        const gap = random(-0.003, 0.003);
        body.position.y += side * (gap + reachAlong(body, DOWN.clone().multiplyScalar(side)));
        const contacts = contactsOf(flat, body, { motion: new Vector3(0.01, 0, 0) });
        expect(contacts).toHaveLength(1);
        expect(side * contacts[0].normal.y).toBeGreaterThan(0.9999);
        // A tip that pierces the ground beside an edge is shallower in each triangle than in the whole.
        expect(contacts[0].deepest).toBeGreaterThan(gap - 0.2 * SLOP);
        expect(contacts[0].deepest).toBeLessThan(Math.max(gap, 0) + 0.2 * SLOP);
      }
    },
  );

  it('holds a box by its four corners, however many triangles lie under it', () => {
    const [{ points, normal }] = contactsOf(place(box([2, 1, 1]), 0.01, 0.499, 0.02), flat);
    expect(normal.y).toBeCloseTo(-1, 9);
    expect(points).toHaveLength(4);
    for (const { position } of points)
      expect(Math.hypot(position.x - 0.01, position.z - 0.02)).toBeGreaterThan(0.95 * Math.hypot(1, 0.5));
  });

  it('holds a ball in a groove from both sides, and on a ridge by the edge', () => {
    const groove = contactsOf(
      place(terrain(2, 8, (x) => Math.abs(x))),
      place(sphere(0.3), 0, 0.3 * Math.SQRT2, 0.1),
    );
    expect(groove.map(({ normal }) => normal.x.toFixed(4)).sort()).toEqual(['-0.7071', '0.7071']);
    const ridge = contactsOf(place(terrain(2, 8, (x) => -Math.abs(x))), place(sphere(0.5), 0.3, 0.4, 0.1));
    expect(ridge).toHaveLength(1);
    expect(ridge[0].normal.distanceTo(new Vector3(0.6, 0.8, 0))).toBeLessThan(1e-9);
  });

  it.each(SOLIDS)('meets a %s as deep as the box that it was made from does', (kind) => {
    const random = seededRandom(30);
    const solid = place(box([2, 1, 2]));
    const mesh = place(triangleMesh(cornersOf(new BoxGeometry(2, 1, 2, 3, 3, 3))));
    for (let i = 0; i < 40 * SEEDS; i++) {
      const body = randomPlace(randomShape(kind, random), random, 2);
      const start = distanceOf(solid, body);
      body.position.addScaledVector(start.normal, -0.015 - start.distance);
      const { distance } = distanceOf(solid, body);
      if (distance > -0.014) continue;
      const deepest = Math.min(...contactsOf(mesh, body).map((contact) => contact.deepest));
      expect(Math.abs(deepest - distance)).toBeLessThan(2 * SLOP);
    }
  });

  it('does not push a box back from the bevel of the table that it overhangs', () => {
    const table = place(terrain(2, 20, (x) => Math.min(0, 0.5 - x)));
    for (const tilt of [-1e-4, 0, 1e-4]) {
      const contacts = contactsOf(table, place(box([1, 1, 1]), 0.3, 0.4995, 0, turned(tilt / 2, 0.2, tilt)));
      expect(contacts.map(({ normal }) => normal.y > 0.9999)).toEqual([true]);
    }
  });

  it('keeps to a few manifolds on rough ground, and pushes a buried shape up', () => {
    const random = seededRandom(31);
    const rough = place(terrain(3, 60, () => random(-0.01, 0.01)));
    for (const shape of [box([1, 1, 1]), sphere(0.5), capsule(0.5, 0.1), cylinder(0.5, 1)]) {
      const body = place(shape, 0, 0, 0, randomTurn(random));
      body.position.y = reachAlong(body, DOWN) - 0.1;
      const contacts = contactsOf(rough, body);
      expect(contacts.length).toBeLessThanOrEqual(8);
      expect(contacts[0].normal.y).toBeGreaterThan(0.5);
      expect(contacts[0].deepest).toBeLessThan(-0.04);
    }
  });
});

describe('collide with a compound', () => {
  const leg = box([0.1, 1, 0.1]);
  const legs = [-1, 1].flatMap((x) => [-1, 1].map((z) => ({ shape: leg, position: [x, 0.5, z] })));
  const table = place(compound([...legs, { shape: box([2.2, 0.1, 2.2]), position: [0, 1, 0] }]), 0, -0.001);

  it.each([
    ['a box', place(box([9, 1, 9]), 0, -0.5)],
    ['a half space', place(halfSpace(), 0, 0, 0, turned(-Math.PI / 2, 0, 0))],
    ['a mesh', flat],
    ['a compound of a mesh', place(compound([{ shape: flat.shape, position: [0, 1, 0] }]), 0, -1)],
  ])('stands a table on %s with one point for each leg, in either order', (_, ground) => {
    for (const [contacts, up] of [
      [contactsOf(ground, table), 1],
      [contactsOf(table, ground), -1],
    ] as const) {
      expect(contacts).toHaveLength(1);
      expect(contacts[0].normal.y).toBeCloseTo(up, 9);
      expect(contacts[0].deepest).toBeCloseTo(-0.001, 9);
      expect(new Set(contacts[0].points.map(({ position: { x, z } }) => `${x > 0} ${z > 0}`)).size).toBe(4);
      expect(new Set(contacts[0].points.map(({ id }) => id)).size).toBe(4);
    }
  });

  it('finds the deepest pair of parts that trying every pair finds', () => {
    const random = seededRandom(32);
    for (let i = 0; i < 30 * SEEDS; i++) {
      const [a, b] = [0, 1].map((side) =>
        SOLIDS.map((kind) => {
          const part = randomPlace(randomShape(kind, random), random, 2);
          part.position.x += side;
          return part;
        }),
      );
      const nearest = Math.min(...a.flatMap((one) => b.map((other) => distanceOf(one, other).distance)));
      const deepest = Math.min(...contactsOf(place(compound(a)), place(compound(b))).map((c) => c.deepest));
      if (nearest < -SLOP) expect(Math.abs(deepest - nearest)).toBeLessThan(0.3 * SLOP);
      else expect(deepest).toBeGreaterThan(nearest - SLOP);
    }
  });
});
