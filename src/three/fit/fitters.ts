import { Matrix4, Vector3 } from 'three';
import { refuse } from '../../engine/math/input.js';
import { Vec3 } from '../../engine/math/vec3.js';
import {
  hullAround,
  readMaxVertices,
  USUAL_SLACK,
  USUAL_VERTICES,
} from '../../engine/shapes/hull/convex-hull.js';
import {
  box,
  compound,
  convexHull,
  decompose,
  sphere,
  triangleMesh,
  type HullShape,
  type Shape,
} from '../../engine/index.js';
import { MAX_TRIANGLES } from '../../engine/shapes/limits.js';
import { boundsOfPoints, longestSide, radiusAbout, type Soup } from '../../engine/shapes/points.js';
import type { FitOptions } from './fit-options.js';
import { placedPoints, type Model, type PlacedGeometry } from './model.js';
import { joinParts, NOISE, primitivePart, type Part } from './primitive-part.js';
import { recognisePrimitive } from './recognise.js';

/** A stretched sphere or cylinder needs more vertices than other hulls, to roll smoothly. */
const ROUND_VERTICES = 256;

/** The vertices of a geometry's own hull, which are all that any hull around it needs. */
function outerPoints({ data }: PlacedGeometry): Float64Array {
  return (data.outerPoints ??= hullAround(data.vertices, Infinity)?.core.vertices ?? data.vertices);
}

export function fitHull(model: Model, { maxVertices }: FitOptions): Shape {
  return convexHull(placedPoints(model.scaled(), outerPoints), { maxVertices });
}

function soupOf(placements: readonly PlacedGeometry[]): Soup {
  const count = placements.reduce((sum, { data }) => sum + data.triangles.length / 3, 0);
  if (count > MAX_TRIANGLES)
    refuse('The number of triangles in the meshes', `at most ${MAX_TRIANGLES}`, count);
  const triangles = new Int32Array(3 * count);
  let [at, firstVertex] = [0, 0];
  for (const { data, matrix } of placements) {
    // A mirror turns the winding inside out.
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let i = 0; i < data.triangles.length; i += 3) {
      for (const corner of order) triangles[at++] = firstVertex + data.triangles[i + corner];
    }
    firstVertex += data.vertices.length / 3;
  }
  return { vertices: placedPoints(placements, ({ data }) => data.vertices), triangles };
}

/** One mesh for the rooms and one for the rest. */
function meshParts(placements: readonly PlacedGeometry[], options: FitOptions): Part[] {
  return [false, true].flatMap((hollow) => {
    const alike = placements.filter(({ isRoom }) => (options.hollow ?? isRoom) === hollow);
    if (!alike.length) return [];
    const { vertices, triangles } = soupOf(alike);
    return { shape: triangleMesh(vertices, triangles, { hollow, solid: options.solid && !hollow }) };
  });
}

export function fitMesh(model: Model, options: FitOptions): Shape {
  return joinParts(meshParts(model.scaled(), options));
}

function sidesOf({ data }: PlacedGeometry): Vector3 {
  const { min, max } = (data.bounds ??= boundsOfPoints(data.vertices));
  return new Vector3().subVectors(max, min);
}

/** The longest side of the largest mesh. */
function sizeOf(placements: readonly PlacedGeometry[]): number {
  const scale = new Vector3();
  return placements.reduce(
    (most, placed) => Math.max(most, ...sidesOf(placed).multiply(scale.setFromMatrixScale(placed.matrix))),
    0,
  );
}

/** In a geometry's own units. It goes in steps, so that placements of much the same scale share a hull. */
function slackFor(placed: PlacedGeometry, modelSize: number): number {
  const allowed = (1 + NOISE) * (modelSize / placed.matrix.getMaxScaleOnAxis());
  let size = Math.max(...sidesOf(placed));
  while (size > allowed) size /= 2;
  while (size > 0 && 2 * size <= allowed) size *= 2;
  return USUAL_SLACK * size;
}

/** A matrix scales all volumes alike, so a geometry's best vertices are chosen once for all its placements. */
function cappedHull(placed: PlacedGeometry, cap: number, slack: number): HullShape | undefined {
  const points = placed.data.remember(
    ['capped', cap, slack],
    () => hullAround(outerPoints(placed), cap, slack)?.core.vertices,
  );
  return (
    points &&
    hullAround(
      placedPoints([placed], () => points),
      Infinity,
    )
  );
}

export function fitAuto(model: Model, options: FitOptions): Shape {
  const isDynamic = (options.type ?? 'dynamic') === 'dynamic';
  const parts: Part[] = [];
  const others: PlacedGeometry[] = [];
  const placements = model.scaled();
  const size = sizeOf(placements);
  for (const placed of placements) {
    const primitive =
      !isDynamic && (options.hollow ?? placed.isRoom) ? undefined : recognisePrimitive(placed.data);
    const part = primitive && primitivePart(primitive, placed.matrix);
    if (part) parts.push(part);
    else if (primitive || isDynamic) {
      const cap =
        options.maxVertices ?? (isDynamic ? (primitive ? ROUND_VERTICES : USUAL_VERTICES) : Infinity);
      const slack = options.maxVertices === undefined ? slackFor(placed, size) : Infinity;
      const shape = cappedHull(placed, readMaxVertices(cap), slack);
      if (shape) parts.push({ shape });
    } else others.push(placed);
  }
  const all = parts.concat(meshParts(others, options));
  return all.length ? joinParts(all) : fitHull(model, options);
}

/** Around flat meshes, the box is a rectangle. */
export function fitBox(model: Model): Shape {
  const bounds = boundsOfPoints(placedPoints(model.scaled(), outerPoints));
  const { min, max } = bounds;
  const size = new Vector3().subVectors(max, min);
  if (Math.min(...size) > 1e-7 * longestSide(bounds)) {
    return joinParts([{ shape: box(size), position: new Vector3().addVectors(min, max).divideScalar(2) }]);
  }
  return convexHull([min, max].flatMap(({ x }) => [min, max].flatMap(({ y }) => [x, y, min.z, x, y, max.z])));
}

export function fitSphere(model: Model): Shape {
  const placements = model.scaled();
  const primitive = placements.length === 1 && recognisePrimitive(placements[0].data);
  const own = primitive && primitivePart(primitive, placements[0].matrix);
  if (own && own.shape.kind === 'sphere') return joinParts([own]);
  const points = placedPoints(placements, outerPoints);
  const { min, max } = boundsOfPoints(points);
  const center = new Vec3().copy(min).add(max).scale(0.5);
  return joinParts([{ shape: sphere(radiusAbout(center, points)), position: center.export(new Vector3()) }]);
}

/** Hulls stay hulls under any scale, so a resized model keeps its decomposition. */
export function fitParts(model: Model, { maxParts, tolerance, maxVertices }: FitOptions): Shape {
  const unscaled = model.remember(['unscaled parts', maxParts, tolerance, maxVertices], () => {
    const { vertices, triangles } = soupOf(model.placements);
    return decompose(vertices, triangles, { maxParts, tolerance, maxVertices });
  });
  const matrix = new Matrix4().scale(model.scale);
  const parts = unscaled.parts.flatMap(({ shape: { core } }) => {
    const shape = hullAround(
      placedPoints([{ matrix }], () => core.vertices),
      Infinity,
    );
    return shape ? { shape } : [];
  });
  return compound(parts);
}
