import { BoxPath } from './box-path.js';

/** The nodes of a tree that a path has yet to enter. Of two siblings the nearer comes out first. */
export class PathStack {
  readonly path = new BoxPath();
  /** Nodes that the path enters later than this are passed over. It may fall during a walk, as things are hit. */
  reach = Infinity;
  private nodes = new Int32Array(0);
  private entries = new Float64Array(0);
  private count = 0;

  /** Returns `root`, or -1 if the path misses it. The tree has at most `height` levels below its root. */
  start(boxes: Float64Array, root: number, height: number, slot = root): number {
    if (this.nodes.length < height) {
      this.nodes = new Int32Array(2 * height);
      this.entries = new Float64Array(2 * height);
    }
    this.count = 0;
    return this.path.entry(boxes, 6 * slot) <= this.reach ? root : -1;
  }

  /** The node to visit after one with these children, or -1 if there is none. A slot says which of `boxes` is a node's. */
  descend(boxes: Float64Array, left: number, right: number, leftSlot = left, rightSlot = right): number {
    const { path, reach } = this;
    const toLeft = path.entry(boxes, 6 * leftSlot);
    const toRight = path.entry(boxes, 6 * rightSlot);
    if (!(toLeft <= reach)) return toRight <= reach ? right : this.pop();
    if (!(toRight <= reach)) return left;
    const isRightFirst = toRight < toLeft;
    this.nodes[this.count] = isRightFirst ? left : right;
    this.entries[this.count++] = isRightFirst ? toLeft : toRight;
    return isRightFirst ? right : left;
  }

  /** The node to visit after a leaf, or -1 if there is none. */
  pop(): number {
    while (this.count > 0) if (this.entries[--this.count] <= this.reach) return this.nodes[this.count];
    return -1;
  }
}
