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
 * Along the tangents, so is a conveyor's speed.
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
import { at, dotWith, isKnownZero, minusTimes, plusTimes, read, weightedSum, write } from '../vectors';
import { Block, POINT_BYTES, Point, canTwist, endOf, firstPoint } from './block';
import { mayHaveFriction, updateSlideImpulses, updateTwistImpulse } from './friction';
import { Jacobian } from './jacobian';
import { Pair, angularAlong, linearAlong, viewPart } from './pair';

/** Room for the `Pair` that the function in progress reads. */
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
  const travelA = viewPart(PAIR, Pair.LinearA, block, SolverBody.Travel),
    turnA = viewPart(PAIR, Pair.AngularA, block, SolverBody.Travel),
    travelB = viewPart(PAIR, Pair.LinearB, block, SolverBody.Travel),
    turnB = viewPart(PAIR, Pair.AngularB, block, SolverBody.Travel);
  const linearTravel = minusTimes(
    linearAlong(travelA, travelB, at(block, Block.Normal)),
    read(block, Block.Drift),
    splat(0.5 * time * time),
  );
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    write(
      point,
      Point.Separation,
      plus(read(point, Point.StartSeparation), plus(linearTravel, angularAlong(turnA, turnB, point))),
    );
  }
}

/** λ′ in the push pass, where J v is `speed`. */
function pushImpulse(block: usize, point: usize, speed: Lane, inverseSubstep: Lane): Lane {
  const separation = read(point, Point.Separation),
    mass = read(point, Point.EffectiveMass),
    zero = splat(0);
  const rate = ifAbove(separation, zero, inverseSubstep, read(block, Block.BiasRate));
  const bias = most(times(separation, rate), read(block, Block.MinBias));
  const massScale = ifAbove(separation, zero, splat(1), read(block, Block.MassScale));
  // λ − impulseScale × λ is massScale × λ.
  const biased = minusTimes(times(massScale, read(point, Point.Impulse)), mass, bias);
  return most(zero, minusTimes(biased, times(massScale, mass), speed));
}

function relaxImpulse(point: usize, speed: Lane, inverseSubstep: Lane): Lane {
  const mass = read(point, Point.EffectiveMass);
  const bias = times(most(splat(0), read(point, Point.Separation)), inverseSubstep);
  return most(splat(0), minusTimes(minusTimes(read(point, Point.Impulse), mass, bias), mass, speed));
}

/**
 * One pass over a block: the normal impulses and then, in the relax pass, twisting and sliding friction.
 *
 * For speed it is one long function, with vectors spelt out, so that both bodies' spins (wA, wB) stay in registers
 * throughout. The linear impulse on B is summed in p, and applied once at the end.
 */
export function solveBlock(block: usize, pass: Pass, substep: i32): void {
  const vA = viewPart(PAIR, Pair.LinearA, block, SolverBody.Velocity),
    spinA = viewPart(PAIR, Pair.AngularA, block, SolverBody.Velocity),
    vB = viewPart(PAIR, Pair.LinearB, block, SolverBody.Velocity),
    spinB = viewPart(PAIR, Pair.AngularB, block, SolverBody.Velocity);
  let wAx = read(spinA, 0),
    wAy = read(spinA, 1),
    wAz = read(spinA, 2);
  let wBx = read(spinB, 0),
    wBy = read(spinB, 1),
    wBz = read(spinB, 2);
  const zero = splat(0),
    normal = at(block, Block.Normal);

  // Normal impulses.
  const inverseSubstep = splat(1 / headerFloat(Header.Substep));
  const time = splat((<f32>substep + 0.5) * headerFloat(Header.Substep));
  let partingSpeed = minusTimes(linearAlong(vA, vB, normal), read(block, Block.Drift), time),
    normalChange = zero,
    normalSum = zero,
    twistSum = zero;
  let isIdle = isKnownZero(normalChange);
  // Every other substep goes backwards, so that no point is always first and a stack does not lean.
  const stride = substep & 1 ? -POINT_BYTES : POINT_BYTES;
  let point = substep & 1 ? endOf(block) - POINT_BYTES : firstPoint(block);
  for (let left = intAt(block, Block.PointCount); left > 0; left--, point += stride) {
    const spinSpeed = minus(
      dotWith(at(point, Jacobian.AngularB), wBx, wBy, wBz),
      dotWith(at(point, Jacobian.AngularA), wAx, wAy, wAz),
    );
    const speed = plus(partingSpeed, spinSpeed);
    const impulse =
      pass == Pass.Push
        ? pushImpulse(block, point, speed, inverseSubstep)
        : relaxImpulse(point, speed, inverseSubstep);
    const change = minus(impulse, read(point, Point.Impulse));
    if (pass == Pass.Relax && !isKnownZero(impulse)) {
      write(point, Point.TotalImpulse, plus(read(point, Point.TotalImpulse), impulse));
      normalSum = plus(normalSum, impulse);
      twistSum = plusTimes(twistSum, impulse, read(point, Point.TwistRadius));
    }
    if (isKnownZero(change)) continue;
    isIdle = false;
    write(point, Point.Impulse, impulse);
    wAx = minusTimes(wAx, read(point, Jacobian.ResponseA + 0), change);
    wAy = minusTimes(wAy, read(point, Jacobian.ResponseA + 1), change);
    wAz = minusTimes(wAz, read(point, Jacobian.ResponseA + 2), change);
    wBx = plusTimes(wBx, read(point, Jacobian.ResponseB + 0), change);
    wBy = plusTimes(wBy, read(point, Jacobian.ResponseB + 1), change);
    wBz = plusTimes(wBz, read(point, Jacobian.ResponseB + 2), change);
    partingSpeed = plusTimes(partingSpeed, read(block, Block.NormalResponse), change);
    normalChange = plus(normalChange, change);
  }
  const rubs = pass == Pass.Relax && (!isKnownZero(normalSum) || mayHaveFriction(block));
  if (isIdle && !rubs) return;
  let px = times(read(normal, 0), normalChange),
    py = times(read(normal, 1), normalChange),
    pz = times(read(normal, 2), normalChange);

  if (rubs) {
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
    const vx = relativeVelocity(block, vA, vB, 0, px),
      vy = relativeVelocity(block, vA, vB, 1, py),
      vz = relativeVelocity(block, vA, vB, 2, pz);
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
        minusTimes(minus(spin1, read(block, Block.Belt)), read(block, Block.Drift + 1), time),
      ),
      plus(
        dotWith(at(block, Block.Tangent2), vx, vy, vz),
        minusTimes(minus(spin2, read(block, Block.Belt + 1)), read(block, Block.Drift + 2), time),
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
    velocityA(block, vA, 0, px),
    velocityA(block, vA, 1, py),
    velocityA(block, vA, 2, pz),
  );
  scatter(
    targetB,
    SolverBody.Velocity,
    velocityB(block, vB, 0, px),
    velocityB(block, vB, 1, py),
    velocityB(block, vB, 2, pz),
  );
}

// The velocities along one axis, after an impulse on B and its opposite on A.

function velocityA(block: usize, vA: usize, axis: i32, impulse: Lane): Lane {
  return minusTimes(read(vA, axis), read(block, Block.InverseMassA + axis), impulse);
}

function velocityB(block: usize, vB: usize, axis: i32, impulse: Lane): Lane {
  return plusTimes(read(vB, axis), read(block, Block.InverseMassB + axis), impulse);
}

function relativeVelocity(block: usize, vA: usize, vB: usize, axis: i32, impulse: Lane): Lane {
  return minus(velocityB(block, vB, axis, impulse), velocityA(block, vA, axis, impulse));
}
