import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { compound, signedDistance } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { measureExtentGap, storeExtent } from '../../../../src/engine/world/contacts/extent-gap.js';
import { BodyReal } from '../../../../src/engine/world/fields.js';
import { KINDS, randomPlace, randomShape } from '../../collision/placed.js';

it('never says that two bodies are farther apart than they are', () => {
  const random = seededRandom(1);
  const convex = () => randomShape(KINDS[Math.floor(random(0, KINDS.length))], random);
  const any = () => (random() < 0.7 ? convex() : compound([0, 1].map(() => randomPlace(convex(), random))));
  const reals = new Float64Array(2 * BodyReal.Size);
  let shownApart = 0;
  for (let round = 0; round < 1000; round++) {
    const [a, b] = [0, BodyReal.Size].map((at) => {
      const placed = randomPlace(any(), random, 2);
      const { shape, position, quaternion } = placed;
      storeExtent(reals, at, shape, shape.mass.center);
      quaternion.toArray(reals, at + BodyReal.Quaternion);
      const centre = new Vector3().copy(shape.mass.center).applyQuaternion(quaternion).add(position);
      centre.toArray(reals, at + BodyReal.Center);
      return placed;
    });
    const out = { gap: 0 };
    measureExtentGap(reals, 0, BodyReal.Size, out);
    if (out.gap <= 0) continue;
    shownApart++;
    expect(out.gap).toBeLessThanOrEqual(signedDistance(a.shape, a, b.shape, b).distance + 1e-7);
  }
  expect(shownApart).toBeGreaterThan(200);
});
