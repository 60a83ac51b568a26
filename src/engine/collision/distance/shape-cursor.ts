import type { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { hasTriangles, isClosed, loadCorner } from '../../shapes/mesh/read-triangles.js';
import { slotOf } from '../../shapes/read-tree.js';
import type { BoundsTree, ConvexShape, Shape, TriangleShape } from '../../shapes/shape.js';
import { TightBoxes } from '../../shapes/mesh/tight-boxes.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { operationsOf } from '../../shapes/operations.js';
import { NodeBox } from './node-box.js';

const local = new Vec3();
const point = new Vec3();

/**
 * Where a `PairSearch` stands in one of its two shapes: at which box of its tree, and at which convex piece. For
 * speed its numbers are in typed arrays, since the search does little but read them.
 */
export class ShapeCursor {
  shape!: Shape;
  transform!: Transform;
  /** The shape's own, or one leaf that holds all of it. */
  tree!: BoundsTree;
  readonly box = new NodeBox();
  /** The `Leaf.index` of the part that it is in, or 0 if the whole shape is no compound. */
  part = 0;

  /** Whether the pieces are triangles, and whether this one has solid behind it. */
  isTriangle = false;
  closed = false;
  /** Which of the mesh's triangles it is. */
  item = -1;
  /** A triangle's corners in world space. */
  readonly corners = new Float64Array(9);
  /** What `span` found. */
  low = 0;
  high = 0;

  private readonly oneLeaf = { boxes: new Float64Array(6), nodes: Int32Array.of(0, 1) };
  private tightBoxes: TightBoxes | null = null;
  private readonly triangle = new Triangle();
  private readonly unitNormal = new Vec3();
  private hasNormal = false;
  private node = -1;

  open(shape: Shape, transform: Transform): void {
    const { oneLeaf } = this;
    this.shape = shape;
    this.transform = transform;
    this.node = this.item = -1;
    this.isTriangle = hasTriangles(shape);
    this.closed = false;
    this.tree = hasTriangles(shape) || shape.kind === 'compound' ? shape.tree : oneLeaf;
    shape.bounds.store(oneLeaf.boxes, 0);
    this.unitNormal.set(transform.xz, transform.yz, transform.zz);
    this.hasNormal = true;
    this.tightBoxes = shape.kind === 'mesh' ? TightBoxes.of(shape) : null;
    this.box.open(transform);
    this.loadBox(0);
  }

  sizeOf(node: number): number {
    const { boxes } = this.tree;
    const at = 6 * slotOf(this.tree, node);
    return boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2];
  }

  /** The size of the box, or 0 if it holds one convex shape. */
  get looseness(): number {
    return this.tree === this.oneLeaf ? 0 : this.sizeOf(this.node);
  }

  loadBox(node: number): void {
    if (node === this.node) return;
    this.node = node;
    const { box, tightBoxes } = this;
    const place = tightBoxes ? tightBoxes.placeOf(node) : -1;
    if (place < 0) box.loadAligned(this.tree.boxes, 6 * slotOf(this.tree, node));
    else box.loadTurned(tightBoxes!.boxes, place);
  }

  /** Does nothing unless the shape has triangles. */
  loadTriangle(item: number): void {
    if (!this.isTriangle || item === this.item) return;
    this.item = item;
    const mesh = this.shape as TriangleShape;
    const { corners } = this;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, position } = this.transform;
    this.closed = isClosed(mesh, item);
    this.hasNormal = false;
    for (let i = 0; i < 3; i++) {
      const { x, y, z } = loadCorner(mesh, item, i, local);
      corners[3 * i] = xx * x + xy * y + xz * z + position.x;
      corners[3 * i + 1] = yx * x + yy * y + yz * z + position.y;
      corners[3 * i + 2] = zx * x + zy * y + zz * z + position.z;
    }
  }

  /** A triangle's or a half space's, in world space. Most triangles are dismissed without it. */
  get normal(): Vec3 {
    if (!this.hasNormal) this.unitNormal.cross(this.edge(0, local), this.edge(1, point)).normalize();
    this.hasNormal = true;
    return this.unitNormal;
  }

  /** The piece as a convex shape in this cursor's frame. Null for a half space. */
  convex(): ConvexShape | null {
    const { shape } = this;
    if (hasTriangles(shape)) return this.triangle.load(shape, this.item);
    return shape.kind === 'halfSpace' ? null : (shape as ConvexShape);
  }

  /** A triangle's edge from a corner to the next. */
  edge(corner: number, out: Vec3): Vec3 {
    const { corners } = this;
    const from = 3 * corner;
    const to = corner === 2 ? 0 : from + 3;
    return out.set(
      corners[to] - corners[from],
      corners[to + 1] - corners[from + 1],
      corners[to + 2] - corners[from + 2],
    );
  }

  /** The point of a convex piece that lies farthest along a unit axis, or with a `sign` of -1 against it. */
  farthest(axis: Vec3, sign: number, out: Vec3): Vec3 {
    const convex = this.convex()!;
    operationsOf(convex).support(convex, this.transform.rotateInverse(local, axis).scale(sign), out, 0);
    return this.transform.apply(out, out).addScaled(axis, sign * convex.convexRadius);
  }

  /** Finds how `low` and how `high` the piece reaches along a unit axis. */
  span(axis: Vec3): void {
    if (!this.isTriangle) return this.spanSolid(axis);
    const { corners } = this;
    const { x, y, z } = axis;
    const first = x * corners[0] + y * corners[1] + z * corners[2];
    const second = x * corners[3] + y * corners[4] + z * corners[5];
    const third = x * corners[6] + y * corners[7] + z * corners[8];
    this.low = Math.min(first, second, third);
    this.high = Math.max(first, second, third);
  }

  /** Like `span`, for the box. */
  spanBox(axis: Vec3): void {
    const { box } = this;
    let low = axis.dot(this.transform.position);
    let high = low;
    for (let i = 0; i < 3; i++) {
      const along = box.along(i, axis);
      low += along * box.reach[along > 0 ? i : 3 + i];
      high += along * box.reach[along > 0 ? 3 + i : i];
    }
    this.low = low;
    this.high = high;
  }

  private spanSolid(axis: Vec3): void {
    if (this.shape.kind !== 'halfSpace') {
      this.low = axis.dot(this.farthest(axis, -1, point));
      this.high = axis.dot(this.farthest(axis, 1, point));
      return;
    }
    const cosine = axis.dot(this.normal);
    const surface = axis.dot(this.transform.position);
    this.low = cosine < 1e-14 - 1 ? surface : -Infinity;
    this.high = cosine > 1 - 1e-14 ? surface : Infinity;
  }
}
