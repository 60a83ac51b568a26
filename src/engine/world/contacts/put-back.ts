/** Puts swept bodies back to their impact, where the next step's contact stops them. */
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { Sweep } from '../../collision/sweep/sweep.js';
import { SolverBody } from '../../solver/layout.js';
import { updateBounds } from '../bodies/fat-bounds.js';
import { carryMomentum } from '../bodies/free-rotation.js';
import { alignInertia } from '../bodies/inertia.js';
import { readSweep, storeCenter } from '../bodies/pose.js';
import { limitSpin, loadVelocity, storeVelocity } from '../bodies/velocity.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt } from '../fields.js';
import { contactField, flagsOf, setFlag, transformOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { expireContacts } from './pairs.js';

export interface Impact {
  /** As a share of the step. */
  time: number;
  edge: number;
}

/** As a share of a step. */
const AT_ONCE = 0.05;

const own = new Sweep();
const others = new Sweep();
/** The turn with which a body is carried after its impact. */
const ride = new Quat();
const frame = new Transform();
const quaternion = new Quat();
const center = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const fall = new Vec3();
const lost = new Vec3();
const carried = new Vec3();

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
function hasOutrunContacts(sim: Simulation, impact: Impact): boolean {
  const flags = contactField(sim, impact.edge >> 1, ContactInt.Flags);
  return (flags & ContactFlag.Solved) !== 0 && (!(flags & ContactFlag.Bouncy) || impact.time < AT_ONCE);
}

/** Gives a body the rotation that it had at the impact and then the turn `ride`, with its centre of mass at `center`. */
function stopAtImpact(sim: Simulation, id: number, sweep: Sweep, impact: Impact): void {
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
  if (hasOutrunContacts(sim, impact)) limitSpin(sim, id, angular);
  storeVelocity(sim, id, linear, angular);
  setFlag(sim, id, BodyFlag.PutBack, true);
  expireContacts(sim, id, false);
  updateBounds(sim, id, true);
}

/**
 * Two dynamic bodies move as one for the rest of the step, by the shortest travel that lies between their own two.
 * So a head-on pair stops, and a pair that flies the same way goes on at the slower one's pace.
 */
export function stopTogether(sim: Simulation, id: number, other: number, impact: Impact): void {
  readSweep(sim.bodies.reals, id, own);
  readSweep(sim.bodies.reals, other, others);
  ride.setRotationVector(angular.set(0, 0, 0));
  const span = linear.difference(others.travel, own.travel).lengthSquared();
  const share = span > 0 ? Math.min(1, Math.max(0, -own.travel.dot(linear) / span)) : 0;
  carried
    .copy(own.travel)
    .addScaled(linear, share)
    .scale(1 - impact.time);
  center.copy(own.pivot).addScaled(own.travel, impact.time).add(carried);
  stopAtImpact(sim, id, own, impact);
  center.copy(others.pivot).addScaled(others.travel, impact.time).add(carried);
  stopAtImpact(sim, other, others, impact);
}

/**
 * A dynamic body rides on what it has met for the rest of the step, and as that one sees it, keeps its pose. On a
 * kinematic body it keeps its velocity in that way too. On a dynamic one that would make momentum from nothing.
 */
export function stopAgainst(sim: Simulation, id: number, other: number, impact: Impact): void {
  readSweep(sim.bodies.reals, id, own);
  readSweep(sim.bodies.reals, other, others);
  center.copy(own.pivot).addScaled(own.travel, impact.time);
  ride.setRotationVector(angular.copy(others.turn).scale(1 - impact.time));
  if (flagsOf(sim, other) & BodyFlag.Awake) {
    others.transformAt(impact.time, frame).applyInverse(center, center);
    transformOf(sim, other, frame).apply(center, center);
  }
  if ((flagsOf(sim, other) & BodyFlag.AwakeDynamic) === BodyFlag.Awake) {
    loadVelocity(sim, other, carried, angular);
    loadVelocity(sim, id, linear, angular);
    storeVelocity(sim, id, ride.rotate(linear.sub(carried)).add(carried), ride.rotate(angular));
  }
  stopAtImpact(sim, id, own, impact);
}
