import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import type { MeshShape } from '../shape.js';
import { itemsInBounds } from '../tree-query.js';

const AXES = ['x', 'y', 'z'] as const;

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

type Solid = Pick<MeshShape, 'vertices' | 'triangles' | 'pieceOf' | 'pieces' | 'tree' | 'hasGaps'>;

/** Whether a point, in the mesh's frame, lies in a closed piece: a ray from it leaves more than it enters. */
export function meshContains(mesh: Solid, point: Vec3): boolean {
  const { boxes } = mesh.tree;
  const { x, y, z } = point;
  if (x < boxes[0] || y < boxes[1] || z < boxes[2] || x > boxes[3] || y > boxes[4] || z > boxes[5])
    return false;
  if (!mesh.hasGaps) return windingAlong(mesh, point, 0, 1) > 0;
  // One ray may slip through a gap, so five of six must agree.
  let misses = 0;
  for (let i = 0; i < 6 && misses < 2; i++)
    misses += +(windingAlong(mesh, point, i >> 1, i & 1 ? -1 : 1) <= 0);
  return misses < 2;
}

/** How many more times a ray along an axis, or with a `sign` of -1 against it, leaves the solid than it enters. */
function windingAlong(
  { vertices, triangles, pieceOf, pieces, tree }: Solid,
  point: Vec3,
  axis: number,
  sign: number,
): number {
  ray.min.copy(point);
  ray.max.copy(point);
  (sign > 0 ? ray.max : ray.min)[AXES[axis]] = sign * Infinity;
  let winding = 0;
  for (let i = itemsInBounds(tree, ray, candidates) - 1; i >= 0; i--) {
    const triangle = candidates[i];
    if (!pieces[pieceOf[triangle]].closed) continue;
    turnToX(a.load(vertices, 3 * triangles[3 * triangle]).sub(point), axis, sign);
    turnToX(b.load(vertices, 3 * triangles[3 * triangle + 1]).sub(point), axis, sign);
    turnToX(c.load(vertices, 3 * triangles[3 * triangle + 2]).sub(point), axis, sign);
    const facing = sideOf(a, b);
    if (sideOf(b, c) !== facing || sideOf(c, a) !== facing) continue;
    if (normal.cross(b.sub(a), c.sub(a)).dot(a) * facing > 0) winding += facing;
  }
  return winding;
}

/** Turns a vector as the ray must be turned to run along +x. */
function turnToX(vector: Vec3, axis: number, sign: number): void {
  for (let i = 0; i < axis; i++) vector.set(vector.y, vector.z, vector.x);
  vector.x *= sign;
  vector.y *= sign;
}
