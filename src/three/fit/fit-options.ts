import type { BodyType, DecomposeOptions, VectorInput } from '../../engine/index.js';

/**
 * How a collider is fitted to meshes.
 * - `'auto'`: a primitive for each mesh that is one. Others are `'mesh'`, or on a dynamic body a hull each.
 * - `'box'`, `'sphere'`, `'hull'`: one around everything.
 * - `'mesh'`: the triangles themselves, for fixed and kinematic bodies.
 * - `'parts'`: several hulls that follow a concave surface, for dynamic bodies.
 */
export type ColliderKind = 'auto' | 'box' | 'sphere' | 'hull' | 'mesh' | 'parts';

export const COLLIDER_KINDS: readonly ColliderKind[] = ['auto', 'box', 'sphere', 'hull', 'mesh', 'parts'];

/** The options of `shapeFromObject`. */
export interface FitOptions extends DecomposeOptions {
  /** The type of the body that the shape is for, which `'auto'` chooses by. Default: `'dynamic'`. */
  type?: BodyType;
  /** The most vertices in a hull, 4 or more. Default: all for `'hull'`, and for `'auto'` and `'parts'` 64, or what a round model needs. */
  maxVertices?: number;
  /** Leaves closed meshes empty, so that bodies can be inside. Default: for meshes drawn with `BackSide`. */
  hollow?: boolean;
  /** Gives open meshes an inside by covering their holes, as a cabinet with no underside needs. Default: false. */
  solid?: boolean;
}

/** The options of `shapeFromGeometry`. */
export interface GeometryFitOptions extends FitOptions {
  /** Scales the geometry, evenly or along each axis. Default: 1. */
  scale?: VectorInput | number;
}
