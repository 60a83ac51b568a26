import { type Simulation, Stage } from './simulation.js';
import type { WorldStats } from './world-types.js';

export function readStats(sim: Simulation): WorldStats {
  const { times } = sim;
  return {
    backend: sim.solver.backend,
    bodies: sim.bodyRoster.size,
    awakeBodies: sim.awakeCount,
    pairs: sim.contacts.count,
    contacts: sim.touchingCount,
    joints: sim.jointRoster.size,
    time: {
      broadphase: times[Stage.Broadphase],
      narrowphase: times[Stage.Narrowphase],
      solve: times[Stage.Solve],
      integrate: times[Stage.Integrate],
      total: times.reduce((sum, time) => sum + time),
    },
  };
}
