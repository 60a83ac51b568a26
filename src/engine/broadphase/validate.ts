import { check, distinctItems, validateRows } from '../storage/validate.js';
import type { AabbTree } from './aabb-tree.js';
import { Box, NONE, Node, Repair } from './tree-nodes.js';

/**
 * Checks a tree's links, heights and boxes as they stand, without rebuilding it, so that marks which wait for a rebuild
 * are checked too. Returns the item of each leaf that has not been removed.
 */
export function validateTree({ nodes, root, loose }: AabbTree): Map<number, number> {
  const field = (node: number, name: Node): number => nodes.ints[node * Node.Size + name];
  const side = (node: number, name: Box): number => nodes.reals[node * Box.Size + name];
  const reached = new Set<number>();
  const items = new Map<number, number>();

  function visit(node: number, parent: number): void {
    check(!reached.has(node), `node ${node} is in the tree once`);
    reached.add(node);
    check(field(node, Node.Parent) === parent, `node ${node} points to its parent`);
    const above = parent === NONE ? Repair.Rebuild : field(parent, Node.Repair);
    const left = field(node, Node.Left);
    const right = field(node, Node.Right);
    if (left === NONE) {
      if (right === NONE) check(above === Repair.Rebuild, `the parent of removed leaf ${node} is marked`);
      else items.set(node, right);
      return;
    }
    visit(left, node);
    visit(right, node);
    const height = 1 + Math.max(field(left, Node.Height), field(right, Node.Height));
    check(field(node, Node.Height) === height, `node ${node} knows its height`);
    const muted = field(left, Node.Muted) & field(right, Node.Muted);
    check(field(node, Node.Muted) === muted, `node ${node} is muted just if both its children are`);
    const repair = field(node, Node.Repair);
    if (repair) return check(above >= repair, `the parent of marked node ${node} is marked as much`);
    for (let low = Box.MinX, high = Box.MaxX; low < Box.MaxX; low++, high++) {
      const isTight =
        side(node, low) === Math.min(side(left, low), side(right, low)) &&
        side(node, high) === Math.max(side(left, high), side(right, high));
      check(isTight, `the box of node ${node} is that of its children`);
    }
  }

  if (root !== NONE) visit(root, NONE);
  for (const leaf of distinctItems('the list of loose leaves', loose)) visit(leaf, NONE);
  validateRows('the tree', nodes, reached);
  return items;
}
