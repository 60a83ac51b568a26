/** `moveTo` on a kinematic body: the velocity that it gives, and how it ends. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { setAwake, wake } from '../islands/sleep.js';
import { flagsOf, markChanged, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import type { BodyMotion } from './body-settings.js';
import { updateBounds } from './fat-bounds.js';
import { centerOffset, storeOrigin } from './pose.js';
import { stop, storeVelocity } from './velocity.js';

const position = new Vec3();
const quaternion = new Quat();
const linear = new Vec3();
const angular = new Vec3();

/** Gives a kinematic body the velocity that takes it to a pose in one step. */
export function setMoveTarget(sim: Simulation, id: number, target: Vec3, targetQuaternion: Quat): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  target.store(reals, at + BodyReal.TargetPosition);
  targetQuaternion.store(reals, at + BodyReal.TargetQuaternion);
  linear
    .difference(target, position.load(reals, at + BodyReal.Position))
    .add(centerOffset(reals, at, targetQuaternion, position));
  linear.sub(centerOffset(reals, at, quaternion.load(reals, at + BodyReal.Quaternion), position));
  targetQuaternion.turnFrom(quaternion, angular);
  const isStill = linear.lengthSquared() + angular.lengthSquared() === 0;
  if (isStill && !(flagsOf(sim, id) & BodyFlag.Awake)) return;
  wake(sim, id);
  setAwake(sim, id, true);
  setFlag(sim, id, BodyFlag.ReachedTarget, false);
  setFlag(sim, id, BodyFlag.HasTarget, true);
  storeVelocity(sim, id, linear.scale(1 / sim.settings.timeStep), angular.scale(1 / sim.settings.timeStep));
  updateBounds(sim, id, false);
  markChanged(sim, id);
  sim.notifyChange();
}

export function arrive(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  quaternion.load(reals, at + BodyReal.TargetQuaternion);
  storeOrigin(reals, at, position.load(reals, at + BodyReal.TargetPosition), quaternion);
  setFlag(sim, id, BodyFlag.HasTarget, false);
  setFlag(sim, id, BodyFlag.ReachedTarget, true);
}

/** A kinematic body keeps the velocity of a `moveTo` until the next step, and then stops unless it has another. */
export function stopArrivedBodies(sim: Simulation): void {
  const { items, length } = sim.awake;
  for (let i = 0; i < length; i++) {
    if (!(flagsOf(sim, items[i]) & BodyFlag.ReachedTarget)) continue;
    setFlag(sim, items[i], BodyFlag.ReachedTarget, false);
    stop(sim, items[i]);
  }
}

/** Ends a `moveTo`, and the velocity that it gave. */
function cancelMoveTarget(sim: Simulation, id: number): void {
  if (flagsOf(sim, id) & (BodyFlag.HasTarget | BodyFlag.ReachedTarget)) stop(sim, id);
  setFlag(sim, id, BodyFlag.HasTarget | BodyFlag.ReachedTarget, false);
}

/** Called before a body takes a new type. */
export function handOver(sim: Simulation, id: number): void {
  cancelMoveTarget(sim, id);
}

/** Called before a body takes a caller's pose or velocities. */
export function overrideMoveTarget(sim: Simulation, id: number, motion: BodyMotion): void {
  if (motion.position || motion.quaternion || motion.linearVelocity || motion.angularVelocity)
    cancelMoveTarget(sim, id);
}
