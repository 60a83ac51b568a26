/** Lists a jointed body for the kernel, which looks after its inertia through the step. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Tumbler } from '../../solver/joint-layout.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** Renames the axes: the new x, y and z are the old y, z and x. */
const CYCLE = new Quat().set(0.5, 0.5, 0.5, 0.5);

const moments = new Vec3();
const axes = new Quat();
const turn = new Quat();

export function listTumbler(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const { solver } = sim;
  moments.load(reals, id * BodyReal.Size + BodyReal.Moments);
  axes.load(reals, id * BodyReal.Size + BodyReal.Axes);
  axes.product(turn.load(reals, id * BodyReal.Size + BodyReal.Quaternion), axes);
  while ((moments.y - moments.x) * (moments.y - moments.z) > 0) {
    const { x, y, z } = moments;
    moments.x = y;
    moments.y = z;
    moments.z = x;
    axes.product(axes, CYCLE);
  }
  const at = solver.tumblerCount++ * Tumbler.Size;
  moments.store(solver.tumblers, at + Tumbler.Moments);
  axes.store(solver.tumblers, at + Tumbler.Axes);
  solver.tumblerInts[at + Tumbler.Body] = id;
  for (let i = 0; i < 3; i++) solver.tumblers[at + Tumbler.CanTurn + i] = 1;
  if (!(flagsOf(sim, id) & BodyFlag.RotationLocked)) return;
  const { lockRotations, enabledRotations } = sim.handles[id].settings;
  for (let i = 0; i < 3; i++)
    solver.tumblers[at + Tumbler.CanTurn + i] = +(!lockRotations && enabledRotations[i]);
}
