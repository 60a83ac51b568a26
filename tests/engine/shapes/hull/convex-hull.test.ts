import { CylinderGeometry, DodecahedronGeometry, SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Quat } from '../../../../src/engine/math/quat.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { Vec3 } from '../../../../src/engine/math/vec3.js';
import { box, convexHull, type HullShape } from '../../../../src/engine/shapes/index.js';
import { faceAlong, middleOf, unpackLists } from '../../../../src/engine/shapes/polytope.js';
import { cubeGrid, largestDifference, massFigures, randomTurn, randomVector, vectorsOf } from '../samples.js';

const faceCount = (hull: HullShape): number => hull.core.planes.length / 4;
const single = (points: Vector3[]): Float32Array => Float32Array.from(points.flatMap((p) => p.toArray()));

/** Checks a hull against its points by brute force, and its adjacency against itself. */
function expectSound(hull: HullShape, points: Vector3[], size: number): void {
  const { planes, faces, links } = hull.core;
  const polygons = unpackLists(faces);
  const vertices = vectorsOf(hull.points);
  let [outside, offPlane, reflex, mislinked] = [0, 0, 0, 0];
  for (let f = 0; f < faceCount(hull); f++) {
    const normal = new Vector3().fromArray(planes, 4 * f);
    for (const point of points) outside = Math.max(outside, normal.dot(point) - planes[4 * f + 3]);
    const corners = polygons[f];
    corners.forEach((from, i) => {
      const [to, next] = [1, 2].map((step) => corners[(i + step) % corners.length]);
      offPlane = Math.max(offPlane, Math.abs(normal.dot(vertices[from]) - planes[4 * f + 3]));
      const [side, nextSide] = [
        vertices[to].clone().sub(vertices[from]),
        vertices[next].clone().sub(vertices[to]),
      ];
      const bend = side.clone().cross(nextSide).dot(normal);
      // Rounding decides the direction of a very short edge.
      if (bend < -3e-8 * size * size) reflex = Math.max(reflex, -bend / side.length() / nextSide.length());
      if (faceAlong(links, from, to) !== f || faceAlong(links, to, from) !== faces[middleOf(faces, f) + i])
        mislinked++;
    });
  }
  const random = seededRandom(1);
  for (let i = 0; i < 100; i++) {
    const direction = randomVector(random).normalize();
    const reach = (list: Vector3[]): number =>
      list.reduce((r, p) => Math.max(r, p.dot(direction)), -Infinity);
    outside = Math.max(outside, reach(points) - reach(vertices));
  }
  expect(outside / size).toBeLessThan(4e-7);
  expect(offPlane / size).toBeLessThan(4e-7);
  expect(reflex).toBeLessThan(1e-3);
  expect(mislinked).toBe(0);
  const edgeCount = polygons.reduce((sum, { length }) => sum + length / 2, 0);
  expect(vertices.length - edgeCount + faceCount(hull)).toBe(2);
}

