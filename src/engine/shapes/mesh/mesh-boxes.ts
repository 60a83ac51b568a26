/** The boxes of a mesh whose triangles are in tree order already. Finding them takes one pass. */
import { Aabb } from '../../math/aabb.js';
import { fitBoxes } from '../bounds-tree.js';
import { clearBox, includeBox } from '../flat-boxes.js';
import { finish } from '../job.js';
import type { MeshShape } from '../shape.js';

type Unboxed = Pick<MeshShape, 'vertices' | 'triangles' | 'pieceOf'> & {
  pieces: readonly Omit<MeshShape['pieces'][number], 'bounds'>[];
};

function triangleBoxes(vertices: Float64Array, triangles: Int32Array): Float64Array {
  const boxes = new Float64Array(2 * triangles.length);
  for (let at = 0; at < triangles.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = vertices[3 * triangles[at] + axis];
      const b = vertices[3 * triangles[at + 1] + axis];
      const c = vertices[3 * triangles[at + 2] + axis];
      boxes[2 * at + axis] = Math.min(a, b, c);
      boxes[2 * at + 3 + axis] = Math.max(a, b, c);
    }
  }
  return boxes;
}

export function boxesOfMesh(
  { vertices, triangles, pieceOf, pieces }: Unboxed,
  nodes: Int32Array,
): Pick<MeshShape, 'bounds' | 'pieces' | 'tree'> {
  const items = triangleBoxes(vertices, triangles);
  const pieceBoxes = new Float64Array(6 * pieces.length);
  for (let at = 0; at < pieceBoxes.length; at += 6) clearBox(pieceBoxes, at);
  const order = new Int32Array(pieceOf.length);
  for (let i = 0; i < order.length; i++) includeBox(pieceBoxes, 6 * pieceOf[i], items, 6 * (order[i] = i));
  const boxes = finish(fitBoxes(nodes, order, items));
  return {
    bounds: new Aabb().load(boxes, 0),
    pieces: pieces.map((piece, i) => ({ ...piece, bounds: new Aabb().load(pieceBoxes, 6 * i) })),
    tree: { boxes, nodes },
  };
}
