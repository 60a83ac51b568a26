/**
 * When a body is ready to sleep. It must be slow, and not only for the moment, as a feather is that starts to fall or a
 * swing that turns. Or it must have gone nowhere for a long time: a ball wedged between many faces can tremble for ever.
 */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { touchesAnything } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { SolverBody } from '../../solver/layout.js';

/** Seconds between two checks of a slow body's velocity. */
const CHECK_TIME = 0.125;
/** It is steady if that, and its spin times its radius, have changed by less than this share of the speed at which bodies sleep. */
const STEADY_CHANGE = 0.025;
/** Nothing is stopping it if it has kept this share of its velocity at so many checks in a row. Default damping takes more. */
const UNSLOWED_SHARE = 0.999;
const UNSLOWED_CHECKS = 3;
/** One that hangs or floats has no friction to stop it. It must be slower than this share of that speed, and stay as much nearer. */
const HANGING_SPEED = 0.1;
const FLOATING_SPEED = 0.01;
/** Seconds for which a body must have been at rest, or else have trembled within its tolerance of one pose. */
const TIME_TO_SLEEP = 0.5;
const TREMBLING_TIME = 3;
/** After trembling for so many seconds it keeps its contacts. New points would only kick a coin on a coin out of its rest again. */
const SETTLING_TIME = 1;

const quaternion = new Quat();
const stay = new Quat();
const vector = new Vec3();
const spin = new Vec3();
const lastSpin = new Vec3();

/** Whether a body keeps its way or gathers speed, as a puck does on ice, or a pole that has begun to topple. */
function goesOn(reals: Float64Array, at: number, velocity: Vec3, isMoving: boolean): boolean {
  vector.load(reals, at + BodyReal.RestVelocity);
  lastSpin.load(reals, at + BodyReal.RestSpin);
  const kept = velocity.dot(vector) + spin.dot(lastSpin);
  const hasSlowed = !isMoving || kept < UNSLOWED_SHARE * (vector.dot(vector) + lastSpin.dot(lastSpin));
  reals[at + BodyReal.Unslowed] = hasSlowed ? 0 : reals[at + BodyReal.Unslowed] + 1;
  return reals[at + BodyReal.Unslowed] >= UNSLOWED_CHECKS;
}

/** `spin` holds the body's spin times its radius. */
function isSteady(sim: Simulation, id: number, velocity: Vec3): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const sleepSpeed = (sim.settings.restShare * reals[at + BodyReal.Tolerance]) / sim.settings.timeStep;
  const speed = velocity.length() + spin.length();
  const isMoving = speed > FLOATING_SPEED * sleepSpeed;
  if (goesOn(reals, at, velocity, isMoving)) return false;
  vector.load(reals, at + BodyReal.RestVelocity).sub(velocity);
  lastSpin.load(reals, at + BodyReal.RestSpin).sub(spin);
  const isEven = Math.max(vector.length(), lastSpin.length()) <= STEADY_CHANGE * sleepSpeed;
  const isPulled = !vector.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.Acceleration).isZero();
  if (isPulled && touchesAnything(sim, id)) return isEven;
  if (flagsOf(sim, id) & BodyFlag.Jointed) return isEven && speed <= HANGING_SPEED * sleepSpeed;
  return !isPulled && !isMoving;
}

/** Whether a body is steady since the last of its `checks`. Keeps its motion for the next. */
function checkMotion(sim: Simulation, id: number, velocity: Vec3, angular: Vec3, checks: number): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  if (checks === 0) reals[at + BodyReal.Unslowed] = 0;
  spin.copy(angular).scale(reals[at + BodyReal.Radius]);
  const hasBeenSteady = checks > 0 && isSteady(sim, id, velocity);
  velocity.store(reals, at + BodyReal.RestVelocity);
  spin.store(reals, at + BodyReal.RestSpin);
  return hasBeenSteady;
}

/** Counts a step in which no point of a body has moved noticeably. Says whether its contacts are now to be found anew. */
export function addRest(sim: Simulation, id: number, velocity: Vec3, angular: Vec3): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const checks = Math.floor(reals[at + BodyReal.RestTime] / CHECK_TIME);
  reals[at + BodyReal.RestTime] += sim.settings.timeStep;
  if (reals[at + BodyReal.RestTime] < (checks + 1) * CHECK_TIME) return false;
  setFlag(sim, id, BodyFlag.Steady, sim.settings.canSleep && checkMotion(sim, id, velocity, angular, checks));
  return checks === 0 && reals[at + BodyReal.StayTime] < SETTLING_TIME;
}

/** Counts a step in which a body has moved little enough to be only trembling. */
export function addStay(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const checks = Math.floor(reals[at + BodyReal.StayTime] / CHECK_TIME);
  reals[at + BodyReal.StayTime] += sim.settings.timeStep;
  if (reals[at + BodyReal.StayTime] < (checks + 1) * CHECK_TIME) return;
  quaternion.load(reals, at + BodyReal.Quaternion);
  vector.load(reals, at + BodyReal.Center);
  if (checks === 0) {
    quaternion.store(reals, at + BodyReal.StayQuaternion);
    vector.store(reals, at + BodyReal.StayCenter);
    return;
  }
  const travel = vector.sub(spin.load(reals, at + BodyReal.StayCenter)).length();
  const angle = quaternion.turnFrom(stay.load(reals, at + BodyReal.StayQuaternion), spin).length();
  const share = touchesAnything(sim, id) ? 1 : flagsOf(sim, id) & BodyFlag.Jointed ? HANGING_SPEED : 0;
  const isNear =
    Math.max(travel, angle * reals[at + BodyReal.Radius]) < share * reals[at + BodyReal.Tolerance];
  if (!isNear) reals[at + BodyReal.StayTime] = 0;
}

export function isReadyToSleep(sim: Simulation, id: number): boolean {
  const flags = flagsOf(sim, id);
  if ((flags & (BodyFlag.Dynamic | BodyFlag.NeverSleeps)) !== BodyFlag.Dynamic) return false;
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  return (
    (reals[at + BodyReal.RestTime] >= TIME_TO_SLEEP && (flags & BodyFlag.Steady) !== 0) ||
    reals[at + BodyReal.StayTime] >= TREMBLING_TIME
  );
}
