/**
 * Restitution, in a pass of its own after the substeps, as in Box2D. By then the substeps have stopped the
 * approach, and this adds the rebound.
 *
 * A point bounces if it was closing faster than `BounceSpeed` as the step began, and took an impulse during the
 * step. With u₀ that closing speed, a the bodies' relative acceleration along the normal and e the coefficient of
 * restitution:
 *
 *   u² = u₀² + 2 a (s − s₀)        λ′ = max(0, λ − m (J v − e u))
 *
 * u is the speed at impact. It counts what the last of the fall added, or the height of a bounce would depend on
 * where in the step the impact came. The second equation is the rigid normal constraint of `solve.ts` with a bias
 * of −e u. Each block is visited once, so a bounce is not passed along a row of bodies.
 */
import { Header, SolverBody } from '../../layout';
import { Lane, anyAbove, gather, ifAbove, minus, most, negated, root, splat, times } from '../lane';
import { headerFloat } from '../records';
import { Scratch } from '../scratch';
import { LANE_BYTES, at, dot, plusTimes, read, write } from '../vectors';
import { Block, POINT_BYTES, Point, canTwist, endOf, firstPoint } from './block';
import { Pass, solveBlock, updateSeparations } from './solve';

/** For a manifold of several points. Enough for a box that lands flat to leave without spin. */
const ITERATIONS = 8;

const ACCELERATION_A: usize = Scratch.Restitution;
const ACCELERATION_B: usize = ACCELERATION_A + 3 * LANE_BYTES;

function accelerationAlongNormal(block: usize): Lane {
  const normal = at(block, Block.Normal);
  gather(ACCELERATION_A, at(block, Block.BodyA), SolverBody.Acceleration);
  gather(ACCELERATION_B, at(block, Block.BodyB), SolverBody.Acceleration);
  return minus(dot(normal, ACCELERATION_B), dot(normal, ACCELERATION_A));
}

/**
 * Sets the block up so that `solveBlock` can be used again: each point's `Separation` becomes its bias −e u, and a
 * point that does not bounce gets an effective mass of 0, which leaves its impulse alone. Says whether any
 * bounces.
 */
function prepareBounce(block: usize): bool {
  const zero = splat(0),
    restitution = read(block, Block.Restitution);
  const twiceAcceleration = times(splat(2), accelerationAlongNormal(block));
  let any = false;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    const closingSpeed = read(point, Point.ClosingSpeed);
    const travel = minus(read(point, Point.Separation), read(point, Point.StartSeparation));
    const impact = root(most(zero, plusTimes(times(closingSpeed, closingSpeed), twiceAcceleration, travel)));
    const rebound = ifAbove(read(point, Point.TotalImpulse), zero, times(restitution, impact), zero);
    const speed = ifAbove(closingSpeed, splat(headerFloat(Header.BounceSpeed)), rebound, zero);
    write(point, Point.Separation, negated(speed));
    write(point, Point.EffectiveMass, ifAbove(speed, zero, read(point, Point.EffectiveMass), zero));
    any = any || anyAbove(speed, zero);
  }
  return any;
}

/** Subtracting λ before the solve and adding it after leaves the bounce in `TotalImpulse`. */
function addToTotals(block: usize, sign: f32): void {
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    const impulse = ifAbove(read(point, Point.EffectiveMass), splat(0), read(point, Point.Impulse), splat(0));
    write(point, Point.TotalImpulse, plusTimes(read(point, Point.TotalImpulse), impulse, splat(sign)));
  }
}

export function applyRestitution(block: usize): void {
  if (!anyAbove(read(block, Block.Restitution), splat(0))) return;
  if (prepareBounce(block)) {
    addToTotals(block, -1);
    for (let iteration = canTwist(block) ? ITERATIONS : 1; iteration > 0; iteration--)
      solveBlock(block, Pass.Restitution, iteration);
    addToTotals(block, 1);
  }
  // Puts back the separations that `prepareBounce` overwrote.
  updateSeparations(block);
}
