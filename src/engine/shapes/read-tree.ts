/** The one way to read a tree's nodes, whether it stores them all or works them out. */
import type { BoundsTree } from './shape.js';

/** Where a node is in `boxes` and `nodes`. That holds until a node other than its sibling is asked for. */
export function slotOf(tree: BoundsTree, node: number): number {
  return tree.locate ? tree.locate(node) : node;
}

/** A leaf's first item, or another node's first child. */
export function firstOf(tree: BoundsTree, node: number): number {
  return tree.nodes[2 * slotOf(tree, node)];
}

/** How many items a leaf has, or 0 for a node with children. */
export function countOf(tree: BoundsTree, node: number): number {
  return tree.nodes[2 * slotOf(tree, node) + 1];
}

/** The first item under a node. */
export function firstItemOf(tree: BoundsTree, node: number): number {
  while (countOf(tree, node) === 0) node = firstOf(tree, node);
  return firstOf(tree, node);
}
