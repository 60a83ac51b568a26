/** Tells a body that has come to rest from one that is only slow: a feather that starts to fall, or a swing that turns. */
import { Vec3 } from '../../math/vec3.js';
import { firstManifold } from '../contacts/manifolds.js';
import { expireContacts } from '../contacts/pairs.js';
import { BodyFlag, BodyReal, NONE } from '../fields.js';
import { firstEdge, flagsOf, nextEdge, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { SolverBody } from '../../solver/layout.js';

/** Seconds between two checks of a slow body's velocity. */
const CHECK_TIME = 0.125;
/** It is steady if that has changed by less than this share of the speed at which bodies sleep. */
const STEADY_CHANGE = 0.025;
/** One that touches nothing has no friction to stop it, and must be slower than this share of that speed. */
const HANGING_SPEED = 0.1;
const FLOATING_SPEED = 0.01;
/** Seconds after which a slow body that lies on something counts as steady anyway. It is only trembling. */
const TREMBLING_TIME = 3;

const vector = new Vec3();
const spin = new Vec3();

function touchesAnything(sim: Simulation, id: number): boolean {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
    if (firstManifold(sim, edge >> 1) !== NONE) return true;
  return false;
}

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
  if (touchesAnything(sim, id)) return isEven || reals[at + BodyReal.RestTime] > TREMBLING_TIME;
  const speed =
    velocity.length() +
    spin.load(bodies, id * SolverBody.Size + SolverBody.Spin).length() * reals[at + BodyReal.Radius];
  if (flagsOf(sim, id) & BodyFlag.Jointed)
    return speed <= HANGING_SPEED * sleepSpeed && (isEven || reals[at + BodyReal.RestTime] > TREMBLING_TIME);
  return (
    speed <= FLOATING_SPEED * sleepSpeed &&
    vector.load(bodies, id * SolverBody.Size + SolverBody.Acceleration).isZero()
  );
}

/** Counts a step in which no point of a body has moved noticeably. */
export function addRest(sim: Simulation, id: number, velocity: Vec3): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const checks = Math.floor(reals[at + BodyReal.RestTime] / CHECK_TIME);
  reals[at + BodyReal.RestTime] += sim.settings.timeStep;
  if (reals[at + BodyReal.RestTime] < (checks + 1) * CHECK_TIME) return;
  // Its recycled contacts are found anew once, so that it rests on its true shape.
  if (checks === 0) expireContacts(sim, id, false);
  setFlag(sim, id, BodyFlag.Steady, isSteady(sim, id, velocity));
  velocity.store(reals, at + BodyReal.RestVelocity);
}
