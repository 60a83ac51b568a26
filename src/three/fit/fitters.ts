import { Matrix4, Vector3 } from 'three';
import { box, convexHull, sphere, type HullShape, type Shape } from '../../engine/index.js';
import { refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { compoundJob } from '../../engine/shapes/compound.js';
import { decomposeJob } from '../../engine/shapes/decompose/decompose.js';
import {
  bareHullAround,
  convexHullJob,
  hullAround,
  readMaxVertices,
  USUAL_SLACK,
  USUAL_VERTICES,
} from '../../engine/shapes/hull/convex-hull.js';
import { during, forEach, chunksOf, inTurn, SHORT_CHUNK, type Job } from '../../engine/shapes/job.js';
import { MAX_TRIANGLES } from '../../engine/shapes/limits.js';
import { triangleMeshJob } from '../../engine/shapes/mesh/triangle-mesh.js';
import { findBounds, findRadius, longestSide, type Soup } from '../../engine/shapes/points.js';
import type { FitOptions } from './fit-options.js';
import type { GeometryData } from './geometry.js';
import { placedPoints, type Model, type PlacedGeometry } from './model.js';
import { joinParts, joinPartsJob, NOISE, primitivePart, type Part } from './primitive-part.js';
import { recognisePrimitive } from './recognise.js';

/** A stretched sphere or cylinder needs more vertices than other hulls, to roll smoothly. */
const ROUND_VERTICES = 256;

function vertexCountOf({ data }: PlacedGeometry): number {
  return data.vertices.length / 3;
}

/** The vertices of a geometry's own hull, which are all that any hull around it needs. */
function* outerPoints(data: GeometryData): Job<Float64Array> {
  return (data.outerPoints ??= yield* data.remember(['outer'], function* () {
    return (yield* bareHullAround(data.vertices, Infinity))?.vertices ?? data.vertices;
  }));
}

function* placedOuterPoints(placements: readonly PlacedGeometry[]): Job<Float64Array> {
  yield* inTurn(placements, ({ data }) => outerPoints(data), vertexCountOf);
  return yield* placedPoints(placements, ({ data }) => data.outerPoints!);
}

export function* fitHull(model: Model, { maxVertices }: FitOptions): Job<Shape> {
  const points = yield* during(0, 0.6, placedOuterPoints(yield* model.scaled()));
  return yield* during(0.6, 1, convexHullJob(points, { maxVertices }));
}

function* soupOf(placements: readonly PlacedGeometry[]): Job<Soup> {
  const count = placements.reduce((sum, { data }) => sum + data.triangles.length / 3, 0);
  if (count > MAX_TRIANGLES)
    refuse('The number of triangles in the meshes', `at most ${MAX_TRIANGLES}`, count);
  const triangles = new Int32Array(3 * count);
  let [at, firstVertex] = [0, 0];
  for (const { data, matrix } of placements) {
    // A mirror turns the winding inside out.
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (const { from, to } of chunksOf(data.triangles.length / 3)) {
      for (let i = 3 * from; i < 3 * to; i += 3) {
        for (const corner of order) triangles[at++] = firstVertex + data.triangles[i + corner];
      }
      yield;
    }
    firstVertex += data.vertices.length / 3;
  }
  return { vertices: yield* placedPoints(placements, ({ data }) => data.vertices), triangles };
}

/** One mesh for the rooms and one for the rest. */
function meshParts(placements: readonly PlacedGeometry[], options: FitOptions): Job<Part[]> {
  const groups = [false, true]
    .map((hollow) => ({
      hollow,
      alike: placements.filter(({ isRoom }) => (options.hollow ?? isRoom) === hollow),
    }))
    .filter(({ alike }) => alike.length > 0);
  return inTurn(groups, function* ({ hollow, alike }) {
    const { vertices, triangles } = yield* soupOf(alike);
    return {
      shape: yield* triangleMeshJob(vertices, triangles, { hollow, solid: options.solid && !hollow }),
    };
  });
}

export function* fitMesh(model: Model, options: FitOptions): Job<Shape> {
  return yield* joinPartsJob(yield* meshParts(yield* model.scaled(), options));
}

function sidesOf({ data: { bounds } }: PlacedGeometry): Vector3 {
  return new Vector3().subVectors(bounds.max, bounds.min);
}

/** The longest side of the largest mesh. */
function* sizeOf(placements: readonly PlacedGeometry[]): Job<number> {
  const scale = new Vector3();
  let size = 0;
  const include = (placed: PlacedGeometry): number =>
    (size = Math.max(size, ...sidesOf(placed).multiply(scale.setFromMatrixScale(placed.matrix))));
  yield* forEach(placements, include, SHORT_CHUNK);
  return size;
}

/** In a geometry's own units. It goes in steps, so that placements of much the same scale share a hull. */
function slackFor(placed: PlacedGeometry, modelSize: number): number {
  const allowed = (1 + NOISE) * (modelSize / placed.matrix.getMaxScaleOnAxis());
  let size = Math.max(...sidesOf(placed));
  while (size > allowed) size /= 2;
  while (size > 0 && 2 * size <= allowed) size *= 2;
  return USUAL_SLACK * size;
}

function* movedHull(points: Float64Array, matrix: Matrix4): Job<HullShape | undefined> {
  return yield* hullAround(yield* placedPoints([{ matrix }], () => points), Infinity);
}

/** A matrix scales all volumes alike, so a geometry's best vertices are chosen once for all its placements. */
function* cappedHull(
  { data, matrix }: PlacedGeometry,
  cap: number,
  slack: number,
): Job<HullShape | undefined> {
  const outer = yield* during(0, 0.6, outerPoints(data));
  const points = yield* during(
    0.6,
    0.9,
    data.remember(['capped', cap, slack], function* () {
      return (yield* bareHullAround(outer, cap, slack))?.vertices;
    }),
  );
  return points && (yield* during(0.9, 1, movedHull(points, matrix)));
}

export function* fitAuto(model: Model, options: FitOptions): Job<Shape> {
  const isDynamic = (options.type ?? 'dynamic') === 'dynamic';
  const parts: Part[] = [];
  const others: PlacedGeometry[] = [];
  const placements = yield* model.scaled();
  const size = yield* sizeOf(placements);
  function* fitOne(placed: PlacedGeometry): Job {
    const isHollow = !isDynamic && (options.hollow ?? placed.isRoom);
    const primitive = isHollow ? undefined : yield* during(0, 0.2, recognisePrimitive(placed.data));
    const part = primitive && primitivePart(primitive, placed.matrix);
    if (part) parts.push(part);
    else if (primitive || isDynamic) {
      const cap =
        options.maxVertices ?? (isDynamic ? (primitive ? ROUND_VERTICES : USUAL_VERTICES) : Infinity);
      const slack = options.maxVertices === undefined ? slackFor(placed, size) : Infinity;
      const shape = yield* during(0.2, 1, cappedHull(placed, readMaxVertices(cap), slack));
      if (shape) parts.push({ shape });
    } else others.push(placed);
  }
  const middle = isDynamic ? 1 : 0.3;
  yield* during(0, middle, inTurn(placements, fitOne, vertexCountOf));
  const all = parts.concat(yield* during(middle, 1, meshParts(others, options)));
  return yield* all.length ? joinPartsJob(all) : fitHull(model, options);
}

/** Around flat meshes, the box is a rectangle. */
export function* fitBox(model: Model): Job<Shape> {
  const bounds = yield* findBounds(yield* placedOuterPoints(yield* model.scaled()));
  const { min, max } = bounds;
  const size = new Vector3().subVectors(max, min);
  if (Math.min(...size) > 1e-7 * longestSide(bounds)) {
    return joinParts([{ shape: box(size), position: new Vector3().addVectors(min, max).divideScalar(2) }]);
  }
  return convexHull([min, max].flatMap(({ x }) => [min, max].flatMap(({ y }) => [x, y, min.z, x, y, max.z])));
}

export function* fitSphere(model: Model): Job<Shape> {
  const placements = yield* model.scaled();
  const primitive =
    placements.length === 1 && (yield* during(0, 0.2, recognisePrimitive(placements[0].data)));
  const own = primitive && primitivePart(primitive, placements[0].matrix);
  if (own && own.shape.kind === 'sphere') return joinParts([own]);
  const points = yield* during(0.2, 1, placedOuterPoints(placements));
  const { min, max } = yield* findBounds(points);
  const center = new Vec3().copy(min).add(max).scale(0.5);
  return joinParts([
    { shape: sphere(yield* findRadius(center, points)), position: center.export(new Vector3()) },
  ]);
}

/** Hulls stay hulls under any scale, so a resized model keeps its decomposition. */
export function* fitParts(model: Model, { maxParts, tolerance, maxVertices }: FitOptions): Job<Shape> {
  const unscaled = yield* during(
    0,
    0.95,
    model.remember(['unscaled parts', maxParts, tolerance, maxVertices], function* () {
      const { vertices, triangles } = yield* soupOf(model.placements);
      return yield* decomposeJob(vertices, triangles, { maxParts, tolerance, maxVertices });
    }),
  );
  const matrix = new Matrix4().scale(model.scale);
  const hulls = yield* during(
    0.95,
    1,
    inTurn(unscaled.parts, ({ shape }) => movedHull(shape.core.vertices, matrix)),
  );
  return yield* compoundJob(hulls.flatMap((shape) => (shape ? { shape } : [])));
}
