'use client';
import { useMemo } from 'react';
import type { BufferGeometry } from 'three';
import type { GeometryArgs } from '../three/fit/primitive-collider.js';
import { type GeometryClass, sharedGeometry } from '../three/bindings/shared-geometry.js';

/** A geometry that follows the value of `args`. The caller sees to its disposal. */
export function useGeometry(Geometry: GeometryClass, args: GeometryArgs, isShared: boolean): BufferGeometry {
  const key = args.join();
  return useMemo(
    () => (isShared ? sharedGeometry(Geometry, args) : new Geometry(...(args as never[]))),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for `args`, which is new on each render.
    [Geometry, key, isShared],
  );
}
