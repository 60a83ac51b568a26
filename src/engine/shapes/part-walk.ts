import { Aabb } from '../math/aabb.js';
import type { BoundsTree, CompoundShape, Leaf } from './shape.js';
import { type TreeFilter, TreeWalk } from './tree-walk.js';

/**
 * The one walk over a compound's parts, which contacts, sweeps, distances, casts and rays all use:
 * `for (parts.start(compound, filter); parts.next(); ) use(parts.leaf)`.
 */
export class PartWalk {
  leaf!: Leaf;
  private leaves!: readonly Leaf[];
  private readonly walk = new TreeWalk();

  start({ tree, leaves }: CompoundShape, filter: TreeFilter): void {
    this.leaves = leaves;
    this.walk.start(tree, filter);
  }

  /** Moves on to the next part, and says whether there was one. */
  next(): boolean {
    if (!this.walk.next()) return false;
    this.leaf = this.leaves[this.walk.item];
    return true;
  }
}

/** Passes what meets `bounds`, which is in the tree's frame. */
export class BoxFilter implements TreeFilter {
  readonly bounds = new Aabb();
  readonly limit = 1;

  costOf({ boxes }: BoundsTree, node: number): number {
    const { min, max } = this.bounds;
    const at = 6 * node;
    if (boxes[at] > max.x || boxes[at + 1] > max.y || boxes[at + 2] > max.z) return 1;
    return boxes[at + 3] < min.x || boxes[at + 4] < min.y || boxes[at + 5] < min.z ? 1 : 0;
  }
}
