import type { Aabb } from '../math/aabb.js';
import type { Transform } from '../math/transform.js';
import type { Vec3 } from '../math/vec3.js';
import type { Feature } from './feature.js';
import type { Ray } from './ray.js';
import type { ConvexShape } from './shape.js';

/** What every kind of shape does. Unless a transform is given, all is in the shape's own frame. */
export interface ShapeOperations<Kind> {
  /** Fills `out` with a box around the shape as `transform` places it. A tighter one makes fewer pairs. */
  bounds(shape: Kind, transform: Transform, out: Aabb): Aabb;
  /** Tells `ray` where it enters the shape. */
  castRay(shape: Kind, ray: Ray): void;
  /** Adds the lines of the overlay's wireframe, as x y z of each end. */
  outline(shape: Kind, lines: number[]): void;
}

/**
 * What a convex kind does besides. Contacts, distances, sweeps and placement need nothing more. They work on the
 * shape's core, and add its `convexRadius` afterwards.
 */
export interface ConvexOperations extends ShapeOperations<ConvexShape> {
  /** Whether the core itself is curved, so that its support points are not among `core.vertices`. */
  readonly isCurved: boolean;
  /** Whether it is the same however it is turned about its y axis. A sphere, which has paths of its own, says no. */
  readonly isAxisymmetric: boolean;
  /**
   * Fills `out` with the point of the core that lies farthest along `direction`, and returns that vertex's number.
   * `start` is the last answer, from which a search may set out.
   */
  support(shape: ConvexShape, direction: Vec3, out: Vec3, start: number): number;
  /** Picks the flat face to rest on along `feature.direction`, if there is one. Left out by a shape with none. */
  chooseFace?(shape: ConvexShape, feature: Feature, start: number): void;
  /** Gives `feature` the corners of that face, or else of the edge or point that is farthest along its direction. */
  addCorners(shape: ConvexShape, feature: Feature): void;
}
