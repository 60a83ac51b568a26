/**
 * A grid's cells, padded to a power of two each way, are halved again and again across their longer side. Level 0 is
 * the whole grid and the last level its cells. A block is known by its level and its first cell, or by a number: those
 * of level l start at 2ˡ − 1, and the two halves of a block are next to each other.
 */
import type { HeightGrid, Heights } from './height-grid.js';

/** The blocks of this many last levels, of up to 16 cells, keep no range. The rest take an eighth of the heights' room. */
const UNKEPT_LEVELS = 5;

const bitsFor = (count: number): number => 32 - Math.clz32(count - 1);

/** @internal The blocks of a grid, and how low and high each reaches. It stands at one block at a time. */
export class GridBlocks {
  readonly lastLevel: number;
  level = 0;
  column = 0;
  row = 0;
  /** From `measure`, before the grid's `heightScale`. */
  low = 0;
  high = 0;
  /** For each level, a block has 2 to the power of this many columns, and rows. */
  readonly columnBits: number[];
  readonly rowBits: number[];
  /** `low` and `high` for the first blocks. One with no triangle has them the wrong way round. */
  private readonly ranges: Heights;
  private keptLevel = -1;

  constructor(private readonly grid: HeightGrid) {
    let [across, along] = [bitsFor(grid.columns - 1), bitsFor(grid.rows - 1)];
    this.lastLevel = across + along;
    this.columnBits = [across];
    this.rowBits = [along];
    while (across + along > 0) {
      if (across > along) across--;
      else along--;
      this.columnBits.push(across);
      this.rowBits.push(along);
    }
    const keptLevel = Math.max(this.lastLevel - UNKEPT_LEVELS, 0);
    this.ranges = new (grid.heights.constructor as Float64ArrayConstructor)(4 << keptLevel);
    this.keepRanges(0, 0, 0, keptLevel);
    this.keptLevel = keptLevel;
  }

  numberOf(level: number, column: number, row: number): number {
    const { columnBits, rowBits } = this;
    const x = column >> columnBits[level];
    const z = row >> rowBits[level];
    const index = this.halvesColumns(level)
      ? (z << (columnBits[0] - columnBits[level])) | x
      : (x << (rowBits[0] - rowBits[level])) | z;
    return (1 << level) - 1 + index;
  }

  /** Goes to a block that has triangles, and on into its half for as long as only one half has any. */
  open(block: number): void {
    const { columnBits, rowBits } = this;
    let level = 31 - Math.clz32(block + 1);
    const index = block + 1 - (1 << level);
    const isAcross = this.halvesColumns(level);
    const bits = isAcross ? columnBits[0] - columnBits[level] : rowBits[0] - rowBits[level];
    const minor = index & ((1 << bits) - 1);
    let column = (isAcross ? minor : index >> bits) << columnBits[level];
    let row = (isAcross ? index >> bits : minor) << rowBits[level];
    for (; level < this.lastLevel; level++) {
      const farColumn = column + (1 << columnBits[level]) - (1 << columnBits[level + 1]);
      const farRow = row + (1 << rowBits[level]) - (1 << rowBits[level + 1]);
      if (!this.hasTriangles(level + 1, farColumn, farRow)) continue;
      if (this.hasTriangles(level + 1, column, row)) break;
      column = farColumn;
      row = farRow;
    }
    this.level = level;
    this.column = column;
    this.row = row;
  }

  /** Finds `low` and `high` of a block. */
  measure(level: number, column: number, row: number): void {
    if (level <= this.keptLevel) {
      const at = 2 * this.numberOf(level, column, row);
      this.low = this.ranges[at];
      this.high = this.ranges[at + 1];
      return;
    }
    const { heights, columns } = this.grid;
    const width = this.endColumn(level, column) - column;
    let low = Infinity;
    let high = -Infinity;
    for (
      let start = row * columns + column, i = this.endRow(level, row) - row;
      i >= 0;
      i--, start += columns
    ) {
      for (let at = start; at <= start + width; at++) {
        // A hole fails both tests.
        if (heights[at] < low) low = heights[at];
        if (heights[at] > high) high = heights[at];
      }
    }
    this.low = low;
    this.high = high;
  }

  /** The last column of vertices of a block. */
  endColumn(level: number, column: number): number {
    return Math.min(column + (1 << this.columnBits[level]), this.grid.columns - 1);
  }

  endRow(level: number, row: number): number {
    return Math.min(row + (1 << this.rowBits[level]), this.grid.rows - 1);
  }

  /** Whether the blocks of a level came from halving columns, and not rows. */
  private halvesColumns(level: number): boolean {
    return level > 0 && this.columnBits[level] < this.columnBits[level - 1];
  }

  private hasTriangles(level: number, column: number, row: number): boolean {
    const { grid, ranges } = this;
    if (level <= this.keptLevel) {
      const at = 2 * this.numberOf(level, column, row);
      return ranges[at] <= ranges[at + 1];
    }
    for (let z = this.endRow(level, row) - 1; z >= row; z--) {
      const end = grid.triangleAt(this.endColumn(level, column), z);
      for (let triangle = grid.triangleAt(column, z); triangle < end; triangle++)
        if (grid.has(triangle)) return true;
    }
    return false;
  }

  /** Fills in the ranges of a block and of those in it, and returns where its own is. */
  private keepRanges(level: number, column: number, row: number, keptLevel: number): number {
    const { ranges, columnBits, rowBits } = this;
    const at = 2 * this.numberOf(level, column, row);
    if (level < keptLevel) {
      const farColumn = column + (1 << columnBits[level]) - (1 << columnBits[level + 1]);
      const farRow = row + (1 << rowBits[level]) - (1 << rowBits[level + 1]);
      const near = this.keepRanges(level + 1, column, row, keptLevel);
      const far = this.keepRanges(level + 1, farColumn, farRow, keptLevel);
      ranges[at] = Math.min(ranges[near], ranges[far]);
      ranges[at + 1] = Math.max(ranges[near + 1], ranges[far + 1]);
    } else if (this.hasTriangles(level, column, row)) {
      this.measure(level, column, row);
      ranges[at] = this.low;
      ranges[at + 1] = this.high;
    } else {
      ranges[at] = Infinity;
      ranges[at + 1] = -Infinity;
    }
    return at;
  }
}
