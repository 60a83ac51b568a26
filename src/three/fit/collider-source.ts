import type { Object3D, Vector3 } from 'three';
import type { BodyType, Shape } from '../../engine/index.js';
import type { MeshStateReader } from './mesh-change-detector.js';
import type { Model } from './model.js';
import type { HeldPose } from './pose.js';
import type { MovingMeshes } from './moving-meshes.js';
import type { ScaledShape } from './moved-shape.js';

/** A shape, or false for an anchor, which has none. */
export type Collider = Shape | false;

/** What a body keeps from its earlier fits. The fit itself fills it, so that `<Box>` downloads none of that code. */
export interface FitMemory {
  meshes?: MovingMeshes;
  scaled?: ScaledShape;
  pose?: HeldPose;
  /** What `refit: false` has read. While there is one, the meshes are not watched. */
  model?: Model;
}

/** How a component gets its shape. */
export interface ColliderSource {
  /** The shape in the object's frame at this world scale. */
  fit(object: Object3D, scale: Vector3, type: BodyType | undefined, memory: FitMemory): Collider;
  /** What `fit` reads from props. A new value refits. */
  inputs: unknown;
  /** For a fit that reads meshes: lists what it reads from them, or nothing if there is no mesh. */
  readMeshState?: MeshStateReader;
  /** Whether meshes may still be on their way, in which case their absence is not reported at once. */
  mayLoad?: boolean;
}
