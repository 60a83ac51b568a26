/**
 * The normal constraint, and the pass over a block that solves it and friction. It follows Box2D's contact solver.
 *
 * Each point keeps its separation s ≥ 0 with an impulse λ ≥ 0 along the normal n. Its Jacobian J and effective
 * mass m are those of `jacobian.ts` with e = n. The separation is followed through the step to first order, with
 * no new collision test:
 *
 *   s = s₀ + J Δx − d t² / 2      where Δx is the bodies' `Travel` and `Turn` in the time t so far
 *
 * d is the manifold's `Drift`. A turntable carries a crate along a curve, which a fixed J takes for a straight line. So
 * wherever J v is measured, along the normal or a tangent, d t is taken from it, with t in the middle of the substep.
 *
 * A pass visits each point once, and clamps the accumulated impulse, not the change in it:
 *
 *   λ′ = max(0, λ − m (massScale × J v + bias) − impulseScale × λ)        v ← v + M⁻¹Jᵀ (λ′ − λ)
 *
 *                         bias                              massScale, impulseScale
 *   s > 0, either pass    s / h                             1, 0
 *   s ≤ 0, push pass      max(biasRate × s, −PushSpeed)     from `softness.ts`
 *   s ≤ 0, relax pass     0                                 1, 0
 *
 * The first line is a speculative contact: the point may close its gap within the substep, and no more. The second
 * is a spring that pushes the overlap out. The third is rigid, and runs after the bodies have moved: it takes back
 * the speed that the spring gave them, so that an overlap does not turn into kinetic energy.
 */
import { Header, SolverBody } from '../../layout';
import { Lane, ifAbove, minus, most, plus, scatter, splat, times } from '../lane';
import { headerFloat, intAt } from '../records';
import { Scratch } from '../scratch';
import { at, dotWith, minusTimes, plusTimes, read, weightedSum, write } from '../vectors';
import { Block, POINT_BYTES, Point, canTwist, endOf, firstPoint } from './block';
import { updateSlideImpulses, updateTwistImpulse } from './friction';
import { Jacobian } from './jacobian';
import { Pair, angularAlong, gatherPair, linearAlong } from './pair';

/** The `Pair` that the function in progress has gathered. */
const PAIR: usize = Scratch.ContactSolve;

export const enum Pass {
  /** Before the bodies move. Pushes overlap out, and leaves friction as it was warm started. */
  Push,
  /** After they have moved. Takes the speed of that push out again, and solves friction. */
  Relax,
}

/** At the end of a substep, counted from 0. */
export function updateSeparations(block: usize, substep: i32): void {
  const time = <f32>(substep + 1) * headerFloat(Header.Substep);
  gatherPair(PAIR, block, SolverBody.Travel);
  const linearTravel = minusTimes(
    linearAlong(PAIR, at(block, Block.Normal)),
    read(block, Block.Drift),
    splat(0.5 * time * time),
  );
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    write(
      point,
      Point.Separation,
      plus(read(point, Point.StartSeparation), plus(linearTravel, angularAlong(PAIR, point))),
    );
  }
}

/**
 * One pass over a block: the normal impulses and then, in the relax pass, twisting and sliding friction.
 *
 * For speed it is one long function, with vectors spelt out, so that both bodies' spins (wA, wB) stay in registers
 * throughout. The linear impulse on B is summed in p, and applied once at the end.
 */
