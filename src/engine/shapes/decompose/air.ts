import { Vec3 } from '../../math/vec3.js';
import { areaNormal, boundsOfPoints, type Soup } from '../points.js';

const MAX_CELLS = 2_000_000;
/** Empty cells around the model, so that air reaches all of its outside. */
const MARGIN = 2;
/** In cells: points this far apart on a surface leave no way through it from one cell to the next. */
const SPACING = 0.44;
const CHORD_SAMPLES = 6;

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
  private readonly strides: number[];
  /** For each cell, the depth at its middle; 0 at the surface and inside. */
  private readonly depths: Float32Array;
  private readonly isAir: Uint8Array;
  /** Points on the surface, as x y z in units of cells. Each cell that the surface crosses keeps one. */
  private readonly sites: number[] = [];
  /** For each cell, where in `sites` its nearest site starts, or -1 while it has none. */
  private readonly nearest: Int32Array;
  private readonly point = new Vec3();

  constructor(soup: Soup, finestCell: number) {
    const { min, max } = boundsOfPoints(soup.vertices);
    const countsFor = (cell: number): number[] =>
      [max.x - min.x, max.y - min.y, max.z - min.z].map((side) => Math.ceil(side / cell) + 2 * MARGIN + 1);
    this.cell = finestCell;
    while (countsFor(this.cell).reduce((a, b) => a * b) > MAX_CELLS) this.cell *= 1.05;
    const [nx, ny, nz] = (this.counts = countsFor(this.cell));
    this.strides = [1, nx, nx * ny];
    this.origin.set(-MARGIN, -MARGIN, -MARGIN).scale(this.cell).add(min);
    this.depths = new Float32Array(nx * ny * nz).fill(Infinity);
    this.nearest = new Int32Array(nx * ny * nz).fill(-1);
    this.markSurface(soup);
    this.isAir = this.floodFromOutside();
    for (const stride of this.strides) {
      this.spreadSites(stride);
      this.spreadSites(-stride);
    }
    for (let i = 0; i < this.depths.length; i++) {
      this.depths[i] = this.isAir[i] ? Math.max(Math.sqrt(this.depths[i]) - 0.5, 0) * this.cell : 0;
    }
  }

  /** The farthest that the straight line between two points within the model's bounds strays into the air. */
  depthAlong(from: Vec3, to: Vec3): number {
    let deepest = 0;
    for (let i = 1; i <= CHORD_SAMPLES; i++) {
      const share = (i - 0.5) / CHORD_SAMPLES;
      deepest = Math.max(deepest, this.depthAt(this.point.difference(to, from).scale(share).add(from)));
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

  /**
   * Interpolates between the eight cells around a point, which must be within a cell and a half of the model's
   * bounds.
   */
  depthAt(position: Vec3): number {
    const { depths } = this;
    const { x, y, z } = this.toCells(position);
    const u = x - (x | 0);
    const v = y - (y | 0);
    const w = z - (z | 0);
    const row = this.strides[1];
    const layer = this.strides[2];
    let depth = 0;
    for (let corner = 0; corner < 4; corner++) {
      const at = (x | 0) + ((y | 0) + (corner & 1)) * row + ((z | 0) + (corner >> 1)) * layer;
      depth +=
        (depths[at] * (1 - u) + depths[at + 1] * u) * (corner & 1 ? v : 1 - v) * (corner >> 1 ? w : 1 - w);
    }
    return depth;
  }

  private toCells(position: Vec3): Vec3 {
    return this.point.difference(position, this.origin).scale(1 / this.cell);
  }

  private cellAt({ x, y, z }: Vec3): number {
    return ((x + 0.5) | 0) + ((y + 0.5) | 0) * this.strides[1] + ((z + 0.5) | 0) * this.strides[2];
  }

  /**
   * Covers each triangle with rows of sites, parallel to its longest edge. From here until the constructor's last
   * loop, `depths` holds squared distances in cells.
   */
  private markSurface({ vertices, triangles }: Soup): void {
    const corners = [new Vec3(), new Vec3(), new Vec3()];
    const [edge, start, site] = [new Vec3(), new Vec3(), new Vec3()];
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
        for (let step = 0; step <= steps; step++)
          this.addSite(site.copy(start).addScaled(edge, (width * step) / steps));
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
  private floodFromOutside(): Uint8Array {
    const { nearest, strides } = this;
    const isAir = new Uint8Array(nearest.length);
    const queue = new Int32Array(nearest.length);
    isAir[0] = 1;
    for (let head = 0, tail = 1; head < tail; head++) {
      for (let side = 0; side < 6; side++) {
        const cell = queue[head] + (side & 1 ? -1 : 1) * strides[side >> 1];
        if (cell < 0 || cell >= isAir.length || isAir[cell] || nearest[cell] >= 0) continue;
        isAir[cell] = 1;
        queue[tail++] = cell;
      }
    }
    return isAir;
  }

  /**
   * One sweep of a distance transform, one way along an axis: each cell takes the site of the cell before it, if
   * that is nearer than its own.
   */
  private spreadSites(stride: number): void {
    const { nearest, depths, sites } = this;
    const [nx, ny] = this.counts;
    const step = Math.sign(stride);
    const first = step > 0 ? stride : nearest.length - 1 + stride;
    for (let cell = first; cell >= 0 && cell < nearest.length; cell += step) {
      const site = nearest[cell - stride];
      if (site < 0) continue;
      const row = (cell / nx) | 0;
      const layer = (row / ny) | 0;
      const x = sites[site] - (cell - row * nx);
      const y = sites[site + 1] - (row - layer * ny);
      const z = sites[site + 2] - layer;
      const distanceSquared = x * x + y * y + z * z;
      if (distanceSquared >= depths[cell]) continue;
      depths[cell] = distanceSquared;
      nearest[cell] = site;
    }
  }
}
