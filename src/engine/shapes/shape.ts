/** Shapes are plain data. What each kind does is in the table in `operations.ts`. */
import type { Aabb } from '../math/aabb.js';
import type { Quat, Rotation } from '../math/quat.js';
import type { Transform } from '../math/transform.js';
import type { Vec3, Vector } from '../math/vec3.js';
import type { GridTree } from './height-field/grid-tree.js';
import type { HeightGrid } from './height-field/height-grid.js';

/** @internal How a shape's mass is spread, whatever its density. */
export interface MassProperties {
  /** The centre of mass in the shape's frame. */
  readonly center: Vec3;
  /** The principal moments of inertia about the centre, per unit of mass. */
  readonly moments: Vec3;
  /** Turns the principal axes into the shape's frame. */
  readonly axes: Quat;
  /** The volume that density is multiplied by. Above 0 even for a flat hull, which weighs as a thin sheet. */
  readonly weighedVolume: number;
}

interface ShapeBase {
  /** In cubic world units. */
  readonly volume: number;
  /** @internal */
  readonly mass: MassProperties;
  /** @internal The tight box in the shape's frame. */
  readonly bounds: Aabb;
  /** @internal At most half the least thickness: of the thinnest part for a compound, 0 for a flat hull or a mesh. */
  readonly innerRadius: number;
  /** @internal The distance from the centre of mass to the farthest point. A compound's may be more. */
  readonly outerRadius: number;
}

/**
 * @internal Lists in one array: list i runs from `lists[i]` up to `lists[i + 1]`, and has two halves of equal
 * length. This is for speed: in a pile of different hulls, much of a collision is waiting for memory.
 */
export type Lists = Uint16Array | Int32Array;

/**
 * @internal Vertices, polygons and their adjacency, in flat arrays. A point and a segment have no faces; a
 * flat hull and a triangle have two, back to back.
 */
export interface Polytope {
  /** x y z for each vertex. */
  readonly vertices: Float64Array;
  /** For each face its outward unit normal and offset: n·p = offset on the face. */
  readonly planes: Float64Array;
  /** For each face its corners, anticlockwise from outside, then the face across the edge that leaves each. */
  readonly faces: Lists;
  /** For each vertex the far ends of its edges, then the face that holds each of those directed edges. */
  readonly links: Lists;
}

/** A box, sphere, capsule, cylinder, cone or hull. */
export interface ConvexShape extends ShapeBase {
  /** Tells the shapes apart. */
  readonly kind: PrimitiveShape['kind'] | 'hull';
  /** @internal The shape is its core grown by this much: the radius of a sphere, capsule or rounded edge, otherwise 0. */
  readonly convexRadius: number;
  /** @internal The core: a point for a sphere, a segment for a capsule. For a cylinder or cone, only its axis. */
  readonly core: Polytope;
  /** @internal The radii of the ends of a cylinder's or cone's core. */
  readonly bottomRadius: number;
  /** @internal */
  readonly topRadius: number;
}

/** What `convexHull` returns. */
export interface HullShape extends ConvexShape {
  /** Tells the shapes apart. */
  readonly kind: 'hull';
  /** The hull's vertices as x y z in a row: plain data that `convexHull` takes back. */
  readonly points: readonly number[];
}

/** What `halfSpace` returns: all that has z ≤ 0 in its own frame. */
export interface HalfSpaceShape extends ShapeBase {
  /** Tells the shapes apart. */
  readonly kind: 'halfSpace';
}

/** What a part of a compound may have of its own. Of nested compounds, the innermost part that gives a value wins. */
export interface PartOptions {
  /** Names it in events, hits and contacts. Default: none. */
  name?: string;
  /** Mass per cubic metre. Where the body has a `mass`, it only shares that out. Default: the body's. */
  density?: number;
  /** Coulomb friction where this part touches. Default: the body's. */
  friction?: number;
  /** The share of impact speed given back where this part is hit. Default: the body's. */
  restitution?: number;
  /** A sensor part reports for itself what enters it, pushes nothing and weighs nothing. Default: false. */
  sensor?: boolean;
}

/** One shape in a compound, placed in the compound's frame. */
export interface CompoundPart extends Readonly<PartOptions> {
  /** The part's collider. */
  readonly shape: Shape;
  /** Of the part's origin, in world units. */
  readonly position: Readonly<Vector>;
  /** How the part is turned about its origin. */
  readonly quaternion: Readonly<Rotation>;
}

