import { Vec3 } from '../../math/vec3.js';
import { Clearance } from './clearance.js';

/** Vertices and cells are numbered as `row << ROW_SHIFT | column`, so that no division takes a number apart. */
const ROW_SHIFT = 13;
const NEXT_ROW = 1 << ROW_SHIFT;
const COLUMN_MASK = NEXT_ROW - 1;
/** From a cell's first vertex to the corners of its two triangles, in the order of three's `PlaneGeometry`. */
const CORNERS = [0, NEXT_ROW, 1, NEXT_ROW, NEXT_ROW + 1, 1];
/** From a cell to the one across each edge of its two triangles. */
const ACROSS = [-1, 0, -NEXT_ROW, NEXT_ROW, 1, 0];
/** As a share of a cell's width: a point this near the surface is on it, but for rounding. */
const ON_SURFACE = 1e-6;
/** The wireframe has at most this many strips each way, and this many pieces in each line along them. */
const DRAWN_STRIPS = 64;
const DRAWN_PIECES = 256;

const start = /* @__PURE__ */ new Vec3();
const side = /* @__PURE__ */ new Vec3();
const clearance = /* @__PURE__ */ new Clearance();

/** @internal */
export type Heights = Float32Array | Float64Array;

/** @internal The triangles of a height field, worked out as they are read. Cell c has triangles 2c and 2c + 1. */
export class HeightGrid {
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellDepth: number;

  /** `heightScale` multiplies the heights, so that a scaled copy shares them. */
  constructor(
    readonly heights: Heights,
    readonly columns: number,
    readonly width: number,
    readonly depth: number,
    readonly heightScale: number,
  ) {
    this.rows = heights.length / columns;
    this.cellWidth = width / (columns - 1);
    this.cellDepth = depth / (this.rows - 1);
  }

  /** The first triangle of a cell. */
  triangleAt(column: number, row: number): number {
    return 2 * ((row << ROW_SHIFT) | column);
  }

  /** Whether a triangle is within the grid, and has no hole at a corner. */
  has(triangle: number): boolean {
    const { heights, columns } = this;
    const column = (triangle >> 1) & COLUMN_MASK;
    const row = triangle >> (ROW_SHIFT + 1);
    if (row < 0 || row >= this.rows - 1 || column >= columns - 1) return false;
    const at = row * columns + column;
    return !Number.isNaN(
      heights[at + 1] + heights[at + columns] + heights[at + (triangle & 1) * (columns + 1)],
    );
  }

  vertexOf(triangle: number, corner: number): number {
    return (triangle >> 1) + CORNERS[3 * (triangle & 1) + corner];
  }

  /** Where a vertex is in `heights`. */
  indexOf(vertex: number): number {
    return (vertex >> ROW_SHIFT) * this.columns + (vertex & COLUMN_MASK);
  }

  loadVertex(vertex: number, out: Vec3): Vec3 {
    out.x = (vertex & COLUMN_MASK) * this.cellWidth - this.width / 2;
    out.y = this.heights[this.indexOf(vertex)] * this.heightScale;
    out.z = (vertex >> ROW_SHIFT) * this.cellDepth - this.depth / 2;
    return out;
  }

  neighbourOf(triangle: number, edge: number): number {
    const neighbour = (triangle ^ 1) + 2 * ACROSS[3 * (triangle & 1) + edge];
    return this.has(neighbour) ? neighbour : -1;
  }

  /** The triangle straight under or over a point, or -1. */
  triangleUnder({ x, z }: Vec3): number {
    const across = (x + this.width / 2) / this.cellWidth;
    const along = (z + this.depth / 2) / this.cellDepth;
    if (!(across >= 0 && along >= 0 && across < this.columns && along < this.rows)) return -1;
    const triangle =
      this.triangleAt(across | 0, along | 0) + +(across - (across | 0) + along - (along | 0) > 1);
    return this.has(triangle) ? triangle : -1;
  }

  measure(point: Vec3, out: Clearance): Clearance {
    const triangle = this.triangleUnder(point);
    out.distance = NaN;
    if (triangle < 0) return out;
    this.loadVertex(this.vertexOf(triangle, 0), start);
    this.loadVertex(this.vertexOf(triangle, 1), out.normal).sub(start);
    this.loadVertex(this.vertexOf(triangle, 2), side).sub(start);
    out.distance = out.normal.cross(out.normal, side).normalize().dot(side.difference(point, start));
    return out;
  }

  /** Whether the surface is over a point, or passes through it. */
  isOver(point: Vec3): boolean {
    return this.measure(point, clearance).distance < ON_SURFACE * this.cellWidth;
  }

  /** Adds every edge of a small grid, and lines along some rows and columns of a large one. */
  outline(lines: number[]): void {
    const point = new Vec3();
    const { columns, rows } = this;
    const add = (from: number, to: number): void => {
      if (Number.isNaN(this.loadVertex(from, point).y + this.loadVertex(to, point).y)) return;
      for (const end of [from, to]) lines.push(this.loadVertex(end, point).x, point.y, point.z);
    };
    const addStrips = (count: number, stride: number, length: number, step: number): void => {
      const stops = spread(length, DRAWN_PIECES);
      for (const line of spread(count, DRAWN_STRIPS)) {
        for (let i = 1; i < stops.length; i++)
          add(line * stride + stops[i - 1] * step, line * stride + stops[i] * step);
      }
    };
    if (Math.max(columns, rows) - 1 > DRAWN_STRIPS) {
      addStrips(rows - 1, NEXT_ROW, columns - 1, 1);
      addStrips(columns - 1, 1, rows - 1, NEXT_ROW);
      return;
    }
    for (let row = 0; row < rows - 1; row++) {
      for (let at = this.triangleAt(0, row); at < this.triangleAt(columns - 1, row); at++) {
        for (let edge = 0; edge < 3 && this.has(at); edge++) {
          // An edge that two triangles share is drawn by the later one.
          if (this.neighbourOf(at, edge) < at)
            add(this.vertexOf(at, edge), this.vertexOf(at, (edge + 1) % 3));
        }
      }
    }
  }

  scaled(x: number, y: number, z: number): HeightGrid {
    return new HeightGrid(this.heights, this.columns, x * this.width, z * this.depth, y * this.heightScale);
  }
}

/** Whole numbers from 0 to `last`, evenly spread, with at most `most` gaps. */
function spread(last: number, most: number): number[] {
  const gaps = Math.min(last, most);
  return Array.from({ length: gaps + 1 }, (_, i) => Math.round((i * last) / gaps));
}
