/** Works out what stays the same through a step: each block's levers, masses and softness. */
import { Header, SolverBody, SolverManifold, SolverPoint } from '../../layout';
import {
  ANGULAR_A,
  ANGULAR_B,
  Block,
  LINEAR_A,
  LINEAR_B,
  Lever,
  POINT_BYTES,
  Point,
  SPARE,
  angularAlong,
  canTwist,
  endOf,
  firstPoint,
  gatherPair,
  linearAlongNormal,
} from './block';
import { Lane, gather, ifAbove, most, negated, over, plus, root, scatter, splat, times } from '../lane';
import { headerFloat } from '../records';
import {
  LANE_BYTES,
  addScaled,
  at,
  cross,
  dot,
  inverseOrZero,
  minusTimes,
  multiplyEach,
  plusTimes,
  read,
  scale,
  set,
  transform,
  write,
} from '../vectors';

const INERTIA_A: usize = SPARE;
const INERTIA_B: usize = SPARE + 6 * LANE_BYTES;
/** Both bodies' inverse masses added. */
const INVERSE_MASS: usize = SPARE + 12 * LANE_BYTES;
/** Anchors come in pairs: A's, then B's. */
const ANCHOR_BYTES = 6 * LANE_BYTES;
const CENTRES: usize = SPARE + 15 * LANE_BYTES;
const VECTOR: usize = SPARE + 21 * LANE_BYTES;
const IMPULSE: usize = SPARE + 25 * LANE_BYTES;
const ANCHORS: usize = SPARE + 29 * LANE_BYTES;

// Contact springs, in cycles a substep. Stiffer ones sink less, but leave a tall stack ringing. They can be stiffer
// where only one side gives way.
const LOOSE_FREQUENCY = 0.18;
const ANCHORED_FREQUENCY = 0.25;
const DAMPING_RATIO: f64 = 7;

/** The share of its impulse that a damped spring lets go in each pass. Its mass is scaled by the rest. */
function impulseScale(frequency: f64): f32 {
  const angle = 2 * Math.PI * frequency;
  return <f32>(1 / (1 + angle * (2 * DAMPING_RATIO + angle)));
}

/** The speed, for each unit of overlap, at which it pushes out. */
function pushRate(frequency: f64): f32 {
  const angle = 2 * Math.PI * frequency;
  return (<f32>(angle * angle) * impulseScale(frequency)) / headerFloat(Header.Substep);
}

function prepareLever(lever: usize, anchors: usize, direction: usize): void {
  cross(at(lever, Lever.ArmA), anchors, direction);
  cross(at(lever, Lever.ArmB), at(anchors, 3), direction);
  transform(at(lever, Lever.ResponseA), INERTIA_A, at(lever, Lever.ArmA));
  transform(at(lever, Lever.ResponseB), INERTIA_B, at(lever, Lever.ArmB));
}

/** The speed at one lever that a unit of impulse at another causes by turning the bodies. */
function angularResponse(felt: usize, pushed: usize): Lane {
  return plus(
    dot(at(felt, Lever.ArmA), at(pushed, Lever.ResponseA)),
    dot(at(felt, Lever.ArmB), at(pushed, Lever.ResponseB)),
  );
}

function linearResponse(felt: usize, pushed: usize): Lane {
  multiplyEach(VECTOR, INVERSE_MASS, pushed);
  return dot(felt, VECTOR);
}

function gatherMass(block: usize, side: Block, inverseMass: Block, inertia: usize): void {
  gather(at(block, inverseMass), at(block, side), SolverBody.InverseMass);
  gather(inertia, at(block, side), SolverBody.InertiaDiagonal);
  gather(at(inertia, 3), at(block, side), SolverBody.InertiaSkew);
  addScaled(INVERSE_MASS, at(block, inverseMass), splat(1));
}

/** Also finds the manifold's centre, where friction acts. Points that are still apart count for less. */
function preparePoints(block: usize): void {
  const manifold = at(block, Block.Manifold),
    zero = splat(0),
    slop = splat(headerFloat(Header.Slop));
  gatherPair(block, SolverBody.Velocity);
  const partingSpeed = linearAlongNormal(block);
  set(CENTRES, zero, zero, zero);
  set(at(CENTRES, 3), zero, zero, zero);
  let weights = zero,
    anchors = ANCHORS,
    word: i32 = SolverManifold.Points;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    gather(anchors, manifold, word + SolverPoint.AnchorA);
    gather(at(anchors, 3), manifold, word + SolverPoint.AnchorB);
    gather(at(point, Point.Separation), manifold, word + SolverPoint.Separation);
    prepareLever(point, anchors, at(block, Block.Normal));
    const separation = read(point, Point.Separation);
    write(point, Point.StartSeparation, separation);
    write(point, Point.TotalImpulse, zero);
    write(
      point,
      Point.Mass,
      inverseOrZero(plus(read(block, Block.NormalResponse), angularResponse(point, point))),
    );
    write(point, Point.ClosingSpeed, negated(plus(partingSpeed, angularAlong(point))));

    const weight = over(slop, most(slop, separation));
    addScaled(CENTRES, anchors, weight);
    addScaled(at(CENTRES, 3), at(anchors, 3), weight);
    weights = plus(weights, weight);
    anchors += ANCHOR_BYTES;
    word += SolverPoint.Size;
  }
  const share = over(splat(1), weights);
  scale(CENTRES, CENTRES, share);
  scale(at(CENTRES, 3), at(CENTRES, 3), share);

  anchors = ANCHORS;
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    addScaled(anchors, CENTRES, splat(-1));
    write(point, Point.Distance, root(dot(anchors, anchors)));
    anchors += ANCHOR_BYTES;
  }
}

