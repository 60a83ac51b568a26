import {
  BoxGeometry,
  ExtrudeGeometry,
  PlaneGeometry,
  Shape,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import { describe, expect, it } from 'vitest';
import { compound, convexHull, decompose, type DecomposedShape } from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { chairCorners, cornersOf, mugCorners, randomTurn, randomVector } from '../samples.js';

/** How far a point lies outside the nearest hull's planes: 0 or less if it is covered. */
function heightOver({ parts }: DecomposedShape, { x, y, z }: Vector3): number {
  return Math.min(
    ...parts.map(
      ({
        shape: {
          core: { planes },
        },
      }) => {
        let height = -Infinity;
        for (let i = 0; i < planes.length; i += 4)
          height = Math.max(height, planes[i] * x + planes[i + 1] * y + planes[i + 2] * z - planes[i + 3]);
        return height;
      },
    ),
  );
}

/** Compares with the true signed distance at random points: all well inside are covered, and none well outside. */
function expectFollows(shape: DecomposedShape, distanceAt: (point: Vector3) => number, margin: number): void {
  const random = seededRandom(1);
  const { min, max } = shape.bounds;
  let [inside, swallowed, missed] = [0, 0, 0];
  for (let i = 0; i < 4000; i++) {
    const point = randomVector(random)
      .addScalar(1)
      .multiply(new Vector3().subVectors(max, min))
      .divideScalar(2)
      .add(min);
    const [distance, height] = [distanceAt(point), heightOver(shape, point)];
    if (distance < 0) inside++;
    if (height <= 0) swallowed = Math.max(swallowed, distance);
    else missed = Math.max(missed, Math.min(-distance, height));
  }
  expect(inside).toBeGreaterThan(100);
  expect(swallowed).toBeLessThan(margin);
  expect(missed).toBeLessThan(margin);
}

describe('decompose', () => {
  it('gives one hull for a convex mesh', () => {
    const { parts, volume } = decompose(cornersOf(new BoxGeometry(1, 2, 3, 4, 4, 4)));
    expect(parts).toHaveLength(1);
    expect(volume).toBeCloseTo(6, 12);
  });

  it('cuts a slanted L into two exact boxes', () => {
    const outline = [
      [0, 0],
      [3, 0],
      [3, 1],
      [1, 1],
      [1, 3],
      [0, 3],
    ].map(([x, y]) => new Vector2(x, y));
    const solid = new ExtrudeGeometry(new Shape(outline), { bevelEnabled: false }).applyQuaternion(
      randomTurn(seededRandom(2)),
    );
    const { parts, volume } = decompose(cornersOf(solid));
    expect(parts).toHaveLength(2);
    expect(volume).toBeCloseTo(5, 4);
  });

  it('follows a ring, even with triangles missing and flipped', () => {
    const corners = cornersOf(new TorusGeometry(1, 0.3, 16, 48)).filter((_, i) => Math.floor(i / 3) % 97);
    for (let i = 0; i < corners.length; i += 15) [corners[i], corners[i + 1]] = [corners[i + 1], corners[i]];
    const shape = decompose(corners);
    expectFollows(shape, (p) => Math.hypot(Math.hypot(p.x, p.y) - 1, p.z) - 0.3, 0.04);
  });

  it('fills a thick ring without voids or much overlap', () => {
    const shape = decompose(cornersOf(new TorusGeometry(1, 0.6, 24, 48)));
    expectFollows(shape, (p) => Math.hypot(Math.hypot(p.x, p.y) - 1, p.z) - 0.6, 0.05);
    expect(Math.abs(shape.volume / (2 * Math.PI ** 2 * 0.36) - 1)).toBeLessThan(0.1);
  });

  it('leaves a mug and its handle open', () => {
    const shape = decompose(mugCorners());
    const distanceAt = ({ x, y, z }: Vector3): number => {
      const radius = Math.hypot(x, z);
      const handle = x > 0.38 ? Math.hypot(Math.hypot(x - 0.38, y - 0.5) - 0.25, z) - 0.05 : Infinity;
      return Math.min(handle, Math.max(radius - 0.4, Math.min(0.34 - radius, y - 0.06)));
    };
    expectFollows(shape, distanceAt, 0.02);
    expect(shape.parts.length).toBeLessThanOrEqual(32);
  });

  it('keeps the legs of a chair apart and their feet level', () => {
    const { parts } = decompose(chairCorners());
    const feet = parts.map(({ shape }) => shape.bounds).filter(({ min }) => min.y < 0.3);
    expect(feet.map(({ min, max }) => Math.abs(min.y) < 1e-7 && max.x - min.x < 0.05)).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  it('leaves a bowl of no thickness hollow, and a flat sheet flat', () => {
    const bowl = decompose(
      cornersOf(new SphereGeometry(1, 32, 16, 0, 2 * Math.PI, Math.PI / 2, Math.PI / 2)),
    );
    expect(heightOver(bowl, new Vector3(0, -0.9, 0))).toBeGreaterThan(0);
    expect(
      decompose(cornersOf(new PlaneGeometry(1, 1, 3, 3))).parts.map(({ shape }) => shape.points.length),
    ).toEqual([12]);
  });

  it('obeys its options', () => {
    const corners = cornersOf(new TorusGeometry(1, 0.3, 12, 24));
    const { parts } = decompose(corners, null, { maxParts: 5, maxVertices: 12, tolerance: 0.02 });
    expect(parts.map(({ shape }) => shape.points.length / 3)).toEqual([12, 12, 12, 12, 12]);
    expect(decompose(corners, null, { tolerance: 0.5 }).parts).toHaveLength(1);
  });

  it('repeats itself, and comes back from its points through JSON', () => {
    const shape = decompose(chairCorners());
    const saved = JSON.stringify(decompose(chairCorners()).parts.map((part) => part.shape.points));
    expect(
      compound((JSON.parse(saved) as number[][]).map((points) => ({ shape: convexHull(points) }))),
    ).toEqual(shape);
  });

  it.each([
    [{ maxParts: 0 }, /maxParts.*1 or more/],
    [{ maxParts: 257 }, /maxParts.*at most 256/],
    [{ tolerance: -1 }, /tolerance.*above 0/],
    [{ maxVertices: 2 }, /maxVertices/],
  ])('refuses %j', (options, message) => {
    expect(() => decompose(chairCorners(), null, options)).toThrow(message);
  });

  it('refuses triangles without area', () => {
    expect(() => decompose([0, 0, 0, 1, 0, 0, 2, 0, 0])).toThrow(/have an area/);
    expect(() => decompose([0, 0, 0, 1, 0, 0, 1, 0, 0])).toThrow(/have an area/);
  });
});
