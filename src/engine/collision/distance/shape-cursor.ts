import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { ENDLESS } from '../../shapes/limits.js';
import type { BoundsTree, ConvexShape, MeshShape, Shape } from '../../shapes/shape.js';
import { Triangle } from '../../shapes/mesh/triangle.js';
import { operationsOf } from '../../shapes/operations.js';

const local = new Vec3();
const point = new Vec3();
const relative = new Transform();

/**
 * Where a `PairSearch` stands in one of its two shapes: at which box of its tree, and at which convex piece. For
 * speed its numbers are in typed arrays, since the search does little but read them.
 */
export class ShapeCursor {
  shape!: Shape;
  transform!: Transform;
  /** The shape's own, or one leaf that holds all of it. */
  tree!: BoundsTree;
  /** The node's box, low corner then high, in this cursor's frame; and from 6 on in the other cursor's. */
  readonly box = new Float64Array(12);
  /** The `Leaf.index` of the part that it is in, or 0 if the whole shape is no compound. */
  part = 0;

  /** Whether the pieces are triangles, and whether this one has solid behind it. */
  isTriangle = false;
  closed = false;
  /** A triangle's corners in world space. */
  readonly corners = new Float64Array(9);
  /** What `span` found. */
  low = 0;
  high = 0;

  private readonly oneLeaf = { boxes: new Float64Array(6), nodes: Int32Array.of(0, 1) };
  /** The rows of the matrix from this cursor's frame to the other's. */
  private readonly rows = new Float64Array(12);
  private readonly triangle = new Triangle();
  private readonly unitNormal = new Vec3();
  private hasNormal = false;
  private node = -1;
  private item = -1;

  open(shape: Shape, transform: Transform, other: Transform): void {
    const { rows, oneLeaf } = this;
    this.shape = shape;
    this.transform = transform;
    this.node = this.item = -1;
    this.isTriangle = shape.kind === 'mesh';
    this.closed = false;
    this.tree = shape.kind === 'mesh' || shape.kind === 'compound' ? shape.tree : oneLeaf;
    shape.bounds.store(oneLeaf.boxes, 0);
    this.unitNormal.set(transform.xz, transform.yz, transform.zz);
    this.hasNormal = true;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, position } = relative.relative(other, transform);
    local.set(xx, xy, xz).store(rows, 0);
    local.set(yx, yy, yz).store(rows, 3);
    local.set(zx, zy, zz).store(rows, 6);
    position.store(rows, 9);
    this.loadBox(0);
  }

  sizeOf(node: number): number {
    const { boxes } = this.tree;
    const at = 6 * node;
    return boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2];
  }

  loadBox(node: number): void {
    if (node === this.node) return;
    this.node = node;
    const { box, rows } = this;
    const { boxes } = this.tree;
    for (let i = 0; i < 6; i++) box[i] = boxes[6 * node + i];
    const x = (box[0] + box[3]) / 2;
    const y = (box[1] + box[4]) / 2;
    const z = (box[2] + box[5]) / 2;
    const halfX = box[3] - x;
    const halfY = box[4] - y;
    const halfZ = box[5] - z;
    for (let i = 0; i < 3; i++) {
      const u = rows[3 * i];
      const v = rows[3 * i + 1];
      const w = rows[3 * i + 2];
      const middle = u * x + v * y + w * z + rows[9 + i];
      // A half space's surface would be lost in rounding, so from the other side it fills everything.
      const half =
        halfX < ENDLESS ? Math.abs(u) * halfX + Math.abs(v) * halfY + Math.abs(w) * halfZ : Infinity;
      box[6 + i] = middle - half;
      box[9 + i] = middle + half;
    }
  }

  /** Does nothing unless the shape is a mesh. */
  loadTriangle(item: number): void {
    if (!this.isTriangle || item === this.item) return;
    this.item = item;
    const { vertices, triangles, pieces, pieceOf } = this.shape as MeshShape;
    const { corners } = this;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, position } = this.transform;
    this.closed = pieces[pieceOf[item]].closed;
    this.hasNormal = false;
    for (let i = 0; i < 3; i++) {
      const at = 3 * triangles[3 * item + i];
      const x = vertices[at];
      const y = vertices[at + 1];
      const z = vertices[at + 2];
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
    if (shape.kind === 'mesh') return this.triangle.load(shape, this.item);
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
    const { box, transform } = this;
    const { x, y, z } = transform.rotateInverse(local, axis);
    const origin = axis.dot(transform.position);
    this.low = origin + x * box[x > 0 ? 0 : 3] + y * box[y > 0 ? 1 : 4] + z * box[z > 0 ? 2 : 5];
    this.high = origin + x * box[x > 0 ? 3 : 0] + y * box[y > 0 ? 4 : 1] + z * box[z > 0 ? 5 : 2];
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
