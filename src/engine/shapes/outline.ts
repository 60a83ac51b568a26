import { Vec3 } from '../math/vec3.js';
import type { MeshShape, Shape } from './shape.js';

/** A half space is shown as this many one-metre cells each way from its origin. */
const GRID_REACH = 10;

/** Adds the lines that show a compound, mesh or half space, as x y z of each end. `outlineOf` gives a part's. */
export function addNonconvexOutline(
  shape: Shape,
  lines: number[],
  outlineOf: (part: Shape) => number[],
): void {
  if (shape.kind === 'compound') {
    const point = new Vec3();
    for (const leaf of shape.leaves) {
      const part = outlineOf(leaf.shape as Shape);
      for (let i = 0; i < part.length; i += 3) {
        const { x, y, z } = leaf.transform.apply(point, point.load(part, i));
        lines.push(x, y, z);
      }
    }
  } else if (shape.kind === 'halfSpace') {
    for (let i = -GRID_REACH; i <= GRID_REACH; i++) {
      lines.push(i, -GRID_REACH, 0, i, GRID_REACH, 0, -GRID_REACH, i, 0, GRID_REACH, i, 0);
    }
  } else if (shape.kind === 'mesh') addTriangleEdges(shape, lines);
}

export function addEdge(vertices: Float64Array, from: number, to: number, lines: number[]): void {
  for (const at of [3 * from, 3 * to]) lines.push(vertices[at], vertices[at + 1], vertices[at + 2]);
}

function addTriangleEdges({ vertices, triangles, neighbours }: MeshShape, lines: number[]): void {
  triangles.forEach((from, corner) => {
    const first = corner - (corner % 3);
    // An edge that two triangles share is drawn by the later one.
    if (3 * neighbours[corner] < first) addEdge(vertices, from, triangles[first + ((corner + 1) % 3)], lines);
  });
}
