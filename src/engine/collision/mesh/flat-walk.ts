/**
 * Takes the coplanar triangles of a mesh as one face, so that a large body on a finely cut floor does not cost by the
 * triangle. A node of the mesh's tree is flat if its triangles and their neighbours lie in one plane. The border of
 * such a face is therefore in no flat node, and its triangles are still met one by one.
 */
import type { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { loadCorner, neighbourOf } from '../../shapes/mesh/read-triangles.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { countOf, firstItemOf, firstOf } from '../../shapes/read-tree.js';
import type { TriangleShape } from '../../shapes/shape.js';
import { itemsInBounds, type NodeSieve } from '../../shapes/tree-query.js';

/** A point lies in a plane if it rises from it by less than this slope. Coordinates of 32 bits are rougher than 1e-5. */
export const FLAT_SLOPE = 1e-4;
/** Fewer triangles than this cost less to collide than to sort out. */
const MANY_TRIANGLES = 32;
/** One search keeps no more planes. */
const MAX_PLANES = 8;

const enum Flatness {
  Unknown,
  Flat,
  Bent,
}

/** Two bits a node. Each is worked out when a body first comes to it. */
const flatnesses = new WeakMap<TriangleShape, Uint8Array>();
const reference = new Triangle();
const triangle = new Triangle();
const offset = new Vec3();
const along = new Vec3();

/** Whether a triangle of the mesh lies in the plane of a loaded one. */
export function isInPlane(mesh: TriangleShape, index: number, { normal, shape }: Triangle): boolean {
  for (let i = 0; i < 3; i++) {
    const height = loadCorner(mesh, index, i, offset).sub(shape.mass.center).dot(normal);
    if (height * height > FLAT_SLOPE * FLAT_SLOPE * offset.lengthSquared()) return false;
  }
  return true;
}

/** Whether the plane goes on across each edge. A neighbour that is folded back, as a sheet's other side is, ends it. */
function isInner(mesh: TriangleShape, index: number): boolean {
  const { vertices } = triangle.load(mesh, index).core;
  for (let edge = 0; edge < 3; edge++) {
    const neighbour = neighbourOf(mesh, index, edge);
    if (neighbour < 0 || !isInPlane(mesh, neighbour, triangle)) return false;
    const { center } = reference.load(mesh, neighbour).mass;
    center.sub(offset.load(vertices, 3 * edge));
    along.load(vertices, 3 * ((edge + 1) % 3)).sub(offset);
    if (along.cross(along, center).dot(triangle.normal) >= 0) return false;
  }
  return true;
}

function isFlat(mesh: TriangleShape, node: number, known: Uint8Array): boolean {
  const shift = 2 * (node & 3);
  const flatness: Flatness = (known[node >> 2] >> shift) & 3;
  if (flatness !== Flatness.Unknown) return flatness === Flatness.Flat;
  const first = firstOf(mesh.tree, node);
  const count = countOf(mesh.tree, node);
  let flat = count > 0 || (isFlat(mesh, first, known) && isFlat(mesh, first + 1, known));
  for (let i = first; i < first + count; i++) flat &&= isInner(mesh, i);
  reference.load(mesh, firstItemOf(mesh.tree, node));
  if (count === 0) flat &&= isInPlane(mesh, firstItemOf(mesh.tree, first + 1), reference);
  for (let i = first + 1; i < first + count; i++) flat &&= isInPlane(mesh, i, reference);
  known[node >> 2] |= (flat ? Flatness.Flat : Flatness.Bent) << shift;
  return flat;
}

export class FlatWalk implements NodeSieve {
  private mesh!: TriangleShape;
  private known!: Uint8Array;
  /** The planes met so far, and what `settles` said of each. */
  private readonly planes = Array.from({ length: MAX_PLANES }, () => ({
    triangle: new Triangle(),
    isSettled: false,
  }));
  private planeCount = 0;

  /** `settles` is given a triangle of each flat face, and says whether it has dealt with that whole plane. */
  constructor(private readonly settles: (triangle: Triangle) => boolean) {}

  /** As `itemsInBounds`, less the inner triangles of the planes that are settled. */
  find(mesh: TriangleShape, bounds: Aabb, out: number[]): number {
    const count = itemsInBounds(mesh.tree, bounds, out, MANY_TRIANGLES);
    if (count < MANY_TRIANGLES) return count;
    if (!flatnesses.has(mesh)) {
      const nodeCount = mesh.kind === 'mesh' ? mesh.tree.nodes.length / 2 : mesh.tree.nodeCount;
      flatnesses.set(mesh, new Uint8Array((nodeCount >> 2) + 1));
    }
    this.mesh = mesh;
    this.known = flatnesses.get(mesh)!;
    this.planeCount = 0;
    return itemsInBounds(mesh.tree, bounds, out, -1, this);
  }

  skips(node: number): boolean {
    const { mesh, planes } = this;
    if (mesh.kind === 'heightField' && node < mesh.tree.firstSmallNode) return false;
    if (!isFlat(mesh, node, this.known)) return false;
    const index = firstItemOf(mesh.tree, node);
    for (let i = 0; i < this.planeCount; i++)
      if (isInPlane(mesh, index, planes[i].triangle)) return planes[i].isSettled;
    if (this.planeCount === MAX_PLANES) return false;
    const plane = planes[this.planeCount++];
    plane.triangle.load(mesh, index);
    return (plane.isSettled = this.settles(plane.triangle));
  }
}