export function solveBlock(block: usize, pass: Pass, substep: i32): void {
  gatherPair(PAIR, block, SolverBody.Velocity);
  let wAx = read(PAIR, Pair.AngularA + 0),
    wAy = read(PAIR, Pair.AngularA + 1),
    wAz = read(PAIR, Pair.AngularA + 2);
  let wBx = read(PAIR, Pair.AngularB + 0),
    wBy = read(PAIR, Pair.AngularB + 1),
    wBz = read(PAIR, Pair.AngularB + 2);
  const zero = splat(0),
    normal = at(block, Block.Normal);

  // Normal impulses.
  const inverseSubstep = splat(1 / headerFloat(Header.Substep));
  const biasRate = pass == Pass.Push ? read(block, Block.BiasRate) : zero;
  const minBias = pass == Pass.Push ? read(block, Block.MinBias) : splat(-f32.MAX_VALUE);
  const impulseScale = pass == Pass.Push ? read(block, Block.ImpulseScale) : zero;
  const time = splat((<f32>substep + 0.5) * headerFloat(Header.Substep));
  let partingSpeed = minusTimes(linearAlong(PAIR, normal), read(block, Block.Drift), time),
    normalChange = zero,
    normalSum = zero,
    twistSum = zero;
  // Every other substep goes backwards, so that no point is always first and a stack does not lean.
  const stride = substep & 1 ? -POINT_BYTES : POINT_BYTES;
  let point = substep & 1 ? endOf(block) - POINT_BYTES : firstPoint(block);
  for (let left = intAt(block, Block.PointCount); left > 0; left--, point += stride) {
    const separation = read(point, Point.Separation),
      old = read(point, Point.Impulse),
      mass = read(point, Point.EffectiveMass);
    const bias = ifAbove(
      separation,
      zero,
      times(separation, inverseSubstep),
      most(times(separation, biasRate), minBias),
    );
    const massScale = minus(splat(1), ifAbove(separation, zero, zero, impulseScale));
    const spinSpeed = minus(
      dotWith(at(point, Jacobian.AngularB), wBx, wBy, wBz),
      dotWith(at(point, Jacobian.AngularA), wAx, wAy, wAz),
    );
    // λ − impulseScale × λ is massScale × λ.
    const biased = minusTimes(times(massScale, old), mass, bias);
    const impulse = most(zero, minusTimes(biased, times(massScale, mass), plus(partingSpeed, spinSpeed)));
    const change = minus(impulse, old);
    write(point, Point.Impulse, impulse);
    wAx = minusTimes(wAx, read(point, Jacobian.ResponseA + 0), change);
    wAy = minusTimes(wAy, read(point, Jacobian.ResponseA + 1), change);
    wAz = minusTimes(wAz, read(point, Jacobian.ResponseA + 2), change);
    wBx = plusTimes(wBx, read(point, Jacobian.ResponseB + 0), change);
    wBy = plusTimes(wBy, read(point, Jacobian.ResponseB + 1), change);
    wBz = plusTimes(wBz, read(point, Jacobian.ResponseB + 2), change);
    partingSpeed = plusTimes(partingSpeed, read(block, Block.NormalResponse), change);
    normalChange = plus(normalChange, change);
    if (pass == Pass.Relax) {
      write(point, Point.TotalImpulse, plus(read(point, Point.TotalImpulse), impulse));
      normalSum = plus(normalSum, impulse);
      twistSum = plusTimes(twistSum, impulse, read(point, Point.TwistRadius));
    }
  }
  let px = times(read(normal, 0), normalChange),
    py = times(read(normal, 1), normalChange),
    pz = times(read(normal, 2), normalChange);

  if (pass == Pass.Relax) {
    const friction = read(block, Block.Friction);
    // Twisting friction.
    if (canTwist(block)) {
      const speed = dotWith(normal, minus(wBx, wAx), minus(wBy, wAy), minus(wBz, wAz));
      const change = updateTwistImpulse(block, speed, times(friction, twistSum));
      wAx = minusTimes(wAx, read(block, Block.TwistResponseA + 0), change);
      wAy = minusTimes(wAy, read(block, Block.TwistResponseA + 1), change);
      wAz = minusTimes(wAz, read(block, Block.TwistResponseA + 2), change);
      wBx = plusTimes(wBx, read(block, Block.TwistResponseB + 0), change);
      wBy = plusTimes(wBy, read(block, Block.TwistResponseB + 1), change);
      wBz = plusTimes(wBz, read(block, Block.TwistResponseB + 2), change);
    }

    // Sliding friction.
    const vx = relativeVelocity(block, 0, px),
      vy = relativeVelocity(block, 1, py),
      vz = relativeVelocity(block, 2, pz);
    const jacobian1 = at(block, Block.SlideJacobian1),
      jacobian2 = at(block, Block.SlideJacobian2);
    const spin1 = minus(
      dotWith(at(jacobian1, Jacobian.AngularB), wBx, wBy, wBz),
      dotWith(at(jacobian1, Jacobian.AngularA), wAx, wAy, wAz),
    );
    const spin2 = minus(
      dotWith(at(jacobian2, Jacobian.AngularB), wBx, wBy, wBz),
      dotWith(at(jacobian2, Jacobian.AngularA), wAx, wAy, wAz),
    );
    const old1 = read(block, Block.SlideImpulse1),
      old2 = read(block, Block.SlideImpulse2);
    updateSlideImpulses(
      block,
      plus(
        dotWith(at(block, Block.Tangent1), vx, vy, vz),
        minusTimes(spin1, read(block, Block.Drift + 1), time),
      ),
      plus(
        dotWith(at(block, Block.Tangent2), vx, vy, vz),
        minusTimes(spin2, read(block, Block.Drift + 2), time),
      ),
      times(friction, normalSum),
    );
    const change1 = minus(read(block, Block.SlideImpulse1), old1),
      change2 = minus(read(block, Block.SlideImpulse2), old2);
    wAx = minus(wAx, weightedSum(jacobian1, jacobian2, Jacobian.ResponseA + 0, change1, change2));
    wAy = minus(wAy, weightedSum(jacobian1, jacobian2, Jacobian.ResponseA + 1, change1, change2));
    wAz = minus(wAz, weightedSum(jacobian1, jacobian2, Jacobian.ResponseA + 2, change1, change2));
    wBx = plus(wBx, weightedSum(jacobian1, jacobian2, Jacobian.ResponseB + 0, change1, change2));
    wBy = plus(wBy, weightedSum(jacobian1, jacobian2, Jacobian.ResponseB + 1, change1, change2));
    wBz = plus(wBz, weightedSum(jacobian1, jacobian2, Jacobian.ResponseB + 2, change1, change2));
    px = plus(px, weightedSum(at(block, Block.Tangent1), at(block, Block.Tangent2), 0, change1, change2));
    py = plus(py, weightedSum(at(block, Block.Tangent1), at(block, Block.Tangent2), 1, change1, change2));
    pz = plus(pz, weightedSum(at(block, Block.Tangent1), at(block, Block.Tangent2), 2, change1, change2));
  }

  const targetA = at(block, Block.TargetA),
    targetB = at(block, Block.TargetB);
  scatter(targetA, SolverBody.Spin, wAx, wAy, wAz);
  scatter(targetB, SolverBody.Spin, wBx, wBy, wBz);
  scatter(
    targetA,
    SolverBody.Velocity,
    velocityA(block, 0, px),
    velocityA(block, 1, py),
    velocityA(block, 2, pz),
  );
  scatter(
    targetB,
    SolverBody.Velocity,
    velocityB(block, 0, px),
    velocityB(block, 1, py),
    velocityB(block, 2, pz),
  );
}

// The gathered velocities along one axis, after an impulse on B and its opposite on A.

function velocityA(block: usize, axis: i32, impulse: Lane): Lane {
  return minusTimes(read(PAIR, Pair.LinearA + axis), read(block, Block.InverseMassA + axis), impulse);
}

function velocityB(block: usize, axis: i32, impulse: Lane): Lane {
  return plusTimes(read(PAIR, Pair.LinearB + axis), read(block, Block.InverseMassB + axis), impulse);
}

function relativeVelocity(block: usize, axis: i32, impulse: Lane): Lane {
  return minus(velocityB(block, axis, impulse), velocityA(block, axis, impulse));
}
