import { Vec3 } from '../../math/vec3.js';
import { forEach, sorted, type Job } from '../job.js';
import { findBounds } from '../points.js';
import { COPLANAR } from './polygons.js';
import type { Quickhull } from './quickhull.js';

/** A round looks at this share of the vertices that are too many, so that losses stay up to date. */
const SHARE = 1 / 3;
const MAX_TRIES = 16;
/** Vertices that touch the bounding box count this much more, so that a model keeps its size and stands level. */
const OUTERMOST_WEIGHT = 16;

/** Six times the volume that is lost when a vertex slides along the best of its `edges`. */
function leastLoss(hull: Quickhull, edges: readonly number[]): number {
  let least = Infinity;
  for (let i = 0; i < edges.length && i < MAX_TRIES; i++) {
    const neighbour = hull.endOf(edges[i]);
    let loss = 0;
    for (let k = 0; k < edges.length && loss < least; k++) {
      // The two faces along that edge lose nothing, and a height of 0 is slow to make sure of.
      if (k !== i && k !== (i + edges.length - 1) % edges.length)
        loss -= hull.height(hull.faceAcross(edges[k]), neighbour);
    }
    least = Math.min(least, loss);
  }
  return least;
}

/**
 * One round of thinning a hull towards `maxVertices`: its vertices but for some, no two of them neighbours,
 * that lose the least volume when they slide along an edge into a neighbour.
 */
export function* weightierVertices(hull: Quickhull, maxVertices: number): Job<number[]> {
  const vertices: { vertex: number; neighbours: number[]; loss: number }[] = [];
  const { min, max } = (yield* findBounds(hull.grid)).grow(-COPLANAR);
  const point = new Vec3();
  yield* hull.forEachVertex((vertex, edges) => {
    const neighbours = edges.map((edge) => hull.endOf(edge));
    const { x, y, z } = point.load(hull.grid, 3 * vertex);
    const isOutermost = x < min.x || y < min.y || z < min.z || x > max.x || y > max.y || z > max.z;
    const loss = leastLoss(hull, edges);
    vertices.push({ vertex, neighbours, loss: isOutermost ? OUTERMOST_WEIGHT * loss : loss });
  });
  const ranked = yield* sorted(vertices, (a, b) => a.loss - b.loss);
  const dropped = new Set<number>();
  yield* forEach(
    ranked.slice(0, Math.ceil(SHARE * (ranked.length - maxVertices))),
    ({ vertex, neighbours }) => {
      if (!neighbours.some((neighbour) => dropped.has(neighbour))) dropped.add(vertex);
    },
  );
  const kept: number[] = [];
  yield* forEach(ranked, ({ vertex }) => dropped.has(vertex) || kept.push(vertex));
  return kept;
}
