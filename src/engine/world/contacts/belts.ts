/** A conveyor does not move. Friction only aims at its surface's velocity, in place of rest. */
import { Quat } from '../../math/quat.js';
import type { Vec3 } from '../../math/vec3.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

const quaternion = new Quat();

export function isBelt(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.SpecialSurface) !== 0 && !!sim.handles[id].settings.surfaceVelocity;
}

/** A body's `surfaceVelocity` in world space. Only its part along a surface counts. */
export function beltVelocityOf(sim: Simulation, id: number, out: Vec3): Vec3 {
  const { surfaceVelocity } = sim.handles[id].settings;
  if (!surfaceVelocity) return out.set(0, 0, 0);
  return quaternion
    .load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion)
    .rotate(out.copy(surfaceVelocity));
}
