import { Vec3 } from '../../math/vec3.js';
import { slotOf } from '../read-tree.js';
import type { TriangleShape } from '../shape.js';
import { MAX_DEPTH } from '../tree-walk.js';
import { loadCorner } from './read-triangles.js';

const corner = new Vec3();
/** The nodes still to visit, and how far each one's box reaches. */
const stack = new Int32Array(MAX_DEPTH + 1);
const reaches = new Float64Array(MAX_DEPTH + 1);

/**
 * The vertex that lies farthest along a direction. It enters only the boxes that reach past the best so far, and of two
 * the farther first, so it costs little however many triangles there are. For speed it is a loop and no `TreeWalk`.
 */
export function farthestVertex(mesh: TriangleShape, { x, y, z }: Vec3, out: Vec3): Vec3 {
  const { tree } = mesh;
  const { boxes, nodes } = tree;
  // A box is its low corner and then its high one.
  const [atX, atY, atZ] = [x > 0 ? 3 : 0, y > 0 ? 4 : 1, z > 0 ? 5 : 2];
  let best = -Infinity;
  stack[0] = 0;
  reaches[0] = Infinity;
  for (let top = 1; top > 0;) {
    if (reaches[--top] <= best) continue;
    const slot = slotOf(tree, stack[top]);
    const first = nodes[2 * slot];
    const count = nodes[2 * slot + 1];
    for (let i = 0; i < 3 * count; i++) {
      loadCorner(mesh, first + ((i / 3) | 0), i % 3, corner);
      const reach = x * corner.x + y * corner.y + z * corner.z;
      if (reach <= best) continue;
      best = reach;
      out.copy(corner);
    }
    if (count > 0) continue;
    const left = 6 * slotOf(tree, first);
    const right = 6 * slotOf(tree, first + 1);
    const leftReach = x * boxes[left + atX] + y * boxes[left + atY] + z * boxes[left + atZ];
    const rightReach = x * boxes[right + atX] + y * boxes[right + atY] + z * boxes[right + atZ];
    const isRightFarther = +(rightReach > leftReach);
    stack[top + 1 - isRightFarther] = first;
    reaches[top + 1 - isRightFarther] = leftReach;
    stack[top + isRightFarther] = first + 1;
    reaches[top + isRightFarther] = rightReach;
    top += 2;
  }
  return out;
}
