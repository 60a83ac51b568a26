/** The one way to read triangles. A mesh stores them, and a height field works them out. */
import type { Vec3 } from '../../math/vec3.js';
import type { Shape, TriangleShape } from '../shape.js';

export function hasTriangles(shape: Shape): shape is TriangleShape {
  return shape.kind === 'mesh' || shape.kind === 'heightField';
}

/** A height field's holes count too. */
export function countTriangles(mesh: TriangleShape): number {
  return mesh.kind === 'mesh' ? mesh.pieceOf.length : 2 * (mesh.grid.columns - 1) * (mesh.grid.rows - 1);
}

/** The number of the vertex at a corner, which is the same in every triangle that shares it. */
export function vertexOf(mesh: TriangleShape, triangle: number, corner: number): number {
  return mesh.kind === 'mesh' ? mesh.triangles[3 * triangle + corner] : mesh.grid.vertexOf(triangle, corner);
}

export function loadVertex(mesh: TriangleShape, vertex: number, out: Vec3): Vec3 {
  return mesh.kind === 'mesh' ? out.load(mesh.vertices, 3 * vertex) : mesh.grid.loadVertex(vertex, out);
}

export function loadCorner(mesh: TriangleShape, triangle: number, corner: number, out: Vec3): Vec3 {
  // For speed it does not call the two above: V8 inlines only so much.
  if (mesh.kind === 'mesh') return out.load(mesh.vertices, 3 * mesh.triangles[3 * triangle + corner]);
  return mesh.grid.loadVertex(mesh.grid.vertexOf(triangle, corner), out);
}

/** The triangle across the edge from a corner to the next, or -1 unless just one is. */
export function neighbourOf(mesh: TriangleShape, triangle: number, edge: number): number {
  return mesh.kind === 'mesh' ? mesh.neighbours[3 * triangle + edge] : mesh.grid.neighbourOf(triangle, edge);
}

/** Whether a triangle has solid behind it. */
export function isClosed(mesh: TriangleShape, triangle: number): boolean {
  return mesh.kind === 'mesh' && mesh.pieces[mesh.pieceOf[triangle]].closed;
}
