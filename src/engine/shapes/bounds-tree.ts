import { includeBox, joinBoxes } from './flat-boxes.js';
import type { BoundsTree } from './shape.js';
import { Splitter } from './tree-splitter.js';

/** Below this depth nodes are simply halved, so that no tree is 64 levels deep. */
const MAX_SAH_DEPTH = 40;

class Builder {
  readonly splitter: Splitter;
  readonly boxes: Float64Array;
  readonly nodes: Int32Array;
  nodeCount = 1;

  constructor(
    private readonly itemBoxes: Float64Array,
    private readonly leafSize: number,
    private readonly quickRun: number,
  ) {
    this.splitter = new Splitter(itemBoxes);
    this.boxes = new Float64Array(2 * itemBoxes.length);
    this.nodes = new Int32Array(this.boxes.length / 3);
  }

  build(node: number, start: number, end: number, depth: number): void {
    const { splitter, boxes, nodes, itemBoxes } = this;
    if (end - start <= this.leafSize) {
      const { order } = splitter;
      nodes[2 * node] = start;
      nodes[2 * node + 1] = end - start;
      joinBoxes(boxes, 6 * node, itemBoxes, 6 * order[start], 6 * order[end - 1]);
      for (let i = start + 1; i < end - 1; i++) includeBox(boxes, 6 * node, itemBoxes, 6 * order[i]);
      return;
    }
    const isQuick = end - start <= this.quickRun;
    const middle = depth < MAX_SAH_DEPTH ? splitter.split(start, end, isQuick) : (start + end) >> 1;
    const child = (nodes[2 * node] = this.nodeCount);
    this.nodeCount += 2;
    this.build(child, start, middle, depth + 1);
    this.build(child + 1, middle, end, depth + 1);
    joinBoxes(boxes, 6 * node, boxes, 6 * child, 6 * child + 6);
  }
}

/**
 * Builds a tree over boxes of six numbers each. `order` lists the items as the tree wants them stored. Runs of up to
 * `quickRun` items are split at their mean, which is several times as quick and gives slightly looser boxes.
 */
export function buildTree(
  itemBoxes: Float64Array,
  leafSize: number,
  quickRun = 0,
): { tree: BoundsTree; order: Int32Array } {
  const builder = new Builder(itemBoxes, leafSize, quickRun);
  builder.build(0, 0, itemBoxes.length / 6, 0);
  const { boxes, nodes, nodeCount } = builder;
  const tree = { boxes: boxes.slice(0, 6 * nodeCount), nodes: nodes.slice(0, 2 * nodeCount) };
  return { tree, order: builder.splitter.order };
}
