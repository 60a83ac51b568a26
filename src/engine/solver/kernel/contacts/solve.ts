import { Header, SolverBody } from '../../layout';
import {
  ANGULAR_A,
  ANGULAR_B,
  Block,
  LINEAR_A,
  LINEAR_B,
  Lever,
  POINT_BYTES,
  Point,
  angularAlong,
  canTwist,
  endOf,
  firstPoint,
  gatherPair,
  linearAlongNormal,
} from './block';
import { Lane, ifAbove, least, minus, most, negated, over, plus, root, scatter, splat, times } from '../lane';
import { headerFloat, intAt } from '../records';
import { at, dotWith, minusTimes, plusTimes, read, write } from '../vectors';

export const enum Pass {
  /** Pushes overlapping bodies apart, softly. */
  Push,
  /** Takes the speed of that push out again, and applies friction. */
  Relax,
  /** Brings each point to the parting speed that stands in for its separation. */
  Bounce,
}

/** Brings separations up to date with the step's motion so far, to first order. */
export function measureBlock(block: usize): void {
  gatherPair(block, SolverBody.Travel);
  const parted = linearAlongNormal(block);
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    write(
      point,
      Point.Separation,
      plus(read(point, Point.StartSeparation), plus(parted, angularAlong(point))),
    );
  }
}

