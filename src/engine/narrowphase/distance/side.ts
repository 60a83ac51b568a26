import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import type { BoundsTree, ConvexShape, MeshShape, Shape } from '../../shapes/shape.js';
import { support } from '../../shapes/support.js';
import { Triangle } from '../../shapes/triangle.js';

const local = /* @__PURE__ */ new Vec3();

const threeVectors = (): Vec3[] => [new Vec3(), new Vec3(), new Vec3()];

/**
 * One of the two shapes in a search, with the box and the convex part of it that are being looked at. A node
 * of its tree is numbered from 0 and an item as `~item`. A shape with no tree is one item.
 */
export class Side {
  shape!: Shape;
  transform!: Transform;
  tree: BoundsTree | null = null;
  /** The node's box in this side's frame, and in the other side's. */
  readonly box = new Aabb();
  readonly boxThere = new Aabb();
  /** Where the leaf of a compound stands while the search is inside it. */
  readonly leafTransform = new Transform();

  /** The part: the shape itself or one triangle of it. Null for a half space. */
  convex: ConvexShape | null = null;
  isTriangle = false;
  /** Whether the triangle has solid behind it. */
  closed = false;
  /** In world space: a triangle's corners and edges, and its normal or a half space's. */
  readonly corners = threeVectors();
  readonly edges = threeVectors();
  readonly normal = new Vec3();
  /** What `span` found. */
  low = 0;
  high = 0;

  private readonly triangle = new Triangle();
  private item = -1;

  /** Returns the root. */
  open(shape: Shape, transform: Transform): number {
    this.shape = shape;
    this.transform = transform;
    this.item = -1;
    this.isTriangle = shape.kind === 'mesh';
    this.closed = false;
    this.tree = this.convex = null;
    if (shape.kind === 'mesh' || shape.kind === 'compound') this.tree = shape.tree;
    else if (shape.kind === 'halfSpace') this.normal.set(transform.xz, transform.yz, transform.zz);
    else this.convex = shape;
    return this.tree ? 0 : -1;
  }

  sizeOf(node: number): number {
    const { boxes } = this.tree!;
    const at = 6 * node;
    return boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2];
  }

  loadBox(node: number): Aabb {
    const { shape, box } = this;
    if (node >= 0) return box.load(this.tree!.boxes, 6 * node);
    if (shape.kind !== 'mesh') return box.copy(shape.bounds);
    box.clear();
    for (let i = 0; i < 3; i++) box.include(local.load(shape.vertices, 3 * shape.triangles[3 * ~node + i]));
    return box;
  }

  loadPart(item: number): void {
    if (!this.isTriangle || item === this.item) return;
    const { transform, corners, edges, triangle } = this;
    const mesh = this.shape as MeshShape;
    this.item = item;
    this.convex = triangle.load(mesh, item);
    this.closed = mesh.pieces[mesh.pieceOf[item]].closed;
    transform.rotate(this.normal, triangle.normal);
    for (let i = 0; i < 3; i++) transform.apply(corners[i], local.load(this.convex.core.vertices, 3 * i));
    for (let i = 0; i < 3; i++) edges[i].difference(corners[(i + 1) % 3], corners[i]);
  }

  /** The point of a convex part that lies farthest along a unit axis, or with a `sign` of -1 against it. */
  farthest(axis: Vec3, sign: number, out: Vec3): Vec3 {
    const convex = this.convex!;
    support(convex, this.transform.rotateInverse(local, axis).scale(sign), out);
    return this.transform.apply(out, out).addScaled(axis, sign * convex.rounding);
  }

  /** Finds how `low` and how `high` the part reaches along a unit axis. */
  span(axis: Vec3): void {
    if (this.isTriangle) {
      const first = axis.dot(this.corners[0]);
      const second = axis.dot(this.corners[1]);
      const third = axis.dot(this.corners[2]);
      this.low = Math.min(first, second, third);
      this.high = Math.max(first, second, third);
    } else if (this.convex) {
      this.low = axis.dot(this.farthest(axis, -1, this.corners[0]));
      this.high = axis.dot(this.farthest(axis, 1, this.corners[0]));
    } else {
      const cosine = axis.dot(this.normal);
      const surface = axis.dot(this.transform.position);
      this.low = cosine < 1e-14 - 1 ? surface : -Infinity;
      this.high = cosine > 1 - 1e-14 ? surface : Infinity;
    }
  }
}
