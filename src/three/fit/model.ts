import { Matrix4, Vector3, type Object3D } from 'three';
import { refuse } from '../../engine/math/input.js';
import { MAX_POINTS } from '../../engine/shapes/limits.js';
import { forEachCopy, weightsOfCopy } from './copies.js';
import { dataOf, type GeometryData } from './geometry.js';
import type { ColliderKind } from './fit-options.js';
import { forEachMesh, isDrawnInside, kindNamedBy } from './meshes.js';
import { HeldPose } from './pose.js';
import { worldScaleOf } from '../transforms.js';

/** A mesh or a group that names its own kind. Its geometries share one of these, and are fitted apart, in its frame. */
export interface OwnFit {
  kind: ColliderKind;
  frame: Matrix4;
}

/** One geometry where it is drawn. */
export interface PlacedGeometry {
  data: GeometryData;
  matrix: Matrix4;
  isRoom: boolean;
  own?: OwnFit;
}

/** All that a collider is fitted to: geometries in an object's unscaled frame, and that frame's scale. */
export class Model {
  constructor(
    readonly placements: readonly PlacedGeometry[],
    readonly scale: Vector3,
  ) {
    if (!placements.length) {
      throw new Error('There is no mesh with a triangle to fit a collider to. Add one, or give a shape.');
    }
    const volumeScale = Math.abs(scale.x * scale.y * scale.z);
    if (!(volumeScale > 0 && volumeScale < Infinity)) refuse('scale', 'finite and not 0', scale.toArray());
  }

  /** The placements in the frame that the collider is in. */
  scaled(): PlacedGeometry[] {
    const scaling = new Matrix4().scale(this.scale);
    return this.placements.map((placed) => ({ ...placed, matrix: scaling.clone().multiply(placed.matrix) }));
  }

  /** Shares a result among all models of the same geometries in the same places, whatever their scale. */
  remember<T>(key: readonly unknown[], make: () => T): T {
    const places = this.placements.flatMap(({ data, matrix, isRoom, own }, i, all) => [
      data,
      isRoom,
      ...matrix.elements,
      ...(own ? [own.kind, own === all[i - 1]?.own, ...own.frame.elements] : []),
    ]);
    return this.placements[0].data.remember(key.concat(places), make);
  }
}

export function modelOf(object: Object3D, held = new HeldPose()): Model {
  if (!object?.isObject3D) refuse('object', 'an Object3D, such as the scene of a loaded glTF file', object);
  const placements: PlacedGeometry[] = [];
  const sizes = new Vector3();
  const owns = new Map<Object3D, OwnFit>();
  forEachMesh(object, held.matrixOf, (mesh, frame, namer, namerFrame) => {
    if (namer && !owns.has(namer)) owns.set(namer, { kind: kindNamedBy(namer)!, frame: namerFrame.clone() });
    forEachCopy(mesh, (id, placed, range) => {
      const weights = weightsOfCopy(mesh, id);
      const data = dataOf(mesh.geometry, range, range ? undefined : held.of(mesh, weights && id, weights));
      const matrix = placed ? frame.clone().multiply(placed) : frame.clone();
      if (!matrix.elements.every(Number.isFinite))
        refuse(`The matrix of mesh '${mesh.name}'`, 'finite', matrix.elements);
      // A scale of 0 is a common way to hide a mesh or an instance.
      const { x, y, z } = sizes.setFromMatrixScale(matrix);
      if (!data.vertices.length || !(x * y + y * z + z * x > 0)) return;
      const shared = namer && owns.get(namer)!;
      // Each instance is a thing by itself.
      const own = namer === mesh ? { kind: shared!.kind, frame: matrix } : shared;
      placements.push({ data, matrix, isRoom: isDrawnInside(mesh), own });
    });
  });
  return new Model(placements, worldScaleOf(object, sizes));
}

/** Joins some points of each placement, each moved by its matrix. */
export function placedPoints<T extends { matrix: Matrix4 }>(
  placements: readonly T[],
  pointsOf: (placed: T) => Float64Array,
): Float64Array {
  const lists = placements.map(pointsOf);
  const count = lists.reduce((sum, list) => sum + list.length / 3, 0);
  if (count > MAX_POINTS) refuse('The number of points in the meshes', `at most ${MAX_POINTS}`, count);
  const points = new Float64Array(3 * count);
  const point = new Vector3();
  let at = 0;
  lists.forEach((list, i) => {
    for (let from = 0; from < list.length; from += 3, at += 3) {
      point.fromArray(list, from).applyMatrix4(placements[i].matrix).toArray(points, at);
    }
  });
  return points;
}
