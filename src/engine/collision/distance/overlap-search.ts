import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { meshContains } from '../../shapes/mesh/contains.js';
import type { MeshShape, Shape } from '../../shapes/shape.js';
import { Separation } from '../separation.js';
import { PairSearch } from './pair-search.js';
import { NO_SHIFT, partDistance, triangleGap } from './part-distance.js';
import type { ShapeCursor } from './shape-cursor.js';

const ALL_WAYS = 0b111;

const shift = new Vec3();
const probe = new Vec3();

/**
 * Tells shapes that share volume from shapes that only touch. Two equal cabinets pushed into one another meet only in
 * coplanar faces and along edges, just as two that stand flush do. So each triangle is shifted a little into its own
 * solid: those of the first pair then cross, and those of the second part. An open surface has no known inside, so it
 * must cross when shifted either way.
 */
export class OverlapSearch extends PairSearch {
  /** The parts that showed the overlap. */
  readonly found = new Separation();
  private depth = 0;
  private looksInside = false;
  /** A bit for each way of sinking that crossed: both as wound, an open A reversed, an open B reversed. */
  private ways = 0;

  /** Whether the shapes overlap by more than `depth`, which is above 0 and small beside them. */
  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, depth: number): boolean {
    if (this.open(a, transformA, b, transformB) >= -depth) return false;
    this.start(!isConvex(a) && !isConvex(b) ? depth : -depth, depth, false);
    this.search(a, transformA, b, transformB);
    return this.ways === ALL_WAYS || this.findContained(a, transformA, b, transformB, depth);
  }

  /** For shapes whose surfaces do not cross: whether a closed mesh findContained some of the other. */
  findContained(a: Shape, transformA: Transform, b: Shape, transformB: Transform, depth = 0): boolean {
    this.start(-depth, depth, true);
    this.search(a, transformA, b, transformB);
    return this.ways === ALL_WAYS;
  }

  private start(limit: number, depth: number, looksInside: boolean): void {
    this.limit = limit;
    this.depth = depth;
    this.looksInside = looksInside;
    this.ways = 0;
  }

  protected override enter(): boolean {
    if (!this.looksInside) return true;
    if (!this.isInside(this.a, this.b) && !this.isInside(this.b, this.a)) return false;
    this.found.normal.set(0, 0, 0);
    this.found.distance = 0;
    this.found.pointA.copy(probe);
    this.found.partA = this.a.part;
    this.found.partB = this.b.part;
    this.finish();
    return false;
  }

  protected visit(): void {
    const { a, b, depth, found } = this;
    if (!a.isTriangle || !b.isTriangle) {
      if (partDistance(a, b, found, -depth)) this.finish();
      return;
    }
    const gap = triangleGap(a, b, NO_SHIFT, depth);
    if (gap > depth) return;
    // Copies of one open mesh are wound alike, and neither is a sleeve that the other fits in.
    const isSure = (a.closed && b.closed) || a.shape.outerRadius === b.shape.outerRadius;
    for (let way = 0; way < 3; way++) {
      shift.copy(a.normal).scale((way === 1 && !a.closed ? 2 : -2) * depth);
      shift.addScaled(b.normal, (way === 2 && !b.closed ? -2 : 2) * depth);
      if (gap < -depth || triangleGap(a, b, shift, -depth) < -depth)
        this.ways |= isSure ? ALL_WAYS : 1 << way;
      if (isSure) break;
    }
    if (this.ways !== ALL_WAYS) return;
    partDistance(a, b, found, Infinity);
    this.finish();
  }

  private finish(): void {
    this.ways = ALL_WAYS;
    this.limit = -Infinity;
  }

  /** Tries one point from each connected piece of `inner`, and leaves it in `probe`. */
  private isInside(inner: ShapeCursor, outer: ShapeCursor): boolean {
    const { shape, normal } = inner;
    if (!outer.isTriangle || shape.kind === 'halfSpace') return false;
    if (shape.kind !== 'mesh') return contains(outer, inner.transform.apply(probe, shape.mass.center));
    for (let i = 0; i < shape.pieces.length; i++) {
      inner.loadTriangle(shape.pieces[i].triangle);
      inner.transform.apply(probe, inner.convex()!.mass.center);
      if (!contains(outer, probe.addScaled(normal, -2 * this.depth))) continue;
      if (inner.closed || contains(outer, probe.addScaled(normal, 4 * this.depth))) return true;
    }
    return false;
  }
}

function contains({ shape, transform }: ShapeCursor, point: Vec3): boolean {
  return meshContains(shape as MeshShape, transform.applyInverse(shift, point));
}
