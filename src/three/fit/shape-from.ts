import { Matrix4, Vector3, type BufferGeometry, type Object3D } from 'three';
import { readBoolean, readChoice, readOptions, readVector, refuse } from '../../engine/math/input.js';
import { Vec3, type VectorInput } from '../../engine/math/vec3.js';
import type { DecomposeOptions, Shape } from '../../engine/index.js';
import type { BodyType } from '../../engine/world/bodies/body-options.js';
import { fitAuto, fitBox, fitHull, fitMesh, fitParts, fitSphere } from './fitters.js';
import { dataOf } from './geometry.js';
import { Model, modelOf } from './model.js';

/**
 * How a collider is fitted to meshes.
 * - `'auto'`: a primitive for each mesh that is one. Others are `'mesh'`, or on a dynamic body a hull each.
 * - `'box'`, `'sphere'`, `'hull'`: one around everything.
 * - `'mesh'`: the triangles themselves, for fixed and kinematic bodies.
 * - `'parts'`: several hulls that follow a concave surface, for dynamic bodies.
 */
export type ColliderKind = 'auto' | 'box' | 'sphere' | 'hull' | 'mesh' | 'parts';

/** The options of `shapeFromObject`. */
export interface FitOptions extends DecomposeOptions {
  /** The type of the body that the shape is for, which `'auto'` chooses by. Default: `'dynamic'`. */
  type?: BodyType;
  /** The most vertices in a hull, 4 or more. Default: all for `'hull'`, and 64 for each of `'auto'` and `'parts'`. */
  maxVertices?: number;
  /** Leaves closed meshes empty, so that bodies can be inside. Default: for meshes drawn with `BackSide`. */
  hollow?: boolean;
}

/** The options of `shapeFromGeometry`. */
export interface GeometryFitOptions extends FitOptions {
  /** Scales the geometry, evenly or along each axis. Default: 1. */
  scale?: VectorInput | number;
}

const FITTERS: Record<ColliderKind, (model: Model, options: FitOptions) => Shape> = {
  auto: fitAuto,
  box: fitBox,
  sphere: fitSphere,
  hull: fitHull,
  mesh: fitMesh,
  parts: fitParts,
};

const OPTIONS = ['type', 'maxVertices', 'hollow', 'maxParts', 'tolerance'];

function fit(model: Model, kind: ColliderKind, options: FitOptions): Shape {
  const { type = 'dynamic', maxVertices, hollow, maxParts, tolerance } = options;
  readChoice('collider', kind, Object.keys(FITTERS));
  readChoice('type', type, ['dynamic', 'fixed', 'kinematic']);
  if (hollow !== undefined) readBoolean('hollow', hollow);
  const key = [
    kind,
    kind === 'auto' && type === 'dynamic',
    maxVertices,
    hollow,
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
  return fit(modelOf(object), kind, readOptions('shapeFromObject options', options, OPTIONS));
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
  return fit(new Model(placements, factors.export(new Vector3())), kind, options);
}
