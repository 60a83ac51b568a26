import { BoxGeometry, PlaneGeometry, SphereGeometry, TorusGeometry, type BufferGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { Aabb } from '../../../../src/engine/math/aabb.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { Vec3 } from '../../../../src/engine/math/vec3.js';
import { box, triangleMesh, type MeshShape } from '../../../../src/engine/index.js';
import { meshContains } from '../../../../src/engine/shapes/mesh/contains.js';
import { itemsInBounds } from '../../../../src/engine/shapes/tree-query.js';
import { cornersOf, cubeGrid, largestDifference, massFigures, randomVector } from '../samples.js';

const meshOf = (...geometries: BufferGeometry[]): MeshShape => triangleMesh(cornersOf(...geometries));
const contains = (mesh: MeshShape, x: number, y: number, z: number): boolean =>
  meshContains(mesh, new Vec3().set(x, y, z));
const closedness = (mesh: MeshShape): boolean[] => mesh.pieces.map(({ closed }) => closed).sort();
const cube = (size = 1): BoxGeometry => new BoxGeometry(size, size, size);

function expectNeighboursRunBack({ triangles, neighbours }: MeshShape): void {
  const edgesOf = (t: number): string[] =>
    [0, 1, 2].map((i) => `${triangles[3 * t + ((i + 1) % 3)]} ${triangles[3 * t + i]}`);
  const isRight = (across: number, edge: number): boolean =>
    across >= 0 &&
    edgesOf(across).includes(`${triangles[edge]} ${triangles[edge - (edge % 3) + ((edge + 1) % 3)]}`);
  expect(neighbours.every(isRight)).toBe(true);
}

describe('triangleMesh', () => {
  it('welds a cube into one closed piece with the mass of a box', () => {
    const { attributes, index } = new BoxGeometry(1, 2, 3);
    const mesh = triangleMesh(attributes.position.array, index!.array);
    expect([mesh.vertices.length / 3, mesh.triangles.length / 3, closedness(mesh)]).toEqual([8, 12, [true]]);
    expect(largestDifference(massFigures(mesh.mass), massFigures(box([1, 2, 3]).mass))).toBeLessThan(1e-12);
    expectNeighboursRunBack(mesh);
  });

  it('closes seams that differ by single-precision rounding', () => {
    const random = seededRandom(1);
    const noisy = cornersOf(new SphereGeometry()).map((p) => p.addScaledVector(randomVector(random), 1e-7));
    expect(closedness(triangleMesh(noisy))).toEqual([true]);
  });

  it.each([0, 0.3, 0.7, 1])('winds outwards when a share of %s is flipped', (share) => {
    const random = seededRandom(2);
    const corners = cornersOf(new TorusGeometry());
    const { volume } = triangleMesh(corners);
    for (let i = 0; i < corners.length; i += 3) {
      if (random() < share) [corners[i], corners[i + 1]] = [corners[i + 1], corners[i]];
    }
    const mesh = triangleMesh(corners);
    expect(mesh.volume).toBeCloseTo(volume, 9);
    expect([contains(mesh, 1, 0, 0), contains(mesh, 0, 0, 0)]).toEqual([true, false]);
    expectNeighboursRunBack(mesh);
  });

  it('drops repeated and degenerate triangles, and stays closed where a sliver sealed a crack', () => {
    const points = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.5, 0, 0, 9e9, 0, 0];
    const mesh = triangleMesh(
      points,
      [0, 2, 1, 0, 3, 2, 1, 2, 3, 0, 4, 3, 4, 1, 3, 0, 1, 4, 2, 2, 1, 2, 3, 1],
    );
    expect([mesh.triangles.length / 3, closedness(mesh)]).toEqual([5, [true]]);
    expect(mesh.volume).toBeCloseTo(1 / 6, 12);
  });

  it('reads a double-sided mesh as one side', () => {
    const mesh = triangleMesh([...cornersOf(cube()), ...cornersOf(cube()).reverse()]);
    expect(mesh.volume).toBeCloseTo(1, 12);
    expectNeighboursRunBack(mesh);
  });

  it('is solid in pieces that overlap, share a face or touch a sheet', () => {
    const sheet = new PlaneGeometry().translate(0, 1, 0.5);
    const mesh = meshOf(
      cube(),
      sheet,
      cube().translate(0.25, 0.25, 0.25),
      cube().translate(5, 0, 0),
      cube().translate(6, 0, 0),
    );
    expect(closedness(mesh)).toEqual([false, true, true, true]);
    expect([-0.4, 0.2, 0.7, 3, 5, 6, 7].map((x) => contains(mesh, x, 0, 0))).toEqual([
      true,
      true,
      true,
      false,
      true,
      true,
      false,
    ]);
  });

  it('keeps a cavity empty', () => {
    const mesh = triangleMesh([...cornersOf(cube(2)), ...cornersOf(cube()).reverse()]);
    expect(mesh.volume).toBeCloseTo(7, 12);
    expect([contains(mesh, 0, 0, 0), contains(mesh, -0.75, 0, 0)]).toEqual([false, true]);
  });

  it('has no inside when open or hollow, and weighs as a sheet', () => {
    for (const mesh of [
      triangleMesh(cornersOf(cube()).slice(3)),
      triangleMesh(cornersOf(cube()), null, { hollow: true }),
    ]) {
      expect([mesh.volume, contains(mesh, 0, 0, 0)]).toEqual([0, false]);
      expect(mesh.mass.weighedVolume).toBeGreaterThan(0);
      expect(mesh.mass.center.length()).toBeLessThan(0.1);
    }
  });

  it('counts a ray through edges and vertices once', () => {
    const mesh = meshOf(new BoxGeometry(1, 1, 1, 4, 4, 4), cube().translate(3, 0, 0));
    for (const { x, y, z } of cubeGrid(9).map((p) => p.multiplyScalar(2))) {
      const reach = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
      if (reach !== 0.5) expect(contains(mesh, x, y, z)).toBe(reach < 0.5);
    }
  });

  it('finds by its tree what brute force finds, and little more', () => {
    const { vertices, triangles, tree } = meshOf(new TorusGeometry(0.7, 0.3, 24, 48));
    const random = seededRandom(3);
    let [found, wanted] = [0, 0];
    for (let round = 0; round < 50; round++) {
      const query = new Aabb()
        .clear()
        .include(new Vec3().copy(randomVector(random)))
        .grow(0.3);
      const items: number[] = [];
      found += itemsInBounds(tree, query, items);
      for (let t = 0; t < triangles.length / 3; t++) {
        const own = new Aabb().clear();
        for (const corner of triangles.subarray(3 * t, 3 * t + 3))
          own.include(new Vec3().load(vertices, 3 * corner));
        if ((['x', 'y', 'z'] as const).some((k) => own.min[k] > query.max[k] || own.max[k] < query.min[k]))
          continue;
        wanted++;
        expect(items.includes(t)).toBe(true);
      }
    }
    expect(found).toBeLessThan(1.3 * wanted);
  });

  const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  it.each([
    [[], undefined, /positions.*not empty/],
    [[...triangle, 1, 1, 1], undefined, /Without indices.*multiple of 3.*4/],
    [triangle, [0, 1], /indices.*three indices/],
    [triangle, [0, 1, 3], /indices\[2\].*0 to 2.*3/],
    [triangle, [0, 1, 1], /have an area/],
    [triangle, { length: 6_000_003 }, /triangles.*at most 2000000/],
  ])('refuses %j with indices %j', (positions, indices, message) => {
    expect(() => triangleMesh(positions, indices as number[])).toThrow(message);
  });
});
