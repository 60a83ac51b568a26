import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Quat } from '../../../src/engine/math/quat.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { Vec3 } from '../../../src/engine/math/vec3.js';
import { randomTurn, randomVector } from '../world/scenes.js';

test('rotation vectors agree with trigonometry, from tiny turns to many whole ones', () => {
  const random = seededRandom(1);
  for (const angle of [0, 1e-9, 0.01, 0.7, 3.1, 20, 500]) {
    const axis = new Vector3(...randomVector(random, 1)).normalize();
    const expected = new Quaternion().setFromAxisAngle(axis, angle);
    const turn = new Quat().setRotationVector(new Vec3().copy(axis).scale(angle));
    for (const key of ['x', 'y', 'z', 'w'] as const) expect(turn[key]).toBeCloseTo(expected[key], 8);
    if (angle < Math.PI)
      expect(axis.multiplyScalar(angle).distanceTo(turn.toRotationVector(new Vec3()))).toBeLessThan(1e-12);
  }
});

test('turnFrom gives the turn that leads from one rotation to another, and exactly none for the same', () => {
  const random = seededRandom(2);
  for (let i = 0; i < 50; i++) {
    const [from, to] = [0, 1].map(() =>
      new Quat().load(Float64Array.from(randomTurn(random)), 0).normalize(),
    );
    const reached = new Quat().setRotationVector(to.turnFrom(from, new Vec3()));
    expect(
      new Quaternion().copy(reached.product(reached, from)).angleTo(new Quaternion().copy(to)),
    ).toBeLessThan(1e-6);
    expect(from.turnFrom(from, new Vec3()).isZero()).toBe(true);
  }
});
