'use client';
import { useState, type RefObject } from 'react';
import type { Overlap, OverlapOptions, RigidBody, SignedDistance } from '../../engine/index.js';
import { refuse } from '../../engine/math/input.js';
import type { DistanceOptions } from '../../engine/movement/measuring/index.js';
import { useDriver } from '../world-context.js';
import { type BodyOrRef, readBodyOrRef } from '../../three/body-or-ref.js';
import { isZoneOf } from '../../three/measure/nesting.js';
import { watchDistance, watchOverlaps } from '../../three/measure/watch-measurement.js';
import { useEachFrame } from './use-each-frame.js';

/**
 * What a body overlaps, deepest first. A sensor that is nested in a body leaves out that product and its parts. The
 * component renders again only when the answer changes.
 */
export function useOverlaps(
  bodyRef: RefObject<RigidBody | null>,
  options: Omit<OverlapOptions, 'within'> & { within?: BodyOrRef } = {},
): readonly Overlap[] {
  const { filter = () => true } = options;
  if (typeof filter !== 'function') refuse('useOverlaps filter', 'a function', filter);
  const [read] = useState(watchOverlaps);
  const counts = (other: RigidBody): boolean => !isZoneOf(bodyRef.current!, other) && filter(other);
  return useEachFrame(useDriver('useOverlaps'), () =>
    read(bodyRef.current, {
      ...options,
      within: readBodyOrRef('useOverlaps within', options.within),
      filter: counts,
    }),
  );
}

/**
 * The signed distance between two bodies in world units, with its two ends; null while either is missing. The
 * component renders again only when the answer changes.
 */
export function useClearance(
  aRef: RefObject<RigidBody | null>,
  bRef: RefObject<RigidBody | null>,
  options?: DistanceOptions,
): SignedDistance | null {
  const [read] = useState(watchDistance);
  return useEachFrame(useDriver('useClearance'), () => read(aRef.current, bRef.current, options));
}
