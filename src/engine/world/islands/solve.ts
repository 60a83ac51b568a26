/** Hands the awake islands to the solver. All those of one level are solved in one call. */
import { SolverBody } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { listTumbler, mustTumble, takeTumblersTurns } from '../bodies/tumblers.js';
import { reportBounces, resolveBounces } from '../bounces/bounces.js';
import { brakeCarriers } from '../contacts/carriers.js';
import { listManifolds } from '../contacts/list-manifolds.js';
import { BodyFlag } from '../fields.js';
import { findAwakeMechanisms, planMechanisms } from '../joints/find-mechanisms.js';
import { listJoints } from '../joints/joint-records.js';
import { flagsOf, levelOf } from '../rows.js';
import { SUBSTEP_LADDER } from '../settings.js';
import type { Simulation } from '../simulation.js';
import { chooseLevels, keepUpWithSpin } from './levels.js';
import { dismissStandIns, bringInStandIns } from './trays.js';

/** By level. */
const bodies = SUBSTEP_LADDER.map(() => new IntList());
const manifolds = SUBSTEP_LADDER.map(() => new IntList());
const trays = SUBSTEP_LADDER.map(() => new IntList());
const kinematic = new IntList();
const tumblers = new IntList();
const bouncy = new IntList();
const carried = new IntList();

function findTumblers(sim: Simulation): void {
  const { items, length } = sim.awake;
  for (let i = 0; i < length; i++) {
    if (!(flagsOf(sim, items[i]) & BodyFlag.Dynamic) || !mustTumble(sim, items[i])) continue;
    tumblers.push(items[i]);
    if (flagsOf(sim, items[i]) & BodyFlag.Whirling) keepUpWithSpin(sim, items[i]);
  }
}

function listBodies(sim: Simulation): void {
  const { items, length } = sim.awake;
  for (let i = 0; i < length; i++) {
    const id = items[i];
    (flagsOf(sim, id) & BodyFlag.Dynamic ? bodies[levelOf(sim, id)] : kinematic).push(id);
    if (flagsOf(sim, id) & BodyFlag.Tray) trays[levelOf(sim, id)].push(id);
  }
}

function listTumblers(sim: Simulation, level: number): void {
  sim.solver.tumblerCount = 0;
  for (let i = 0; i < tumblers.length; i++)
    if (levelOf(sim, tumblers.items[i]) === level) listTumbler(sim, tumblers.items[i]);
}

/** A kinematic body may touch islands of any level, so it makes its move afresh with each. */
function addKinematicBodies(sim: Simulation, list: IntList): void {
  for (let i = 0; i < kinematic.length; i++) {
    const at = kinematic.items[i] * SolverBody.Size;
    for (let word = SolverBody.Travel; word < SolverBody.FreeVelocity; word++)
      sim.solver.bodies[at + word] = 0;
    list.push(kinematic.items[i]);
  }
}

export function solveIslands(sim: Simulation): void {
  const { levels } = sim.settings;
  kinematic.length = tumblers.length = bouncy.length = carried.length = 0;
  for (let level = 0; level < levels.length; level++)
    bodies[level].length = manifolds[level].length = trays[level].length = 0;
  findAwakeMechanisms(sim);
  chooseLevels(sim);
  findTumblers(sim);
  planMechanisms(sim);
  listBodies(sim);
  listManifolds(sim, manifolds, bouncy, carried);
  resolveBounces(sim, bouncy);
  // The lowest comes last, so that the bits of a kinematic body's move do not depend on what else there is.
  for (let level = levels.length - 1; level >= 0; level--) {
    if (bodies[level].length === 0 && (level > 0 || kinematic.length === 0)) continue;
    listTumblers(sim, level);
    addKinematicBodies(sim, bodies[level]);
    listJoints(sim, level);
    bringInStandIns(sim, trays[level]);
    sim.solver.solve(bodies[level], manifolds[level], level, levels[level]);
    dismissStandIns(sim);
    takeTumblersTurns(sim);
  }
  brakeCarriers(sim, carried);
  reportBounces(sim);
}
