import { Vec3 } from '../math/vec3.js';
import type { BoundsTree, MeshShape, Shape } from '../shapes/shape.js';
import { facing, type Ray } from './ray.js';

const corner = new Vec3();
const edge = new Vec3();

/** Casts a ray that is in the frame of a half space, mesh or compound. */
export function castRayNonconvex(ray: Ray, shape: Shape): void {
  if (shape.kind === 'mesh') walk(ray, shape.tree, 0, (item) => castTriangle(ray, shape, item));
  else if (shape.kind === 'compound') {
    const { tree, leaves } = shape;
    walk(ray, tree, 0, (item) => ray.castPlaced(leaves[item].shape, leaves[item].transform));
  } else ray.reset().clipPlane(0, 0, 1, 0).meetSpan();
}

function castTriangle(ray: Ray, { vertices, triangles, pieces, pieceOf }: MeshShape, triangle: number): void {
  const at = 3 * triangle;
  corner.load(vertices, 3 * triangles[at]);
  edge.load(vertices, 3 * triangles[at + 1]).sub(corner);
  facing.cross(edge, facing.load(vertices, 3 * triangles[at + 2]).sub(corner)).normalize();
  ray.castPolygon(vertices, triangles, at, at + 3, !pieces[pieceOf[triangle]].closed);
}

/** Visits the items whose boxes the ray crosses, the nearer child first. */
function walk(ray: Ray, tree: BoundsTree, node: number, visit: (item: number) => void): void {
  const { boxes, nodes } = tree;
  const first = nodes[2 * node];
  const count = nodes[2 * node + 1];
  ray.reset();
  for (let side = 0, at = 6 * node; side < 6; side++) {
    const sign = side < 3 ? -1 : 1;
    const axis = side % 3;
    const limit = sign * boxes[at + side] + ray.tolerance;
    ray.clipPlane(axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0, limit);
  }
  if (Math.max(ray.enter, 0) > Math.min(ray.exit, ray.distance)) return;
  for (let item = first; item < first + count; item++) visit(item);
  if (count > 0) return;
  corner.load(boxes, 6 * first).sub(edge.load(boxes, 6 * first + 6));
  const nearer = corner.dot(ray.direction) > 0 ? 1 : 0;
  walk(ray, tree, first + nearer, visit);
  walk(ray, tree, first + 1 - nearer, visit);
}
