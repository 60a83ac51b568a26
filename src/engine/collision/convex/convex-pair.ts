import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { ConvexOperations } from '../../shapes/operation-types.js';
import { operationsOf } from '../../shapes/operations.js';
import type { ConvexShape } from '../../shapes/shape.js';

/** Lengths under this share of a pair's size are rounding noise. */
const NOISE = 1e-12;
/** A curved surface is never reached exactly, so a search ends within this share of the smaller shape. */
const CURVE_TOLERANCE = 1e-8;

const directionB = new Vec3();

/** A point of A ⊖ B, in A's frame, and where it came from. */
export class SupportPoint {
  /** `onA` minus a point of B. */
  readonly point = new Vec3();
  readonly onA = new Vec3();
  vertexA = 0;
  vertexB = 0;
  /** Its share in the point closest to the origin. */
  weight = 0;

  copy(other: SupportPoint): this {
    this.point.copy(other.point);
    this.onA.copy(other.onA);
    this.vertexA = other.vertexA;
    this.vertexB = other.vertexB;
    return this;
  }
}

/** Two convex shapes seen from A's frame, and the Minkowski difference A ⊖ B of their cores. */
export class ConvexPair {
  a!: ConvexShape;
  b!: ConvexShape;
  /** For speed, their rows of the table are looked up once. */
  operationsA!: ConvexOperations;
  operationsB!: ConvexOperations;
  /** Whether either core is curved. */
  isCurved = false;
  /** B in A's frame. */
  readonly transform = new Transform();
  /** How far the shapes stand out beyond their cores, together. */
  convexRadius = 0;
  /** The part of `convexRadius` that `addSkin` added. */
  skin = 0;
  size = 0;
  /** How near two bounds on a distance must come for a search to end. */
  tolerance = 0;
  /** The last support vertices, where the next climb starts. */
  vertexA = 0;
  vertexB = 0;

  /** Takes new shapes and leaves `transform` as it is. */
  setShapes(a: ConvexShape, b: ConvexShape): this {
    this.a = a;
    this.b = b;
    this.operationsA = operationsOf(a);
    this.operationsB = operationsOf(b);
    this.isCurved = this.operationsA.isCurved || this.operationsB.isCurved;
    this.convexRadius = a.convexRadius + b.convexRadius;
    this.skin = 0;
    this.size = a.outerRadius + b.outerRadius;
    this.tolerance = NOISE * this.size;
    if (this.isCurved) this.tolerance += CURVE_TOLERANCE * Math.min(a.outerRadius, b.outerRadius);
    this.vertexA = this.vertexB = 0;
    return this;
  }

  set(a: ConvexShape, transformA: Transform, b: ConvexShape, transformB: Transform): this {
    this.transform.relative(transformA, transformB);
    return this.setShapes(a, b);
  }

  /**
   * Makes the two inner radii add up to half the slop at least. Without that, two shapes with no thickness, such as a
   * flat hull and a triangle, would have no overlap to push them apart.
   */
  addSkin(slop: number): this {
    this.skin = Math.max(slop / 2 - this.a.innerRadius - this.b.innerRadius, 0);
    this.convexRadius += this.skin;
    return this;
  }

  /** The smaller inner radius. A flat shape has none, and does not count. */
  leastInnerRadius(): number {
    const { a, b } = this;
    return a.innerRadius > 0 && b.innerRadius > 0
      ? Math.min(a.innerRadius, b.innerRadius)
      : a.innerRadius + b.innerRadius;
  }

  /** The point of A ⊖ B farthest along a direction. */
  support(direction: Vec3, out: SupportPoint): SupportPoint {
    const { transform } = this;
    const { point, onA } = out;
    transform.rotateInverse(directionB, direction).negate();
    this.vertexA = out.vertexA = this.operationsA.support(this.a, direction, onA, this.vertexA);
    this.vertexB = out.vertexB = this.operationsB.support(this.b, directionB, point, this.vertexB);
    point.difference(onA, transform.apply(point, point));
    return out;
  }

  /** The point of A ⊖ B made by two vertices. */
  pointAt(vertexA: number, vertexB: number, out: SupportPoint): void {
    const { point, onA } = out;
    onA.load(this.a.core.vertices, 3 * vertexA);
    point.difference(onA, this.transform.apply(point, point.load(this.b.core.vertices, 3 * vertexB)));
    this.vertexA = out.vertexA = vertexA;
    this.vertexB = out.vertexB = vertexB;
  }
}
