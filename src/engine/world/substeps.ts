/** Finds the smallest body that the world's substeps must suit. `Settings` turns that into their number. */
import { adoptSettings } from './bodies/body-changes.js';
import { BodyFlag, BodyReal } from './fields.js';
import { flagsOf } from './rows.js';
import { Settings } from './settings.js';
import type { Simulation } from './simulation.js';

export function addSubstepsForSmallBodies(sim: Simulation): void {
  const { awake, mechanisms, settings } = sim;
  const { reals } = sim.bodies;
  let { smallest } = settings;
  for (let i = 0; i < awake.length; i++) {
    const id = awake.items[i];
    if ((flagsOf(sim, id) & (BodyFlag.Dynamic | BodyFlag.Jointed)) !== BodyFlag.Dynamic) continue;
    // It is 0 for a ball, and balls do not stack.
    const radius = reals[id * BodyReal.Size + BodyReal.ArcRadius];
    if (radius > 0 && radius < smallest) smallest = radius;
  }
  for (let i = 0; i < mechanisms.awake.length; i++)
    smallest = Math.min(smallest, mechanisms.awake[i].smallest);
  if (smallest < settings.smallest) adoptSettings(sim, new Settings({}, settings, smallest));
}
