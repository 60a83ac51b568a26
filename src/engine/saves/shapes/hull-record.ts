import { refuse } from '../../math/input.js';
import { convexShape } from '../../shapes/convex-shape.js';
import { MAX_HULL_VERTICES, readSize } from '../../shapes/limits.js';
import { boundsOfPoints, longestSide } from '../../shapes/points.js';
import { inOneBuffer, polytope, topologyOf, unpackLists } from '../../shapes/polytope.js';
import type { HullShape } from '../../shapes/shape.js';
import { readIndices, readReals } from '../fields.js';
import { type Measures, measuresOf, readMeasures } from './measures.js';

export interface HullRecord extends Measures {
  readonly kind: 'hull';
  readonly vertices: Float64Array;
  readonly planes: Float64Array;
  /** How many corners each face has, and all of them, face after face. */
  readonly cornerCounts: Int32Array;
  readonly corners: Int32Array;
}

export function hullRecord(hull: HullShape): HullRecord {
  const { vertices, planes, faces } = hull.core;
  const polygons = unpackLists(faces);
  return {
    kind: 'hull',
    ...measuresOf(hull),
    vertices,
    planes,
    cornerCounts: Int32Array.from(polygons, ({ length }) => length),
    corners: Int32Array.from(polygons.flatMap((corners) => [...corners])),
  };
}

/** Searches walk from edge to edge, and would not end on a surface that is not closed. */
function checkClosed(polygons: readonly number[][], vertexCount: number): void {
  const edges = polygons.flatMap((corners) =>
    corners.map((from, i) => [from, corners[(i + 1) % corners.length]]),
  );
  const known = new Set(edges.map(([from, to]) => from * vertexCount + to));
  const isClosed =
    known.size === edges.length &&
    edges.every(([from, to]) => from !== to && known.has(to * vertexCount + from));
  if (!isClosed || new Set(polygons.flat()).size < vertexCount)
    refuse("A hull's faces", 'a closed surface over all its vertices', polygons);
}

export function readHull(record: HullRecord): HullShape {
  const vertices = readReals('vertices', record.vertices, 3, MAX_HULL_VERTICES);
  const planes = readReals('planes', record.planes, 4, 2 * MAX_HULL_VERTICES);
  const vertexCount = vertices.length / 3;
  const counts = readIndices('cornerCounts', record.cornerCounts, planes.length / 4, vertexCount + 1, 3);
  const total = counts.reduce((sum, count) => sum + count);
  const corners = readIndices('corners', record.corners, total, vertexCount);
  let end = 0;
  const polygons = Array.from(counts, (count) => [...corners.subarray(end, (end += count))]);
  checkClosed(polygons, vertexCount);
  const bounds = boundsOfPoints(vertices);
  readSize('The size of a hull', longestSide(bounds));
  return convexShape('hull', {
    ...readMeasures(record),
    bounds,
    core: inOneBuffer(polytope(vertices, planes, topologyOf(polygons))),
    points: Array.from(vertices),
  });
}
