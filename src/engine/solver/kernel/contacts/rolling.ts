/**
 * Rolling friction, as in Box3D: an angular impulse λ against the bodies' relative spin, about any axis. With the
 * manifold's `RollingArm` μ r, and its normal impulses λᵢ:
 *
 *   K = IA⁻¹ + IB⁻¹        λ′ = λ − m (ωB − ωA), shortened to μ r Σ λᵢ if need be
 *
 * m is one mass for all axes, for the reason that `friction.ts` gives: 1 / m is K's largest row sum. Few manifolds have
 * rolling friction, so for speed a block keeps nothing for it, and λ stays in the manifold.
 */
import { SolverBody, SolverManifold } from '../../layout';
import { Lane, anyAbove, gather, ifAbove, most, negated, plus, root, splat, times } from '../lane';
import { Scratch } from '../scratch';
import {
  LANE_BYTES,
  addScaled,
  at,
  copy,
  dot,
  inverseOrZero,
  magnitude,
  read,
  scale,
  scatterVector,
  subtract,
  transform,
} from '../vectors';
import { Block, POINT_BYTES, Point, endOf, firstPoint } from './block';

/** IA⁻¹ and then IB⁻¹, as xx yy zz xy xz yz. */
const INERTIAS: usize = Scratch.Rolling;
const OLD: usize = INERTIAS + 12 * LANE_BYTES;
const IMPULSE: usize = OLD + 3 * LANE_BYTES;
const SPIN: usize = IMPULSE + 3 * LANE_BYTES;
const CHANGE: usize = SPIN + 3 * LANE_BYTES;

export function canRoll(block: usize): bool {
  return anyAbove(read(block, Block.RollingArm), splat(0));
}

/** Reads both inertias, and λ into `OLD`. */
function begin(block: usize): void {
  for (let side = 0; side < 2; side++) {
    gather(at(INERTIAS, 6 * side), at(block, Block.BodyA + side), SolverBody.InertiaDiagonal);
    gather(at(INERTIAS, 6 * side + 3), at(block, Block.BodyA + side), SolverBody.InertiaSkew);
  }
  gather(OLD, at(block, Block.Manifold), SolverManifold.RollImpulse);
}

/** Adds what `OLD`, as an impulse on A, does to one of both bodies' spins. */
function applyOld(block: usize, word: SolverBody): void {
  for (let side = 0; side < 2; side++) {
    transform(CHANGE, at(INERTIAS, 6 * side), OLD);
    gather(SPIN, at(block, Block.BodyA + side), word);
    addScaled(SPIN, CHANGE, splat(side ? -1 : 1));
    scatterVector(at(block, Block.TargetA + side), word, SPIN);
  }
}

/** Subtracts λ from the free spins: see `warm-start.ts`. */
export function warmStartRolling(block: usize): void {
  begin(block);
  applyOld(block, SolverBody.FreeSpin);
}

function sizeOfEntry(entry: i32): Lane {
  return magnitude(plus(read(INERTIAS, entry), read(INERTIAS, 6 + entry)));
}

export function resistRolling(block: usize): void {
  begin(block);
  let largest = splat(0),
    pressure = splat(0);
  for (let row = 0; row < 3; row++) {
    const offDiagonal = plus(sizeOfEntry(row == 2 ? 4 : 3), sizeOfEntry(row == 0 ? 4 : 5));
    largest = most(largest, plus(sizeOfEntry(row), offDiagonal));
  }
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES)
    pressure = plus(pressure, read(point, Point.Impulse));

  gather(SPIN, at(block, Block.BodyB), SolverBody.Spin);
  gather(CHANGE, at(block, Block.BodyA), SolverBody.Spin);
  subtract(SPIN, SPIN, CHANGE);
  copy(IMPULSE, OLD);
  addScaled(IMPULSE, SPIN, negated(inverseOrZero(largest)));
  const limit = times(read(block, Block.RollingArm), pressure),
    size = root(dot(IMPULSE, IMPULSE));
  scale(IMPULSE, IMPULSE, ifAbove(limit, size, splat(1), times(limit, inverseOrZero(size))));
  scatterVector(at(block, Block.Manifold), SolverManifold.RollImpulse, IMPULSE);
  subtract(OLD, OLD, IMPULSE);
  applyOld(block, SolverBody.Spin);
}
