/** Finds the smallest body that the world's substeps must suit. `Settings` turns that into their number. */
import { adoptSettings } from './bodies/body-changes.js';
import { BodyFlag } from './fields.js';
import { flagsOf } from './rows.js';
import { Settings } from './settings.js';
import type { Simulation } from './simulation.js';

/**
 * A jointed body cannot buckle off a stack. It needs substeps to follow its swing under tension, which is the faster
 * the more it carries. It counts at its own size in a mechanism of this many times its mass, and as larger in a
 * lighter one. A drive can pull far harder than weight does, so a mechanism with one gets no such relief.
 */
const HEAVY_LOAD = 100;
/** Four times the size is half the substeps. */
const MOST_RELIEF = 4;

export function addSubstepsForSmallBodies(sim: Simulation): void {
  const { awake, handles, settings } = sim;
  let { smallest } = settings;
  for (let i = 0; i < awake.length; i++) {
    const id = awake.items[i];
    const { shape, mass } = handles[id];
    const canStack = flagsOf(sim, id) & BodyFlag.Dynamic && shape.kind !== 'sphere';
    if (!canStack || shape.outerRadius >= smallest) continue;
    const mechanism = sim.mechanisms.byBody[id];
    const relief = mechanism?.driven.length === 0 ? (HEAVY_LOAD * mass) / mechanism.mass : 1;
    smallest = Math.min(smallest, shape.outerRadius * Math.min(MOST_RELIEF, Math.max(1, relief)));
  }
  if (smallest < settings.smallest) adoptSettings(sim, new Settings({}, settings, smallest));
}
