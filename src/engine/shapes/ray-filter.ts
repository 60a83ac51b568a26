import { BoxPath } from '../math/box-path.js';
import type { Ray } from './ray.js';
import type { BoundsTree } from './shape.js';
import type { TreeFilter } from './tree-walk.js';

/** Passes the boxes that a ray enters before its nearest hit so far, the nearer first. */
export class RayFilter implements TreeFilter {
  private ray!: Ray;
  private readonly path = new BoxPath();

  /** The ray must be in the tree's frame. */
  follow(ray: Ray): this {
    this.ray = ray;
    ray.aim(this.path);
    return this;
  }

  get limit(): number {
    return this.ray.distance + this.ray.tolerance;
  }

  costOf({ boxes }: BoundsTree, node: number): number {
    return this.path.entry(boxes, 6 * node);
  }
}