/**
 * @internal A fixed binary tree of boxes over a compound's leaves or a mesh's triangles. Node 0 is the root.
 * Items are stored in tree order, so a leaf node holds a run of them.
 */
export interface BoundsTree {
  /** Six numbers a node: the low corner, then the high one. */
  readonly boxes: Float64Array;
  /** Two numbers a node: first item and item count; or, with a count of 0, the first of two adjacent children. */
  readonly nodes: Int32Array;
  /** For a tree that holds only some nodes at a time: puts one in those arrays, and returns where. See `slotOf`. */
  locate?(node: number): number;
}

/** @internal A part of a compound that is no compound itself. */
export interface Leaf {
  readonly shape: PrimitiveShape | HullShape | TriangleShape;
  /** In the compound's frame. */
  readonly transform: Transform;
  /** Which part it is, counting in the order given and through nested compounds. Manifolds and hits carry this. */
  readonly index: number;
  readonly options: Readonly<PartOptions>;
}

/** @internal A compound's sensor parts. They are not among its leaves, so collision code never meets them. */
export interface SensorParts {
  /** Each shape is in the compound's frame. A key tells its part from the others, and outlasts their coming and going. */
  readonly parts: readonly { readonly key: string; readonly name?: string; readonly shape: CompoundShape }[];
  /** The solid parts and the sensors together. */
  readonly whole: CompoundShape;
  /** If there is no solid part, the compound's leaves are those of `whole`, and its body is a sensor. */
  readonly hasSolid: boolean;
}

/** What `compound` and `decompose` return. */
export interface CompoundShape extends ShapeBase {
  /** Tells the shapes apart. */
  readonly kind: 'compound';
  /** The shapes that it is made of: plain data that `compound` takes back. */
  readonly parts: readonly CompoundPart[];
  /** @internal The parts with nested compounds flattened, in tree order. */
  readonly leaves: readonly Leaf[];
  /** @internal By `Leaf.index`. Null unless some part has options. */
  readonly partOptions: readonly Readonly<PartOptions>[] | null;
  /** @internal */
  readonly sensors: SensorParts | null;
  /** @internal */
  readonly tree: BoundsTree;
}

/** What `triangleMesh` returns. */
export interface MeshShape extends ShapeBase {
  /** Tells the shapes apart. */
  readonly kind: 'mesh';
  /** Whether all of it has an inside. It is false if the mesh is `hollow`, or any piece is only a surface. */
  readonly closed: boolean;
  /** @internal Whether `solid` closed it, which may leave gaps, as between a basin and the hole that it hangs in. */
  readonly hasGaps: boolean;
  /** @internal x y z for each welded vertex. */
  readonly vertices: Float64Array;
  /** @internal Three vertices a triangle, in tree order, none degenerate. Closed pieces face away from the solid. */
  readonly triangles: Int32Array;
  /** @internal For each triangle's edge from corner i to the next: the triangle across it, or -1 unless just one is. */
  readonly neighbours: Int32Array;
  /** @internal For each triangle, the connected piece that it belongs to. */
  readonly pieceOf: Int32Array;
  /** @internal Each connected piece, with its largest triangle. Only a closed piece has an inside. */
  readonly pieces: readonly {
    readonly closed: boolean;
    readonly triangle: number;
    readonly bounds: Aabb;
  }[];
  /** @internal */
  readonly tree: BoundsTree;
}

/** What `heightField` returns. */
export interface HeightFieldShape extends ShapeBase {
  /** Tells the shapes apart. */
  readonly kind: 'heightField';
  /** @internal */
  readonly grid: HeightGrid;
  /** @internal */
  readonly tree: GridTree;
}

/** @internal A shape that is met triangle by triangle, through `mesh/read-triangles.ts` and `read-tree.ts`. */
export type TriangleShape = MeshShape | HeightFieldShape;

/** A convex shape that is not a hull. */
export interface PrimitiveShape extends ConvexShape {
  /** Tells the shapes apart. */
  readonly kind: 'box' | 'sphere' | 'capsule' | 'cylinder' | 'cone' | 'roundedBox' | 'roundedCylinder';
}

/** An immutable collider, which any number of bodies and worlds may share. */
export type Shape =
  PrimitiveShape | HullShape | HalfSpaceShape | CompoundShape | MeshShape | HeightFieldShape;

/** @internal Any shape but a compound: what a leaf holds, or a body's whole shape. */
export type SimpleShape = Exclude<Shape, CompoundShape>;
