import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { meshContains } from '../../shapes/mesh/contains.js';
import { hasTriangles } from '../../shapes/mesh/read-triangles.js';
import { firstItemOf } from '../../shapes/read-tree.js';
import type { MeshShape, Shape } from '../../shapes/shape.js';
import { PairSearch } from './pair-search.js';
import type { ShapeCursor } from './shape-cursor.js';

const local = new Vec3();

/** Finds a piece of one shape that lies in a closed mesh of the other. It may miss one whose surface crosses that mesh. */
export class ContainmentSearch extends PairSearch {
  /** A point that is in both, and the parts that it is in. */
  readonly point = new Vec3();
  partA = 0;
  partB = 0;
  private depth = 0;

  /** A piece that is sunk by no more than `depth` does not count. */
  run(a: Shape, transformA: Transform, b: Shape, transformB: Transform, depth = 0): boolean {
    this.limit = -depth;
    this.depth = depth;
    this.search(a, transformA, b, transformB);
    return this.limit === -Infinity;
  }

  protected override enter(): boolean {
    if (this.isInside(this.a, this.b) || this.isInside(this.b, this.a)) {
      this.partA = this.a.part;
      this.partB = this.b.part;
      this.limit = -Infinity;
    }
    return false;
  }

  protected visit(): void {
    // `enter` lets no search get this far.
  }

  /** Tries one point from each connected piece of `inner`. */
  private isInside(inner: ShapeCursor, outer: ShapeCursor): boolean {
    const { point } = this;
    const { shape } = inner;
    if (outer.shape.kind !== 'mesh' || shape.kind === 'halfSpace') return false;
    if (!hasTriangles(shape)) return contains(outer, inner.transform.apply(point, shape.mass.center));
    for (let i = 0; i < (shape.kind === 'mesh' ? shape.pieces.length : 1); i++) {
      inner.loadTriangle(shape.kind === 'mesh' ? shape.pieces[i].triangle : firstItemOf(shape.tree, 0));
      const { corners, normal } = inner;
      point
        .load(corners, 0)
        .add(local.load(corners, 3))
        .add(local.load(corners, 6))
        .scale(1 / 3);
      if (!contains(outer, point.addScaled(normal, -2 * this.depth))) continue;
      if (inner.closed || contains(outer, point.addScaled(normal, 4 * this.depth))) return true;
    }
    return false;
  }
}

function contains({ shape, transform }: ShapeCursor, point: Vec3): boolean {
  return meshContains(shape as MeshShape, transform.applyInverse(local, point));
}
