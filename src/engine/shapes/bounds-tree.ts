import { includeBox, joinBoxes } from './flat-boxes.js';
import { chunksOf, inChunks, joined, type Job } from './job.js';
import type { BoundsTree } from './shape.js';
import { Splitter } from './tree-splitter.js';

/** Below this depth nodes are simply halved, so that no tree is 64 levels deep. */
const MAX_SAH_DEPTH = 40;
/** A run of up to this many items is divided down to its leaves without a pause. */
const SHORT_RUN = 512;

/** Divides the items into a tree's `nodes`, in which children come after their parent. */
class Divider {
  readonly nodes: Int32Array;
  nodeCount = 1;

  constructor(
    private readonly splitter: Splitter,
    private readonly leafSize: number,
    private readonly quickRun: number,
  ) {
    this.nodes = new Int32Array(4 * splitter.order.length);
  }

  *divide(node: number, start: number, end: number, depth: number): Job {
    if (end - start <= Math.max(SHORT_RUN, this.quickRun, this.leafSize) || depth >= MAX_SAH_DEPTH) {
      this.divideAtOnce(node, start, end, depth);
      return yield end / this.splitter.order.length;
    }
    const middle = yield* this.splitter.splitLong(start, end);
    const child = this.addChildren(node);
    yield* this.divide(child, start, middle, depth + 1);
    yield* this.divide(child + 1, middle, end, depth + 1);
  }

  private divideAtOnce(node: number, start: number, end: number, depth: number): void {
    if (end - start <= this.leafSize) {
      this.nodes[2 * node] = start;
      this.nodes[2 * node + 1] = end - start;
      return;
    }
    const isQuick = end - start <= this.quickRun;
    const middle = depth < MAX_SAH_DEPTH ? this.splitter.split(start, end, isQuick) : (start + end) >> 1;
    const child = this.addChildren(node);
    this.divideAtOnce(child, start, middle, depth + 1);
    this.divideAtOnce(child + 1, middle, end, depth + 1);
  }

  /** Returns the first of the two. */
  private addChildren(node: number): number {
    this.nodes[2 * node] = this.nodeCount;
    this.nodeCount += 2;
    return this.nodes[2 * node];
  }
}

/** The box of each node, from the leaves up. */
export function* fitBoxes(nodes: Int32Array, order: Int32Array, itemBoxes: Float64Array): Job<Float64Array> {
  const boxes = new Float64Array(3 * nodes.length);
  const count = nodes.length / 2;
  for (const { from, to } of chunksOf(count)) {
    for (let node = count - 1 - from; node >= count - to; node--) {
      const first = nodes[2 * node];
      const last = first + nodes[2 * node + 1] - 1;
      if (last < first) joinBoxes(boxes, 6 * node, boxes, 6 * first, 6 * first + 6);
      else joinBoxes(boxes, 6 * node, itemBoxes, 6 * order[first], 6 * order[last]);
      for (let i = first + 1; i < last; i++) includeBox(boxes, 6 * node, itemBoxes, 6 * order[i]);
    }
    yield;
  }
  return boxes;
}

/**
 * Builds a tree over boxes of six numbers each. `order` lists the items as the tree wants them stored. Runs of up to
 * `quickRun` items are split at their mean, which is several times as quick and gives slightly looser boxes.
 */
export function* buildTree(
  itemBoxes: Float64Array,
  leafSize: number,
  quickRun = 0,
): Job<{ tree: BoundsTree; order: Int32Array }> {
  const splitter = new Splitter(itemBoxes);
  const { order } = splitter;
  yield* inChunks(order.length, (from, to) => splitter.measure(from, to));
  const divider = new Divider(splitter, leafSize, quickRun);
  yield* divider.divide(0, 0, order.length, 0);
  const nodes = yield* joined(Int32Array, [divider.nodes.subarray(0, 2 * divider.nodeCount)]);
  return { tree: { boxes: yield* fitBoxes(nodes, order, itemBoxes), nodes }, order };
}
