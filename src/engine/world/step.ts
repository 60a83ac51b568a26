/** The frame: solve, integrate, broadphase, narrowphase. Colliding last leaves contacts and events current. */
import { IntList } from '../storage/int-list.js';
import { integrateBodies } from './bodies/integrate.js';
import { stopArrivedBodies } from './bodies/move-target.js';
import { spreadCrowds } from './contacts/crowds.js';
import { updateChangedContacts, updateContacts, updateListenedContacts } from './contacts/update-contacts.js';
import { runControllers } from './controllers.js';
import { BodyInt } from './fields.js';
import { breakJoints } from './joints/breaking.js';
import { updatePairs } from './contacts/pairs.js';
import { type Simulation, Stage } from './simulation.js';
import { updateSleep } from './islands/sleep.js';
import { solveIslands } from './islands/solve.js';
import { lap, startTiming } from './stats.js';
import { sweepFastBodies } from './contacts/sweeps.js';
import { refilterAll, refilterAwake } from './contacts/filters.js';

const fast = new IntList();

/** Brings pairs and contacts up to date with the changes made from outside, oldest body first. */
export function updateChangedBodies(sim: Simulation): void {
  sim.filters.checkIdle();
  if (sim.filters.isStale) refilterAll(sim);
  if (sim.changed.length + sim.relistening.length === 0) return;
  lap(sim);
  sim.needingPairs.sort(sim.bodies.ints, BodyInt.Size, BodyInt.Serial);
  sim.changed.sort(sim.bodies.ints, BodyInt.Size, BodyInt.Serial);
  updatePairs(sim);
  lap(sim, Stage.Broadphase);
  updateChangedContacts(sim);
  updateListenedContacts(sim);
  lap(sim, Stage.Narrowphase);
  sim.revision++;
}

export function step(sim: Simulation): void {
  startTiming(sim);
  stopArrivedBodies(sim);
  refilterAwake(sim);
  updateChangedBodies(sim);
  runControllers(sim, 'beforeSolve');
  sim.isDisturbed = false;
  updateChangedBodies(sim);
  spreadCrowds(sim);
  sim.stepCount++;
  if (sim.awake.length === 0) return;
  lap(sim);

  solveIslands(sim);
  lap(sim, Stage.Solve);

  integrateBodies(sim, fast);
  lap(sim, Stage.Integrate);

  updatePairs(sim);
  lap(sim, Stage.Broadphase);

  sweepFastBodies(sim, fast);
  runControllers(sim, 'beforeContacts');
  updatePairs(sim);
  updateContacts(sim);
  lap(sim, Stage.Narrowphase);

  runControllers(sim, 'afterMove');
  breakJoints(sim);
  updateSleep(sim);
  lap(sim, Stage.Integrate);
  sim.revision++;
}
