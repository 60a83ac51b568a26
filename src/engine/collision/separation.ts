import { Vec3 } from '../math/vec3.js';

/** How two shapes stand to each other, in world space: `pointB − pointA = distance × normal`. */
export class Separation {
  /** Negative is penetration. */
  distance = 0;
  /** From A to B. */
  readonly normal = new Vec3();
  readonly pointA = new Vec3();
  readonly pointB = new Vec3();
  /** The `Leaf.index` of the parts that the points lie on, or 0 for a shape that is no compound. */
  partA = 0;
  partB = 0;

  copy(other: Separation): this {
    this.distance = other.distance;
    this.normal.copy(other.normal);
    this.pointA.copy(other.pointA);
    this.pointB.copy(other.pointB);
    this.partA = other.partA;
    this.partB = other.partB;
    return this;
  }
}
