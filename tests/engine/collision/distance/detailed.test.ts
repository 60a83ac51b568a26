/** Detailed meshes are searched with less patience. What is found must still be true. */
import { CylinderGeometry, Quaternion, SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { box, compound, createWorld, overlapsOf, signedDistance } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { block, meshOf } from '../../movement/placement/furniture.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';

const RADIUS = 0.3;
const ball = meshOf(new SphereGeometry(RADIUS, 64, 48));

describe.each([
  ['ball', ball],
  ['knot', meshOf(new TorusKnotGeometry(0.2, 0.05, 150, 16))],
  ['open dome', meshOf(new SphereGeometry(RADIUS, 48, 32, 0, 2 * Math.PI, 0, 2.2))],
  ['pair of balls', compound([{ shape: ball }, { shape: ball, position: [0.7, 0, 0] }])],
])('a %s', (_, shape) => {
  test.each([0, 1e-7, 1e-4, 0.002, 0.05])(
    'overlaps its copy %f m away, and comes out as it is told',
    (offset) => {
      const random = seededRandom(2);
      const world = createWorld();
      const quaternion = randomTurn(random);
      const position = randomVector(random).setLength(offset);
      world.createBody({ type: 'kinematic', shape, quaternion });
      const copy = world.createBody({ type: 'kinematic', shape, quaternion, position });
      const [{ depth, normal }] = overlapsOf(copy);
      expect(depth).toBeGreaterThan(0.1);
      expect(depth).toBeLessThan(1.15 * 2 * RADIUS);
      copy.setPosition(position.addScaledVector(normal as Vector3, -depth));
      expect(overlapsOf(copy)).toEqual([]);
      world.dispose();
    },
  );
});

test('the way out of one ball from another is true, and not much too long', () => {
  const random = seededRandom(3);
  for (let i = 0; i < 20; i++) {
    const position = randomVector(random).setLength(random(0, 2 * RADIUS - 0.02));
    const turn = { quaternion: randomTurn(random) };
    const { distance, normal } = signedDistance(ball, turn, ball, {
      position,
      quaternion: randomTurn(random),
    });
    const exact = 2 * RADIUS - position.length();
    // The facets lie up to 0.6 mm inside the sphere.
    expect(position.addScaledVector(normal as Vector3, -distance).length()).toBeGreaterThan(
      2 * RADIUS - 1.2e-3,
    );
    expect(-distance).toBeLessThan(1.3 * exact);
  }
});

test('a detailed mesh that has dipped into a box reports its true depth', () => {
  const drum = meshOf(new CylinderGeometry(0.3, 0.3, 0.4, 96, 24));
  for (const depth of [2e-4, 0.003, 0.1]) {
    const { distance } = signedDistance(drum, {}, box([2, 2, 2]), { position: [0, depth - 1.2, 0] });
    expect(distance).toBeCloseTo(-depth, 6);
  }
});

test('thin detailed plates that are stacked only touch', () => {
  const random = seededRandom(4);
  const shape = meshOf(block([2, 0.0003, 2], [0, 0, 0], 14));
  for (const quaternion of [new Quaternion(), randomTurn(random)]) {
    const world = createWorld();
    const position = new Vector3(0, 0.0003, 0).applyQuaternion(quaternion);
    world.createBody({ type: 'kinematic', shape, quaternion });
    expect(overlapsOf(world.createBody({ type: 'kinematic', shape, quaternion, position }))).toEqual([]);
    world.dispose();
  }
});
