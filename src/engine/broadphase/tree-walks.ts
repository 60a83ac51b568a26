/** Walks of a tree that call back, for queries and the overlay. They keep their own stacks, so they may nest. */
import { Aabb } from '../math/aabb.js';
import type { Vec3 } from '../math/vec3.js';
import type { AabbTree } from './aabb-tree.js';
import { Box, NONE, Node } from './tree-nodes.js';

/** Visits the items that `bounds` meets on its way, nearer branches first. `visit` shortens the reach, which is returned. */
export function walkAlong(
  tree: AabbTree,
  bounds: Aabb,
  direction: Vec3,
  reach: number,
  visit: (item: number) => number,
): number {
  const root = tree.currentRoot();
  const { reals, ints } = tree.nodes;
  const start = new Float64Array(6);
  bounds.store(start, 0);
  const way = [direction.x, direction.y, direction.z];

  /** How far along the moving box first meets a node; NaN, which fails every comparison, if it never does. */
  function entry(node: number): number {
    let enter = 0;
    let leave = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const low = reals[node * Box.Size + axis] - start[axis + 3];
      const high = reals[node * Box.Size + axis + 3] - start[axis];
      const speed = way[axis];
      if (speed !== 0) {
        enter = Math.max(enter, (speed > 0 ? low : high) / speed);
        leave = Math.min(leave, (speed > 0 ? high : low) / speed);
      } else if (low > 0 || high < 0) return NaN;
    }
    return enter <= leave ? enter : NaN;
  }

  function descend(node: number, distance: number): void {
    if (!(distance <= reach)) return;
    const left = ints[node * Node.Size + Node.Left];
    const right = ints[node * Node.Size + Node.Right];
    if (left === NONE) {
      reach = Math.min(reach, visit(right));
      return;
    }
    const toLeft = entry(left);
    const toRight = entry(right);
    const isRightFirst = toRight < toLeft;
    if (isRightFirst) descend(right, toRight);
    descend(left, toLeft);
    if (!isRightFirst) descend(right, toRight);
  }

  if (root !== NONE) descend(root, entry(root));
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
