import { Vec3 } from '../../math/vec3.js';
import { transformedBounds } from '../bounds.js';
import type { ShapeOperations } from '../operation-types.js';
import { addEdge } from '../outline.js';
import { areaNormal, nextEdge } from '../points.js';
import { RayFilter } from '../ray-filter.js';
import type { MeshShape } from '../shape.js';
import { TreeWalk } from '../tree-walk.js';

const walk = new TreeWalk();
const filter = new RayFilter();
const normal = new Vec3();

export const MESH: ShapeOperations<MeshShape> = {
  bounds: transformedBounds,

  castRay({ vertices, triangles, pieces, pieceOf, tree }, ray) {
    for (walk.start(tree, filter.follow(ray)); walk.next();) {
      const at = 3 * walk.item;
      areaNormal(vertices, triangles[at], triangles[at + 1], triangles[at + 2], normal).normalize();
      ray.hitPolygon(normal, vertices, triangles, at, at + 3, !pieces[pieceOf[walk.item]].closed);
    }
  },

  outline({ vertices, triangles, neighbours }, lines) {
    triangles.forEach((from, edge) => {
      // An edge that two triangles share is drawn by the later one.
      if (neighbours[edge] < Math.floor(edge / 3)) addEdge(vertices, from, triangles[nextEdge(edge)], lines);
    });
  },
};
