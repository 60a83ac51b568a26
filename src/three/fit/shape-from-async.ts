import type { BufferGeometry, Object3D } from 'three';
import type { Shape } from '../../engine/index.js';
import { readOptions, refuse } from '../../engine/math/input.js';
import type { ColliderKind, FitOptions } from './fit-options.js';
import { appendGeometryState } from './geometry.js';
import { sameItems } from './memo.js';
import { appendPlacement, refuseEmpty, sightingOf, type Sighting } from './model.js';
import { FIT_OPTIONS, fitSighting } from './shape-from.js';
import { runInSlices, type ProgressOptions } from './slices.js';

/** The options of `shapeFromObjectAsync`. */
export interface AsyncFitOptions extends FitOptions, ProgressOptions {}

/** The options of `useShape`. It has no `signal`, as other components may wait for the same shape. */
export type UseShapeOptions = Omit<AsyncFitOptions, 'signal'>;

/** How many fits are kept for an object, and for the models that start with one geometry. */
const MOST_KEPT = 256;

function checkListener(onProgress: unknown): void {
  if (onProgress !== undefined && typeof onProgress !== 'function')
    refuse('onProgress', 'a function', onProgress);
}

/**
 * `shapeFromObject`, with the same result, a few milliseconds at a time. It fits the object as it stands at the call.
 * Errors reject.
 */
export async function shapeFromObjectAsync(
  object: Object3D,
  kind: ColliderKind = 'auto',
  options: AsyncFitOptions = {},
): Promise<Shape> {
  const known = [...FIT_OPTIONS, 'signal', 'onProgress'];
  const { signal, onProgress, ...rest } = readOptions('shapeFromObjectAsync options', options, known);
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function')
    refuse('signal', 'an AbortSignal', signal);
  checkListener(onProgress);
  return runInSlices(fitSighting(sightingOf(object), kind, rest), { signal, onProgress });
}

interface KeptFit {
  promise: Promise<Shape>;
  isOver?: boolean;
  onProgress?(share: number): void;
}

const kept = new WeakMap<Object3D | BufferGeometry, { key: unknown[]; fit: KeptFit }[]>();

function keep(owner: Object3D | BufferGeometry, key: unknown[], make: () => KeptFit): KeptFit {
  const list = kept.get(owner) ?? [];
  const found = list.find((entry) => sameItems(entry.key, key));
  if (found) return found.fit;
  const fit = make();
  kept.set(owner, [{ key, fit }, ...list.slice(0, MOST_KEPT - 1)]);
  return fit;
}

function keyOf({ drawings, scale }: Sighting): unknown[] {
  const key: unknown[] = [...scale];
  drawings.forEach((drawing, i) => {
    const { geometry, range, pose } = drawing;
    appendGeometryState(geometry, key).push(range.start, range.count);
    for (const item of pose?.key ?? []) key.push(item);
    appendPlacement(key, drawing, drawings[i - 1]);
  });
  return key;
}

/**
 * The same promise for the same arguments, as Suspense needs, whatever the object does later. A new object that draws
 * the same gets it too, since a component that suspends loses the clone that it made, and makes another.
 */
export function keptShape(object: Object3D, kind: ColliderKind, options: UseShapeOptions): Promise<Shape> {
  const { onProgress, ...rest } = readOptions('useShape options', options, [...FIT_OPTIONS, 'onProgress']);
  checkListener(onProgress);
  const inputs = [kind, ...FIT_OPTIONS.map((name) => rest[name as keyof FitOptions])];
  const fit = keep(object, inputs, () => {
    const sighting = sightingOf(object);
    const { geometry } = sighting.drawings[0] ?? refuseEmpty();
    return keep(geometry, [...inputs, ...keyOf(sighting)], () => {
      const made: KeptFit = {
        promise: runInSlices(fitSighting(sighting, kind, rest), {
          onProgress: (share) => made.onProgress?.(share),
        }).finally(
          // Or the cache would keep a component's closure alive.
          () => Object.assign(made, { onProgress: undefined, isOver: true }),
        ),
      };
      return made;
    });
  });
  if (onProgress && !fit.isOver) fit.onProgress = onProgress;
  return fit.promise;
}
