import { Quat } from '../math/quat.js';
import { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { areaNormal } from './points.js';
import type { MassProperties } from './shape.js';

/** A surface with no inside weighs as a sheet this thick, as a share of the square root of its area. */
const SHEET_THICKNESS = 0.01;
const MAX_JACOBI_TURNS = 30;

const point = new Vec3();
const centroid = new Vec3();
const offset = new Vec3();

/** Adds up point masses. A few of them, well placed, have exactly the inertia of a solid. */
export class MassSum {
  weight = 0;
  private readonly first = new Vec3();
  /** The rows of the sum of weight × offset × offsetᵀ. */
  private readonly second = [new Vec3(), new Vec3(), new Vec3()];

  /** Sums are taken about `origin`, which must be near the shape for them to keep their digits. */
  constructor(private readonly origin: Vec3) {}

  addPoint(position: Vec3, weight: number): void {
    const { x, y, z } = offset.difference(position, this.origin);
    this.weight += weight;
    this.first.addScaled(offset, weight);
    this.second[0].addScaled(offset, weight * x);
    this.second[1].addScaled(offset, weight * y);
    this.second[2].addScaled(offset, weight * z);
  }

  /** Adds a triangle by its area, or, if `solid`, its tetrahedron with the origin by its signed volume. */
  addTriangle(points: Float64Array, a: number, b: number, c: number, solid: boolean): void {
    const normal = areaNormal(points, a, b, c, centroid);
    const weight = solid ? normal.dot(point.load(points, 3 * a).sub(this.origin)) / 6 : normal.length() / 2;
    const corners = solid ? 4 : 3;
    const cornerWeight = weight / (corners * (corners + 1));
    centroid.set(0, 0, 0);
    for (let i = 0; i < corners; i++) {
      this.addPoint(i < 3 ? point.load(points, 3 * (i > 1 ? c : i ? b : a)) : this.origin, cornerWeight);
      centroid.add(offset);
    }
    this.addPoint(centroid.scale(1 / corners).add(this.origin), weight - corners * cornerWeight);
  }

  /** Finds the principal axes by Jacobi's method: turn about one axis at a time until nothing is askew. */
  toProperties(weighedVolume = this.weight): MassProperties {
    const mean = new Vec3().addScaled(this.first, 1 / this.weight);
    const rows = [mean.x, mean.y, mean.z].map((shift, i) =>
      new Vec3().addScaled(this.second[i], 1 / this.weight).addScaled(mean, -shift),
    );
    const axes = new Quat();
    const frame = new Transform();
    const covariance = (i: number, j: number): number => {
      frame.rotate(point, setAxis(point, i % 3, 1));
      frame.rotate(offset, setAxis(offset, j % 3, 1));
      return point.x * rows[0].dot(offset) + point.y * rows[1].dot(offset) + point.z * rows[2].dot(offset);
    };
    const trace = rows[0].x + rows[1].y + rows[2].z;
    for (let turn = 0; turn < MAX_JACOBI_TURNS; turn++) {
      const skew = covariance(turn + 1, turn + 2);
      if (Math.abs(skew) <= 1e-14 * trace) continue;
      const cotangent = (covariance(turn + 1, turn + 1) - covariance(turn + 2, turn + 2)) / (2 * skew);
      const tangent = (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(cotangent * cotangent + 1));
      const { x, y, z } = setAxis(point, turn % 3, tangent);
      const step = new Quat().set(x, y, z, 1 + Math.sqrt(1 + tangent * tangent));
      frame.setRotation(axes.product(axes, step).normalize());
    }
    const [x, y, z] = [0, 1, 2].map((i) => Math.max(covariance(i, i), 0));
    return {
      center: mean.add(this.origin),
      moments: new Vec3().set(y + z, x + z, x + y),
      axes,
      weighedVolume,
    };
  }
}

export function setAxis(out: Vec3, axis: number, length: number): Vec3 {
  return out.set(axis === 0 ? length : 0, axis === 1 ? length : 0, axis === 2 ? length : 0);
}

export function sheetVolume(area: number): number {
  return SHEET_THICKNESS * area * Math.sqrt(area);
}
