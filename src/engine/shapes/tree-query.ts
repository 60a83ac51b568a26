import type { Aabb } from '../math/aabb.js';
import { slotOf } from './read-tree.js';
import type { BoundsTree } from './shape.js';

export interface NodeSieve {
  /** Whether to leave out a node that the box meets. It may not search a tree itself. */
  skips(node: number): boolean;
}

const stack = new Int32Array(64);

/**
 * Fills `out` from 0 with the items of every leaf that the box meets, in order, and returns their count. It stops
 * once it has `enough`. For speed, contacts find a mesh's triangles by this loop and not by a `TreeWalk`, which makes a call for each node.
 */
export function itemsInBounds(
  tree: BoundsTree,
  { min, max }: Aabb,
  out: number[],
  enough = -1,
  sieve?: NodeSieve,
): number {
  const { boxes, nodes } = tree;
  let count = 0;
  stack[0] = 0;
  for (let top = 1; top > 0;) {
    const node = stack[--top];
    const slot = slotOf(tree, node);
    const at = 6 * slot;
    if (boxes[at] > max.x || boxes[at + 1] > max.y || boxes[at + 2] > max.z) continue;
    if (boxes[at + 3] < min.x || boxes[at + 4] < min.y || boxes[at + 5] < min.z) continue;
    const first = nodes[2 * slot];
    const size = nodes[2 * slot + 1];
    if (sieve?.skips(node)) continue;
    for (let i = 0; i < size; i++) out[count++] = first + i;
    if (enough >= 0 && count >= enough) break;
    if (size > 0) continue;
    stack[top++] = first + 1;
    stack[top++] = first;
  }
  return count;
}
