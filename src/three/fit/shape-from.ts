import { Matrix4, Vector3, type BufferGeometry, type Object3D } from 'three';
import { readChoice, readOptions, readVector, refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { readFilling } from '../../engine/shapes/mesh/triangle-mesh.js';
import type { Shape } from '../../engine/index.js';
import type { ColliderKind, FitOptions, GeometryFitOptions } from './fit-options.js';
import { fitAuto, fitBox, fitHull, fitMesh, fitParts, fitSphere } from './fitters.js';
import { dataOf } from './geometry.js';
import { Model, modelOf } from './model.js';

const FITTERS: Record<ColliderKind, (model: Model, options: FitOptions) => Shape> = {
  auto: fitAuto,
  box: fitBox,
  sphere: fitSphere,
  hull: fitHull,
  mesh: fitMesh,
  parts: fitParts,
};

const OPTIONS = ['type', 'maxVertices', 'hollow', 'solid', 'maxParts', 'tolerance'];

export function readFitOptions(options: FitOptions): FitOptions {
  return readOptions('shapeFromObject options', options, OPTIONS);
}

export function fitModel(model: Model, kind: ColliderKind, options: FitOptions): Shape {
  const { type = 'dynamic', maxVertices, hollow, maxParts, tolerance } = options;
  readChoice('collider', kind, Object.keys(FITTERS));
  readChoice('type', type, ['dynamic', 'fixed', 'kinematic']);
  const { solid } = readFilling(options);
  const key = [
    kind,
    kind === 'auto' && type === 'dynamic',
    maxVertices,
    hollow,
    solid,
    maxParts,
    tolerance,
    ...model.scale,
  ];
  return model.remember(key, () => FITTERS[kind](model, options));
}

/**
 * Fits a shape to all the meshes of an object, in its own frame with its world scale applied. Equal calls
 * share one shape. `kind` defaults to `'auto'`.
 */
export function shapeFromObject(
  object: Object3D,
  kind: ColliderKind = 'auto',
  options: FitOptions = {},
): Shape {
  return fitModel(modelOf(object), kind, readFitOptions(options));
}

/** Fits a shape to a geometry, in its own frame. Equal calls share one shape. `kind` defaults to `'auto'`. */
export function shapeFromGeometry(
  geometry: BufferGeometry,
  kind: ColliderKind = 'auto',
  options: GeometryFitOptions = {},
): Shape {
  if (!geometry?.attributes?.position) refuse('geometry', 'a BufferGeometry with positions', geometry);
  const { scale = 1 } = readOptions('shapeFromGeometry options', options, [...OPTIONS, 'scale']);
  const factors = readVector('scale', typeof scale === 'number' ? [scale, scale, scale] : scale, new Vec3());
  const data = dataOf(geometry);
  const placements = data.vertices.length ? [{ data, matrix: new Matrix4(), isRoom: false }] : [];
  return fitModel(new Model(placements, factors.export(new Vector3())), kind, options);
}
