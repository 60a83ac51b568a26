/**
 * Coulomb friction, for a whole manifold at once and not for each point: two tangent impulses at its centre
 * against sliding, and one about its normal n against twisting. Both are rigid and have no bias. Their bounds come
 * from the normal impulses λᵢ of the same pass, and the coefficient μ.
 *
 * Twisting, where ρᵢ is a point's distance from the centre:
 *
 *   J = [0, −n, 0, n]        m = 1 / (n · IA⁻¹ n + n · IB⁻¹ n)        λ′ = λ − m J v, clamped to ±μ Σ ρᵢ λᵢ
 *
 * Sliding, where J has a row for each tangent (see `jacobian.ts`), K = J M⁻¹Jᵀ is 2×2, and λ is a vector in the
 * plane:
 *
 *   stick:   λ′ = λ − K⁻¹ J v      if that is shorter than μ Σ λᵢ
 *   slip:    λ′ = λ − m J v        otherwise, shortened to μ Σ λᵢ if need be, with m = 1 / (max(K₁₁, K₂₂) + |K₁₂|)
 *
 * Shortening the first would be simpler, but K⁻¹ J v is not parallel to the sliding velocity J v, so a long box
 * would veer as it slid. With one mass for both tangents, λ settles exactly opposite to J v. That mass cannot
 * overshoot, because 1 / m is at least K's larger eigenvalue (Gershgorin's bound).
 */
import { SolverManifold } from '../../layout';
import { Lane, gather, ifAbove, least, minus, most, negated, over, plus, root, splat, times } from '../lane';
import { Scratch } from '../scratch';
import {
  at,
  cross,
  dot,
  inverseOrZero,
  isKnownAbove,
  isKnownZero,
  minusTimes,
  plusTimes,
  read,
  scale,
  set,
  transform,
  write,
} from '../vectors';
import { Block, canTwist } from './block';
import { InverseMasses, angularResponse, linearResponse, prepareJacobian, writeResponses } from './jacobian';

/** The manifold's `SlideImpulse`, and the `TwistImpulse` that follows it. */
const OLD_IMPULSES: usize = Scratch.Friction;

/** The first tangent is n × z, or n × x where n is at least 60° from the x axis, so that it is never short. */
function prepareTangents(block: usize): void {
  const normal = at(block, Block.Normal),
    zero = splat(0);
  const tangent1 = at(block, Block.Tangent1),
    tangent2 = at(block, Block.Tangent2);
  const x = read(normal, 0),
    y = read(normal, 1),
    z = read(normal, 2),
    xx = times(x, x),
    limit = splat(0.25);
  set(
    tangent1,
    ifAbove(xx, limit, y, zero),
    ifAbove(xx, limit, negated(x), z),
    ifAbove(xx, limit, zero, negated(y)),
  );
  scale(tangent1, tangent1, over(splat(1), root(dot(tangent1, tangent1))));
  cross(tangent2, normal, tangent1);
}

function writeSlideMasses(block: usize, inverseMasses: usize): void {
  const tangent1 = at(block, Block.Tangent1),
    tangent2 = at(block, Block.Tangent2);
  const jacobian1 = at(block, Block.SlideJacobian1),
    jacobian2 = at(block, Block.SlideJacobian2);
  writeResponses(jacobian1, inverseMasses);
  writeResponses(jacobian2, inverseMasses);
  const k11 = plus(linearResponse(inverseMasses, tangent1, tangent1), angularResponse(jacobian1, jacobian1));
  const k22 = plus(linearResponse(inverseMasses, tangent2, tangent2), angularResponse(jacobian2, jacobian2));
  const k12 = plus(linearResponse(inverseMasses, tangent1, tangent2), angularResponse(jacobian1, jacobian2));

  // Inverts K. It is scaled by m first, so that its determinant cannot overflow, and its diagonal is padded, so that
  // the determinant stays above 0 when an axis is locked.
  const slipMass = inverseOrZero(plus(most(k11, k22), most(k12, negated(k12))));
  const pad = splat(1e-5);
  const a = plusTimes(pad, k11, slipMass),
    d = plusTimes(pad, k22, slipMass),
    b = times(k12, slipMass);
  const factor = over(slipMass, minusTimes(times(a, d), b, b));
  set(at(block, Block.SlideMass), times(d, factor), times(a, factor), negated(times(b, factor)));
  write(block, Block.SlipMass, slipMass);
}

