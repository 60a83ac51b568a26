import { type Simulation, Stage } from './simulation.js';
import type { WorldStats } from './world-types.js';

/** Reading the clock allocates. Once nobody has looked at the figures for this many steps, one in as many is timed. */
const UNREAD_STEPS = 120;

const clock = new Float64Array(1);

export function startTiming(sim: Simulation): void {
  sim.isTimed = ++sim.unreadSteps < UNREAD_STEPS || sim.unreadSteps % UNREAD_STEPS === 0;
  if (sim.isTimed) sim.times.fill(0);
}

/** Books the time since the last lap to a stage, if one is given. */
export function lap(sim: Simulation, stage?: Stage): void {
  if (!sim.isTimed) return;
  const now = performance.now();
  if (stage !== undefined) sim.times[stage] += now - clock[0];
  clock[0] = now;
}

export function readStats(sim: Simulation): WorldStats {
  const { times } = sim;
  sim.unreadSteps = 0;
  return {
    backend: sim.solver.backend,
    bodies: sim.allBodies.size,
    awakeBodies: sim.awakeCount,
    pairs: sim.contacts.count,
    contacts: sim.touchingCount,
    joints: sim.allJoints.size,
    time: {
      broadphase: times[Stage.Broadphase],
      narrowphase: times[Stage.Narrowphase],
      solve: times[Stage.Solve],
      integrate: times[Stage.Integrate],
      total: times.reduce((sum, time) => sum + time),
    },
  };
}
