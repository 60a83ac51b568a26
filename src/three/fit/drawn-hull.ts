import type { BufferGeometry } from 'three';
import { convexHull, type HullShape } from '../../engine/index.js';
import type { ColliderSource } from './collider-source.js';
import { hullCollider } from './hull-collider.js';
import { hullGeometry } from './hull-geometry.js';

export type HullPoints = Parameters<typeof convexHull>[0];

/** The hull of some points, as a collider and as a geometry that draws it. Bad points give no geometry. */
export function drawnHull(
  points: HullPoints,
  maxVertices?: number,
): { geometry?: BufferGeometry; collider: ColliderSource } {
  let hull: HullShape | undefined;
  const hullOf = (): HullShape => (hull ??= convexHull(points, { maxVertices }));
  const collider = hullCollider(hullOf, hullOf);
  try {
    return { geometry: hullGeometry(hullOf()), collider };
  } catch {
    // The binding meets the same error and reports it, so the canvas lives on.
    return { collider };
  }
}
