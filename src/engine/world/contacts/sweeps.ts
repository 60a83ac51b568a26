/**
 * Keeps fast bodies from passing through things. Each is swept along the way that it just came, and put back to
 * its first impact, where the next step's contact stops it.
 */
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { Sweep } from '../../collision/sweep/sweep.js';
import { timeOfImpact } from '../../collision/sweep/time-of-impact.js';
import { isConvex } from '../../shapes/convex-shape.js';
import type { IntList } from '../../storage/int-list.js';
import { isOutdated } from './update-contacts.js';
import { updateBounds } from '../bodies/fat-bounds.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { SolverBody } from '../../solver/layout.js';
import { carryMomentum } from '../bodies/free-rotation.js';
import { alignInertia } from '../bodies/inertia.js';
import { spheresMiss } from './near-miss.js';
import { expireContacts, updatePairs } from './pairs.js';
import { storeCenter, travelOf } from '../bodies/pose.js';
import { otherBody, contactField, firstEdge, flagsOf, nextEdge, transformOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { limitSpin, loadVelocity, storeVelocity } from '../bodies/velocity.js';

/** In the order in which they are swept against, so that no later stop leaves a body beyond a wall. */
const enum Obstacle {
  Dynamic,
  /** A kinematic body. */
  Moving,
  Still,
}

/** As a share of a step. */
const AT_ONCE = 0.05;

const own = new Sweep();
/** The turn with which a body is carried after its impact. */
const ride = new Quat();
const others = new Sweep();
const frame = new Transform();
const quaternion = new Quat();
const center = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const fall = new Vec3();
const lost = new Vec3();
const carried = new Vec3();
/** The earliest so far. */
const impact = { time: 1, edge: NONE };

function readSweep(sim: Simulation, id: number, out: Sweep): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  out.localPivot.load(reals, at + BodyReal.LocalCenter);
  out.pivot.load(reals, at + BodyReal.PreviousCenter);
  out.quaternion.load(reals, at + BodyReal.PreviousQuaternion);
  travelOf(reals, at, out.travel);
  quaternion.load(reals, at + BodyReal.Quaternion).turnFrom(out.quaternion, out.turn);
}

/** Whether the pair moved farther than its contacts looked ahead, and far enough to close its last known gap. */
function mayHaveCrossed(sim: Simulation, edge: number): boolean {
  const { reals } = sim.bodies;
  const contact = edge >> 1;
  const a = otherBody(sim, edge | 1);
  const b = otherBody(sim, edge & ~1);
  if ((flagsOf(sim, a) | flagsOf(sim, b)) & BodyFlag.HardStop) return true;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  const travel = travelOf(reals, atA, linear)
    .sub(travelOf(reals, atB, center))
    .length();
  const lookAhead = Math.max(reals[atA + BodyReal.LookAhead], reals[atB + BodyReal.LookAhead]);
  const isFar = travel + reals[atA + BodyReal.StepArc] + reals[atB + BodyReal.StepArc] > lookAhead;
  // `linear` takes B back the way that it came.
  return isFar && isOutdated(sim, contact, a, b, BodyReal.Center) && !spheresMiss(sim, a, b, linear);
}

/** Keeps the impact along an edge if it is the earliest. A sensor stops nothing, and only notes the crossing. */
function sweepEdge(sim: Simulation, edge: number): void {
  const flags = contactField(sim, edge >> 1, ContactInt.Flags);
  const isSolid = flags & ContactFlag.Solid;
  if (
    (!isSolid && flags & ContactFlag.Touching) ||
    flags & ContactFlag.ReportOnly ||
    !mayHaveCrossed(sim, edge)
  )
    return;
  const { reals } = sim.bodies;
  const id = otherBody(sim, edge ^ 1);
  const other = otherBody(sim, edge);
  // Putting back two links of one chain would open its joints by more than they can have crossed.
  if (isSolid && sim.mechanisms.holdsBoth(id, other)) return;
  const tolerance = Math.min(
    reals[id * BodyReal.Size + BodyReal.Tolerance],
    reals[other * BodyReal.Size + BodyReal.Tolerance],
  );
  const shape = sim.handles[id].shape;
  const otherShape = sim.handles[other].shape;
  if (!isSolid && !isConvex(shape) && !isConvex(otherShape)) return;
  readSweep(sim, id, own);
  readSweep(sim, other, others);
  const isAgainstImmovable = !(flagsOf(sim, id) & flagsOf(sim, other) & BodyFlag.Dynamic);
  const time = timeOfImpact(
    shape,
    own,
    otherShape,
    others,
    tolerance * sim.settings.slopShare,
    isAgainstImmovable,
  );
  if (time >= impact.time) return;
  if (isSolid) {
    impact.time = time;
    impact.edge = edge;
  } else sim.contacts.ints[(edge >> 1) * ContactInt.Size + ContactInt.Flags] |= ContactFlag.SweptThrough;
}

/**
 * Takes back the speed that gravity gave a body on the part of its way that it has lost, or a ball would bounce higher
 * each time. `lost` leads from where it would have been to where it is put.
 */
