'use client';
import { useMemo } from 'react';
import type { BufferGeometry } from 'three';
import type { GeometryArgs } from '../three/fit/primitive-collider.js';
import { isDisposed } from '../three/bindings/resources.js';

export type GeometryClass = new (...args: never[]) => BufferGeometry;

/** The latest shared geometry of each class, so that a run of equal components builds and uploads just one. */
const latest = new Map<GeometryClass, { geometry: BufferGeometry; key: string }>();

function supply(Geometry: GeometryClass, args: GeometryArgs, key: string, isShared: boolean): BufferGeometry {
  const shared = isShared && latest.get(Geometry);
  if (shared && shared.key === key && !isDisposed(shared.geometry)) return shared.geometry;
  const geometry = new Geometry(...(args as never[]));
  if (isShared) latest.set(Geometry, { geometry, key });
  return geometry;
}

/** A geometry that follows the value of `args`. The caller sees to its disposal. */
export function useGeometry(Geometry: GeometryClass, args: GeometryArgs, isShared: boolean): BufferGeometry {
  const key = args.join();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for `args`, which is new on each render.
  return useMemo(() => supply(Geometry, args, key, isShared), [Geometry, key, isShared]);
}
