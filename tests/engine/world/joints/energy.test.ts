/** Random mechanisms, let go from rest. `SEEDS=20` runs twenty times as many. */
import { expect, test } from 'vitest';
import { type PhysicsWorld, createWorld } from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { G, ground } from '../scenes.js';
import { randomMechanism } from './random-mechanism.js';
import { energyOf, peak, range } from './rigs.js';

/** The most energy that may be gained: what would lift the whole mechanism by this share of a body's size. */
const TOLERANCE = 0.02;
/** A loop that lands with 1.6 t on a link of 1 kg. */
const HARD_SEED = 810;
const seeds = [HARD_SEED, ...range(40 * Number(process.env.SEEDS ?? 1))];

function gainOf(world: PhysicsWorld, seed: number, isHeld: boolean) {
  const random = seededRandom(seed);
  const size = 0.05 * 20 ** random();
  const bodies = randomMechanism(world, random, size, isHeld);
  const start = energyOf(bodies);
  const weight = G * bodies.reduce((sum, body) => sum + body.mass, 0);
  return (peak(world, 300, () => energyOf(bodies)) - start) / (weight * size);
}

test.each([
  ['hangs', (seed: number) => gainOf(createWorld(), seed, true)],
  [
    'falls on a floor',
    (seed: number) =>
      gainOf(ground({}, { collisionGroups: ['floor'], position: [0, -2, 0] }).world, seed, false),
  ],
])('a mechanism with no motor gains no energy as it %s', { timeout: 2000 * seeds.length }, (_, gainFor) => {
  const gains = seeds.map((seed) => ({ seed, gain: gainFor(seed) }));
  expect(gains.filter(({ gain }) => !(gain < TOLERANCE))).toEqual([]);
});
