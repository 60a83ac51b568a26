import { BodyReal, ContactReal } from '../fields.js';
import type { Simulation } from '../simulation.js';

/**
 * Whether the pair has moved too far since its last real collision, measured at `center`: now, or a step ahead.
 * Until then its normal and anchors are recycled, and the solver keeps its separations current. That saves most
 * of the narrowphase in a pile, and steadies stacks.
 */
export function isOutdated(
  sim: Simulation,
  contact: number,
  a: number,
  b: number,
  center: BodyReal,
): boolean {
  const bodies = sim.bodies.reals;
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const atA = a * BodyReal.Size + center;
  const atB = b * BodyReal.Size + center;
  const x = bodies[atB] - bodies[atA] - reals[at + ContactReal.Offset];
  const y = bodies[atB + 1] - bodies[atA + 1] - reals[at + ContactReal.Offset + 1];
  const z = bodies[atB + 2] - bodies[atA + 2] - reals[at + ContactReal.Offset + 2];
  // In a body's row, each centre is followed by its total arc.
  const left =
    reals[at + ContactReal.RecycleDistance] -
    (bodies[atA + 3] + bodies[atB + 3] - reals[at + ContactReal.TotalArc]);
  return x * x + y * y + z * z > left * Math.abs(left);
}