describe('convexHull', () => {
  it('is sound for clouds, shells, slabs, needles and lattices of any size, with and without noise', () => {
    const kinds: ((p: Vector3) => Vector3)[] = [
      (p) => p,
      (p) => p.normalize(),
      (p) => p.multiplyScalar(2).round().divideScalar(2),
      (p) => p.setY(p.y * 1e-4),
      (p) => p.setY(p.y * 3e-7),
      (p) => p.setY(0),
      (p) => p.set(p.x, p.y * 1e-4, p.z * 1e-4),
      (p) =>
        p
          .setY(0)
          .normalize()
          .setY(Math.sign(p.x * p.z * Math.sin(1e4 * p.x))),
      (p) => p.setY(1e-5 * (p.x * p.x + p.z * p.z)),
    ];
    for (let seed = 0; seed < Number(process.env.HULL_SEEDS ?? 216); seed++) {
      const random = seededRandom(seed);
      const turn = randomTurn(random);
      const size = 10 ** random(-3, 3);
      const noise = [0, 1e-15, 3e-8, 3e-7][seed % 4];
      const points = Array.from({ length: 8 + Math.floor(200 * random() ** 2) }, () =>
        kinds[seed % kinds.length](randomVector(random))
          .applyQuaternion(turn)
          .addScaledVector(randomVector(random), noise)
          .multiplyScalar(size / 2),
      );
      expectSound(convexHull(points), points, 1.8 * size);
    }
  });

  it('turns a dense single-precision grid at any angle into six squares', () => {
    for (let seed = 0; seed < 20; seed++) {
      const turn = randomTurn(seededRandom(seed));
      const hull = convexHull(single(cubeGrid(12).map((p) => p.applyQuaternion(turn))));
      expect([hull.points.length / 3, faceCount(hull)]).toEqual([8, 6]);
      expect(hull.volume).toBeCloseTo(1, 6);
    }
  });

  it.each([
    ['dodecahedron', new DodecahedronGeometry(), 20, 12],
    ['prism', new CylinderGeometry(1, 1, 2, 64, 5).rotateX(0.7).rotateY(0.2), 128, 66],
    ['globe', new SphereGeometry(1, 16, 8), 114, 128],
  ])('finds the true faces of a %s', (_, geometry, vertices, faces) => {
    const { array } = geometry.attributes.position;
    const hull = convexHull(array);
    expect([hull.points.length / 3, faceCount(hull)]).toEqual([vertices, faces]);
    expectSound(hull, vectorsOf(array), 2);
  });

  it('has the mass properties of the box whose corners it is given', () => {
    const turn = randomTurn(seededRandom(3));
    const center = new Vector3(4, -5, 6);
    const corners = cubeGrid(2).map((p) =>
      p
        .multiply(new Vector3(1, 2, 3))
        .applyQuaternion(turn)
        .add(center),
    );
    const { mass: upright, innerRadius, outerRadius } = box([1, 2, 3]);
    const mass = { ...upright, center: new Vec3().copy(center), axes: new Quat().copy(turn) };
    const hull = convexHull(corners);
    expect(largestDifference(massFigures(hull.mass), massFigures(mass))).toBeLessThan(1e-12);
    expect(largestDifference([hull.innerRadius, hull.outerRadius], [innerRadius, outerRadius])).toBeLessThan(
      1e-12,
    );
  });

  it('S6: keeps volume and centre when points are shuffled, tripled, mirrored and far away', () => {
    const random = seededRandom(6);
    const points = Array.from({ length: 300 }, () => randomVector(random));
    const moved = [...points, ...points, ...points]
      .map(({ x, y, z }) => ({ point: [1000 - x, y + 1000, z], order: random() }))
      .sort((a, b) => a.order - b.order);
    const [near, far] = [convexHull(points), convexHull(moved.map(({ point }) => point))];
    const { x, y, z } = far.mass.center;
    expect(far.volume).toBeCloseTo(near.volume, 9);
    expect(new Vector3(1000 - x, y - 1000, z).distanceTo(near.mass.center)).toBeLessThan(1e-9);
  });

  it('S7: makes coplanar points a two-sided polygon that weighs as a sheet', () => {
    const turn = randomTurn(seededRandom(7));
    const points = cubeGrid(9).map((p) => p.set(2 * p.x, 0, p.z).applyQuaternion(turn));
    const hull = convexHull(single(points));
    expect([hull.volume, hull.points.length / 3, faceCount(hull)]).toEqual([0, 4, 2]);
    expect(hull.mass.weighedVolume).toBeGreaterThan(0);
    const { x, y, z } = hull.mass.moments;
    expect(largestDifference([x, y, z].sort(), [1 / 12, 4 / 12, 5 / 12])).toBeLessThan(1e-6);
    expectSound(hull, points, 2);
  });

  it.each([
    ['collinear points', [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3], /points.*line/],
    ['one point', [[1, 2, 3]], /points.*line/],
    ['no points', [], /points.*not empty/],
    ['a NaN', [0, 0, 0, 1, 0, 0, 0, NaN, 0], /points\[7\].*NaN/],
    [
      'a short vector',
      [
        [0, 0, 0],
        [1, 0],
      ],
      /points\[1\]/,
    ],
    ['a ragged array', [0, 0, 0, 1], /points.*multiple of 3/],
    ['an absurd size', [0, 0, 0, 1e200, 0, 0, 0, 1e200, 0], /size.*points.*1e9/],
    ['a size past what doubles hold', [-1e308, 0, 0, 1e308, 0, 0, 0, 1e308, 0], /points/],
    ['too many points', { length: 18_000_003 }, /points.*at most 6000000/],
  ])('S7: refuses %s', (_, points, message) => {
    expect(() => convexHull(points as number[])).toThrow(message);
  });

  it.each([4900, 5200])('is sound for a prism of %i sides, whose lists outgrow 16 bits', (sides) => {
    const points = Array.from({ length: 2 * sides }, (_, i) =>
      new Vector3().setFromCylindricalCoords(1, (2 * Math.PI * (i >> 1)) / sides, i & 1),
    );
    const hull = convexHull(points);
    expect(hull.core.links.length).toBeGreaterThan(2 ** 16);
    expectSound(hull, points, 2);
  });

  it('takes 343,000 points', () => {
    expect(convexHull(single(cubeGrid(70))).points).toHaveLength(24);
  });

  it('keeps the most volume under a cap', () => {
    const bulges = cubeGrid(7).map((p) => p.multiplyScalar(1 + 0.01 * (0.75 - p.lengthSq())));
    expect(convexHull(bulges, { maxVertices: 8 }).volume).toBeCloseTo(1, 9);
    const ball = convexHull(new SphereGeometry(1, 64, 32).attributes.position.array, { maxVertices: 64 });
    expect(ball.points).toHaveLength(3 * 64);
    // The best 64 points on a sphere hold about 91% of it.
    expect(ball.volume / ((4 / 3) * Math.PI)).toBeGreaterThan(0.88);
    const disc = Array.from({ length: 64 }, (_, i) => [
      Math.cos((i * Math.PI) / 32),
      Math.sin((i * Math.PI) / 32),
      0,
    ]);
    expect(convexHull(disc, { maxVertices: 8 }).points).toHaveLength(24);
    expect(() => convexHull(disc, { maxVertices: 3 })).toThrow(/maxVertices.*4 or more/);
  });

  it('caps a dense round cloud, and keeps a flat base level', () => {
    const random = seededRandom(4);
    const dome = Array.from({ length: 20_000 }, () => randomVector(random).normalize());
    for (const point of dome) point.y = Math.max(point.y, -0.98);
    const { points, volume } = convexHull(dome, { maxVertices: 64 });
    expect(volume / ((4 / 3) * Math.PI)).toBeGreaterThan(0.88);
    expect(vectorsOf(points).filter(({ y }) => y === -0.98).length).toBeGreaterThanOrEqual(3);
  });

  it('gives the same hull from its own points through JSON', () => {
    const hull = convexHull(new TorusKnotGeometry().attributes.position.array);
    expect(convexHull(JSON.parse(JSON.stringify(hull.points)) as number[])).toEqual(hull);
  });
});
