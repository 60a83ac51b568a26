import { includeBox, joinBoxes } from './flat-boxes.js';
import type { BoundsTree } from './shape.js';
import { Splitter } from './tree-splitter.js';

/** Below this depth nodes are simply halved, so that no tree is 64 levels deep. */
const MAX_SAH_DEPTH = 40;

/** Divides the items. Returns the tree's `nodes`, in which children come after their parent. */
function divide(splitter: Splitter, leafSize: number, quickRun: number): Int32Array {
  const nodes = new Int32Array(4 * splitter.order.length);
  let nodeCount = 1;
  function build(node: number, start: number, end: number, depth: number): void {
    if (end - start <= leafSize) {
      nodes[2 * node] = start;
      nodes[2 * node + 1] = end - start;
      return;
    }
    const isQuick = end - start <= quickRun;
    const middle = depth < MAX_SAH_DEPTH ? splitter.split(start, end, isQuick) : (start + end) >> 1;
    const child = (nodes[2 * node] = nodeCount);
    nodeCount += 2;
    build(child, start, middle, depth + 1);
    build(child + 1, middle, end, depth + 1);
  }
  build(0, 0, splitter.order.length, 0);
  return nodes.slice(0, 2 * nodeCount);
}

/** The box of each node, from the leaves up. */
export function fitBoxes(nodes: Int32Array, order: Int32Array, itemBoxes: Float64Array): Float64Array {
  const boxes = new Float64Array(3 * nodes.length);
  for (let node = nodes.length / 2 - 1; node >= 0; node--) {
    const first = nodes[2 * node];
    const last = first + nodes[2 * node + 1] - 1;
    if (last < first) joinBoxes(boxes, 6 * node, boxes, 6 * first, 6 * first + 6);
    else joinBoxes(boxes, 6 * node, itemBoxes, 6 * order[first], 6 * order[last]);
    for (let i = first + 1; i < last; i++) includeBox(boxes, 6 * node, itemBoxes, 6 * order[i]);
  }
  return boxes;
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
  const splitter = new Splitter(itemBoxes);
  const nodes = divide(splitter, leafSize, quickRun);
  const { order } = splitter;
  return { tree: { boxes: fitBoxes(nodes, order, itemBoxes), nodes }, order };
}