/** One pass over a block. It is one function so that both bodies' spins stay in registers throughout. */
export function solveBlock(block: usize, pass: Pass, round: i32): void {
  gatherPair(block, SolverBody.Velocity);
  let wAx = read(ANGULAR_A, 0),
    wAy = read(ANGULAR_A, 1),
    wAz = read(ANGULAR_A, 2);
  let wBx = read(ANGULAR_B, 0),
    wBy = read(ANGULAR_B, 1),
    wBz = read(ANGULAR_B, 2);
  const zero = splat(0),
    normal = at(block, Block.Normal);

  // Normal impulses. A point that is still apart may close its gap within the substep, and no more.
  const gapRate = splat(1 / headerFloat(Header.Substep));
  const pushRate = pass == Pass.Push ? read(block, Block.PushRate) : splat(pass == Pass.Bounce ? 1 : 0);
  const pushLimit = pass == Pass.Push ? read(block, Block.PushLimit) : splat(-f32.MAX_VALUE);
  const softness = pass == Pass.Push ? read(block, Block.ImpulseScale) : zero;
  let partingSpeed = linearAlongNormal(block),
    added = zero,
    load = zero,
    twistLoad = zero;
  // Every other round goes backwards, so that no point is always first and a stack does not lean.
  const stride = round & 1 ? -POINT_BYTES : POINT_BYTES;
  let point = round & 1 ? endOf(block) - POINT_BYTES : firstPoint(block);
  for (let left = intAt(block, Block.PointCount); left > 0; left--, point += stride) {
    const separation = read(point, Point.Separation),
      old = read(point, Point.Impulse),
      mass = read(point, Point.Mass);
    const bias = ifAbove(
      separation,
      zero,
      times(separation, gapRate),
      most(times(separation, pushRate), pushLimit),
    );
    const kept = minus(splat(1), ifAbove(separation, zero, zero, softness));
    const spinSpeed = minus(
      dotWith(at(point, Lever.ArmB), wBx, wBy, wBz),
      dotWith(at(point, Lever.ArmA), wAx, wAy, wAz),
    );
    const atRest = minusTimes(times(kept, old), mass, bias);
    const impulse = most(zero, minusTimes(atRest, times(kept, mass), plus(partingSpeed, spinSpeed)));
    const change = minus(impulse, old);
    write(point, Point.Impulse, impulse);
    wAx = minusTimes(wAx, read(point, Lever.ResponseA + 0), change);
    wAy = minusTimes(wAy, read(point, Lever.ResponseA + 1), change);
    wAz = minusTimes(wAz, read(point, Lever.ResponseA + 2), change);
    wBx = plusTimes(wBx, read(point, Lever.ResponseB + 0), change);
    wBy = plusTimes(wBy, read(point, Lever.ResponseB + 1), change);
    wBz = plusTimes(wBz, read(point, Lever.ResponseB + 2), change);
    partingSpeed = plusTimes(partingSpeed, read(block, Block.NormalResponse), change);
    added = plus(added, change);
    if (pass == Pass.Relax) {
      write(point, Point.TotalImpulse, plus(read(point, Point.TotalImpulse), impulse));
      load = plus(load, impulse);
      twistLoad = plusTimes(twistLoad, impulse, read(point, Point.Distance));
    }
  }
  let px = times(read(normal, 0), added),
    py = times(read(normal, 1), added),
    pz = times(read(normal, 2), added);

  if (pass == Pass.Relax) {
    const friction = read(block, Block.Friction);
    if (canTwist(block)) {
      const speed = dotWith(normal, minus(wBx, wAx), minus(wBy, wAy), minus(wBz, wAz));
      const limit = times(friction, twistLoad),
        old = read(block, Block.TwistImpulse);
      const impulse = least(
        limit,
        most(negated(limit), minusTimes(old, read(block, Block.TwistMass), speed)),
      );
      const change = minus(impulse, old);
      write(block, Block.TwistImpulse, impulse);
      wAx = minusTimes(wAx, read(block, Block.TwistResponseA + 0), change);
      wAy = minusTimes(wAy, read(block, Block.TwistResponseA + 1), change);
      wAz = minusTimes(wAz, read(block, Block.TwistResponseA + 2), change);
      wBx = plusTimes(wBx, read(block, Block.TwistResponseB + 0), change);
      wBy = plusTimes(wBy, read(block, Block.TwistResponseB + 1), change);
      wBz = plusTimes(wBz, read(block, Block.TwistResponseB + 2), change);
    }

    const vx = relativeVelocity(block, 0, px),
      vy = relativeVelocity(block, 1, py),
      vz = relativeVelocity(block, 2, pz);
    const lever1 = at(block, Block.SlideLever1),
      lever2 = at(block, Block.SlideLever2);
    const spin1 = minus(
      dotWith(at(lever1, Lever.ArmB), wBx, wBy, wBz),
      dotWith(at(lever1, Lever.ArmA), wAx, wAy, wAz),
    );
    const spin2 = minus(
      dotWith(at(lever2, Lever.ArmB), wBx, wBy, wBz),
      dotWith(at(lever2, Lever.ArmA), wAx, wAy, wAz),
    );
    const old1 = read(block, Block.SlideImpulse1),
      old2 = read(block, Block.SlideImpulse2);
    resistSlide(
      block,
      plus(dotWith(at(block, Block.Tangent1), vx, vy, vz), spin1),
      plus(dotWith(at(block, Block.Tangent2), vx, vy, vz), spin2),
      times(friction, load),
    );
    const change1 = minus(read(block, Block.SlideImpulse1), old1),
      change2 = minus(read(block, Block.SlideImpulse2), old2);
    wAx = minus(wAx, blend(lever1, lever2, Lever.ResponseA + 0, change1, change2));
    wAy = minus(wAy, blend(lever1, lever2, Lever.ResponseA + 1, change1, change2));
    wAz = minus(wAz, blend(lever1, lever2, Lever.ResponseA + 2, change1, change2));
    wBx = plus(wBx, blend(lever1, lever2, Lever.ResponseB + 0, change1, change2));
    wBy = plus(wBy, blend(lever1, lever2, Lever.ResponseB + 1, change1, change2));
    wBz = plus(wBz, blend(lever1, lever2, Lever.ResponseB + 2, change1, change2));
    px = plus(px, blend(at(block, Block.Tangent1), at(block, Block.Tangent2), 0, change1, change2));
    py = plus(py, blend(at(block, Block.Tangent1), at(block, Block.Tangent2), 1, change1, change2));
    pz = plus(pz, blend(at(block, Block.Tangent1), at(block, Block.Tangent2), 2, change1, change2));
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

/**
 * Updates the slide impulses: those that stop the slide, if friction allows them. A skid uses one mass for both
 * tangents, so that friction comes to oppose the slide exactly and a long box does not veer.
 */
function resistSlide(block: usize, speed1: Lane, speed2: Lane, limit: Lane): void {
  const old1 = read(block, Block.SlideImpulse1),
    old2 = read(block, Block.SlideImpulse2);
  const coupling = read(block, Block.SlideMass + 2),
    skidMass = read(block, Block.SkidMass);
  const stop1 = minusTimes(minusTimes(old1, read(block, Block.SlideMass), speed1), coupling, speed2);
  const stop2 = minusTimes(minusTimes(old2, read(block, Block.SlideMass + 1), speed2), coupling, speed1);
  const skid1 = minusTimes(old1, skidMass, speed1),
    skid2 = minusTimes(old2, skidMass, speed2);
  const skid = root(plusTimes(times(skid1, skid1), skid2, skid2));
  const share = ifAbove(skid, limit, over(limit, skid), splat(1));
  const allowed = times(limit, limit),
    needed = plusTimes(times(stop1, stop1), stop2, stop2);
  write(block, Block.SlideImpulse1, ifAbove(allowed, needed, stop1, times(skid1, share)));
  write(block, Block.SlideImpulse2, ifAbove(allowed, needed, stop2, times(skid2, share)));
}

function blend(first: usize, second: usize, lane: i32, weight1: Lane, weight2: Lane): Lane {
  return plusTimes(times(read(first, lane), weight1), read(second, lane), weight2);
}

// The gathered velocities along one axis, after an impulse on B and its opposite on A.

function velocityA(block: usize, axis: i32, impulse: Lane): Lane {
  return minusTimes(read(LINEAR_A, axis), read(block, Block.InverseMassA + axis), impulse);
}

function velocityB(block: usize, axis: i32, impulse: Lane): Lane {
  return plusTimes(read(LINEAR_B, axis), read(block, Block.InverseMassB + axis), impulse);
}

function relativeVelocity(block: usize, axis: i32, impulse: Lane): Lane {
  return minus(velocityB(block, axis, impulse), velocityA(block, axis, impulse));
}
