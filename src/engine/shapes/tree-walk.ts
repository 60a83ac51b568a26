import { countOf, firstOf } from './read-tree.js';
import type { BoundsTree } from './shape.js';

/** No tree is this many levels deep. */
export const MAX_DEPTH = 64;

/** Tells a walk which boxes are worth entering, and in what order. */
export interface TreeFilter {
  /** The least cost, such as a distance, of anything in a node's box. */
  costOf(tree: BoundsTree, node: number): number;
  /** Boxes that cost this much or more are passed over. It may fall during the walk, as things are found. */
  readonly limit: number;
}

/**
 * Visits the items of a tree that pass a filter, cheaper branches first, and equal ones in tree order:
 * `for (walk.start(tree, filter); walk.next(); ) use(walk.item)`.
 */
export class TreeWalk {
  item = 0;
  private tree!: BoundsTree;
  private filter!: TreeFilter;
  /** Where the items of the present leaf node end. */
  private end = 0;
  /** The nodes still to visit, with their costs. */
  private readonly stack = new Int32Array(MAX_DEPTH + 1);
  private readonly costs = new Float64Array(MAX_DEPTH + 1);
  private top = 0;

  start(tree: BoundsTree, filter: TreeFilter): void {
    this.tree = tree;
    this.filter = filter;
    this.item = this.end = this.stack[0] = 0;
    this.costs[0] = filter.costOf(tree, 0);
    this.top = 1;
  }

  /** Moves on to the next item, and says whether there was one. */
  next(): boolean {
    if (++this.item < this.end) return true;
    const { tree, filter, stack, costs } = this;
    while (this.top > 0) {
      const top = --this.top;
      if (!(costs[top] < filter.limit)) continue;
      const first = firstOf(tree, stack[top]);
      const count = countOf(tree, stack[top]);
      if (count > 0) {
        this.item = first;
        this.end = first + count;
        return true;
      }
      const left = filter.costOf(tree, first);
      const right = filter.costOf(tree, first + 1);
      const leftAt = right < left ? top : top + 1;
      const rightAt = right < left ? top + 1 : top;
      stack[leftAt] = first;
      costs[leftAt] = left;
      stack[rightAt] = first + 1;
      costs[rightAt] = right;
      this.top += 2;
    }
    return false;
  }
}
