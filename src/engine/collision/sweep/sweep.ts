import { Quat } from '../../math/quat.js';
import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';

const turned = new Quat();
const scratch = new Vec3();

/** A steady move from time 0 to 1: a pivot travels in a line while the shape turns about it. */
export class Sweep {
  /** The pivot in the shape's frame: for a body, its centre of mass. */
  readonly localPivot = new Vec3();
  /** The pivot in world space at time 0. */
  readonly pivot = new Vec3();
  /** The shape's rotation at time 0. */
  readonly quaternion = new Quat();
  readonly travel = new Vec3();
  /** The axis in world space times the angle. */
  readonly turn = new Vec3();

  transformAt(time: number, out: Transform): Transform {
    turned.setRotationVector(scratch.copy(this.turn).scale(time)).product(turned, this.quaternion);
    out.setRotation(turned).rotate(scratch, this.localPivot);
    out.position.copy(this.pivot).addScaled(this.travel, time).sub(scratch);
    return out;
  }
}
