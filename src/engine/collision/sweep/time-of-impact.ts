import type { ConvexShape, Shape } from '../../shapes/shape.js';
import { Advancement } from './conservative-advancement.js';
import { MovingShape } from './moving-shape.js';
import type { Sweep } from './sweep.js';

export const advancement = new Advancement();
const wholeA = new MovingShape();
const wholeB = new MovingShape();

/** Brings the earliest impact forward to that of two convex shapes. */
export function sweepConvex(first: MovingShape, second: MovingShape): void {
  const { motion } = advancement;
  // An axis turns with A, so it lasts longest when A is the larger.
  const { a, b } = first.reach >= second.reach ? motion.set(first, second) : motion.set(second, first);
  advancement.search(a.shape as ConvexShape, b.shape as ConvexShape);
}

/**
 * The first time in [0, 1] at which two moving shapes overlap by `depth`, or 1 if they never do. Parts that
 * start out overlapping are stopped before they go much deeper, and far sooner if `isFirm`.
 */
export function timeOfImpact(
  a: Shape,
  sweepA: Sweep,
  b: Shape,
  sweepB: Sweep,
  depth: number,
  isFirm: boolean,
): number {
  advancement.isFirm = isFirm;
  advancement.depth = depth;
  advancement.earliest = 1;
  wholeA.set(a, sweepA, null);
  wholeB.set(b, sweepB, null);
  const algorithms = a.algorithms ?? b.algorithms;
  if (algorithms) algorithms.sweep(wholeA, wholeB, 0);
  else sweepConvex(wholeA, wholeB);
  return advancement.earliest;
}
