'use client';
import { useEffect, useMemo } from 'react';
import type { BufferGeometry } from 'three';
import type { GeometryArgs } from '../three/primitive-shapes.js';

export type GeometryClass = new (...args: never[]) => BufferGeometry;

interface Held {
  readonly geometry: BufferGeometry;
  readonly key: string;
  users: number;
}

/** The latest shared geometry of each class, so that a run of equal components builds and uploads just one. */
const latest = /* @__PURE__ */ new Map<GeometryClass, Held>();

function hold(Geometry: GeometryClass, args: GeometryArgs, key: string, isShared: boolean): Held {
  let held = isShared && latest.get(Geometry);
  if (held && held.key === key) return held;
  held = { geometry: new Geometry(...(args as never[])), key, users: 0 };
  if (isShared) latest.set(Geometry, held);
  return held;
}

/** A geometry that follows the value of `args`, and is disposed of when its last user goes. */
export function useGeometry(Geometry: GeometryClass, args: GeometryArgs, isShared: boolean): BufferGeometry {
  const key = args.join();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for `args`, which is new on each render.
  const held = useMemo(() => hold(Geometry, args, key, isShared), [Geometry, key, isShared]);
  useEffect(() => retain(Geometry, held), [Geometry, held]);
  return held.geometry;
}

function retain(Geometry: GeometryClass, held: Held): () => void {
  held.users++;
  return () => {
    if (--held.users > 0) return;
    held.geometry.dispose();
    if (latest.get(Geometry) === held) latest.delete(Geometry);
  };
}
