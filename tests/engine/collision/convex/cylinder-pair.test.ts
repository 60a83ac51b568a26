import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Collision } from '../../../../src/engine/collision/collision.js';
import { ConvexPair } from '../../../../src/engine/collision/convex/convex-pair.js';
import { separateCylinders } from '../../../../src/engine/collision/convex/cylinder-pair.js';
import { Separation } from '../../../../src/engine/collision/separation.js';
import { cylinder } from '../../../../src/engine/index.js';
import { seededRandom, type Random } from '../../../../src/engine/math/random.js';
import type { ConvexShape } from '../../../../src/engine/shapes/shape.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';
import {
  bringTo,
  distanceOf,
  distanceTo,
  gapAlong,
  MARGIN,
  place,
  SLOP,
  transformOf,
  turned,
} from '../placed.js';

const SEEDS = Number(process.env.SEEDS ?? 1);
const slightly = (random: Random) =>
  turned(
    ...randomVector(random)
      .multiplyScalar(10 ** random(-9, -1))
      .toArray(),
  );

const TURNS = {
  'at any angle': randomTurn,
  parallel: (random: Random) => turned(0, random(0, 6), 0),
  'upside down': () => turned(Math.PI, 0, 0),
  'nearly parallel': slightly,
  square: () => turned(Math.PI / 2, 0, 0),
  'nearly square': (random: Random) => turned(0, 0, Math.PI / 2).multiply(slightly(random)),
};

test.each(Object.entries(TURNS))('cans, discs and rods that are %s stand as GJK and EPA find', (_, turn) => {
  const random = seededRandom(1);
  const collision = Object.assign(new Collision(), { margin: MARGIN, slop: SLOP });
  const out = new Separation();
  const rounds = 400 * SEEDS;
  let answered = 0;
  for (let i = 0; i < rounds; i++) {
    const [a, b] = [0, 1].map(() => place(cylinder(10 ** random(-1.3, 0), 10 ** random(-1.3, 0.3))));
    b.position.copy(randomVector(random)).y *= i % 3;
    b.quaternion.copy(turn(random));
    bringTo(a, b, random(-2 * SLOP, 2 * MARGIN));
    const pair = new ConvexPair().set(
      a.shape as ConvexShape,
      transformOf(a),
      b.shape as ConvexShape,
      transformOf(b),
    );
    if (!separateCylinders(pair, collision, out)) continue;
    answered++;
    const { distance } = distanceOf(a, b);
    const [normal, onA, onB] = [out.normal, out.pointA, out.pointB].map((v) => new Vector3().copy(v));
    expect(out.distance, `round ${i}`).toBeLessThan(distance + 1e-6);
    if (out.distance > MARGIN) continue;
    expect(gapAlong(a, b, normal), `round ${i}`).toBeCloseTo(out.distance, 6);
    // In an overlap, the way out that it finds may be a hair longer than the shortest.
    expect(Math.abs(distance - out.distance), `round ${i}`).toBeLessThan(distance > 0 ? 1e-6 : 0.1 * SLOP);
    expect(distanceTo(a, onA), `round ${i}`).toBeCloseTo(0, 4);
    expect(distanceTo(b, onB), `round ${i}`).toBeCloseTo(0, 4);
  }
  expect(answered / rounds).toBeGreaterThan(0.7);
});
