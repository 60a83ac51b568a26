import { expect, it } from 'vitest';
import { Aabb } from '../../../src/engine/math/aabb.js';
import { BoxPath } from '../../../src/engine/math/box-path.js';
import { randomIndex, seededRandom } from '../../../src/engine/math/random.js';
import { Vec3 } from '../../../src/engine/math/vec3.js';

it('meets a box when small steps do, also along its faces and edges, and standing still', () => {
  const random = seededRandom(1);
  const anyBox = (): number[] => {
    const low = [0, 1, 2].map(() => randomIndex(random, 5) - 2);
    return [...low, ...low.map((side) => side + randomIndex(random, 3))];
  };
  const path = new BoxPath();
  let hits = 0;
  for (let i = 0; i < 5000; i++) {
    const [moving, still] = [anyBox(), anyBox()];
    const way = [0, 1, 2].map(() => [-2, -1, -0, 0, 1, 2][randomIndex(random, 6)]);
    const meetsAfter = (time: number): boolean =>
      way.every(
        (speed, k) => moving[k] + speed * time <= still[k + 3] && moving[k + 3] + speed * time >= still[k],
      );
    // With whole numbers and these speeds, sides meet only at halves.
    const right = Array.from({ length: 16 }, (_, step) => step / 2).find(meetsAfter) ?? NaN;
    path.set(new Aabb().load(moving, 0), new Vec3().load(way, 0));
    expect(path.entry(Float64Array.from(still), 0)).toBe(right);
    if (right > 0) hits++;
  }
  expect(hits).toBeGreaterThan(200);
});
