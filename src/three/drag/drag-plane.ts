import { Quaternion, Vector3, type Camera, type Object3D } from 'three';
import type { SlidePlane } from '../../engine/index.js';

const NORMALS = { yz: [1, 0, 0], xz: [0, 1, 0], xy: [0, 0, 1] } as const;

/** The unit normal of a world plane. */
export function normalOf(plane: SlidePlane): Vector3 {
  return new Vector3(...NORMALS[plane]);
}

/** A drag plane as the body's parent sees it. Grids, arrow keys and steps of turning follow the parent's axes. */
export class DragPlane {
  readonly normal: Vector3;

  constructor(
    private readonly parent: Object3D,
    plane: SlidePlane,
  ) {
    this.normal = normalOf(plane);
  }

  /** The grid's nearest crossing in the plane through `point`. */
  onGrid(point: Vector3, grid: number): Vector3 {
    const local = this.parent.worldToLocal(point.clone()).divideScalar(grid).round().multiplyScalar(grid);
    return this.parent.localToWorld(local).sub(point).projectOnPlane(this.normal).add(point);
  }

  /** How far a world rotation is turned about the normal from the parent's, in radians. */
  headingOf(rotation: Quaternion): number {
    const { x, y, z, w } = this.parent.getWorldQuaternion(new Quaternion()).invert().premultiply(rotation);
    return 2 * Math.atan2(new Vector3(x, y, z).dot(this.normal), w);
  }

  /** One unit of the parent's frame, along the axis that looks most like `right` and `up` on the screen. */
  unitTowards(right: number, up: number, camera: Camera): Vector3 {
    const [across, , back] = [0, 1, 2].map((i) => new Vector3().setFromMatrixColumn(camera.matrixWorld, i));
    const axes = [0, 2, 1].map((i) =>
      new Vector3().setFromMatrixColumn(this.parent.matrixWorld, i).projectOnPlane(this.normal),
    );
    const nearestTo = (direction: Vector3): Vector3 => {
      const best = axes.reduce((a, b) => (Math.abs(b.dot(direction)) > Math.abs(a.dot(direction)) ? b : a));
      return best.dot(direction) < 0 ? best.negate() : best;
    };
    if (right) return nearestTo(across).multiplyScalar(right);
    const facing = back.dot(this.normal) < 0 ? -1 : 1;
    return nearestTo(this.normal.clone().cross(nearestTo(across))).multiplyScalar(up * facing);
  }
}
