import type { BoundsTree } from './shape.js';

const MAX_BINS = 16;
/** Below this depth nodes are simply halved, so that no tree is 64 levels deep. */
const MAX_SAH_DEPTH = 40;

function clearBox(boxes: Float64Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

function includeBox(boxes: Float64Array, at: number, others: Float64Array, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (others[from + axis] < boxes[at + axis]) boxes[at + axis] = others[from + axis];
    if (others[from + axis + 3] > boxes[at + axis + 3]) boxes[at + axis + 3] = others[from + axis + 3];
  }
}

function halfArea(box: Float64Array): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}

/** Divides runs of items by the surface area heuristic over bins, after Wald. */
class Splitter {
  readonly order: Int32Array;
  private readonly binOf: Uint8Array;
  private readonly binBoxes = new Float64Array(6 * MAX_BINS);
  private readonly binCounts = new Int32Array(MAX_BINS);
  private readonly costBelow = new Float64Array(MAX_BINS);
  private readonly swept = new Float64Array(6);

  constructor(private readonly boxes: Float64Array) {
    this.order = new Int32Array(boxes.length / 6).map((_, item) => item);
    this.binOf = new Uint8Array(3 * this.order.length);
  }

  /** Reorders a run and returns where its second part starts. */
  split(start: number, end: number): number {
    const { order, binOf, binBoxes, binCounts, costBelow, swept } = this;
    const bins = Math.min(MAX_BINS, end - start);
    let bestCost = Infinity;
    let bestAxis = -1;
    let bestBin = 0;
    for (let axis = 0; axis < 3; axis++) {
      if (!this.fillBins(start, end, axis, bins)) continue;
      clearBox(swept, 0);
      for (let bin = 0, count = 0; bin < bins - 1; bin++) {
        includeBox(swept, 0, binBoxes, 6 * bin);
        costBelow[bin + 1] = halfArea(swept) * (count += binCounts[bin]);
      }
      clearBox(swept, 0);
      for (let bin = bins - 1, count = 0; bin > 0; bin--) {
        includeBox(swept, 0, binBoxes, 6 * bin);
        const cost = costBelow[bin] + halfArea(swept) * (count += binCounts[bin]);
        if (!(cost < bestCost)) continue;
        bestCost = cost;
        bestAxis = axis;
        bestBin = bin;
      }
    }
    if (bestAxis < 0) return (start + end) >> 1;
    let middle = start;
    for (let i = start; i < end; i++) {
      const item = order[i];
      if (binOf[3 * item + bestAxis] >= bestBin) continue;
      order[i] = order[middle];
      order[middle++] = item;
    }
    return middle;
  }

  /** Bins items by their centres, so that neither end bin is empty. False if the centres coincide. */
  private fillBins(start: number, end: number, axis: number, bins: number): boolean {
    const { boxes, order, binOf, binBoxes, binCounts } = this;
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const center = boxes[6 * order[i] + axis] + boxes[6 * order[i] + axis + 3];
      if (center < low) low = center;
      if (center > high) high = center;
    }
    const scale = (bins - 0.001) / (high - low);
    if (scale === Infinity) return false;
    for (let bin = 0; bin < bins; bin++) {
      clearBox(binBoxes, 6 * bin);
      binCounts[bin] = 0;
    }
    for (let i = start; i < end; i++) {
      const item = order[i];
      const bin = ((boxes[6 * item + axis] + boxes[6 * item + axis + 3] - low) * scale) | 0;
      binOf[3 * item + axis] = bin;
      binCounts[bin]++;
      includeBox(binBoxes, 6 * bin, boxes, 6 * item);
    }
    return true;
  }
}

/** Builds a tree over boxes of six numbers each. `order` lists the items as the tree wants them stored. */
export function buildTree(
  itemBoxes: Float64Array,
  leafSize: number,
): { tree: BoundsTree; order: Int32Array } {
  const splitter = new Splitter(itemBoxes);
  const { order } = splitter;
  const boxes = new Float64Array(12 * order.length);
  const nodes = new Int32Array(4 * order.length);
  let nodeCount = 1;
  const build = (node: number, start: number, end: number, depth: number): void => {
    clearBox(boxes, 6 * node);
    if (end - start <= leafSize) {
      nodes[2 * node] = start;
      nodes[2 * node + 1] = end - start;
      for (let i = start; i < end; i++) includeBox(boxes, 6 * node, itemBoxes, 6 * order[i]);
      return;
    }
    const middle = depth < MAX_SAH_DEPTH ? splitter.split(start, end) : (start + end) >> 1;
    const child = (nodes[2 * node] = nodeCount);
    nodeCount += 2;
    build(child, start, middle, depth + 1);
    build(child + 1, middle, end, depth + 1);
    includeBox(boxes, 6 * node, boxes, 6 * child);
    includeBox(boxes, 6 * node, boxes, 6 * child + 6);
  };
  build(0, 0, order.length, 0);
  return { tree: { boxes: boxes.slice(0, 6 * nodeCount), nodes: nodes.slice(0, 2 * nodeCount) }, order };
}