function prepareSlide(block: usize): void {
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

  const lever1 = at(block, Block.SlideLever1),
    lever2 = at(block, Block.SlideLever2);
  prepareLever(lever1, CENTRES, tangent1);
  prepareLever(lever2, CENTRES, tangent2);
  const k11 = plus(linearResponse(tangent1, tangent1), angularResponse(lever1, lever1));
  const k22 = plus(linearResponse(tangent2, tangent2), angularResponse(lever2, lever2));
  const k12 = plus(linearResponse(tangent1, tangent2), angularResponse(lever1, lever2));

  // Scaled so that the determinant cannot overflow, and padded so that a locked axis leaves it above 0.
  const skidMass = inverseOrZero(plus(most(k11, k22), most(k12, negated(k12))));
  const pad = splat(1e-5);
  const a = plusTimes(pad, k11, skidMass),
    d = plusTimes(pad, k22, skidMass),
    b = times(k12, skidMass);
  const factor = over(skidMass, minusTimes(times(a, d), b, b));
  set(at(block, Block.SlideMass), times(d, factor), times(a, factor), negated(times(b, factor)));
  write(block, Block.SkidMass, skidMass);

  gather(IMPULSE, at(block, Block.Manifold), SolverManifold.SlideImpulse, 4);
  write(block, Block.SlideImpulse1, dot(IMPULSE, tangent1));
  write(block, Block.SlideImpulse2, dot(IMPULSE, tangent2));
  write(block, Block.TwistImpulse, canTwist(block) ? read(IMPULSE, 3) : zero);
}

function prepareTwist(block: usize): void {
  const normal = at(block, Block.Normal);
  const responseA = at(block, Block.TwistResponseA),
    responseB = at(block, Block.TwistResponseB);
  transform(responseA, INERTIA_A, normal);
  transform(responseB, INERTIA_B, normal);
  write(block, Block.TwistMass, inverseOrZero(plus(dot(normal, responseA), dot(normal, responseB))));
}

/** Takes back from the gathered pair what an impulse adds. */
function withdraw(responseA: usize, responseB: usize, impulse: Lane): void {
  addScaled(ANGULAR_A, responseA, impulse);
  addScaled(ANGULAR_B, responseB, negated(impulse));
}

function withdrawAt(lever: usize, direction: usize, impulse: Lane): void {
  withdraw(at(lever, Lever.ResponseA), at(lever, Lever.ResponseB), impulse);
  addScaled(IMPULSE, direction, impulse);
}

function scatterVector(records: usize, word: SolverBody, v: usize): void {
  scatter(records, word, read(v, 0), read(v, 1), read(v, 2));
}

/** Takes last step's impulses off the free velocities, so that `integrateVelocities` applies them. */
function warmStart(block: usize): void {
  gatherPair(block, SolverBody.FreeVelocity);
  set(IMPULSE, splat(0), splat(0), splat(0));
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    withdrawAt(point, at(block, Block.Normal), read(point, Point.Impulse));
  }
  withdrawAt(at(block, Block.SlideLever1), at(block, Block.Tangent1), read(block, Block.SlideImpulse1));
  withdrawAt(at(block, Block.SlideLever2), at(block, Block.Tangent2), read(block, Block.SlideImpulse2));
  if (canTwist(block)) {
    withdraw(
      at(block, Block.TwistResponseA),
      at(block, Block.TwistResponseB),
      read(block, Block.TwistImpulse),
    );
  }
  multiplyEach(VECTOR, at(block, Block.InverseMassA), IMPULSE);
  addScaled(LINEAR_A, VECTOR, splat(1));
  multiplyEach(VECTOR, at(block, Block.InverseMassB), IMPULSE);
  addScaled(LINEAR_B, VECTOR, splat(-1));
  scatterVector(at(block, Block.TargetA), SolverBody.FreeVelocity, LINEAR_A);
  scatterVector(at(block, Block.TargetA), SolverBody.FreeSpin, ANGULAR_A);
  scatterVector(at(block, Block.TargetB), SolverBody.FreeVelocity, LINEAR_B);
  scatterVector(at(block, Block.TargetB), SolverBody.FreeSpin, ANGULAR_B);
}

export function prepareBlock(block: usize): void {
  const manifold = at(block, Block.Manifold),
    normal = at(block, Block.Normal),
    zero = splat(0);
  gather(normal, manifold, SolverManifold.Normal, 4);
  gather(VECTOR, manifold, SolverManifold.Restitution);
  const anchored = read(VECTOR, SolverManifold.Anchored - SolverManifold.Restitution);
  write(block, Block.Restitution, read(VECTOR, 0));
  write(block, Block.PushLimit, negated(read(VECTOR, SolverManifold.PushSpeed - SolverManifold.Restitution)));
  write(
    block,
    Block.PushRate,
    ifAbove(anchored, zero, splat(pushRate(ANCHORED_FREQUENCY)), splat(pushRate(LOOSE_FREQUENCY))),
  );
  write(
    block,
    Block.ImpulseScale,
    ifAbove(anchored, zero, splat(impulseScale(ANCHORED_FREQUENCY)), splat(impulseScale(LOOSE_FREQUENCY))),
  );

  set(INVERSE_MASS, zero, zero, zero);
  gatherMass(block, Block.BodyA, Block.InverseMassA, INERTIA_A);
  gatherMass(block, Block.BodyB, Block.InverseMassB, INERTIA_B);
  write(block, Block.NormalResponse, linearResponse(normal, normal));
  preparePoints(block);
  prepareSlide(block);
  if (canTwist(block)) prepareTwist(block);
  warmStart(block);
}
