/**
 * A blow is a hard impact on a light body that has far heavier ones on it: a crate drops on to a pallet, or a loaded tray
 * on to the floor. The solver passes a force through the light body slowly and then overshoots, so the load would spring
 * back at half its speed. A blow is therefore resolved beforehand, as a bounce that may have no restitution.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { BodyFlag, ContactInt } from '../fields.js';
import { contactField, flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** In metres a second. Anything gentler springs back too little to be seen. */
const LEAST_BLOW = 0.2;

const velocity = new Vec3();
const other = new Vec3();

export function mayBeBlow(sim: Simulation, contact: number): boolean {
  const a = contactField(sim, contact, ContactInt.Body);
  const b = contactField(sim, contact, ContactInt.Body + 1);
  // A jointed body's own mass says little about how it gives.
  const flags = (flagsOf(sim, a) | flagsOf(sim, b)) & (BodyFlag.Outweighed | BodyFlag.Jointed);
  if (flags !== BodyFlag.Outweighed) return false;
  velocity.load(sim.solver.bodies, a * SolverBody.Size + SolverBody.Velocity);
  const { x, y, z } = velocity.sub(other.load(sim.solver.bodies, b * SolverBody.Size + SolverBody.Velocity));
  const least = LEAST_BLOW * sim.settings.unitsPerMeter;
  return x * x + y * y + z * z > least * least;
}
