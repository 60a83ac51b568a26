/**
 * Warm starts a step's first substep with the impulses λ that each manifold kept from the last step.
 *
 * `integrateVelocities` warm starts a body by adding its velocity less its free velocity (see `integrate.ts`). The
 * two are equal as a step begins, so this subtracts M⁻¹Jᵀλ from the free velocity. An impulse pushes B along its
 * direction and A against it, so subtracting it adds to A and takes from B.
 */
import { SolverBody } from '../../layout';
import { Lane, negated, splat } from '../lane';
import { Scratch } from '../scratch';
import {
  LANE_BYTES,
  addProduct,
  addScaled,
  at,
  isKnownZero,
  read,
  scale,
  scatterVector,
  set,
} from '../vectors';
import { Block, POINT_BYTES, Point, canTwist, endOf, firstPoint } from './block';
import { Jacobian } from './jacobian';
import { Pair, gatherPair } from './pair';

/** The `Pair` of free velocities. */
const FREE: usize = Scratch.WarmStart;
/** The sum of the linear impulses on B. */
const IMPULSE: usize = FREE + Pair.Size * LANE_BYTES;

function subtractFromSpins(pair: usize, responseA: usize, responseB: usize, impulse: Lane): void {
  addScaled(at(pair, Pair.AngularA), responseA, impulse);
  addScaled(at(pair, Pair.AngularB), responseB, negated(impulse));
}

/** The linear part is only summed here, and subtracted once for the whole manifold. */
function subtractImpulse(pair: usize, jacobian: usize, direction: usize, impulse: Lane): void {
  if (isKnownZero(impulse)) return;
  subtractFromSpins(pair, at(jacobian, Jacobian.ResponseA), at(jacobian, Jacobian.ResponseB), impulse);
  addScaled(IMPULSE, direction, impulse);
}

/** Subtracts the spins that the block's impulses give from those of `pair`. */
export function subtractImpulses(pair: usize, block: usize): void {
  set(IMPULSE, splat(0), splat(0), splat(0));
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    subtractImpulse(pair, point, at(block, Block.Normal), read(point, Point.Impulse));
  }
  subtractImpulse(
    pair,
    at(block, Block.SlideJacobian1),
    at(block, Block.Tangent1),
    read(block, Block.SlideImpulse1),
  );
  subtractImpulse(
    pair,
    at(block, Block.SlideJacobian2),
    at(block, Block.Tangent2),
    read(block, Block.SlideImpulse2),
  );
  if (canTwist(block)) {
    subtractFromSpins(
      pair,
      at(block, Block.TwistResponseA),
      at(block, Block.TwistResponseB),
      read(block, Block.TwistImpulse),
    );
  }
}

export function warmStartBlock(block: usize): void {
  gatherPair(FREE, block, SolverBody.FreeVelocity);
  subtractImpulses(FREE, block);
  addProduct(at(FREE, Pair.LinearA), at(block, Block.InverseMassA), IMPULSE);
  scale(IMPULSE, IMPULSE, splat(-1));
  addProduct(at(FREE, Pair.LinearB), at(block, Block.InverseMassB), IMPULSE);
  scatterVector(at(block, Block.TargetA), SolverBody.FreeVelocity, at(FREE, Pair.LinearA));
  scatterVector(at(block, Block.TargetA), SolverBody.FreeSpin, at(FREE, Pair.AngularA));
  scatterVector(at(block, Block.TargetB), SolverBody.FreeVelocity, at(FREE, Pair.LinearB));
  scatterVector(at(block, Block.TargetB), SolverBody.FreeSpin, at(FREE, Pair.AngularB));
}
