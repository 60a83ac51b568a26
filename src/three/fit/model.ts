import { Matrix4, Vector3, type BufferGeometry, type Object3D } from 'three';
import { refuse } from '../../engine/math/input.js';
import { chunksOf, inTurn, forEach, mapped, SHORT_CHUNK, type Job } from '../../engine/shapes/job.js';
import { MAX_POINTS } from '../../engine/shapes/limits.js';
import { forEachCopy, weightsOfCopy, type DrawRange } from './copies.js';
import { dataOf, type GeometryData } from './geometry.js';
import type { ColliderKind } from './fit-options.js';
import { forEachMesh, isDrawnInside, kindNamedBy } from './meshes.js';
import { HeldPose, type Pose } from './pose.js';
import { worldScaleOf } from '../transforms.js';

/** A mesh or a group that names its own kind. Its geometries share one of these, and are fitted apart, in its frame. */
export interface OwnFit {
  kind: ColliderKind;
  frame: Matrix4;
}

/** Where and how a geometry is drawn. */
interface Placement {
  matrix: Matrix4;
  isRoom: boolean;
  own?: OwnFit;
}

export interface PlacedGeometry extends Placement {
  data: GeometryData;
}

/** A geometry whose vertices are yet to be read. */
export interface Drawing extends Placement {
  geometry: BufferGeometry;
  range: DrawRange;
  pose?: Pose;
}

/** What an object draws at one moment. It is taken at once, so a fit over many frames is blind to later moves. */
export interface Sighting {
  drawings: Drawing[];
  scale: Vector3;
}

/** Appends what tells a placement from another. `previous` is the one before it in its model. */
export function appendPlacement(
  out: unknown[],
  { matrix, isRoom, own }: Placement,
  previous?: Placement,
): void {
  out.push(isRoom, ...matrix.elements);
  if (own) out.push(own.kind, own === previous?.own, ...own.frame.elements);
}

export function refuseEmpty(): never {
  throw new Error('There is no mesh with a triangle to fit a collider to. Add one, or give a shape.');
}

/** All that a collider is fitted to: geometries in an object's unscaled frame, and that frame's scale. */
export class Model {
  constructor(
    readonly placements: readonly PlacedGeometry[],
    readonly scale: Vector3,
  ) {
    if (!placements.length) refuseEmpty();
    const volumeScale = Math.abs(scale.x * scale.y * scale.z);
    if (!(volumeScale > 0 && volumeScale < Infinity)) refuse('scale', 'finite and not 0', scale.toArray());
  }

  /** The placements in the frame that the collider is in. */
  scaled(): Job<PlacedGeometry[]> {
    const scaling = new Matrix4().scale(this.scale);
    return mapped(this.placements, (placed) => ({
      ...placed,
      matrix: scaling.clone().multiply(placed.matrix),
    }));
  }

  /** Shares a result among all models of the same geometries in the same places, whatever their scale. */
  *remember<T>(inputs: readonly unknown[], make: () => Job<T>): Job<T> {
    const { placements } = this;
    const key = [...inputs];
    const append = (placed: PlacedGeometry, i: number): void => {
      key.push(placed.data);
      appendPlacement(key, placed, placements[i - 1]);
    };
    yield* forEach(placements, append, SHORT_CHUNK);
    return yield* placements[0].data.remember(key, make);
  }
}

export function sightingOf(object: Object3D, held = new HeldPose()): Sighting {
  if (!object?.isObject3D) refuse('object', 'an Object3D, such as the scene of a loaded glTF file', object);
  const drawings: Drawing[] = [];
  const sizes = new Vector3();
  const owns = new Map<Object3D, OwnFit>();
  forEachMesh(object, held.matrixOf, (mesh, frame, namer, namerFrame) => {
    if (namer && !owns.has(namer)) owns.set(namer, { kind: kindNamedBy(namer)!, frame: namerFrame.clone() });
    const { geometry } = mesh;
    const whole = { ...geometry.drawRange };
    forEachCopy(mesh, (id, placed, range) => {
      const weights = weightsOfCopy(mesh, id);
      const pose = range ? undefined : held.of(mesh, weights && id, weights);
      const matrix = placed ? frame.clone().multiply(placed) : frame.clone();
      if (!matrix.elements.every(Number.isFinite))
        refuse(`The matrix of mesh '${mesh.name}'`, 'finite', matrix.elements);
      // A scale of 0 is a common way to hide a mesh or an instance.
      const { x, y, z } = sizes.setFromMatrixScale(matrix);
      if (!(x * y + y * z + z * x > 0)) return;
      const shared = namer && owns.get(namer)!;
      // Each instance is a thing by itself.
      const own = namer === mesh ? { kind: shared!.kind, frame: matrix } : shared;
      drawings.push({ geometry, range: range ?? whole, pose, matrix, isRoom: isDrawnInside(mesh), own });
    });
  });
  return { drawings, scale: worldScaleOf(object, sizes) };
}

export function* modelOf({ drawings, scale }: Sighting): Job<Model> {
  const placements = yield* inTurn(drawings, function* ({ geometry, range, pose, matrix, isRoom, own }) {
    return { data: yield* dataOf(geometry, range, pose), matrix, isRoom, own };
  });
  return new Model(
    placements.filter(({ data }) => data.vertices.length > 0),
    scale,
  );
}

/** Joins some points of each placement, each moved by its matrix. */
export function* placedPoints<T extends { matrix: Matrix4 }>(
  placements: readonly T[],
  pointsOf: (placed: T) => Float64Array,
): Job<Float64Array> {
  const lists = placements.map(pointsOf);
  const count = lists.reduce((sum, list) => sum + list.length / 3, 0);
  if (count > MAX_POINTS) refuse('The number of points in the meshes', `at most ${MAX_POINTS}`, count);
  const points = new Float64Array(3 * count);
  const point = new Vector3();
  let at = 0;
  for (const [i, list] of lists.entries()) {
    const { matrix } = placements[i];
    for (const { from, to } of chunksOf(list.length / 3)) {
      for (let n = 3 * from; n < 3 * to; n += 3)
        point
          .fromArray(list, n)
          .applyMatrix4(matrix)
          .toArray(points, at + n);
      yield;
    }
    at += list.length;
  }
  return points;
}
