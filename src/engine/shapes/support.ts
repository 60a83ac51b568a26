import type { Vec3 } from '../math/vec3.js';
import { middleOf } from './polytope.js';
import type { ConvexShape, Polytope } from './shape.js';

/** Whether a shape is a cylinder or a cone, whose core is only its axis. */
export function isRound({ rim }: ConvexShape): boolean {
  return rim !== undefined;
}

/** Climbs along edges from `start`. On a convex shape the first summit is the highest. */
function climb({ vertices, links }: Polytope, { x, y, z }: Vec3, start: number): number {
  let best = start;
  let height = x * vertices[3 * best] + y * vertices[3 * best + 1] + z * vertices[3 * best + 2];
  for (let from = -1; from !== best;) {
    from = best;
    for (let link = links[from], end = middleOf(links, from); link < end; link++) {
      const vertex = links[link];
      const next = x * vertices[3 * vertex] + y * vertices[3 * vertex + 1] + z * vertices[3 * vertex + 2];
      if (next > height) {
        height = next;
        best = vertex;
      }
    }
  }
  return best;
}

/** Reads a vertex of a shape's core. A box's come from its size, which saves a trip to memory. */
export function loadVertex({ kind, bounds, core }: ConvexShape, vertex: number, out: Vec3): Vec3 {
  if (kind !== 'box') return out.load(core.vertices, 3 * vertex);
  const { x, y, z } = bounds.max;
  out.x = (((vertex << 1) & 2) - 1) * x;
  out.y = ((vertex & 2) - 1) * y;
  out.z = (((vertex >> 1) & 2) - 1) * z;
  return out;
}

/**
 * Finds the point of a shape's core, without its rounding, that lies farthest along a direction in its frame.
 * Returns that vertex, or for a cylinder or cone that end. A `start` near the answer shortens the search.
 */
export function support(shape: ConvexShape, direction: Vec3, out: Vec3, start = 0): number {
  if (shape.rim) return shape.rim.support(shape, direction, out);
  const vertex =
    shape.kind === 'box'
      ? +(direction.x > 0) | (+(direction.y > 0) << 1) | (+(direction.z > 0) << 2)
      : climb(shape.core, direction, start);
  loadVertex(shape, vertex, out);
  return vertex;
}
