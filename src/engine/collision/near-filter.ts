import { Aabb } from '../math/aabb.js';
import type { BoundsTree } from '../shapes/shape.js';
import type { TreeFilter } from '../shapes/tree-walk.js';

/** Passes what is within `margin` of `bounds`, which is in the tree's frame. */
export class NearFilter implements TreeFilter {
  readonly bounds = new Aabb();
  margin = 0;
  /** All that it has turned away is at least this far off. */
  gap = Infinity;
  readonly limit = 1;

  costOf({ boxes }: BoundsTree, node: number): number {
    const { min, max } = this.bounds;
    const at = 6 * node;
    const x = outside(boxes[at] - max.x) + outside(min.x - boxes[at + 3]);
    const y = outside(boxes[at + 1] - max.y) + outside(min.y - boxes[at + 4]);
    const z = outside(boxes[at + 2] - max.z) + outside(min.z - boxes[at + 5]);
    const gap = Math.sqrt(x * x + y * y + z * z);
    if (gap <= this.margin) return 0;
    if (gap < this.gap) this.gap = gap;
    return 1;
  }
}

/** The positive part of a number. For speed it has no branch. */
function outside(gap: number): number {
  return (gap + Math.abs(gap)) / 2;
}
