import { readOptions, refuse } from '../../math/input.js';
import { MAX_FIELD_SIDE, MAX_SIZE, readSize } from '../limits.js';
import type { HeightFieldShape } from '../shape.js';
import { fieldOf } from './field-shape.js';
import { GridBlocks } from './grid-blocks.js';
import { GridTree } from './grid-tree.js';
import { HeightGrid, type Heights } from './height-grid.js';

/** The options of `heightField`. */
export interface HeightFieldOptions {
  /** How many heights make one row, from 2 to 4,097. */
  columns: number;
  /** The width along X and the depth along Z, in world units. */
  size: readonly number[];
}

const HEIGHT = 'a number within 1e9 of 0, or NaN for a hole';

function readSide(name: string, count: number): void {
  if (!Number.isInteger(count) || count < 2 || count > MAX_FIELD_SIDE)
    refuse(name, `a whole number from 2 to ${MAX_FIELD_SIDE}`, count);
}

/** A copy, in single precision if that loses nothing. */
function readHeights(heights: ArrayLike<number>, columns: number): Heights {
  if (typeof heights !== 'object' || !heights?.length)
    refuse('heightField heights', 'a list of numbers, row after row', heights);
  for (let i = 0; i < heights.length; i++) {
    if (typeof heights[i] !== 'number' || Math.abs(heights[i]) > MAX_SIZE)
      refuse(`heightField heights[${i}]`, HEIGHT, heights[i]);
  }
  readSide('heightField columns', columns);
  readSide('The number of heightField rows, which is heights.length / columns,', heights.length / columns);
  const fitsSingle = heights instanceof Float32Array || (heights as Int16Array).BYTES_PER_ELEMENT <= 2;
  return fitsSingle ? new Float32Array(heights) : new Float64Array(heights);
}

/**
 * Terrain for a fixed or kinematic body, centred on the origin in X and Z. `heights` run row by row from the corner at
 * −X and −Z, as the vertices of a `PlaneGeometry` turned by −π/2 about X do. NaN leaves out the triangles around it.
 */
export function heightField(heights: ArrayLike<number>, options: HeightFieldOptions): HeightFieldShape {
  const { columns, size } = readOptions('heightField options', options, ['columns', 'size']);
  if (size?.length !== 2) refuse('heightField size', 'two numbers, as [width, depth]', size);
  const width = readSize('heightField width', size[0]);
  const depth = readSize('heightField depth', size[1]);
  const grid = new HeightGrid(readHeights(heights, columns), columns, width, depth, 1);
  const blocks = new GridBlocks(grid);
  blocks.measure(0, 0, 0);
  if (blocks.low > blocks.high)
    refuse('The number of heightField triangles with no NaN corner', '1 or more', 0);
  return fieldOf(grid, new GridTree(grid, blocks));
}