function undoFall(sim: Simulation, id: number, lost: Vec3): void {
  const pull = fall.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.Acceleration).length();
  const work = 2 * fall.dot(lost);
  const speed =
    linear.dot(fall.normalize()) + (pull * sim.bodies.reals[id * BodyReal.Size + BodyReal.Substep]) / 2;
  const change = Math.sign(speed) * Math.sqrt(Math.max(0, speed * speed + work)) - speed;
  const most = pull * sim.settings.timeStep;
  linear.addScaled(fall, Math.max(-most, Math.min(change, 0)));
}

/** Whether the impact is with something that the solver had a contact with. A pair that bounces may well strike twice, but not at once. */
function hasOutrunContacts(sim: Simulation): boolean {
  const flags = contactField(sim, impact.edge >> 1, ContactInt.Flags);
  return (flags & ContactFlag.Solved) !== 0 && (!(flags & ContactFlag.Bouncy) || impact.time < AT_ONCE);
}

/** Gives a body the rotation that it had at the impact and then the turn `ride`, with its centre of mass at `center`. */
function stopAtImpact(sim: Simulation, id: number, sweep: Sweep): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  quaternion.setRotationVector(angular.copy(sweep.turn).scale(impact.time));
  quaternion.product(ride, quaternion.product(quaternion, sweep.quaternion)).normalize();
  loadVelocity(sim, id, linear, angular);
  undoFall(sim, id, lost.difference(center, lost.load(reals, at + BodyReal.Center)));
  const isUneven = flagsOf(sim, id) & BodyFlag.UnevenInertia;
  if (isUneven) carryMomentum(sim, id, quaternion, angular);
  storeCenter(reals, at, center, quaternion);
  if (isUneven) alignInertia(sim, id);
  if (hasOutrunContacts(sim)) limitSpin(sim, id, angular);
  storeVelocity(sim, id, linear, angular);
  expireContacts(sim, id, false);
  updateBounds(sim, id, true);
}

/**
 * Two dynamic bodies move as one for the rest of the step, by the shortest travel that lies between their own two.
 * So a head-on pair stops, and a pair that flies the same way goes on at the slower one's pace.
 */
function stopTogether(sim: Simulation, id: number, other: number): void {
  ride.setRotationVector(angular.set(0, 0, 0));
  const span = linear.difference(others.travel, own.travel).lengthSquared();
  const share = span > 0 ? Math.min(1, Math.max(0, -own.travel.dot(linear) / span)) : 0;
  carried
    .copy(own.travel)
    .addScaled(linear, share)
    .scale(1 - impact.time);
  center.copy(own.pivot).addScaled(own.travel, impact.time).add(carried);
  stopAtImpact(sim, id, own);
  center.copy(others.pivot).addScaled(others.travel, impact.time).add(carried);
  stopAtImpact(sim, other, others);
}

/** A dynamic body rides on a kinematic one for the rest of the step: as that one sees it, it keeps its pose and velocity. */
function stopAgainst(sim: Simulation, id: number, sweep: Sweep, other: number, otherSweep: Sweep): void {
  center.copy(sweep.pivot).addScaled(sweep.travel, impact.time);
  ride.setRotationVector(angular.copy(otherSweep.turn).scale(1 - impact.time));
  if (flagsOf(sim, other) & BodyFlag.Awake) {
    otherSweep.transformAt(impact.time, frame).applyInverse(center, center);
    transformOf(sim, other, frame).apply(center, center);
    loadVelocity(sim, other, carried, angular);
    loadVelocity(sim, id, linear, angular);
    storeVelocity(sim, id, ride.rotate(linear.sub(carried)).add(carried), ride.rotate(angular));
  }
  stopAtImpact(sim, id, sweep);
}

/** Stops the dynamic bodies of the impact found. The other body may be carried far, so it counts as fast too. */
function resolveImpact(sim: Simulation, id: number, fast: IntList): void {
  if (impact.time === 1) return;
  const other = otherBody(sim, impact.edge);
  readSweep(sim, id, own);
  readSweep(sim, other, others);
  if (flagsOf(sim, other) & BodyFlag.Dynamic) {
    wake(sim, other);
    fast.push(other);
    if (flagsOf(sim, id) & BodyFlag.Dynamic) stopTogether(sim, id, other);
    else stopAgainst(sim, other, others, id, own);
  } else stopAgainst(sim, id, own, other, others);
  impact.time = 1;
}

function obstacleOf(sim: Simulation, id: number): Obstacle {
  const flags = flagsOf(sim, id);
  if (flags & BodyFlag.Dynamic) return Obstacle.Dynamic;
  return flags & BodyFlag.Awake ? Obstacle.Moving : Obstacle.Still;
}

/** A dynamic body stops at its first impact. A kinematic one goes on, and takes along all that it meets. */
function sweepBody(sim: Simulation, id: number, obstacle: Obstacle, fast: IntList): void {
  const least = obstacleOf(sim, id);
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    if (Math.max(least, obstacleOf(sim, otherBody(sim, edge))) === obstacle) sweepEdge(sim, edge);
    if (flagsOf(sim, id) & BodyFlag.Kinematic) resolveImpact(sim, id, fast);
  }
  resolveImpact(sim, id, fast);
}

export function sweepFastBodies(sim: Simulation, fast: IntList): void {
  for (let obstacle = Obstacle.Dynamic; obstacle <= Obstacle.Still; obstacle++) {
    for (let i = 0, count = fast.length; i < count; i++) sweepBody(sim, fast.items[i], obstacle, fast);
    updatePairs(sim);
  }
}
