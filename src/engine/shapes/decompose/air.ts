import type { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { filled, inChunks, Pace, type Job } from '../job.js';
import { areaNormal, findBounds, type Soup } from '../points.js';

const MAX_CELLS = 2_000_000;
/** Empty cells around the model, so that air reaches all of its outside. */
const MARGIN = 2;
/** In cells: points this far apart on a surface leave no way through it from one cell to the next. */
const SPACING = 0.44;
const CHORD_SAMPLES = 6;
/** How many cells a sweep passes between pauses. */
const SWEEP = 8192;

/**
 * A distance field on a grid: the depth of a place is its distance from the model's surface if it is in the air,
 * and 0 if it is inside. Air is what a flood fill reaches from outside, so cracks narrower than a cell,
 * overlapping pieces and wrong winding make no difference. Depths leave out the first half cell, where the grid
 * cannot tell air from the surface.
 */
export class Air {
  /** The length of a side of a cell. */
  readonly cell: number;
  private readonly origin = new Vec3();
  private readonly counts: number[];
  private readonly strides: Int32Array;
  /** For each cell, the depth at its middle; 0 at the surface and inside. */
  private readonly depths: Float32Array;
  private readonly isAir: Uint8Array;
  /** Points on the surface, as x y z in units of cells. Each cell that the surface crosses keeps one. */
  private readonly sites: number[] = [];
  /** For each cell, where in `sites` its nearest site starts, or -1 while it has none. */
  private readonly nearest: Int32Array;
  private readonly point = new Vec3();

  static *around(soup: Soup, finestCell: number): Job<Air> {
    const air = new Air(yield* findBounds(soup.vertices), finestCell);
    yield* filled(air.depths, Infinity);
    yield* filled(air.nearest, -1);
    yield* air.markSurface(soup);
    yield 0.4;
    yield* air.floodFromOutside();
    const [nx, ny, nz] = air.counts;
    for (const [axis, stride] of air.strides.entries()) {
      for (const way of [stride, -stride]) {
        yield* inChunks(ny * nz, (from, to) => air.spreadSites(way, from, to), Math.ceil(SWEEP / nx));
      }
      yield 0.6 + axis / 6;
    }
    yield* inChunks(air.depths.length, (from, to) => air.finishDepths(from, to), SWEEP);
    return air;
  }

  private constructor({ min, max }: Aabb, finestCell: number) {
    const countsFor = (cell: number): number[] =>
      [max.x - min.x, max.y - min.y, max.z - min.z].map((side) => Math.ceil(side / cell) + 2 * MARGIN + 1);
    this.cell = finestCell;
    while (countsFor(this.cell).reduce((a, b) => a * b) > MAX_CELLS) this.cell *= 1.05;
    const [nx, ny, nz] = (this.counts = countsFor(this.cell));
    this.strides = Int32Array.of(1, nx, nx * ny);
    this.origin.set(-MARGIN, -MARGIN, -MARGIN).scale(this.cell).add(min);
    this.depths = new Float32Array(nx * ny * nz);
    this.nearest = new Int32Array(nx * ny * nz);
    this.isAir = new Uint8Array(nx * ny * nz);
  }

  /** The farthest that the straight line between two points within the model's bounds strays into the air. */
  depthAlong(from: Vec3, to: Vec3): number {
    const { origin } = this;
    const scale = 1 / this.cell;
    let deepest = 0;
    for (let i = 1; i <= CHORD_SAMPLES; i++) {
      const share = (i - 0.5) / CHORD_SAMPLES;
      const depth = this.interpolate(
        ((to.x - from.x) * share + from.x - origin.x) * scale,
        ((to.y - from.y) * share + from.y - origin.y) * scale,
        ((to.z - from.z) * share + from.z - origin.z) * scale,
      );
      if (depth > deepest) deepest = depth;
    }
    return deepest;
  }

  /** Whether a point is so far inside the model that no cell beside its own is air. */
  isBuried(position: Vec3): boolean {
    const { x, y, z } = this.toCells(position);
    if ([x, y, z].some((value, axis) => !(value >= 1 && value <= this.counts[axis] - 2))) return false;
    const cell = this.cellAt(this.point);
    return this.strides.every((stride) => !this.isAir[cell + stride] && !this.isAir[cell - stride]);
  }

  /** The point must be within a cell and a half of the model's bounds. */
  depthAt(position: Vec3): number {
    const { x, y, z } = this.toCells(position);
    return this.interpolate(x, y, z);
  }

  /** Between the eight cells around a point, which is in units of cells. */
  private interpolate(x: number, y: number, z: number): number {
    const { depths, strides } = this;
    const u = x - (x | 0);
    const v = y - (y | 0);
    const w = z - (z | 0);
    const row = strides[1];
    const near = (x | 0) + (y | 0) * row + (z | 0) * strides[2];
    const far = near + strides[2];
    return (
      (depths[near] * (1 - u) + depths[near + 1] * u) * (1 - v) * (1 - w) +
      (depths[near + row] * (1 - u) + depths[near + row + 1] * u) * v * (1 - w) +
      (depths[far] * (1 - u) + depths[far + 1] * u) * (1 - v) * w +
      (depths[far + row] * (1 - u) + depths[far + row + 1] * u) * v * w
    );
  }

  private finishDepths(from: number, to: number): void {
    const { depths, isAir, cell } = this;
    for (let i = from; i < to; i++) {
      depths[i] = isAir[i] ? Math.max(Math.sqrt(depths[i]) - 0.5, 0) * cell : 0;
    }
  }

  private toCells(position: Vec3): Vec3 {
    return this.point.difference(position, this.origin).scale(1 / this.cell);
  }

  private cellAt({ x, y, z }: Vec3): number {
    return ((x + 0.5) | 0) + ((y + 0.5) | 0) * this.strides[1] + ((z + 0.5) | 0) * this.strides[2];
  }

  /**
   * Covers each triangle with rows of sites, parallel to its longest edge. From here until `finishDepths`,
   * `depths` holds squared distances in cells.
   */
  private *markSurface({ vertices, triangles }: Soup): Job {
    const pace = new Pace();
    const corners = [new Vec3(), new Vec3(), new Vec3()];
    const [edge, start, site] = [new Vec3(), new Vec3(), new Vec3()];
    const addRow = (width: number, steps: number): void => {
      for (let step = 0; step <= steps; step++)
        this.addSite(site.copy(start).addScaled(edge, (width * step) / steps));
    };
    for (let i = 0; i < triangles.length; i += 3) {
      for (let k = 0; k < 3; k++) corners[k].copy(this.toCells(site.load(vertices, 3 * triangles[i + k])));
      let [first, length] = [0, 0];
      for (let k = 0; k < 3; k++) {
        const edgeLength = edge.difference(corners[(k + 1) % 3], corners[k]).length();
        if (edgeLength > length) [first, length] = [k, edgeLength];
      }
      const [a, b, apex] = [corners[first], corners[(first + 1) % 3], corners[(first + 2) % 3]];
      const area = areaNormal(vertices, triangles[i], triangles[i + 1], triangles[i + 2], site).length();
      const rows = Math.ceil(area / (this.cell * this.cell * length * SPACING)) || 1;
      edge.difference(b, a);
      for (let row = 0; row < rows; row++) {
        const width = 1 - row / rows;
        const steps = Math.ceil((width * length) / SPACING) || 1;
        start.difference(a, apex).scale(width).add(apex);
        addRow(width, steps);
        if (pace.isDue(steps)) yield;
      }
    }
  }

  /** Keeps a site if it is the nearest so far to the middle of its cell. */
  private addSite(site: Vec3): void {
    const { x, y, z } = site;
    const cell = this.cellAt(site);
    const distanceSquared = this.point
      .set((x + 0.5) | 0, (y + 0.5) | 0, (z + 0.5) | 0)
      .sub(site)
      .lengthSquared();
    if (distanceSquared >= this.depths[cell]) return;
    if (this.nearest[cell] < 0) this.nearest[cell] = this.sites.length;
    this.depths[cell] = distanceSquared;
    const at = this.nearest[cell];
    this.sites[at] = x;
    this.sites[at + 1] = y;
    this.sites[at + 2] = z;
  }

  /**
   * Marks the cells that can be reached from a corner of the grid without entering one that has a site. Rows need
   * no check at their ends: a step off one lands in the margin of the next, which is air as well.
   */
  private *floodFromOutside(): Job {
    const { nearest, strides, isAir } = this;
    const isOpen = (cell: number): boolean =>
      cell >= 0 && cell < isAir.length && !isAir[cell] && nearest[cell] < 0;
    const across = [strides[1], -strides[1], strides[2], -strides[2]];
    // Each seed fills its whole run along x, and leaves one seed for each open run beside that.
    const seeds = [0];
    const fillRun = (start: number): number => {
      let end = start + 1;
      const [first, last] = [start - SWEEP, start + SWEEP];
      while (start > first && isOpen(start - 1)) start--;
      while (end < last && isOpen(end)) end++;
      isAir.fill(1, start, end);
      // A run through the margins can be most of the grid, and is left in pieces.
      if (start === first) seeds.push(start - 1);
      if (end === last) seeds.push(end);
      for (const stride of across) {
        for (let cell = start + stride; cell < end + stride; cell++) {
          if (isOpen(cell) && (cell === start + stride || !isOpen(cell - 1))) seeds.push(cell);
        }
      }
      return end - start;
    };
    const pace = new Pace();
    for (let seed; (seed = seeds.pop()) !== undefined;) if (isOpen(seed) && pace.isDue(fillRun(seed))) yield;
  }

  /**
   * One sweep of a distance transform, one way along an axis: each cell takes the site of the cell before it, if
   * that is nearer than its own. This does the rows along x from `from` to `to`, counted in the sweep's order.
   */
  private spreadSites(stride: number, from: number, to: number): void {
    const { nearest, depths, sites } = this;
    const [nx, ny, nz] = this.counts;
    const step = stride > 0 ? 1 : -1;
    for (let turn = from; turn < to; turn++) {
      const row = stride > 0 ? turn : ny * nz - 1 - turn;
      const j = row % ny;
      const k = (row / ny) | 0;
      for (let i = stride > 0 ? 0 : nx - 1, cell = nx * row + i; i >= 0 && i < nx; i += step, cell += step) {
        const before = cell - stride;
        const site = before >= 0 && before < nearest.length ? nearest[before] : -1;
        if (site < 0 || site === nearest[cell]) continue;
        const x = sites[site] - i;
        const y = sites[site + 1] - j;
        const z = sites[site + 2] - k;
        const distanceSquared = x * x + y * y + z * z;
        if (distanceSquared >= depths[cell]) continue;
        depths[cell] = distanceSquared;
        nearest[cell] = site;
      }
    }
  }
}
