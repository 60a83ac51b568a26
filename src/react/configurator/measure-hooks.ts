'use client';
import { useState, type RefObject } from 'react';
import type { Overlap, RigidBody, SignedDistance } from '../../engine/index.js';
import { useDriver } from '../world-context.js';
import { watchDistance, watchOverlaps } from '../../three/measure/watch-measurement.js';
import { useEachFrame } from './use-each-frame.js';

/** What a body overlaps, deepest first. The component renders again only when the answer changes. */
export function useOverlaps(bodyRef: RefObject<RigidBody | null>): readonly Overlap[] {
  const [read] = useState(watchOverlaps);
  return useEachFrame(useDriver('useOverlaps'), () => read(bodyRef.current));
}

/**
 * The signed distance between two bodies in world units, with its two ends; null while either is missing. The
 * component renders again only when the answer changes.
 */
export function useClearance(
  aRef: RefObject<RigidBody | null>,
  bRef: RefObject<RigidBody | null>,
): SignedDistance | null {
  const [read] = useState(watchDistance);
  return useEachFrame(useDriver('useClearance'), () => read(aRef.current, bRef.current));
}
