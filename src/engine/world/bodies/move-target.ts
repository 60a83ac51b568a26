/**
 * `moveTo` on a kinematic body: the velocity that it gives, and how it ends. Travel and turning are separate. Each
 * follows the last call that named it: a target, which is reached in one step, or a velocity, which lasts.
 */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { setAwake, wake } from '../islands/sleep.js';
import { flagsOf, markChanged, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import type { BodyMotion } from './body-settings.js';
import { updateBounds } from './fat-bounds.js';
import { centerOffset, storeOrigin } from './pose.js';
import { loadVelocity, storeVelocity } from './velocity.js';

const position = new Vec3();
const quaternion = new Quat();
const target = new Vec3();
const targetQuaternion = new Quat();
const offset = new Vec3();
const linear = new Vec3();
const angular = new Vec3();

function loadPose(reals: Float64Array, at: number): void {
  position.load(reals, at + BodyReal.Position);
  quaternion.load(reals, at + BodyReal.Quaternion);
}

/** Gives the body the velocities that reach its target in a step. Where it has its own, the target follows from them. */
function aim(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const { timeStep } = sim.settings;
  const at = id * BodyReal.Size;
  loadPose(reals, at);
  loadVelocity(sim, id, linear, angular);
  if (flagsOf(sim, id) & BodyFlag.OwnSpin) {
    targetQuaternion.setRotationVector(offset.copy(angular).scale(timeStep));
    targetQuaternion.product(targetQuaternion, quaternion).normalize();
    targetQuaternion.store(reals, at + BodyReal.TargetQuaternion);
  } else {
    targetQuaternion.load(reals, at + BodyReal.TargetQuaternion);
    targetQuaternion.turnFrom(quaternion, angular).scale(1 / timeStep);
  }
  // Where the origin would end up if the centre of mass stood still.
  position.sub(
    centerOffset(reals, at, targetQuaternion, offset).sub(centerOffset(reals, at, quaternion, target)),
  );
  if (flagsOf(sim, id) & BodyFlag.OwnVelocity)
    position.addScaled(linear, timeStep).store(reals, at + BodyReal.TargetPosition);
  else linear.difference(target.load(reals, at + BodyReal.TargetPosition), position).scale(1 / timeStep);
  storeVelocity(sim, id, linear, angular);
  updateBounds(sim, id, false);
}

/** Sends a kinematic body to a position, a rotation or both. */
export function setMoveTarget(sim: Simulation, id: number, to: BodyMotion): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  if (!(flagsOf(sim, id) & BodyFlag.HasTarget)) {
    loadPose(reals, at);
    storeTarget(reals, at, position, quaternion);
  }
  storeTarget(reals, at, to.position, to.quaternion);
  if (to.position) setFlag(sim, id, BodyFlag.OwnVelocity, false);
  if (to.quaternion) setFlag(sim, id, BodyFlag.OwnSpin, false);
  aim(sim, id);
  if (linear.isZero() && angular.isZero() && !(flagsOf(sim, id) & BodyFlag.Awake)) return;
  wake(sim, id);
  setAwake(sim, id, true);
  setFlag(sim, id, BodyFlag.ReachedTarget, false);
  setFlag(sim, id, BodyFlag.HasTarget, true);
  markChanged(sim, id);
  sim.notifyChange();
}

function storeTarget(reals: Float64Array, at: number, to?: Vec3, turnedTo?: Quat): void {
  to?.store(reals, at + BodyReal.TargetPosition);
  turnedTo?.store(reals, at + BodyReal.TargetQuaternion);
}

export function arrive(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  quaternion.load(reals, at + BodyReal.TargetQuaternion);
  storeOrigin(reals, at, position.load(reals, at + BodyReal.TargetPosition), quaternion);
  setFlag(sim, id, BodyFlag.HasTarget, false);
  setFlag(sim, id, BodyFlag.ReachedTarget, true);
}

/** Takes away the velocities that `moveTo` gave, of travel, of turning or of both. */
function stopMove(sim: Simulation, id: number, travel: boolean, turning: boolean): void {
  loadVelocity(sim, id, linear, angular);
  if (travel && !(flagsOf(sim, id) & BodyFlag.OwnVelocity)) linear.set(0, 0, 0);
  if (turning && !(flagsOf(sim, id) & BodyFlag.OwnSpin)) angular.set(0, 0, 0);
  storeVelocity(sim, id, linear, angular);
}

/**
 * A kinematic body keeps the velocity of a `moveTo` until the next step, and then stops unless it has another. One
 * that has is aimed anew, as its pose, shape or own velocity, or the time step, may have changed since the call.
 */
export function stopArrivedBodies(sim: Simulation): void {
  const { items, length } = sim.awake;
  for (let i = 0; i < length; i++) {
    const flags = flagsOf(sim, items[i]);
    if (flags & BodyFlag.HasTarget) aim(sim, items[i]);
    if (!(flags & BodyFlag.ReachedTarget)) continue;
    setFlag(sim, items[i], BodyFlag.ReachedTarget, false);
    stopMove(sim, items[i], true, true);
  }
}

/** Ends any `moveTo` where the body stands. */
export function endMove(sim: Simulation, id: number): void {
  if (flagsOf(sim, id) & (BodyFlag.HasTarget | BodyFlag.ReachedTarget)) stopMove(sim, id, true, true);
  setFlag(sim, id, BodyFlag.HasTarget | BodyFlag.ReachedTarget, false);
}

/** Called before a body takes a new type. It keeps its velocities, which is what throws a body that was carried. */
export function handOver(sim: Simulation, id: number): void {
  setFlag(
    sim,
    id,
    BodyFlag.HasTarget | BodyFlag.ReachedTarget | BodyFlag.OwnVelocity | BodyFlag.OwnSpin,
    false,
  );
}

/** Called before a body takes a caller's pose or velocities. They end only the part of a `moveTo` that they name. */
export function overrideMoveTarget(sim: Simulation, id: number, motion: BodyMotion): void {
  const { linearVelocity, angularVelocity } = motion;
  if (linearVelocity) setFlag(sim, id, BodyFlag.OwnVelocity, !linearVelocity.isZero());
  if (angularVelocity) setFlag(sim, id, BodyFlag.OwnSpin, !angularVelocity.isZero());
  if (!(flagsOf(sim, id) & (BodyFlag.HasTarget | BodyFlag.ReachedTarget))) return;
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  loadPose(reals, at);
  const stayAt = motion.position ?? (linearVelocity && position);
  const stayTurned = motion.quaternion ?? (angularVelocity && quaternion);
  storeTarget(reals, at, stayAt, stayTurned);
  stopMove(sim, id, !!stayAt, !!stayTurned);
  if (stayAt && stayTurned) setFlag(sim, id, BodyFlag.HasTarget | BodyFlag.ReachedTarget, false);
}

/** Its velocities without those that a `moveTo` has given it for one step. */
export function loadOwnVelocity(sim: Simulation, id: number, velocity: Vec3, spin: Vec3): void {
  const flags = flagsOf(sim, id);
  loadVelocity(sim, id, velocity, spin);
  if (!(flags & (BodyFlag.HasTarget | BodyFlag.ReachedTarget))) return;
  if (!(flags & BodyFlag.OwnVelocity)) velocity.set(0, 0, 0);
  if (!(flags & BodyFlag.OwnSpin)) spin.set(0, 0, 0);
}

/** Whether a caller has set it spinning, and no `moveTo` has given it a rotation since. */
export function hasOwnSpin(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.OwnSpin) !== 0;
}
