import type { Transform } from '../../math/transform.js';
import type { Shape } from '../../shapes/shape.js';
import { ShapeCursor } from './shape-cursor.js';

/** Descends the trees of two shapes together, most promising first, down to pairs of convex parts. */
export abstract class PairSearch {
  readonly a = new ShapeCursor();
  readonly b = new ShapeCursor();
  /** Boxes whose `bound` is not below this are passed over. `visit` lowers it as it finds things. */
  protected limit = 0;

  /** Looks at the parts that `a` and `b` hold. */
  protected abstract visit(): void;

  /** Called for each pair of shapes other than compounds whose boxes pass. Returns whether to go on into it. */
  protected enter(): boolean {
    return true;
  }

  /** The least that `visit` could find inside the two sides' boxes: unless overridden, a signed distance. */
  protected bound(): number {
    return Math.max(gapBetween(this.a.box, this.b.box), gapBetween(this.b.box, this.a.box));
  }

  protected search(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): void {
    if (this.open(shapeA, transformA, shapeB, transformB) >= this.limit) return;
    if (shapeA.kind !== 'compound' && shapeB.kind !== 'compound' && !this.enter()) return;
    this.descend(0, 0);
  }

  /** Returns the bound of the whole shapes. */
  protected open(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): number {
    this.a.open(shapeA, transformA, transformB);
    this.b.open(shapeB, transformB, transformA);
    return this.bound();
  }

  private descend(nodeA: number, nodeB: number): void {
    const { a, b } = this;
    // A mesh waits until a compound is down to one leaf.
    const canSplitA = a.tree.nodes[2 * nodeA + 1] === 0 && !(a.isTriangle && b.shape.kind === 'compound');
    const canSplitB = b.tree.nodes[2 * nodeB + 1] === 0 && !(b.isTriangle && a.shape.kind === 'compound');
    if (!canSplitA && !canSplitB) return this.meet(nodeA, nodeB);

    const splitsA = canSplitA && (!canSplitB || a.sizeOf(nodeA) > b.sizeOf(nodeB));
    const side = splitsA ? a : b;
    const first = side.tree.nodes[2 * (splitsA ? nodeA : nodeB)];
    (splitsA ? b : a).loadBox(splitsA ? nodeB : nodeA);
    side.loadBox(first);
    const left = this.bound();
    side.loadBox(first + 1);
    const right = this.bound();
    const startsLeft = left <= right;
    for (let turn = 0; turn < 2; turn++) {
      const isLeft = startsLeft === (turn === 0);
      if ((isLeft ? left : right) >= this.limit) return;
      const child = isLeft ? first : first + 1;
      this.descend(splitsA ? child : nodeA, splitsA ? nodeB : child);
    }
  }

  private meet(nodeA: number, nodeB: number): void {
    const { a, b } = this;
    const { shape: shapeA, transform: transformA } = a;
    const { shape: shapeB, transform: transformB } = b;
    const firstA = a.tree.nodes[2 * nodeA];
    const firstB = b.tree.nodes[2 * nodeB];
    if (shapeA.kind === 'compound' || shapeB.kind === 'compound') {
      this.search(
        leafShape(a, firstA),
        leafTransform(a, firstA),
        leafShape(b, firstB),
        leafTransform(b, firstB),
      );
      this.open(shapeA, transformA, shapeB, transformB);
      return;
    }
    const endA = firstA + a.tree.nodes[2 * nodeA + 1];
    const endB = firstB + b.tree.nodes[2 * nodeB + 1];
    for (let itemA = firstA; itemA < endA; itemA++) {
      for (let itemB = firstB; itemB < endB && this.limit > -Infinity; itemB++) {
        a.loadPart(itemA);
        b.loadPart(itemB);
        this.visit();
      }
    }
  }
}

/** A compound's tree has one item to a leaf. Any other shape stands for itself. */
function leafShape({ shape }: ShapeCursor, item: number): Shape {
  return shape.kind === 'compound' ? (shape.leaves[item].shape as Shape) : shape;
}

function leafTransform({ shape, transform, leafTransform: out }: ShapeCursor, item: number): Transform {
  return shape.kind === 'compound' ? out.compose(transform, shape.leaves[item].transform) : transform;
}

/** The signed distance between two sides' boxes as they look from the first one's frame. */
function gapBetween(own: Float64Array, other: Float64Array): number {
  let square = 0;
  let widest = -Infinity;
  for (let i = 0; i < 3; i++) {
    const gap = Math.max(other[6 + i] - own[3 + i], own[i] - other[9 + i]);
    if (gap > 0) square += gap * gap;
    else if (gap > widest) widest = gap;
  }
  return square > 0 ? Math.sqrt(square) : widest;
}
