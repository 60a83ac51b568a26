/**
 * A tumbler is a body whose inertia the kernel turns in every substep: one that has joints, or that whirls while a
 * contact or a torque acts on it, as a top does.
 */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, Tumbler } from '../../solver/layout.js';
import { touchesAnything } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

const vector = new Vec3();
const axes = new Quat();
const turn = new Quat();
const after = new Quat();

export function mustTumble(sim: Simulation, id: number): boolean {
  const flags = flagsOf(sim, id);
  if (!(flags & BodyFlag.Whirling)) return (flags & BodyFlag.Jointed) !== 0;
  return (flags & (BodyFlag.Jointed | BodyFlag.HasForce)) !== 0 || touchesAnything(sim, id);
}

function findAxes({ bodies: { reals } }: Simulation, id: number): Quat {
  turn.load(reals, id * BodyReal.Size + BodyReal.Quaternion);
  return axes.product(turn, axes.load(reals, id * BodyReal.Size + BodyReal.Axes));
}

export function listTumbler(sim: Simulation, id: number): void {
  const { solver } = sim;
  const at = solver.tumblerCount++ * Tumbler.Size;
  vector
    .load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Moments)
    .store(solver.tumblers, at + Tumbler.Moments);
  vector
    .load(solver.bodies, id * SolverBody.Size + SolverBody.Turn)
    .store(solver.tumblers, at + Tumbler.StartTurn);
  findAxes(sim, id).store(solver.tumblers, at + Tumbler.Axes);
  solver.tumblerInts[at + Tumbler.Body] = id;
  solver.bodyInts[id * SolverBody.Size + SolverBody.Tumbles] = 1;
  for (let i = 0; i < 3; i++) solver.tumblers[at + Tumbler.CanTurn + i] = 1;
  if (!(flagsOf(sim, id) & BodyFlag.RotationLocked)) return;
  const { lockRotations, enabledRotations } = sim.handles[id].settings;
  for (let i = 0; i < 3; i++)
    solver.tumblers[at + Tumbler.CanTurn + i] = +(!lockRotations && enabledRotations[i]);
}

/** `Turn` is a sum of rotation vectors, which is too rough for a top. This puts the turn of its axes in its place. */
export function takeTumblersTurns(sim: Simulation): void {
  const { bodies, tumblers, tumblerInts, tumblerCount } = sim.solver;
  for (let at = 0; at < tumblerCount * Tumbler.Size; at += Tumbler.Size) {
    const id = tumblerInts[at + Tumbler.Body];
    // The joints have done so.
    if (flagsOf(sim, id) & BodyFlag.Jointed) continue;
    const body = id * SolverBody.Size;
    turn.setRotationVector(vector.load(tumblers, at + Tumbler.StartTurn));
    turn.rotate(vector.load(bodies, body + SolverBody.Spin)).store(bodies, body + SolverBody.Spin);
    after.product(turn, after.load(tumblers, at + Tumbler.Axes));
    after.turnFrom(findAxes(sim, id), vector).store(bodies, body + SolverBody.Turn);
  }
}

/** Says whether a body was a tumbler in this step, and makes it none for the next. */
export function endTumble({ solver: { bodyInts } }: Simulation, id: number): boolean {
  const at = id * SolverBody.Size + SolverBody.Tumbles;
  const hasTumbled = bodyInts[at] !== 0;
  bodyInts[at] = 0;
  return hasTumbled;
}
