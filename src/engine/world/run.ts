import { refuse } from '../math/input.js';
import type { Simulation } from './simulation.js';
import { step, updateChangedBodies } from './step.js';

/** Steps, with the caller's hooks and listeners round each step. What they throw waits until all is done. */
export function runSteps(sim: Simulation, count: number, untilAsleep: boolean): void {
  sim.filters.checkIdle();
  if (sim.isRunning) {
    throw new Error(
      'Cannot step a world from one of its own listeners or step hooks. Step once it has returned.',
    );
  }
  const most = Number.MAX_SAFE_INTEGER - sim.stepCount;
  if (count > most && !untilAsleep) refuse('count', `${most} at most`, count);
  const { events } = sim;
  sim.isRunning = true;
  try {
    if (count === 0 || untilAsleep) {
      updateChangedBodies(sim);
      events.deliver();
    }
    for (let i = 0; i < count && !sim.disposed && !(untilAsleep && !sim.isMoving); i++) {
      events.guard(sim.beforeStep);
      step(sim);
      events.deliver();
      events.guard(sim.afterStep);
      if (!sim.isMoving && !untilAsleep && !sim.disposed && !sim.stale && sim.hooksAreIdle()) {
        // The steps that are left would only be counted.
        sim.stepCount += count - i - 1;
        break;
      }
    }
  } finally {
    sim.isRunning = false;
  }
  if (events.errors.length === 0) return;
  const errors = events.errors.splice(0);
  throw errors.length === 1
    ? errors[0]
    : new AggregateError(errors, `Listeners threw ${errors.length} times: ${errors[0]}`);
}
