import { Transform } from '../../math/transform.js';
import { PartWalk } from '../../shapes/part-walk.js';
import { countOf, firstOf } from '../../shapes/read-tree.js';
import type { BoundsTree, CompoundShape, Shape } from '../../shapes/shape.js';
import type { TreeFilter } from '../../shapes/tree-walk.js';
import { ShapeCursor } from './shape-cursor.js';

/** Walks one cursor's compound, ranking its parts by the search's own bound against all of the other shape. */
class RankedParts implements TreeFilter {
  readonly walk = new PartWalk();
  /** Where the part in hand stands. */
  readonly place = new Transform();

  constructor(
    private readonly search: PairSearch,
    readonly cursor: ShapeCursor,
  ) {}

  get limit(): number {
    return this.search.limit;
  }

  costOf(_: BoundsTree, node: number): number {
    this.cursor.loadBox(node);
    return this.search.bound();
  }
}

/**
 * A branch and bound search of two shapes, most promising first, down to pairs of convex pieces: whole shapes, parts
 * or triangles. Distances, overlaps and casts differ only in their `bound` and `visit`.
 */
export abstract class PairSearch {
  readonly a = new ShapeCursor();
  readonly b = new ShapeCursor();
  /** Boxes whose `bound` is not below this are passed over. `visit` lowers it as it finds things. */
  limit = 0;
  private readonly partsA = new RankedParts(this, this.a);
  private readonly partsB = new RankedParts(this, this.b);

  /** The least that `visit` could find inside the two cursors' boxes: unless overridden, a signed distance. */
  bound(): number {
    const gap = this.a.box.compare(this.b.box);
    return gap >= this.limit ? gap : Math.max(gap, this.b.box.compare(this.a.box));
  }

  /** Looks at the pieces that `a` and `b` hold. */
  protected abstract visit(): void;

  /** Called for each pair of shapes other than compounds whose boxes pass. Returns whether to go on into it. */
  protected enter(): boolean {
    return true;
  }

  protected search(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): void {
    this.a.part = this.b.part = 0;
    this.searchParts(shapeA, transformA, shapeB, transformB);
  }

  /** Puts the cursors on the whole of two shapes, and returns their bound. */
  protected open(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): number {
    this.a.open(shapeA, transformA);
    this.b.open(shapeB, transformB);
    return this.bound();
  }

  private searchParts(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): void {
    if (this.open(shapeA, transformA, shapeB, transformB) >= this.limit) return;
    const isInA = shapeA.kind === 'compound';
    if (!isInA && shapeB.kind !== 'compound') {
      if (this.enter()) this.descend(0, 0);
      return;
    }
    const parts = isInA ? this.partsA : this.partsB;
    const { walk, place, cursor } = parts;
    for (walk.start((isInA ? shapeA : shapeB) as CompoundShape, parts); walk.next();) {
      const { shape, transform, index } = walk.leaf;
      cursor.part = index;
      place.compose(isInA ? transformA : transformB, transform);
      if (isInA) this.searchParts(shape, place, shapeB, transformB);
      else this.searchParts(shapeA, transformA, shape, place);
      // The walk goes on ranking the compound's boxes.
      this.open(shapeA, transformA, shapeB, transformB);
    }
  }

  /** Descends two meshes' trees together, splitting the larger box each time. Any other shape is one leaf. */
  private descend(nodeA: number, nodeB: number): void {
    const { a, b } = this;
    const canSplitA = countOf(a.tree, nodeA) === 0;
    const canSplitB = countOf(b.tree, nodeB) === 0;
    if (!canSplitA && !canSplitB) return this.visitLeaves(nodeA, nodeB);

    const splitsA = canSplitA && (!canSplitB || a.sizeOf(nodeA) > b.sizeOf(nodeB));
    const cursor = splitsA ? a : b;
    const first = firstOf(cursor.tree, splitsA ? nodeA : nodeB);
    (splitsA ? b : a).loadBox(splitsA ? nodeB : nodeA);
    cursor.loadBox(first);
    const left = this.bound();
    cursor.loadBox(first + 1);
    const right = this.bound();
    const startsLeft = left <= right;
    for (let turn = 0; turn < 2; turn++) {
      const isLeft = startsLeft === (turn === 0);
      if ((isLeft ? left : right) >= this.limit) return;
      const child = isLeft ? first : first + 1;
      this.descend(splitsA ? child : nodeA, splitsA ? nodeB : child);
    }
  }

  private visitLeaves(nodeA: number, nodeB: number): void {
    const { a, b } = this;
    const firstA = firstOf(a.tree, nodeA);
    const firstB = firstOf(b.tree, nodeB);
    const endA = firstA + countOf(a.tree, nodeA);
    const endB = firstB + countOf(b.tree, nodeB);
    for (let itemA = firstA; itemA < endA; itemA++) {
      for (let itemB = firstB; itemB < endB && this.limit > -Infinity; itemB++) {
        a.loadTriangle(itemA);
        b.loadTriangle(itemB);
        this.visit();
      }
    }
  }
}
