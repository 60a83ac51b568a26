import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import type { MeshShape } from '../shape.js';
import { itemsInBounds } from '../tree-query.js';

const ray = new Aabb();
const a = new Vec3();
const b = new Vec3();
const c = new Vec3();
const normal = new Vec3();
const candidates: number[] = [];

/**
 * On which side of an edge the x axis passes. A tie is settled as if the axis lay a hair towards +y, and far
 * less towards +z, so just one of the triangles at an edge or a vertex is hit.
 */
function sideOf(from: Vec3, to: Vec3): number {
  const side = from.y * to.z - from.z * to.y || from.z - to.z || to.y - from.y;
  return side > 0 ? 1 : side < 0 ? -1 : 0;
}

/** Whether a point, in the mesh's frame, lies in a closed piece: a ray from it leaves more than it enters. */
export function meshContains(
  { vertices, triangles, pieceOf, pieces, tree }: Omit<MeshShape, 'volume' | 'mass' | 'outerRadius'>,
  point: Vec3,
): boolean {
  if (point.x < tree.boxes[0]) return false;
  ray.min.copy(point);
  ray.max.copy(point).x = Infinity;
  let winding = 0;
  for (let i = itemsInBounds(tree, ray, candidates) - 1; i >= 0; i--) {
    const triangle = candidates[i];
    if (!pieces[pieceOf[triangle]].closed) continue;
    a.load(vertices, 3 * triangles[3 * triangle]).sub(point);
    b.load(vertices, 3 * triangles[3 * triangle + 1]).sub(point);
    c.load(vertices, 3 * triangles[3 * triangle + 2]).sub(point);
    const facing = sideOf(a, b);
    if (sideOf(b, c) !== facing || sideOf(c, a) !== facing) continue;
    if (normal.cross(b.sub(a), c.sub(a)).dot(a) * facing > 0) winding += facing;
  }
  return winding > 0;
}
