import { Matrix4, Vector3, type BufferGeometry, type Object3D } from 'three';
import { readChoice, readOptions, readVector, refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { during, finish, inTurn, type Job } from '../../engine/shapes/job.js';
import { readFilling } from '../../engine/shapes/mesh/triangle-mesh.js';
import type { Shape } from '../../engine/index.js';
import {
  COLLIDER_KINDS,
  type ColliderKind,
  type FitOptions,
  type GeometryFitOptions,
} from './fit-options.js';
import { fitAuto, fitBox, fitHull, fitMesh, fitParts, fitSphere } from './fitters.js';
import { dataOf } from './geometry.js';
import { Model, modelOf, sightingOf, type Sighting, type OwnFit, type PlacedGeometry } from './model.js';
import { movedShape, takeApart } from './moved-shape.js';
import { joinPartsJob, type Part } from './primitive-part.js';

const FITTERS: Record<ColliderKind, (model: Model, options: FitOptions) => Job<Shape>> = {
  auto: fitAuto,
  box: fitBox,
  sphere: fitSphere,
  hull: fitHull,
  mesh: fitMesh,
  parts: fitParts,
};

export const FIT_OPTIONS = ['type', 'maxVertices', 'hollow', 'solid', 'maxParts', 'tolerance'];

export function readFitOptions(options: FitOptions): FitOptions {
  return readOptions('shapeFromObject options', options, FIT_OPTIONS);
}

/** Fits in the frame of what named the kind, so that the box of a turned ramp is turned with it. */
function* fitOwn(
  { kind, frame }: OwnFit,
  members: PlacedGeometry[],
  scale: Vector3,
  options: FitOptions,
): Job<Part> {
  // A frame that is flat has no inverse.
  if (frame.determinant() === 0) frame = new Matrix4();
  const inverse = frame.clone().invert();
  const placements = members.map(({ data, isRoom, matrix }) => ({
    data,
    isRoom,
    matrix: matrix === frame ? new Matrix4() : inverse.clone().multiply(matrix),
  }));
  const scaled = new Matrix4().scale(scale).multiply(frame);
  const apart = takeApart(scaled);
  const shape = yield* fitModel(new Model(placements, apart?.scale ?? new Vector3(1, 1, 1)), kind, options);
  return apart
    ? { shape, position: apart.position, quaternion: apart.quaternion }
    : movedShape(shape, scaled);
}

function* fitByOwnKinds({ placements, scale }: Model, kind: ColliderKind, options: FitOptions): Job<Shape> {
  const groups = new Map<OwnFit | undefined, PlacedGeometry[]>();
  for (const placed of placements) {
    if (!groups.has(placed.own)) groups.set(placed.own, []);
    groups.get(placed.own)!.push(placed);
  }
  const parts = yield* inTurn([...groups], function* ([own, members]): Job<Part> {
    return own
      ? yield* fitOwn(own, members, scale, options)
      : { shape: yield* fitModel(new Model(members, scale), kind, options) };
  });
  return yield* joinPartsJob(parts);
}

export function fitModel(model: Model, kind: ColliderKind, options: FitOptions): Job<Shape> {
  const { type = 'dynamic', maxVertices, hollow, maxParts, tolerance } = options;
  readChoice('collider', kind, COLLIDER_KINDS);
  readChoice('type', type, ['dynamic', 'fixed', 'kinematic']);
  const { solid } = readFilling(options);
  const isMixed = model.placements.some(({ own }) => own);
  const key = [
    kind,
    (isMixed || kind === 'auto') && type === 'dynamic',
    maxVertices,
    hollow,
    solid,
    maxParts,
    tolerance,
    ...model.scale,
  ];
  return model.remember(key, () =>
    isMixed ? fitByOwnKinds(model, kind, options) : FITTERS[kind](model, options),
  );
}

export function* fitSighting(sighting: Sighting, kind: ColliderKind, options: FitOptions): Job<Shape> {
  const model = yield* during(0, 0.1, modelOf(sighting));
  return yield* during(0.1, 1, fitModel(model, kind, options));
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
  return finish(fitSighting(sightingOf(object), kind, readFitOptions(options)));
}

/** Fits a shape to a geometry, in its own frame. Equal calls share one shape. `kind` defaults to `'auto'`. */
export function shapeFromGeometry(
  geometry: BufferGeometry,
  kind: ColliderKind = 'auto',
  options: GeometryFitOptions = {},
): Shape {
  if (!geometry?.attributes?.position) refuse('geometry', 'a BufferGeometry with positions', geometry);
  const { scale = 1 } = readOptions('shapeFromGeometry options', options, [...FIT_OPTIONS, 'scale']);
  const factors = readVector('scale', typeof scale === 'number' ? [scale, scale, scale] : scale, new Vec3());
  const data = finish(dataOf(geometry));
  const placements = data.vertices.length ? [{ data, matrix: new Matrix4(), isRoom: false }] : [];
  return finish(fitModel(new Model(placements, factors.export(new Vector3())), kind, options));
}
