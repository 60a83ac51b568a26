import { transformedBounds } from '../bounds.js';
import type { ShapeOperations } from '../operation-types.js';
import { addEdge } from '../outline.js';
import { nextEdge } from '../points.js';
import type { TriangleShape } from '../shape.js';
import { castAtMesh } from './mesh-ray.js';

/** Serves height fields too. */
export const MESH: ShapeOperations<TriangleShape> = {
  bounds: transformedBounds,
  castRay: castAtMesh,

  outline(mesh, lines) {
    if (mesh.kind === 'heightField') return mesh.grid.outline(lines);
    const { vertices, triangles, neighbours } = mesh;
    triangles.forEach((from, edge) => {
      // An edge that two triangles share is drawn by the later one.
      if (neighbours[edge] < Math.floor(edge / 3)) addEdge(vertices, from, triangles[nextEdge(edge)], lines);
    });
  },
};
