import { Box3, PlaneGeometry, Quaternion, TorusKnotGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { box, compound, convexHull, halfSpace, sphere, triangleMesh } from '../../../src/engine/index.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { cubeGrid, largestDifference, massFigures, randomTurn, randomVector, vectorsOf } from './samples.js';

describe('compound', () => {
  it('weighs and reaches as the whole that its nested parts fill', () => {
    const quarterTurn = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);
    const whole = compound([
      { shape: box([1, 2, 3]), position: [-1.5, 0, 0] },
      { shape: box([2, 3, 3]), position: [0.5, 0, 0], quaternion: quarterTurn },
    ]);
    const pose = { position: new Vector3(1e5, -2, 3), quaternion: randomTurn(seededRandom(1)) };
    const nested = compound([{ shape: whole, ...pose }]);
    const hull = convexHull(
      cubeGrid(2).map((p) =>
        p
          .multiply(new Vector3(4, 2, 3))
          .applyQuaternion(pose.quaternion)
          .add(pose.position),
      ),
    );
    expect([nested.parts.length, nested.leaves.length, nested.volume, nested.innerRadius]).toEqual([
      1, 2, 24, 0.5,
    ]);
    expect(largestDifference(massFigures(nested.mass), massFigures(hull.mass))).toBeLessThan(1e-8);
    expect(nested.outerRadius).toBeCloseTo(hull.outerRadius, 8);
    expect(nested.bounds.max.sub(hull.bounds.max).length()).toBeLessThan(1e-8);
  });

  it('has the box of all the vertices of a turned mesh', () => {
    const random = seededRandom(2);
    for (const geometry of [new TorusKnotGeometry(1, 0.3, 90, 12), new PlaneGeometry(3, 2, 20, 20)]) {
      const shape = triangleMesh(geometry.attributes.position.array, geometry.index!.array);
      for (let i = 0; i < 30; i++) {
        const position = randomVector(random);
        const quaternion = i === 0 ? new Quaternion() : randomTurn(random);
        const points = vectorsOf(shape.vertices).map((v) => v.applyQuaternion(quaternion).add(position));
        const { min, max } = new Box3().setFromPoints(points);
        const { bounds } = compound([{ shape, position, quaternion }]);
        expect(min.distanceTo(bounds.min) + max.distanceTo(bounds.max)).toBeLessThan(1e-12);
      }
    }
  });

  it('takes its own parts back, and keeps no reference to what it was given', () => {
    const position = { x: 1, y: 2, z: 3 };
    const shape = compound([{ shape: sphere(1), position }, { shape: sphere(2) }]);
    position.x = 9;
    expect(compound(shape.parts)).toEqual(shape);
    expect(shape.parts[0].position).toEqual({ x: 1, y: 2, z: 3 });
  });

  it.each([
    [[], /parts.*one or more/],
    [[sphere(1)], /parts\[0\]\.shape/],
    [[{ shape: halfSpace() }], /parts\[0\]\.shape.*finite.*halfSpace/],
    [[{ shape: sphere(1), position: [0, NaN, 0] }], /parts\[0\]\.position/],
  ])('refuses bad parts (%#)', (parts, message) => {
    expect(() => compound(parts as never)).toThrow(message);
  });
});