function writeTwistMass(block: usize, inverseMasses: usize): void {
  const normal = at(block, Block.Normal);
  const responseA = at(block, Block.TwistResponseA),
    responseB = at(block, Block.TwistResponseB);
  transform(responseA, at(inverseMasses, InverseMasses.AngularA), normal);
  transform(responseB, at(inverseMasses, InverseMasses.AngularB), normal);
  write(block, Block.TwistMass, inverseOrZero(plus(dot(normal, responseA), dot(normal, responseB))));
}

export function writeFrictionMasses(block: usize, inverseMasses: usize): void {
  writeSlideMasses(block, inverseMasses);
  if (canTwist(block)) writeTwistMass(block, inverseMasses);
}

/** `centres` is the anchors of the manifold's centre, on A and then on B. */
export function prepareFriction(block: usize, centres: usize): void {
  prepareTangents(block);
  prepareJacobian(at(block, Block.SlideJacobian1), centres, at(block, Block.Tangent1));
  prepareJacobian(at(block, Block.SlideJacobian2), centres, at(block, Block.Tangent2));

  // For the warm start, the last step's sliding impulse is projected onto the new tangents.
  gather(OLD_IMPULSES, at(block, Block.Manifold), SolverManifold.SlideImpulse, 4);
  write(block, Block.SlideImpulse1, dot(OLD_IMPULSES, at(block, Block.Tangent1)));
  write(block, Block.SlideImpulse2, dot(OLD_IMPULSES, at(block, Block.Tangent2)));
  write(block, Block.TwistImpulse, canTwist(block) ? read(OLD_IMPULSES, 3) : splat(0));
}

/** Without a friction impulse, and with no normal impulse either, solving friction would change nothing. */
export function mayHaveFriction(block: usize): bool {
  return !(
    isKnownZero(read(block, Block.SlideImpulse1)) &&
    isKnownZero(read(block, Block.SlideImpulse2)) &&
    isKnownZero(read(block, Block.TwistImpulse))
  );
}

/** Stores λ′ for the twisting speed J v, and returns λ′ − λ for the caller to apply. */
export function updateTwistImpulse(block: usize, speed: Lane, limit: Lane): Lane {
  const old = read(block, Block.TwistImpulse);
  const impulse = least(limit, most(negated(limit), minusTimes(old, read(block, Block.TwistMass), speed)));
  write(block, Block.TwistImpulse, impulse);
  return minus(impulse, old);
}

/** Stores λ′ for the sliding speeds J v. The caller applies the change. */
export function updateSlideImpulses(block: usize, speed1: Lane, speed2: Lane, limit: Lane): void {
  const old1 = read(block, Block.SlideImpulse1),
    old2 = read(block, Block.SlideImpulse2);
  const coupling = read(block, Block.SlideMass + 2),
    slipMass = read(block, Block.SlipMass);
  const stick1 = minusTimes(minusTimes(old1, read(block, Block.SlideMass), speed1), coupling, speed2);
  const stick2 = minusTimes(minusTimes(old2, read(block, Block.SlideMass + 1), speed2), coupling, speed1);
  const allowed = times(limit, limit),
    needed = plusTimes(times(stick1, stick1), stick2, stick2);
  let impulse1 = stick1,
    impulse2 = stick2;
  if (!isKnownAbove(allowed, needed)) {
    const slip1 = minusTimes(old1, slipMass, speed1),
      slip2 = minusTimes(old2, slipMass, speed2);
    const slipLength = root(plusTimes(times(slip1, slip1), slip2, slip2));
    // A limit of 0 must leave exactly 0, even of a slip whose square underflows: see `mayHaveFriction`.
    const whole = ifAbove(limit, splat(0), splat(1), splat(0));
    const share = ifAbove(slipLength, limit, over(limit, slipLength), whole);
    impulse1 = ifAbove(allowed, needed, stick1, times(slip1, share));
    impulse2 = ifAbove(allowed, needed, stick2, times(slip2, share));
  }
  write(block, Block.SlideImpulse1, impulse1);
  write(block, Block.SlideImpulse2, impulse2);
}
