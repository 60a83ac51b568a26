import { PathStack } from '../../math/path-stack.js';
import { Vec3 } from '../../math/vec3.js';
import { areaNormal } from '../points.js';
import type { Ray } from '../ray.js';
import { slotOf } from '../read-tree.js';
import type { HeightFieldShape, MeshShape, TriangleShape } from '../shape.js';
import { MAX_DEPTH } from '../tree-walk.js';
import { loadCorner } from './read-triangles.js';

const LOOP = Int32Array.of(0, 1, 2);

const stack = new PathStack();
const normal = new Vec3();
const corners = new Float64Array(9);

/** For speed, a mesh's corners are read where they are stored. */
function castAtTriangles(mesh: MeshShape, start: number, end: number, ray: Ray): void {
  const { vertices, triangles, pieces, pieceOf } = mesh;
  for (let triangle = start; triangle < end; triangle++) {
    const at = 3 * triangle;
    areaNormal(vertices, triangles[at], triangles[at + 1], triangles[at + 2], normal).normalize();
    ray.hitPolygon(normal, vertices, triangles, at, at + 3, !pieces[pieceOf[triangle]].closed);
  }
}

function castAtCell(field: HeightFieldShape, start: number, end: number, ray: Ray): void {
  for (let triangle = start; triangle < end; triangle++) {
    for (let i = 0; i < 3; i++) loadCorner(field, triangle, i, normal).store(corners, 3 * i);
    ray.hitPolygon(areaNormal(corners, 0, 1, 2, normal).normalize(), corners, LOOP, 0, 3, true);
  }
}

/** For speed this is no `TreeWalk`, which calls its filter for every box. */
export function castAtMesh(mesh: TriangleShape, ray: Ray): void {
  const { tree } = mesh;
  const { boxes, nodes } = tree;
  ray.aim(stack.path);
  stack.reach = ray.distance + ray.tolerance;
  for (let node = stack.start(boxes, 0, MAX_DEPTH, slotOf(tree, 0)); node >= 0;) {
    const slot = slotOf(tree, node);
    const first = nodes[2 * slot];
    const count = nodes[2 * slot + 1];
    if (count > 0) {
      if (mesh.kind === 'mesh') castAtTriangles(mesh, first, first + count, ray);
      else castAtCell(mesh, first, first + count, ray);
      stack.reach = ray.distance + ray.tolerance;
      node = stack.pop();
    } else node = stack.descend(boxes, first, first + 1, slotOf(tree, first), slotOf(tree, first + 1));
  }
}
