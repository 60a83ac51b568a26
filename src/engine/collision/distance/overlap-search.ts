import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { isConvex } from '../../shapes/convex-shape.js';
import type { Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { ContainmentSearch } from './containment-search.js';
import { PairSearch } from './pair-search.js';
import { NO_SHIFT, partDistance, triangleGap } from './part-distance.js';

const ALL_WAYS = 0b111;
/** Surfaces that run this many pairs of triangles along each other without crossing may be one inside the other. */
const LONG_SEARCH = 200;
/** As a share of a mesh's size: a copy whose triangles are this near to its own stands in the same place. */
const SAME_PLACE = 1e-5;
/** Triangles that face alike by this cosine overlap if they cross by more than this share of their mesh's size. */
const ALIKE = 0.99;
const GRAZE = 1e-6;

const shift = new Vec3();
const containment = new ContainmentSearch();

/**
 * Tells shapes that share volume from shapes that only touch. Two equal cabinets pushed into one another meet only in
 * coplanar faces and along edges, just as two that stand flush do. So each triangle is shifted a little into its own
 * solid: those of the first pair then cross, and those of the second part. An open surface has no known inside, so it
 * must cross when shifted either way.
 */
export class OverlapSearch extends PairSearch {
  /** The parts that showed the overlap. */
  readonly found = new Separation();
  private shapeA!: Shape;
  private shapeB!: Shape;
  private transformA!: Transform;
  private transformB!: Transform;
  private depth = 0;
  private pairs = 0;
  /** A bit for each way of sinking that crossed: both as wound, an open A reversed, an open B reversed. */
  private ways = 0;

  /** Whether the shapes overlap by more than `depth`, which is above 0 and small beside them. */
  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, depth: number): boolean {
    this.limit = -depth;
    if (this.open(a, transformA, b, transformB) >= -depth) return false;
    this.shapeA = a;
    this.shapeB = b;
    this.transformA = transformA;
    this.transformB = transformB;
    this.limit = !isConvex(a) && !isConvex(b) ? depth : -depth;
    this.depth = depth;
    this.pairs = this.ways = 0;
    this.search(a, transformA, b, transformB);
    if (this.ways !== ALL_WAYS && this.pairs < LONG_SEARCH) this.lookInside();
    return this.ways === ALL_WAYS;
  }

  protected visit(): void {
    const { a, b, found } = this;
    if (!a.isTriangle || !b.isTriangle) {
      if (partDistance(a, b, found, -this.depth)) this.finish();
    } else if (this.areTwins() || this.cross()) {
      partDistance(a, b, found, Infinity);
      this.finish();
    } else if (++this.pairs === LONG_SEARCH) this.lookInside();
  }

  /** Whether the triangles in hand complete the proof that the meshes cross. */
  private cross(): boolean {
    const { a, b, depth } = this;
    const gap = triangleGap(a, b, NO_SHIFT, depth);
    if (gap > depth) return false;
    // Copies of one open mesh are wound alike, and neither is a sleeve that the other fits in.
    const isSure = (a.closed && b.closed) || this.areCopies();
    // Curved surfaces that nearly coincide cross at so slight an angle that no pair of triangles is deep.
    if (isSure && gap < -GRAZE * a.shape.outerRadius && a.normal.dot(b.normal) > ALIKE) return true;
    for (let way = 0; way < 3; way++) {
      shift.copy(a.normal).scale((way === 1 && !a.closed ? 2 : -2) * depth);
      shift.addScaled(b.normal, (way === 2 && !b.closed ? -2 : 2) * depth);
      if (gap < -depth || triangleGap(a, b, shift, -depth) < -depth)
        this.ways |= isSure ? ALL_WAYS : 1 << way;
      if (isSure) break;
    }
    return this.ways === ALL_WAYS;
  }

  private areCopies(): boolean {
    return this.a.shape.outerRadius === this.b.shape.outerRadius;
  }

  /** Whether a triangle lies on its own copy. Sunk alike, those never cross, so a smooth model would be searched whole. */
  private areTwins(): boolean {
    const { a, b } = this;
    if (a.item !== b.item || !this.areCopies()) return false;
    const near = SAME_PLACE * a.shape.outerRadius;
    return (
      a.corners.every((value, i) => Math.abs(value - b.corners[i]) <= near) && a.normal.dot(b.normal) > 0
    );
  }

  private lookInside(): void {
    const { found } = this;
    if (!containment.run(this.shapeA, this.transformA, this.shapeB, this.transformB, this.depth)) return;
    found.normal.set(0, 0, 0);
    found.distance = 0;
    found.pointA.copy(containment.point);
    found.partA = containment.partA;
    found.partB = containment.partB;
    this.finish();
  }

  private finish(): void {
    this.ways = ALL_WAYS;
    this.limit = -Infinity;
  }
}
