import { Quat } from '../math/quat.js';
import { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { areaNormal } from './points.js';
import type { Leaf, MassProperties } from './shape.js';

/** A surface with no inside weighs as a sheet this thick, as a share of the square root of its area. */
const SHEET_THICKNESS = 0.01;
const MAX_JACOBI_TURNS = 30;

const point = new Vec3();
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
    // For speed, all is in plain numbers: a mesh has up to millions of triangles.
    const { origin, first, second } = this;
    const ax = points[3 * a] - origin.x;
    const ay = points[3 * a + 1] - origin.y;
    const az = points[3 * a + 2] - origin.z;
    const bx = points[3 * b] - origin.x;
    const by = points[3 * b + 1] - origin.y;
    const bz = points[3 * b + 2] - origin.z;
    const cx = points[3 * c] - origin.x;
    const cy = points[3 * c + 1] - origin.y;
    const cz = points[3 * c + 2] - origin.z;
    const { x, y, z } = areaNormal(points, a, b, c, point);
    const weight = solid ? (x * ax + y * ay + z * az) / 6 : Math.sqrt(x * x + y * y + z * z) / 2;
    // Over n corners whose sum is s, the mean of p is s / n, and that of p pᵀ is (Σ v vᵀ + s sᵀ) / (n (n + 1)).
    const sx = ax + bx + cx;
    const sy = ay + by + cy;
    const sz = az + bz + cz;
    const share = weight / (solid ? 20 : 12);
    const xy = ax * ay + bx * by + cx * cy + sx * sy;
    const xz = ax * az + bx * bz + cx * cz + sx * sz;
    const yz = ay * az + by * bz + cy * cz + sy * sz;
    this.weight += weight;
    const mean = weight / (solid ? 4 : 3);
    first.x += sx * mean;
    first.y += sy * mean;
    first.z += sz * mean;
    second[0].x += (ax * ax + bx * bx + cx * cx + sx * sx) * share;
    second[1].y += (ay * ay + by * by + cy * cy + sy * sy) * share;
    second[2].z += (az * az + bz * bz + cz * cz + sz * sz) * share;
    second[0].y += xy * share;
    second[1].x += xy * share;
    second[0].z += xz * share;
    second[2].x += xz * share;
    second[1].z += yz * share;
    second[2].y += yz * share;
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
    for (let turn = 0, squareAxes = 0; turn < MAX_JACOBI_TURNS && squareAxes < 3; turn++) {
      const skew = covariance(turn + 1, turn + 2);
      squareAxes = Math.abs(skew) <= 1e-14 * trace ? squareAxes + 1 : 0;
      if (squareAxes > 0) continue;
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

/**
 * The mass of a compound on a body of some density, which its parts have unless they give their own. Each leaf counts as
 * six equal masses, two on each of its principal axes.
 */
export function massOfLeaves(leaves: readonly Leaf[], density?: number): MassProperties {
  const sum = new MassSum(leaves[0].transform.apply(new Vec3(), leaves[0].shape.mass.center));
  const frame = new Transform();
  const corner = new Vec3();
  for (const { shape, transform, options } of leaves) {
    const { center, moments, axes, weighedVolume } = shape.mass;
    const share = density && options.density ? options.density / density : 1;
    frame.setRotation(axes).position.copy(center);
    const trace = (moments.x + moments.y + moments.z) / 2;
    [moments.x, moments.y, moments.z].forEach((moment, axis) => {
      const reach = Math.sqrt(3 * Math.max(trace - moment, 0));
      for (const length of [reach, -reach]) {
        sum.addPoint(
          transform.apply(corner, frame.apply(corner, setAxis(corner, axis, length))),
          (share * weighedVolume) / 6,
        );
      }
    });
  }
  return sum.toProperties();
}
