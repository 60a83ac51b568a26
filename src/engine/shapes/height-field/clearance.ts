import { Vec3 } from '../../math/vec3.js';

/** @internal How a point stands to the plane of the height field's triangle that is straight under or over it. */
export class Clearance {
  /** Negative underground. NaN, which fails every comparison, in line with a hole or beyond the edge. */
  distance = 0;
  /** A unit vector, out of the ground. */
  readonly normal = new Vec3();
}
