/** Adds joints and grabs to their bodies, and takes them off again. */
import { SolverBody } from '../../solver/layout.js';
import { recheckPairs } from '../bodies/body-changes.js';
import { alignInertia } from '../bodies/inertia.js';
import { BodyFlag } from '../fields.js';
import type { BodyHandle, Constraint } from '../handles.js';
import { wake } from '../islands/sleep.js';
import { isActing, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';

function bodiesOf(sim: Simulation, { idA, idB }: Constraint): BodyHandle[] {
  return [idA, idB].filter((id) => id !== 0).map((id) => sim.handles[id]);
}

export function wakeBodies(sim: Simulation, constraint: Constraint): void {
  for (const { id, type } of bodiesOf(sim, constraint)) if (type === 'dynamic') wake(sim, id);
}

/** Takes in that a constraint has come, gone, been switched on or off, or been given other rows. */
export function restructure(sim: Simulation, constraint: Constraint): void {
  sim.mechanisms.forget(constraint);
  for (const { id, type, constraints } of bodiesOf(sim, constraint)) {
    const isJointed = constraints.some((it) => isActing(sim, it));
    setFlag(sim, id, BodyFlag.Jointed, isJointed);
    setFlag(sim, id, BodyFlag.NeedsLevel, true);
    if (isJointed || type !== 'dynamic') continue;
    sim.solver.bodies[id * SolverBody.Size + SolverBody.MinInertia] = 0;
    alignInertia(sim, id);
  }
}

/** Takes in that a body's joints and grabs have stopped or begun to act, with its `enabled`. */
export function switchConstraints(sim: Simulation, { constraints }: BodyHandle): void {
  for (const constraint of constraints) {
    sim.solver.clearJointImpulses(constraint.row);
    restructure(sim, constraint);
    wakeBodies(sim, constraint);
  }
}

/** Has the two bodies' pair found or dropped. One side is enough, and a floor has far more pairs to look through. */
export function recheckPair(sim: Simulation, { idA, idB }: Constraint): void {
  if (idA !== 0) recheckPairs(sim, sim.handles[idA].type === 'fixed' ? idB : idA);
}

export function link(sim: Simulation, constraint: Constraint): void {
  for (const { constraints } of bodiesOf(sim, constraint)) constraints.push(constraint);
  restructure(sim, constraint);
  wakeBodies(sim, constraint);
  recheckPair(sim, constraint);
}

/** Also frees its row. */
export function unlink(sim: Simulation, constraint: Constraint): void {
  sim.solver.jointRows.remove(constraint.row);
  for (const { constraints } of bodiesOf(sim, constraint)) {
    const index = constraints.lastIndexOf(constraint);
    // It is gone already if only a snapshot had brought its row back.
    if (index >= 0) constraints.splice(index, 1);
  }
  restructure(sim, constraint);
  wakeBodies(sim, constraint);
  recheckPair(sim, constraint);
}

/** Whether a joint keeps two bodies from colliding. It looks through the shorter list, since one may be a hub. */
export function isJoinedApart(a: BodyHandle, b: BodyHandle): boolean {
  const { constraints } = a.constraints.length < b.constraints.length ? a : b;
  for (let i = 0; i < constraints.length; i++) {
    const { idA, idB, settings } = constraints[i];
    if (idA + idB === a.id + b.id && settings.enabled && !settings.collide) return true;
  }
  return false;
}
