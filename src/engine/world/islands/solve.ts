/** Hands the awake islands to the solver. All those of one level are solved in one call. */
import { SolverBody } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { listManifolds } from '../contacts/update-contacts.js';
import { BodyFlag } from '../fields.js';
import { findAwakeMechanisms, planMechanisms } from '../joints/find-mechanisms.js';
import { listJoints } from '../joints/joint-records.js';
import { flagsOf, levelOf } from '../rows.js';
import { SUBSTEP_LADDER } from '../settings.js';
import type { Simulation } from '../simulation.js';
import { chooseLevels } from './levels.js';

/** By level. */
const bodies = SUBSTEP_LADDER.map(() => new IntList());
const manifolds = SUBSTEP_LADDER.map(() => new IntList());
const kinematic = new IntList();

function listBodies(sim: Simulation): void {
  const { items, length } = sim.awake;
  for (let i = 0; i < length; i++) {
    const id = items[i];
    (flagsOf(sim, id) & BodyFlag.Dynamic ? bodies[levelOf(sim, id)] : kinematic).push(id);
  }
}

/** A kinematic body may touch islands of any level, so it makes its move afresh with each. */
function addKinematicBodies(sim: Simulation, list: IntList): void {
  for (let i = 0; i < kinematic.length; i++) {
    const at = kinematic.items[i] * SolverBody.Size;
    for (let word = SolverBody.Travel; word < SolverBody.FreeVelocity; word++) sim.solver.bodies[at + word] = 0;
    list.push(kinematic.items[i]);
  }
}

export function solveIslands(sim: Simulation): void {
  const { levels } = sim.settings;
  kinematic.length = 0;
  for (let level = 0; level < levels.length; level++) bodies[level].length = manifolds[level].length = 0;
  findAwakeMechanisms(sim);
  chooseLevels(sim);
  planMechanisms(sim);
  listBodies(sim);
  listManifolds(sim, manifolds);
  // The lowest comes last, so that the bits of a kinematic body's move do not depend on what else there is.
  for (let level = levels.length - 1; level >= 0; level--) {
    if (bodies[level].length === 0 && (level > 0 || kinematic.length === 0)) continue;
    addKinematicBodies(sim, bodies[level]);
    listJoints(sim, level);
    sim.solver.solve(bodies[level], manifolds[level], level, levels[level]);
  }
}
