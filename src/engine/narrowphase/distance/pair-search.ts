import { Transform } from '../../math/transform.js';
import { transformBounds } from '../../shapes/bounds.js';
import type { Shape } from '../../shapes/shape.js';
import { Side } from './side.js';

/** Descends the trees of two shapes together, most promising first, down to pairs of convex parts. */
export abstract class PairSearch {
  readonly a = new Side();
  readonly b = new Side();
  /** Boxes whose `bound` is not below this are passed over. `visit` lowers it as it finds things. */
  protected limit = 0;
  private readonly aInB = new Transform();
  private readonly bInA = new Transform();

  /** Looks at the parts that `a` and `b` hold. */
  protected abstract visit(): void;

  /** Called for each pair of shapes other than compounds whose boxes pass. Returns whether to go on into it. */
  protected enter(): boolean {
    return true;
  }

  /** The least that `visit` could find inside the two sides' boxes: unless overridden, a signed distance. */
  protected bound(): number {
    return Math.max(gapBetween(this.a, this.b), gapBetween(this.b, this.a));
  }

  protected search(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): void {
    if (this.open(shapeA, transformA, shapeB, transformB) >= this.limit) return;
    if (shapeA.kind !== 'compound' && shapeB.kind !== 'compound' && !this.enter()) return;
    this.descend(this.a.tree ? 0 : -1, this.b.tree ? 0 : -1);
  }

  /** Returns the bound of the whole shapes. */
  protected open(shapeA: Shape, transformA: Transform, shapeB: Shape, transformB: Transform): number {
    this.aInB.relative(transformB, transformA);
    this.bInA.relative(transformA, transformB);
    this.place(this.a, this.a.open(shapeA, transformA));
    this.place(this.b, this.b.open(shapeB, transformB));
    return this.bound();
  }

  private place(side: Side, node: number): void {
    const box = side.loadBox(node);
    if (side.shape.kind === 'halfSpace') side.boxThere.copy(box).max.z = -box.min.z;
    else transformBounds(box, side === this.a ? this.aInB : this.bInA, side.boxThere);
  }

  private descend(nodeA: number, nodeB: number): void {
    const { a, b } = this;
    // A mesh waits until a compound is down to one leaf.
    const canSplitA = nodeA >= 0 && !(a.isTriangle && b.shape.kind === 'compound');
    const canSplitB = nodeB >= 0 && !(b.isTriangle && a.shape.kind === 'compound');
    if (!canSplitA && !canSplitB) return this.meet(~nodeA, ~nodeB);

    const splitsA = canSplitA && (!canSplitB || a.sizeOf(nodeA) > b.sizeOf(nodeB));
    const side = splitsA ? a : b;
    const at = 2 * (splitsA ? nodeA : nodeB);
    const first = side.tree!.nodes[at];
    const count = side.tree!.nodes[at + 1];
    if (count > 0) {
      for (let item = first; item < first + count; item++) {
        const childA = splitsA ? ~item : nodeA;
        const childB = splitsA ? nodeB : ~item;
        this.place(a, childA);
        this.place(b, childB);
        if (this.bound() < this.limit) this.descend(childA, childB);
      }
      return;
    }

    this.place(splitsA ? b : a, splitsA ? nodeB : nodeA);
    this.place(side, first);
    const left = this.bound();
    this.place(side, first + 1);
    const right = this.bound();
    for (let turn = 0; turn < 2; turn++) {
      const isLeft = left <= right === (turn === 0);
      if ((isLeft ? left : right) >= this.limit) return;
      const child = isLeft ? first : first + 1;
      this.descend(splitsA ? child : nodeA, splitsA ? nodeB : child);
    }
  }

  private meet(itemA: number, itemB: number): void {
    const { a, b } = this;
    const { shape: shapeA, transform: transformA } = a;
    const { shape: shapeB, transform: transformB } = b;
    if (shapeA.kind !== 'compound' && shapeB.kind !== 'compound') {
      a.loadPart(itemA);
      b.loadPart(itemB);
      return this.visit();
    }
    openLeaf(a, itemA);
    openLeaf(b, itemB);
    this.search(a.shape, a.transform, b.shape, b.transform);
    this.open(shapeA, transformA, shapeB, transformB);
  }
}

function openLeaf(side: Side, item: number): void {
  if (side.shape.kind !== 'compound') return;
  const { shape, transform } = side.shape.leaves[item];
  side.open(shape as Shape, side.leafTransform.compose(side.transform, transform));
}

/** The signed distance between two boxes as they look from the first one's frame. */
function gapBetween({ box: own }: Side, { boxThere: other }: Side): number {
  const x = Math.max(other.min.x - own.max.x, own.min.x - other.max.x);
  const y = Math.max(other.min.y - own.max.y, own.min.y - other.max.y);
  const z = Math.max(other.min.z - own.max.z, own.min.z - other.max.z);
  const square = (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0) + (z > 0 ? z * z : 0);
  return square > 0 ? Math.sqrt(square) : Math.max(x, y, z);
}
