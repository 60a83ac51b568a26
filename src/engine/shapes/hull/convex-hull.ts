import { readCount, readOptions, refuse } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { convexShape } from '../convex-shape.js';
import { during, finish, forEach, chunksOf, mapped, SHORT_CHUNK, type Job } from '../job.js';
import { readSize } from '../limits.js';
import { MassSum, sheetVolume } from '../mass.js';
import {
  areaNormal,
  findBounds,
  findRadius,
  longestSide,
  pickPoints,
  readPoints,
  type PointsInput,
} from '../points.js';
import { findTopology, inOneBuffer, polytope } from '../polytope.js';
import type { HullShape } from '../shape.js';
import { hullFaces } from './hull-faces.js';
import type { Polygon } from './polygons.js';

/** In radians: a face's own normal replaces the grid's unless they differ by more, as on a sliver. */
const NORMAL_DRIFT = 2e-7;
/** A hull with less than this share of a sheet's volume is a flat one whose points were rounded. */
const NEARLY_FLAT = 1e-3;

/** A hull that is simplified by default starts from this many vertices. */
export const USUAL_VERTICES = 64;
/** It takes more until it is within this share of the model's size of the exact one, or a round model would sink. */
export const USUAL_SLACK = 0.005;

/** The options of `convexHull`. */
export interface HullOptions {
  /** Keeps at most this many vertices, 4 or more: those that hold the most volume. Default: all. */
  maxVertices?: number;
}

export function readMaxVertices(value: unknown = Infinity): number {
  return value === Infinity ? value : readCount('maxVertices', value, 4);
}

/**
 * The smallest convex shape around `points`, which are in world units and may be flat, but not on one line.
 * It is exact unless capped.
 */
export function convexHull(points: PointsInput, options: HullOptions = {}): HullShape {
  return finish(convexHullJob(points, options));
}

export function* convexHullJob(points: PointsInput, options: HullOptions = {}): Job<HullShape> {
  const maxVertices = readMaxVertices(
    readOptions('convexHull options', options, ['maxVertices']).maxVertices,
  );
  const hull = yield* hullAround(yield* readPoints('convexHull points', points), maxVertices);
  if (!hull) refuse('convexHull points', 'three or more points that are not all on one line', points);
  readSize('The size of the convexHull points', longestSide(hull.bounds));
  return hull;
}

/** A hull without its mass and adjacency, which take as long again to work out. */
export interface BareHull {
  vertices: Float64Array;
  polygons: readonly Polygon[];
}

/**
 * As `convexHull`, for points that are known to be finite. Points on one line give nothing. The cap gives
 * way until no point is more than `slack` outside.
 */
export function* hullAround(
  points: Float64Array,
  maxVertices: number,
  slack = Infinity,
): Job<HullShape | undefined> {
  const hull = yield* during(0, 0.8, bareHullAround(points, maxVertices, slack));
  return hull && (yield* hullShape(hull));
}

export function* bareHullAround(
  points: Float64Array,
  maxVertices: number,
  slack = Infinity,
): Job<BareHull | undefined> {
  const polygons = yield* hullFaces(points, maxVertices, slack);
  if (!polygons.length) return undefined;
  const isUsed = new Uint8Array(points.length / 3);
  yield* forEach(polygons, ({ corners }) => corners.forEach((point) => (isUsed[point] = 1)));
  const used: number[] = [];
  const numbers = new Int32Array(isUsed.length);
  for (const { from, to } of chunksOf(isUsed.length)) {
    for (let point = from; point < to; point++) if (isUsed[point]) numbers[point] = used.push(point) - 1;
    yield;
  }
  yield* forEach(polygons, ({ corners }) => corners.forEach((point, i) => (corners[i] = numbers[point])));
  const vertices = yield* pickPoints(points, used);
  // Adding 0 turns −0, which JSON cannot carry, into 0.
  for (const { from, to } of chunksOf(vertices.length)) {
    for (let i = from; i < to; i++) vertices[i] += 0;
    yield;
  }
  return { vertices, polygons };
}

export function* hullShape({ vertices, polygons }: BareHull): Job<HullShape> {
  const origin = new Vec3().load(vertices, 0);
  const solid = new MassSum(origin);
  const surface = new MassSum(origin);
  const planes = new Float64Array(4 * polygons.length);
  const point = new Vec3();
  const ownNormal = new Vec3();
  const addFace = ({ corners, normal }: Polygon, face: number): void => {
    ownNormal.set(0, 0, 0);
    for (let i = 2; i < corners.length; i++) {
      solid.addTriangle(vertices, corners[0], corners[i - 1], corners[i], true);
      surface.addTriangle(vertices, corners[0], corners[i - 1], corners[i], false);
      ownNormal.add(areaNormal(vertices, corners[0], corners[i - 1], corners[i], point));
    }
    if (point.difference(ownNormal.normalize(), normal).length() < NORMAL_DRIFT) normal.copy(ownNormal);
    normal.store(planes, 4 * face);
    const reach = (most: number, corner: number): number =>
      Math.max(most, normal.dot(point.load(vertices, 3 * corner)));
    planes[4 * face + 3] = corners.reduce(reach, -Infinity);
  };
  yield* forEach(polygons, addFace, SHORT_CHUNK);

  const isFlat = polygons.length === 2;
  const volume = isFlat ? 0 : solid.weight;
  const sheet = sheetVolume(surface.weight / 2);
  const mass = volume < NEARLY_FLAT * sheet ? surface.toProperties(sheet) : solid.toProperties();
  let nearest = Infinity;
  yield* forEach(
    polygons,
    ({ normal }, face) => (nearest = Math.min(nearest, planes[4 * face + 3] - normal.dot(mass.center))),
  );
  const topology = yield* findTopology(
    yield* mapped(polygons, ({ corners }) => corners),
    vertices.length / 3,
  );
  const points = new Array<number>(vertices.length);
  for (const { from, to } of chunksOf(points.length)) {
    for (let i = from; i < to; i++) points[i] = vertices[i];
    yield;
  }
  return convexShape('hull', {
    volume,
    mass,
    bounds: yield* findBounds(vertices),
    innerRadius: isFlat ? 0 : Math.max(nearest, 0),
    outerRadius: yield* findRadius(mass.center, vertices),
    core: inOneBuffer(polytope(vertices, planes, topology)),
    points,
  });
}
