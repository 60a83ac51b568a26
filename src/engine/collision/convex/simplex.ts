import { Vec3 } from '../../math/vec3.js';
import { SupportPoint } from './convex-pair.js';
import type { Separation } from '../separation.js';

const candidate = new Vec3();

/** One to four points of A ⊖ B, which `reduce` cuts down to the feature nearest to the origin. */
export class Simplex {
  /** The first `count` are in use. */
  readonly points = [new SupportPoint(), new SupportPoint(), new SupportPoint(), new SupportPoint()];
  count = 0;
  /** The point nearest to the origin. */
  readonly closest = new Vec3();
  distanceSquared = 0;
  /** The weights of the best feature so far, by point. */
  private readonly weights = new Float64Array(4);

  /** Keeps only the points that make up `closest`. Four stay only if they enclose the origin. */
  reduce(): void {
    const { points, weights, count } = this;
    this.distanceSquared = Infinity;
    if (count === 4) this.tryTetrahedron();
    else if (count === 3) this.tryTriangle(0, 1, 2);
    else this.trySegment(0, count - 1);

    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (!(weights[i] > 0)) continue;
      const point = points[i];
      point.weight = weights[i];
      points[i] = points[kept];
      points[kept++] = point;
    }
    this.count = kept;
  }

  /** The points of A's and B's cores whose difference is `closest`. */
  readWitnesses({ pointA, pointB }: Separation): void {
    pointA.set(0, 0, 0);
    for (let i = 0; i < this.count; i++) pointA.addScaled(this.points[i].onA, this.points[i].weight);
    pointB.difference(pointA, this.closest);
  }

  /** Takes `candidate` if it is the nearest so far, and then clears the weights for the caller to set. */
  private accept(): boolean {
    const { x, y, z } = candidate;
    const square = x * x + y * y + z * z;
    if (square >= this.distanceSquared) return false;
    this.distanceSquared = square;
    this.closest.copy(candidate);
    const { weights } = this;
    weights[0] = weights[1] = weights[2] = weights[3] = 0;
    return true;
  }

  private trySegment(i: number, j: number): void {
    const a = this.points[i].point;
    const b = this.points[j].point;
    const x = b.x - a.x;
    const y = b.y - a.y;
    const z = b.z - a.z;
    const square = x * x + y * y + z * z;
    const along = -(a.x * x + a.y * y + a.z * z);
    const share = along <= 0 ? 0 : along >= square ? 1 : along / square;
    candidate.set(a.x + share * x, a.y + share * y, a.z + share * z);
    if (share > 0 && share < 1) {
      // Close to a long edge, rounding leaves a part along it that would tilt the normal.
      const rest = (candidate.x * x + candidate.y * y + candidate.z * z) / square;
      candidate.set(candidate.x - rest * x, candidate.y - rest * y, candidate.z - rest * z);
    }
    if (!this.accept()) return;
    this.weights[j] = share;
    this.weights[i] = 1 - share;
  }

  private tryTriangle(i: number, j: number, k: number): void {
    const { points, weights } = this;
    const { x, y, z } = points[i].point;
    const b = points[j].point;
    const c = points[k].point;
    const ux = b.x - x;
    const uy = b.y - y;
    const uz = b.z - z;
    const vx = c.x - x;
    const vy = c.y - y;
    const vz = c.z - z;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const square = nx * nx + ny * ny + nz * nz;
    // The origin's barycentric weights, times `square`, by way of n × a.
    const mx = ny * z - nz * y;
    const my = nz * x - nx * z;
    const mz = nx * y - ny * x;
    const weightJ = -(mx * vx + my * vy + mz * vz);
    const weightK = mx * ux + my * uy + mz * uz;
    const weightI = square - weightJ - weightK;

    const isSliver = square <= 1e-24 * (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
    if (isSliver || weightI <= 0 || weightJ <= 0 || weightK <= 0) {
      if (isSliver || weightI <= 0) this.trySegment(j, k);
      if (isSliver || weightJ <= 0) this.trySegment(i, k);
      if (isSliver || weightK <= 0) this.trySegment(i, j);
      return;
    }
    const inverse = 1 / square;
    const height = (nx * x + ny * y + nz * z) * inverse;
    candidate.x = nx * height;
    candidate.y = ny * height;
    candidate.z = nz * height;
    if (!this.accept()) return;
    weights[i] = weightI * inverse;
    weights[j] = weightJ * inverse;
    weights[k] = weightK * inverse;
  }

  /** The newest point was found beyond the other three, so only the faces around it can be the nearest. */
  private tryTetrahedron(): void {
    const { points, weights } = this;
    const a = points[0].point;
    const b = points[1].point;
    const c = points[2].point;
    const d = points[3].point;
    // Each weight is the signed volume between the origin and the opposite face.
    const volumeA = candidate.cross(d, b).dot(c);
    const volumeB = -candidate.cross(d, a).dot(c);
    const volumeC = candidate.dot(b);
    const volumeD = -candidate.cross(a, b).dot(c);
    const inverse = 1 / (volumeA + volumeB + volumeC + volumeD);
    const isFlat = !Number.isFinite(inverse) || volumeD * inverse <= 0;
    if (isFlat || volumeA * inverse <= 0) this.tryTriangle(1, 2, 3);
    if (isFlat || volumeB * inverse <= 0) this.tryTriangle(0, 2, 3);
    if (isFlat || volumeC * inverse <= 0) this.tryTriangle(0, 1, 3);
    if (this.distanceSquared < Infinity) return;
    candidate.set(0, 0, 0);
    this.accept();
    weights[0] = volumeA * inverse;
    weights[1] = volumeB * inverse;
    weights[2] = volumeC * inverse;
    weights[3] = volumeD * inverse;
  }
}
