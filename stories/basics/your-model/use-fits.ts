import { useEffect, useState } from 'react';
import { type ColliderKind, saveShape, type Shape, shapeFromObjectAsync } from 'react-three-bodies';
import { type Model, uncached } from './models.js';

export const KINDS: ColliderKind[] = ['box', 'sphere', 'hull', 'auto', 'mesh', 'parts'];

export interface Fit {
  shape: Shape;
  milliseconds: number;
  bytes: Uint8Array;
}

/** A kind that is still to come has no entry. */
export type Fits = Partial<Record<ColliderKind, Fit | Error>>;

/** Fits each kind in turn, and gives up if another model comes. `onProgress` must be a stable function. */
export function useFits(model: Model | undefined, onProgress: (share: number) => void): Fits {
  const [done, setDone] = useState<{ model: Model; fits: Fits }>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    async function fitAll(model: Model) {
      let fits: Fits = {};
      for (const [i, kind] of KINDS.entries()) {
        const start = performance.now();
        try {
          const shape = await shapeFromObjectAsync(uncached(model.object), kind, {
            signal,
            onProgress: (share) => onProgress((i + share) / KINDS.length),
          });
          fits = {
            ...fits,
            [kind]: { shape, milliseconds: performance.now() - start, bytes: saveShape(shape) },
          };
        } catch (error) {
          fits = { ...fits, [kind]: error };
        }
        if (signal.aborted) return;
        onProgress((i + 1) / KINDS.length);
        setDone({ model, fits });
      }
    }
    onProgress(0);
    if (model) void fitAll(model);
    return () => controller.abort();
  }, [model, onProgress]);
  return done && done.model === model ? done.fits : {};
}
