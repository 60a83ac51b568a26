import { PathStack } from '../../math/path-stack.js';
import { Vec3 } from '../../math/vec3.js';
import { areaNormal } from '../points.js';
import type { Ray } from '../ray.js';
import type { MeshShape } from '../shape.js';
import { MAX_DEPTH } from '../tree-walk.js';

const stack = new PathStack();
const normal = new Vec3();

function castAtTriangles(mesh: MeshShape, start: number, end: number, ray: Ray): void {
  const { vertices, triangles, pieces, pieceOf } = mesh;
  for (let triangle = start; triangle < end; triangle++) {
    const at = 3 * triangle;
    areaNormal(vertices, triangles[at], triangles[at + 1], triangles[at + 2], normal).normalize();
    ray.hitPolygon(normal, vertices, triangles, at, at + 3, !pieces[pieceOf[triangle]].closed);
  }
}

/** For speed this is no `TreeWalk`, which calls its filter for every box. */
export function castAtMesh(mesh: MeshShape, ray: Ray): void {
  const { boxes, nodes } = mesh.tree;
  ray.aim(stack.path);
  stack.reach = ray.distance + ray.tolerance;
  for (let node = stack.start(boxes, 0, MAX_DEPTH); node >= 0;) {
    const first = nodes[2 * node];
    const count = nodes[2 * node + 1];
    if (count > 0) {
      castAtTriangles(mesh, first, first + count, ray);
      stack.reach = ray.distance + ray.tolerance;
    }
    node = count > 0 ? stack.pop() : stack.descend(boxes, first, first + 1);
  }
}
