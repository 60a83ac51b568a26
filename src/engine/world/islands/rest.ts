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
/** It is steady if that has changed by less than this share of the speed at which bodies sleep. */
const STEADY_CHANGE = 0.025;
/** One that hangs or floats has no friction to stop it. It must be slower than this share of that speed, and stay as much nearer. */
const HANGING_SPEED = 0.1;
const FLOATING_SPEED = 0.01;
/** Seconds for which a body must have been at rest, or else have trembled within its tolerance of one pose. */
const TIME_TO_SLEEP = 0.5;
const TREMBLING_TIME = 3;

const quaternion = new Quat();
const stay = new Quat();
const vector = new Vec3();
const spin = new Vec3();

function isSteady(sim: Simulation, id: number, velocity: Vec3): boolean {
  const { reals } = sim.bodies;
  const { bodies } = sim.solver;
  const at = id * BodyReal.Size;
  const sleepSpeed = (sim.settings.restShare * reals[at + BodyReal.Tolerance]) / sim.settings.timeStep;
  const isEven =
    vector
      .load(reals, at + BodyReal.RestVelocity)
      .sub(velocity)
      .length() <=
    STEADY_CHANGE * sleepSpeed;
  const isPulled = !vector.load(bodies, id * SolverBody.Size + SolverBody.Acceleration).isZero();
  if (isPulled && touchesAnything(sim, id)) return isEven;
  const speed =
    velocity.length() +
    spin.load(bodies, id * SolverBody.Size + SolverBody.Spin).length() * reals[at + BodyReal.Radius];
  if (flagsOf(sim, id) & BodyFlag.Jointed) return isEven && speed <= HANGING_SPEED * sleepSpeed;
  return !isPulled && speed <= FLOATING_SPEED * sleepSpeed;
}

/** Counts a step in which no point of a body has moved noticeably. Says whether this was its first check. */
export function addRest(sim: Simulation, id: number, velocity: Vec3): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const checks = Math.floor(reals[at + BodyReal.RestTime] / CHECK_TIME);
  reals[at + BodyReal.RestTime] += sim.settings.timeStep;
  if (reals[at + BodyReal.RestTime] < (checks + 1) * CHECK_TIME) return false;
  setFlag(sim, id, BodyFlag.Steady, sim.settings.canSleep && isSteady(sim, id, velocity));
  velocity.store(reals, at + BodyReal.RestVelocity);
  return checks === 0;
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
