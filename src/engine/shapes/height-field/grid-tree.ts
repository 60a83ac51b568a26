import type { GridBlocks } from './grid-blocks.js';
import type { HeightGrid } from './height-grid.js';

/** A tree holds up to 2 to the power of this many nodes at a time, which take 60 bytes each. */
const MOST_SLOT_BITS = 12;
/** Nodes in this many last levels have up to 1,024 cells, which take about a millisecond to go through. */
const SMALL_LEVELS = 11;

/**
 * @internal A height field's `BoundsTree`, whose nodes are the blocks of its grid. Each is worked out when it is read,
 * into a slot that it keeps until another needs it. No node is empty.
 */
export class GridTree {
  readonly boxes: Float64Array;
  readonly nodes: Int32Array;
  readonly nodeCount: number;
  /** The nodes before this one have too many triangles to go through within a step. */
  readonly firstSmallNode: number;
  /** The node in each slot. */
  private readonly held: Int32Array;
  private readonly hashShift: number;

  constructor(
    private readonly grid: HeightGrid,
    private readonly blocks: GridBlocks,
  ) {
    const { lastLevel } = blocks;
    const slotBits = Math.max(Math.min(lastLevel - 4, MOST_SLOT_BITS), 2);
    this.boxes = new Float64Array(6 << slotBits);
    this.nodes = new Int32Array(2 << slotBits);
    this.nodeCount = (2 << lastLevel) - 1;
    this.firstSmallNode = (1 << Math.max(lastLevel + 1 - SMALL_LEVELS, 0)) - 1;
    this.held = new Int32Array(1 << slotBits).fill(-1);
    this.hashShift = 33 - slotBits;
  }

  locate(node: number): number {
    // Two siblings never share a slot, so both can be read at once.
    const slot = ((Math.imul((node + 1) >> 1, 0x9e3779b1) >>> this.hashShift) << 1) | (node & 1);
    if (this.held[slot] !== node) this.fill(slot, node);
    return slot;
  }

  /** The same tree for a scaled copy of its grid. */
  over(grid: HeightGrid): GridTree {
    return new GridTree(grid, this.blocks);
  }

  private fill(slot: number, node: number): void {
    const { grid, blocks, boxes, nodes } = this;
    this.held[slot] = node;
    blocks.open(node);
    const { level, column, row } = blocks;
    blocks.measure(level, column, row);
    const at = 6 * slot;
    boxes[at] = column * grid.cellWidth - grid.width / 2;
    boxes[at + 1] = blocks.low * grid.heightScale;
    boxes[at + 2] = row * grid.cellDepth - grid.depth / 2;
    boxes[at + 3] = blocks.endColumn(level, column) * grid.cellWidth - grid.width / 2;
    boxes[at + 4] = blocks.high * grid.heightScale;
    boxes[at + 5] = blocks.endRow(level, row) * grid.cellDepth - grid.depth / 2;
    if (level < blocks.lastLevel) {
      nodes[2 * slot] = blocks.numberOf(level + 1, column, row);
      nodes[2 * slot + 1] = 0;
    } else {
      const first = grid.triangleAt(column, row);
      const hasFirst = +grid.has(first);
      nodes[2 * slot] = first + 1 - hasFirst;
      nodes[2 * slot + 1] = hasFirst + +grid.has(first + 1);
    }
  }
}
