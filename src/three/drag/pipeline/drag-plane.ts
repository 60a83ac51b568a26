import { Plane, Quaternion, Vector3, type Camera, type Object3D, type Ray } from 'three';

/** An axis whose cosine with an arrow is less lies across it on the screen. */
const ACROSS = 0.2;

const columnsOf = (object: Object3D, order: number[]): Vector3[] =>
  order.map((i) => new Vector3().setFromMatrixColumn(object.matrixWorld, i));

/** A drag plane as the body's parent sees it. Grids, arrow keys and steps of turning follow the parent's axes. */
export class DragPlane {
  constructor(
    private readonly parent: Object3D,
    readonly normal: Vector3,
  ) {}

  /** Where a ray meets the plane through `point`, or comes nearest to the line through it along `axis`. */
  pointOn(ray: Ray, point: Vector3, axis?: Vector3): Vector3 | null {
    const normal = axis ? ray.direction.clone().projectOnPlane(axis).normalize() : this.normal;
    const found = ray.intersectPlane(new Plane().setFromNormalAndCoplanarPoint(normal, point), new Vector3());
    return found && axis ? found.sub(point).projectOnVector(axis).add(point) : found;
  }

  /** The way to the grid's nearest crossing in the plane through `point`, or on the line along `axis`. */
  shiftToGrid(point: Vector3, grid: number, axis?: Vector3): Vector3 {
    const local = this.parent.worldToLocal(point.clone()).divideScalar(grid).round().multiplyScalar(grid);
    const shift = this.parent.localToWorld(local).sub(point);
    return axis ? shift.projectOnVector(axis) : shift.projectOnPlane(this.normal);
  }

  /** How far a world rotation is turned about the normal from the parent's, in radians. */
  headingOf(rotation: Quaternion): number {
    const { x, y, z, w } = this.parent.getWorldQuaternion(new Quaternion()).invert().premultiply(rotation);
    return 2 * Math.atan2(new Vector3(x, y, z).dot(this.normal), w);
  }

  /**
   * One unit of the parent's frame, along the axis that looks most like `right` and `up` on the screen. Given a
   * `rotation`, its axes are taken in place of the parent's.
   */
  unitTowards(right: number, up: number, camera: Camera, rotation?: Quaternion): Vector3 {
    const [across, back] = columnsOf(camera, [0, 2]);
    const axes = columnsOf(this.parent, [0, 2, 1]).map((axis, i) => {
      if (rotation)
        axis.copy(new Vector3().setComponent([0, 2, 1][i], axis.length()).applyQuaternion(rotation));
      return axis.projectOnPlane(this.normal);
    });
    const nearestTo = (direction: Vector3): Vector3 => {
      const best = axes.reduce((a, b) => (Math.abs(b.dot(direction)) > Math.abs(a.dot(direction)) ? b : a));
      return best.dot(direction) < 0 ? best.negate() : best;
    };
    if (right) return nearestTo(across).multiplyScalar(right);
    const facing = back.dot(this.normal) < 0 ? -1 : 1;
    return nearestTo(this.normal.clone().cross(nearestTo(across))).multiplyScalar(up * facing);
  }

  /** The same along one line. Arrows that lie across it on the screen move it too. */
  unitAlong(axis: Vector3, right: number, up: number, camera: Camera): Vector3 {
    const [x, y] = columnsOf(camera, [0, 1]).map((direction) => direction.normalize().dot(axis));
    const cosine = right * x + up * y;
    const sign = Math.abs(cosine) > ACROSS ? cosine : (right + up) * (x + y || 1);
    const inParent = axis.clone().transformDirection(this.parent.matrixWorld.clone().invert());
    const length = inParent.applyMatrix4(this.parent.matrixWorld.clone().setPosition(0, 0, 0)).length();
    return axis.clone().multiplyScalar(Math.sign(sign) * length);
  }
}
