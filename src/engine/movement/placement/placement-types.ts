import type { Vector } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';

/** The two world axes that a move may use: `'xz'` for a floor, the others for walls. */
export type SlidePlane = 'xz' | 'xy' | 'yz';

/** What every placement function takes. */
export interface PlacementOptions {
  /** Returns false for a body to be left out. Default: every solid body that the collision groups let it meet. */
  filter?: (other: RigidBody) => boolean;
}

/** What `overlapsOf` takes. */
export interface OverlapOptions extends PlacementOptions {
  /** The depth up to which bodies only touch, in world units. Default: 0.1 mm, or with a dynamic body the solver's slop. */
  tolerance?: number;
}

/** What `findFreePosition` takes. */
export interface PlaneOptions extends PlacementOptions {
  /** Leaves the third coordinate as it is. Default: all three may change. */
  plane?: SlidePlane;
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
