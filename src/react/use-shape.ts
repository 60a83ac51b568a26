'use client';
import { use } from 'react';
import type { Object3D } from 'three';
import type { Shape } from '../engine/index.js';
import type { ColliderKind } from '../three/fit/fit-options.js';
import { keptShape, type UseShapeOptions } from '../three/fit/shape-from-async.js';

/**
 * Suspends while `shapeFromObjectAsync` fits a shape, and from then on gives that shape for that object. An error goes
 * to the nearest error boundary. It needs no `<World>`.
 */
export function useShape(
  object: Object3D,
  kind: ColliderKind = 'auto',
  options: UseShapeOptions = {},
): Shape {
  return use(keptShape(object, kind, options));
}
