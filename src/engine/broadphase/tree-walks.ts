/** Walks of a tree that call back, for queries and the overlay. They keep their own stacks, so they may nest. */
import { Aabb } from '../math/aabb.js';
import { BoxPath } from '../math/box-path.js';
import type { Vec3 } from '../math/vec3.js';
import type { AabbTree } from './aabb-tree.js';
import { Box, NONE, Node } from './tree-nodes.js';

/** For speed, paths are used again. A walk takes one out while it runs. */
const sparePaths: BoxPath[] = [];

/** Visits the items that `bounds` meets on its way, nearer branches first. `visit` shortens the reach, which is returned. */
export function walkAlong(
  tree: AabbTree,
  bounds: Aabb,
  direction: Vec3,
  reach: number,
  visit: (item: number) => number,
): number {
  const root = tree.currentRoot();
  if (root === NONE) return reach;
  const { reals, ints } = tree.nodes;
  const path = sparePaths.pop() ?? new BoxPath();
  path.set(bounds, direction);

  function descend(node: number): void {
    const left = ints[node * Node.Size + Node.Left];
    const right = ints[node * Node.Size + Node.Right];
    if (left === NONE) {
      reach = Math.min(reach, visit(right));
      return;
    }
    const toLeft = path.entry(reals, left * Box.Size);
    const toRight = path.entry(reals, right * Box.Size);
    const isRightFirst = toRight < toLeft;
    if (isRightFirst && toRight <= reach) descend(right);
    if (toLeft <= reach) descend(left);
    if (!isRightFirst && toRight <= reach) descend(right);
  }

  if (path.entry(reals, root * Box.Size) <= reach) descend(root);
  sparePaths.push(path);
  return reach;
}

export function walkInnerNodes(tree: AabbTree, visit: (bounds: Aabb, depth: number) => void): void {
  const root = tree.currentRoot();
  const { reals, ints } = tree.nodes;
  const bounds = new Aabb();
  function descend(node: number, depth: number): void {
    if (ints[node * Node.Size + Node.Left] === NONE) return;
    visit(bounds.load(reals, node * Box.Size), depth);
    descend(ints[node * Node.Size + Node.Left], depth + 1);
    descend(ints[node * Node.Size + Node.Right], depth + 1);
  }
  if (root !== NONE) descend(root, 0);
}
