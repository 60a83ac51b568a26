import { BoxGeometry, type BufferGeometry, CylinderGeometry, TorusGeometry, Vector3 } from 'three';
import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  cylinder,
  type MeshShape,
  type Shape,
  sphere,
  triangleMesh,
} from '../../../../src/engine/index.js';
import type { Random } from '../../../../src/engine/math/random.js';
import { cornersOf, randomVector } from '../../shapes/samples.js';

export type Triple = [number, number, number];

export const meshOf = (...geometries: BufferGeometry[]): MeshShape => triangleMesh(cornersOf(...geometries));

export const block = (size: Triple, position: Triple = [0, 0, 0], cuts = 1): BufferGeometry =>
  new BoxGeometry(...size, cuts, cuts, cuts).translate(...position);

/** A cube's mesh without its last face, the back. */
export const openCabinet = (size = 1): MeshShape =>
  triangleMesh(cornersOf(block([size, size, size])).slice(0, 30));

const legs = (x: number, z: number, height: number): BufferGeometry[] =>
  [-x, x].flatMap((u) => [-z, z].map((v) => block([0.05, height, 0.05], [u, height / 2, v])));

/** 1.6 by 0.9 m, with its top from 0.70 to 0.74 m and legs 5 cm square at x = ±0.7, z = ±0.4. */
export const table = (): BufferGeometry[] => [block([1.6, 0.04, 0.9], [0, 0.72, 0]), ...legs(0.7, 0.4, 0.7)];

/** 0.45 m square with its seat at 0.45 m. Its back rises to 0.9 m, between z = -0.225 and -0.175. */
export const chair = (): BufferGeometry[] => [
  block([0.45, 0.04, 0.45], [0, 0.43, 0]),
  block([0.45, 0.45, 0.05], [0, 0.675, -0.2]),
  ...legs(0.2, 0.2, 0.41),
];

export const yaw = (angle: number): number[] => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];

/** One shape of each bounded kind, about a metre across. */
export function everyKind(random: Random, unit = 1): Record<string, Shape> {
  const size = (): number => random(0.3, 0.9) * unit;
  const scaled = (...geometries: BufferGeometry[]): MeshShape =>
    meshOf(...geometries.map((geometry) => geometry.scale(unit, unit, unit)));
  const points = Array.from({ length: 12 }, () => randomVector(random).multiplyScalar(0.6 * unit));
  const ring = scaled(new TorusGeometry(0.35, 0.1, 5, 8));
  return {
    box: box([size(), size(), size()]),
    sphere: sphere(size() / 2),
    capsule: capsule(size() / 3, size()),
    cylinder: cylinder(size() / 2, size()),
    cone: cone(size() / 2, size()),
    hull: convexHull(points),
    sheet: convexHull(points.map(({ x, z }) => new Vector3(x, 0, z))),
    compound: compound([
      { shape: box([size(), 0.1 * unit, size()]) },
      { shape: sphere(0.15 * unit), position: [0.3 * unit, 0.2 * unit, 0] },
      { shape: cylinder(0.1 * unit, size()), position: [-0.2 * unit, 0, 0], quaternion: [1, 0, 0, 2] },
    ]),
    'compound of meshes': compound([
      { shape: ring, quaternion: yaw(1) },
      { shape: ring, position: [0, 0.3 * unit, 0], quaternion: [1, 0, 0, 1] },
      { shape: box([0.2 * unit, 0.2 * unit, 0.2 * unit]), position: [0.4 * unit, 0, 0] },
    ]),
    chair: scaled(...chair()),
    ring,
    tube: scaled(new CylinderGeometry(0.3, 0.3, 0.6, 9, 1, true)),
  };
}
