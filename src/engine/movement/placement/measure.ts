import { readBoolean, readNonNegative } from '../../math/input.js';
import { Vec3 } from '../../math/vec3.js';
import { Mover } from './mover.js';
import type { Bodies, Overlap, OverlapOptions } from './placement-types.js';

/** As a share of the touching distance: the least tolerance, below which rounding would decide. */
const LEAST_TOLERANCE = 1e-5;

/** The solid bodies that a body overlaps, deepest first. Touching is not overlapping. */
export function overlapsOf(body: Bodies, options: OverlapOptions = {}): Overlap[] {
  const mover = new Mover(body, options);
  let { tolerance } = options;
  if (tolerance !== undefined) {
    tolerance = Math.max(readNonNegative('tolerance', tolerance), LEAST_TOLERANCE * mover.touch);
  }
  const hasDepth = readBoolean('depth', options.depth ?? true);
  const overlaps = mover.overlapped(tolerance).map((obstacle) => {
    if (!hasDepth)
      return { other: obstacle.body, depth: 0, normal: new Vec3().export(), point: mover.position.export() };
    const { distance, normal, pointA, pointB } = mover.separationFrom(obstacle);
    const point = pointA.add(pointB).scale(0.5).export();
    return { other: obstacle.body, depth: -distance, normal: normal.export(), point };
  });
  overlaps.sort((first, second) => second.depth - first.depth);
  // It may stick out through several walls of `within`.
  return overlaps.filter(({ other }, i) => overlaps.findIndex((it) => it.other === other) === i);
}
