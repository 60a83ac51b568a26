/** A linear and an angular vector of both bodies in each lane of a block, such as their velocities and spins. */
import { Lane, gather, minus, view } from '../lane';
import { at, dot } from '../vectors';
import { Block } from './block';
import { Jacobian } from './jacobian';

/** Offsets in lanes. */
export const enum Pair {
  LinearA = 0,
  AngularA = 3,
  LinearB = 6,
  AngularB = 9,
  Size = 12,
}

/** Fills `pair` with the linear vector at `word` of both bodies, and the angular one that follows it. */
export function gatherPair(pair: usize, block: usize, word: i32): void {
  gather(at(pair, Pair.LinearA), at(block, Block.BodyA), word);
  gather(at(pair, Pair.AngularA), at(block, Block.BodyA), word + 4);
  gather(at(pair, Pair.LinearB), at(block, Block.BodyB), word);
  gather(at(pair, Pair.AngularB), at(block, Block.BodyB), word + 4);
}

/** The address, to read from, of one part of what `gatherPair` would fill `pair` with. */
export function viewPart(pair: usize, part: Pair, block: usize, word: i32): usize {
  const isAngular = part == Pair.AngularA || part == Pair.AngularB;
  const bodies = at(block, part < Pair.LinearB ? Block.BodyA : Block.BodyB);
  return view(at(pair, part), bodies, isAngular ? word + 4 : word);
}

/** The linear part of J v, which is the same for all of a manifold's points: e · vB − e · vA. */
export function linearAlong(linearA: usize, linearB: usize, direction: usize): Lane {
  return minus(dot(direction, linearB), dot(direction, linearA));
}

/** The angular part of J v: (rB × e) · ωB − (rA × e) · ωA. */
export function angularAlong(angularA: usize, angularB: usize, jacobian: usize): Lane {
  return minus(
    dot(at(jacobian, Jacobian.AngularB), angularB),
    dot(at(jacobian, Jacobian.AngularA), angularA),
  );
}
