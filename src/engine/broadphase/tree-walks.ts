/** Walks of a tree that call back, for queries and the overlay. They keep their own stacks, so they may nest. */
import { Aabb } from '../math/aabb.js';
import { PathStack } from '../math/path-stack.js';
import type { Vec3 } from '../math/vec3.js';
import type { AabbTree } from './aabb-tree.js';
import { Box, NONE, Node } from './tree-nodes.js';

/** For speed, stacks are used again. A walk takes one out while it runs. */
const spareStacks: PathStack[] = [];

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
  const stack = spareStacks.pop() ?? new PathStack();
  stack.path.set(bounds, direction);
  stack.reach = reach;
  for (let node = stack.start(reals, root, ints[root * Node.Size + Node.Height]); node >= 0;) {
    const left = ints[node * Node.Size + Node.Left];
    const right = ints[node * Node.Size + Node.Right];
    if (left === NONE) stack.reach = Math.min(stack.reach, visit(right));
    node = left === NONE ? stack.pop() : stack.descend(reals, left, right);
  }
  spareStacks.push(stack);
  return stack.reach;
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
