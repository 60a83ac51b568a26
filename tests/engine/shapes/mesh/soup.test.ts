import { expect, it } from 'vitest';
import { randomIndex, seededRandom } from '../../../../src/engine/math/random.js';
import { firstEquals } from '../../../../src/engine/shapes/mesh/soup.js';
import { finish } from '../../../../src/engine/shapes/job.js';

it.each([1, 5, 40])('finds the first equal pair of numbers below %d, as a search does', (range) => {
  const random = seededRandom(range);
  const [majors, minors] = [0, 1].map(() => new Int32Array(500).map(() => randomIndex(random, range)));
  const right = majors.map((_, i) =>
    majors.findIndex((major, k) => major === majors[i] && minors[k] === minors[i]),
  );
  expect(finish(firstEquals(majors, minors, range))).toEqual(right);
});
