import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { buildTree } from '../bounds-tree.js';
import { forEach, Pace, type Job } from '../job.js';
import { findBounds, longestSide, nextEdge, type Soup } from '../points.js';
import { itemsInBounds } from '../tree-query.js';
import { findPieces } from './pieces.js';

/** As a share of the mesh's size: a vertex this near to an edge lies on it. */
export const ON_EDGE = 1e-6;
const LEAF_SIZE = 4;

/**
 * The slivers that seal a mesh's T-junctions, where one face has a vertex in the middle of its neighbour's edge. With
 * them, faces that were cut up differently hang together as one piece.
 */
export function* sliversForCracks({ vertices, triangles }: Soup): Job<number[]> {
  const { neighbours, labels, isOpen } = yield* findPieces(triangles);
  const borders: number[] = [];
  const ends: number[] = [];
  const isEnd = new Uint8Array(vertices.length / 3);
  yield* forEach(neighbours, (across, edge) => {
    if (across >= 0 || !isOpen[labels[(edge / 3) | 0]]) return;
    borders.push(edge);
    if (!isEnd[triangles[edge]]) ends.push(triangles[edge]);
    isEnd[triangles[edge]] = 1;
  });
  if (borders.length === 0) return [];
  const boxes = new Float64Array(6 * ends.length);
  yield* forEach(boxes, (_, i) => (boxes[i] = vertices[3 * ends[(i / 6) | 0] + (i % 3)]));
  const { tree, order } = yield* buildTree(boxes, LEAF_SIZE);
  const tolerance = ON_EDGE * longestSide(yield* findBounds(vertices));

  const [start, way, offset, box] = [new Vec3(), new Vec3(), new Vec3(), new Aabb()];
  const slivers: number[] = [];
  const pace = new Pace();
  for (const edge of borders) {
    const [from, to, apex] = [edge, nextEdge(edge), nextEdge(nextEdge(edge))].map((at) => triangles[at]);
    box
      .clear()
      .include(start.load(vertices, 3 * from))
      .include(way.load(vertices, 3 * to));
    const length = way.sub(start).length();
    way.normalize();
    const near: number[] = [];
    itemsInBounds(tree, box.grow(tolerance), near);
    const onEdge = near.flatMap((item) => {
      const vertex = ends[order[item]];
      const along = offset
        .load(vertices, 3 * vertex)
        .sub(start)
        .dot(way);
      const isBetween = vertex !== apex && along > tolerance && along < length - tolerance;
      return isBetween && offset.addScaled(way, -along).length() < tolerance ? { vertex, along } : [];
    });
    let last = from;
    for (const { vertex } of onEdge.sort((a, b) => a.along - b.along)) {
      slivers.push(to, last, vertex);
      last = vertex;
    }
    if (pace.isDue(16 + near.length)) yield;
  }
  return slivers;
}
