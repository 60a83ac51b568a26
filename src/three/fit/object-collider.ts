import type { Shape } from '../../engine/index.js';
import { readBoolean } from '../../engine/math/input.js';
import { finish } from '../../engine/shapes/job.js';
import type { ColliderSource } from './collider-source.js';
import { readModelState } from './meshes.js';
import type { ColliderKind, FitOptions } from './fit-options.js';
import { HeldPose } from './pose.js';
import { Model, modelOf, sightingOf } from './model.js';
import { MovingMeshes } from './moving-meshes.js';
import { readFitOptions } from './shape-from.js';
import { ScaledShape } from './moved-shape.js';

/** How a body made from meshes gets its collider. */
export interface ColliderProps {
  /** The collider, used as it is unless `scaleShape`. Default: one is fitted to the meshes. */
  shape?: Shape;
  /** Whether a `shape` grows and stretches with the scale, as a fitted collider does. Default: false. */
  scaleShape?: boolean;
  /**
   * What to fit. `'auto'` fits each mesh by itself. `'box'`, `'sphere'` and `'hull'` go around them all. `'mesh'` is the
   * triangles, for a body that is not dynamic, and `'parts'` is hulls that follow a concave surface. False fits nothing,
   * for a joint's anchor that nothing hits. Default: `'auto'`.
   */
  collider?: ColliderKind | false;
  /** Tunes the fit, as `shapeFromObject`'s options do. */
  colliderOptions?: Omit<FitOptions, 'type'> & {
    /** False reads the meshes once, and keeps that collider whatever they do. Default: true. */
    refit?: boolean;
  };
}

const NO_COLLIDER: ColliderSource = { inputs: false, fit: () => false };

/** The given shape, none, or one fitted to all the meshes below an object. */
export function objectCollider(
  { shape, scaleShape, collider = 'auto', colliderOptions }: ColliderProps,
  mayLoad: boolean,
): ColliderSource {
  if (shape !== undefined) {
    const fit: ColliderSource['fit'] = (_, scale, __, memory) =>
      shape && scaleShape ? (memory.scaled ??= new ScaledShape()).of(shape, scale) : shape;
    // Offered on every render: the body keeps its own unless this one is a different solid.
    return { inputs: fit, fit, mayLoad };
  }
  if (collider === false) return NO_COLLIDER;
  return {
    inputs: [collider, colliderOptions],
    fit(object, scale, type, memory) {
      const { refit = true, ...options } = colliderOptions ?? {};
      readBoolean('refit', refit);
      const model = memory.model
        ? new Model(memory.model.placements, scale.clone())
        : finish(modelOf(sightingOf(object, (memory.pose ??= new HeldPose()))));
      const shape = (memory.meshes ??= new MovingMeshes()).fit(
        model,
        collider,
        readFitOptions({ ...options, type }),
      );
      if (!refit) memory.model = model;
      return shape;
    },
    readMeshState: readModelState,
    mayLoad,
  };
}
