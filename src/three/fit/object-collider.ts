import type { Shape } from '../../engine/index.js';
import type { ColliderSource } from './collider-source.js';
import { readModelState } from './meshes.js';
import type { ColliderKind, FitOptions } from './fit-options.js';
import { modelOf } from './model.js';
import { MovingMeshes } from './moving-meshes.js';
import { readFitOptions } from './shape-from.js';
import { ScaledShape } from './moved-shape.js';

/** How a body made from meshes gets its collider. */
export interface ColliderProps {
  /** The collider, used as it is unless `scaleShape`. Default: one is fitted to the meshes. */
  shape?: Shape;
  /** Whether a `shape` grows and stretches with the scale, as a fitted collider does. Default: false. */
  scaleShape?: boolean;
  /** What to fit. False fits nothing, for a joint's anchor that nothing hits. Default: `'auto'`. */
  collider?: ColliderKind | false;
  /** Tunes the fit, as `shapeFromObject`'s options do. */
  colliderOptions?: Omit<FitOptions, 'type'>;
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
    fit: (object, _, type, memory) =>
      (memory.meshes ??= new MovingMeshes()).fit(
        modelOf(object),
        collider,
        readFitOptions({ ...colliderOptions, type }),
      ),
    readMeshState: readModelState,
    mayLoad,
  };
}
