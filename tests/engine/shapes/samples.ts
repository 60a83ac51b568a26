import {
  BoxGeometry,
  CylinderGeometry,
  LatheGeometry,
  TorusGeometry,
  Vector2,
  Euler,
  Matrix3,
  Matrix4,
  Quaternion,
  Vector3,
  type BufferGeometry,
} from 'three';
import type { Random } from '../../../src/engine/math/random.js';
import type { MassProperties } from '../../../src/engine/shapes/shape.js';

export function randomVector(random: Random): Vector3 {
  return new Vector3(random(-1, 1), random(-1, 1), random(-1, 1));
}

export function randomTurn(random: Random): Quaternion {
  return new Quaternion().setFromEuler(new Euler(random(-3, 3), random(-3, 3), random(-3, 3)));
}

export function vectorsOf(flat: ArrayLike<number>): Vector3[] {
  return Array.from({ length: flat.length / 3 }, (_, i) => new Vector3().fromArray(flat, 3 * i));
}

/** `side`³ points that fill the unit cube around the origin. */
export function cubeGrid(side: number): Vector3[] {
  return Array.from({ length: side ** 3 }, (_, i) =>
    new Vector3(i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2))
      .divideScalar(side - 1)
      .subScalar(0.5),
  );
}

/** Volume, centre and the whole inertia tensor, which unlike principal axes are unique. */
export function massFigures({ weighedVolume, center, moments, axes }: MassProperties): number[] {
  const turn = new Matrix3().setFromMatrix4(
    new Matrix4().makeRotationFromQuaternion(new Quaternion(axes.x, axes.y, axes.z, axes.w)),
  );
  const diagonal = new Matrix3(moments.x, 0, 0, 0, moments.y, 0, 0, 0, moments.z);
  const tensor = turn.clone().multiply(diagonal).multiply(turn.transpose());
  return [weighedVolume, center.x, center.y, center.z, ...tensor.elements];
}

export function largestDifference(a: ArrayLike<number>, b: ArrayLike<number>): number {
  if (a.length !== b.length) return Infinity;
  return Array.from(a).reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
}

/** Each triangle's three corners. */
export function cornersOf(...geometries: BufferGeometry[]): Vector3[] {
  return geometries.flatMap((g) => vectorsOf((g.index ? g.toNonIndexed() : g).attributes.position.array));
}

/** A mug 1 high with a bore of radius 0.34 and its floor at 0.06, and a handle that is a separate piece. */
export function mugCorners(): Vector3[] {
  const profile = [
    [0, 0],
    [0.4, 0],
    [0.4, 1],
    [0.34, 1],
    [0.34, 0.06],
    [0, 0.06],
  ].map(([x, y]) => new Vector2(x, y));
  const handle = new TorusGeometry(0.25, 0.05, 8, 16, Math.PI).rotateZ(-Math.PI / 2).translate(0.38, 0.5, 0);
  return cornersOf(new LatheGeometry(profile, 48), handle);
}

/** A chair with its feet at 0 and its seat at 0.45, of overlapping pieces. Its legs are open tubes. */
export function chairCorners(): Vector3[] {
  const legs = [-0.2, 0.2].flatMap((x) =>
    [-0.2, 0.2].map((z) => new CylinderGeometry(0.02, 0.015, 0.43, 10, 1, true).translate(x, 0.215, z)),
  );
  return cornersOf(
    ...legs,
    new BoxGeometry(0.46, 0.04, 0.46).translate(0, 0.43, 0),
    new BoxGeometry(0.46, 0.5, 0.03).rotateX(-0.1).translate(0, 0.68, -0.23),
  );
}
