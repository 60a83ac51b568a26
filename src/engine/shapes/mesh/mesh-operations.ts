import { transformedBounds } from '../bounds.js';
import type { ShapeOperations } from '../operation-types.js';
import { addEdge } from '../outline.js';
import { nextEdge } from '../points.js';
import type { MeshShape } from '../shape.js';
import { castAtMesh } from './mesh-ray.js';

export const MESH: ShapeOperations<MeshShape> = {
  bounds: transformedBounds,
  castRay: castAtMesh,

  outline({ vertices, triangles, neighbours }, lines) {
    triangles.forEach((from, edge) => {
      // An edge that two triangles share is drawn by the later one.
      if (neighbours[edge] < Math.floor(edge / 3)) addEdge(vertices, from, triangles[nextEdge(edge)], lines);
    });
  },
};
