import type { Vector, VectorInput } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';

/** The two world axes that a move may use: `'xz'` for a floor, the others for walls. */
export type SlidePlane = 'xz' | 'xy' | 'yz';

/** One body, or a list that acts as one body with the pose of the first. */
export type Bodies = RigidBody | readonly RigidBody[];

/** What every placement function takes. */
export interface PlacementOptions {
  /** Returns false for a body to be left out. Default: every solid body that the collision groups let it meet. */
  filter?: (other: RigidBody) => boolean;
  /** A convex body, such as a sensor that fills a room, which must contain it. Default: none. */
  within?: RigidBody;
}

/** What `overlapsOf` takes. */
export interface OverlapOptions extends PlacementOptions {
  /** The depth up to which bodies only touch, in world units. Default: 0.1 mm, or with a dynamic body the solver's slop. */
  tolerance?: number;
  /** False only says who is overlapped, which is far quicker for meshes. Each `depth` is then 0. Default: true. */
  depth?: boolean;
}

/** Which ways a body may move. */
export interface PlaneOptions extends PlacementOptions {
  /** Keeps it in a plane, given by two of the world's axes or by a normal. Default: it may move any way. */
  plane?: SlidePlane | VectorInput;
  /** Keeps it on a line in this direction. Default: none. */
  axis?: VectorInput;
}

/** What `findFreePosition` takes. */
export interface FreePositionOptions extends PlaneOptions {
  /** Where to look from. `plane` and `axis` pass through it. Default: the body's position. */
  near?: VectorInput;
  /** How far to look, in world units. Default: without end. */
  maxDistance?: number;
  /** Also keeps solid bodies out of sensors, such as door swings, both in the list and around it. Default: false. */
  sensors?: boolean;
}

/** What `slideTo` and `snapToNearby` take. */
export interface SlideOptions extends PlaneOptions {
  /** Kept from what the move runs into, but not from what the body is already nearer to. In world units. Default: 0. */
  gap?: number;
}

/** What `turnTo` takes. */
export interface TurnOptions extends SlideOptions {
  /** Lets the body move, within `plane`, off what is in the way. Default: false. */
  nudge?: boolean;
}

/** How a body overlaps another. */
export interface Overlap {
  /** The body that it overlaps. */
  other: RigidBody;
  /** How far the body must move against `normal` to get out, in world units. */
  depth: number;
  /** A unit vector from the body to `other`. */
  normal: Vector;
  /** Where they overlap, in world space. */
  point: Vector;
}

/** How a move ended. */
export interface MoveResult {
  /** What the body stopped against. Empty if nothing stopped it. */
  blockedBy: RigidBody[];
}

/** How a snap ended. */
export interface SnapResult {
  /** The bodies to which a gap was closed. Empty if nothing changed. */
  snappedTo: RigidBody[];
}
