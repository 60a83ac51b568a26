import type { Transform } from '../../math/transform.js';
import type { Vec3 } from '../../math/vec3.js';
import { ENDLESS } from '../../shapes/limits.js';

const OWN_AXES = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);

/** The box around one node of a placed shape's tree. For speed its numbers are in typed arrays. */
export class NodeBox {
  /** Its three unit axes in world space. */
  readonly axes = new Float64Array(9);
  /** How low, then how high it reaches along each, from the shape's origin. */
  readonly reach = new Float64Array(6);
  /** From `compare`: for each axis, how far the other box lies above this one along it, then how far below. */
  readonly gaps = new Float64Array(6);
  private transform!: Transform;
  /** From the shape's origin in world space, and half its size along each axis. */
  private readonly centre = new Float64Array(3);
  private readonly half = new Float64Array(3);
  private isAligned = false;

  open(transform: Transform): void {
    this.transform = transform;
    this.isAligned = false;
  }

  /** Takes six numbers of a tree, which are along the shape's own axes. */
  loadAligned(boxes: Float64Array, at: number): void {
    if (!this.isAligned) this.loadAxes(OWN_AXES, 0);
    this.isAligned = true;
    this.loadReach(boxes, at);
  }

  /** Takes one of `TightBoxes`. */
  loadTurned(boxes: Float64Array, at: number): void {
    this.loadAxes(boxes, at);
    this.isAligned = false;
    this.loadReach(boxes, at + 9);
  }

  /** Fills `gaps`, and returns the signed distance between the boxes as they look along this one's axes. */
  compare(other: NodeBox): number {
    const { axes, reach, gaps } = this;
    const { axes: theirs, centre, half } = other;
    const from = this.transform.position;
    const to = other.transform.position;
    const x = to.x - from.x + centre[0];
    const y = to.y - from.y + centre[1];
    const z = to.z - from.z + centre[2];
    // A half space's surface would be lost in rounding, so from the other side it fills everything.
    if (half[0] >= ENDLESS) return gaps.fill(-Infinity)[0];
    const ax = theirs[0] * half[0];
    const ay = theirs[1] * half[0];
    const az = theirs[2] * half[0];
    const bx = theirs[3] * half[1];
    const by = theirs[4] * half[1];
    const bz = theirs[5] * half[1];
    const cx = theirs[6] * half[2];
    const cy = theirs[7] * half[2];
    const cz = theirs[8] * half[2];
    let square = 0;
    let widest = -Infinity;
    for (let i = 0; i < 3; i++) {
      const u = axes[3 * i];
      const v = axes[3 * i + 1];
      const w = axes[3 * i + 2];
      const middle = u * x + v * y + w * z;
      const radius =
        Math.abs(u * ax + v * ay + w * az) +
        Math.abs(u * bx + v * by + w * bz) +
        Math.abs(u * cx + v * cy + w * cz);
      const above = (gaps[i] = middle - radius - reach[3 + i]);
      const below = (gaps[3 + i] = reach[i] - middle - radius);
      const gap = above > below ? above : below;
      if (gap > 0) square += gap * gap;
      else if (gap > widest) widest = gap;
    }
    return square > 0 ? Math.sqrt(square) : widest;
  }

  /** The widest of `gaps`. The normal of that face goes in `out`. */
  widestGap(out: Vec3): number {
    const { gaps } = this;
    let widest = 0;
    for (let i = 1; i < 6; i++) if (gaps[i] > gaps[widest]) widest = i;
    out.load(this.axes, 3 * (widest % 3)).scale(widest < 3 ? 1 : -1);
    return gaps[widest];
  }

  /** A vector's component along one of its axes. */
  along(axis: number, { x, y, z }: Vec3): number {
    const { axes } = this;
    return axes[3 * axis] * x + axes[3 * axis + 1] * y + axes[3 * axis + 2] * z;
  }

  private loadAxes(local: Float64Array, at: number): void {
    const { axes } = this;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = this.transform;
    for (let i = 0; i < 9; i += 3) {
      const x = local[at + i];
      const y = local[at + i + 1];
      const z = local[at + i + 2];
      axes[i] = xx * x + xy * y + xz * z;
      axes[i + 1] = yx * x + yy * y + yz * z;
      axes[i + 2] = zx * x + zy * y + zz * z;
    }
  }

  private loadReach(boxes: Float64Array, at: number): void {
    const { axes, reach, centre, half } = this;
    for (let i = 0; i < 3; i++) {
      reach[i] = boxes[at + i];
      reach[3 + i] = boxes[at + 3 + i];
      half[i] = (reach[3 + i] - reach[i]) / 2;
    }
    const u = reach[0] + half[0];
    const v = reach[1] + half[1];
    const w = reach[2] + half[2];
    for (let i = 0; i < 3; i++) centre[i] = axes[i] * u + axes[3 + i] * v + axes[6 + i] * w;
  }
}
