import { Vec3 } from '../math/vec3.js';

/** How two shapes stand to each other, in world space: `pointB − pointA = distance × normal`. */
export class Separation {
  /** Negative is penetration. */
  distance = 0;
  /** From A to B. */
  readonly normal = new Vec3();
  readonly pointA = new Vec3();
  readonly pointB = new Vec3();
}
