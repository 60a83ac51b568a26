import { expect, test } from 'vitest';
import { seededRandom } from '../../src/engine/math/random.js';
import { bytesAllocatedBy } from '../bench/allocation.js';
import { ground, randomShape, randomTurn } from '../engine/world/scenes.js';

const STEPS = 600;

test('a step of bodies at rest, with sleep off, allocates less than one boxed number', () => {
  const { world } = ground({ canSleep: false });
  const random = seededRandom(1);
  for (let i = 0; i < 100; i++) {
    const position = [2 * (i % 10), 1, 2 * Math.floor(i / 10)];
    world.createBody({ shape: randomShape(random, i % 3), position, quaternion: randomTurn(random) });
  }
  // V8 boxes numbers until it has optimised the step, so this waits for that.
  let perStep = Infinity;
  for (let batch = 0; batch < 200 && !(perStep >= 0 && perStep < 12); batch++) {
    perStep = bytesAllocatedBy(() => world.step(STEPS)) / STEPS;
  }
  expect(world.stats.awakeBodies).toBe(100);
  expect(perStep).toBeGreaterThanOrEqual(0);
  expect(perStep).toBeLessThan(12);
});
