/** What a body's mass does as it turns. */
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** Renames the axes: the new x, y and z are the old y, z and x. */
const CYCLE = new Quat().set(0.5, 0.5, 0.5, 0.5);

const axes = new Quat();
const turn = new Quat();
/** The principal axes in world space. */
const principal = new Transform();
const local = new Vec3();

function findPrincipalAxes(sim: Simulation, id: number): void {
  turn.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion);
  principal.setRotation(turn.product(turn, axes.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Axes)));
}

function entry(i: number, j: number): number {
  return i === j ? SolverBody.InertiaDiagonal + i : SolverBody.InertiaSkew + i + j - 1;
}

/** Holding an axis still also changes how the body gives about the other two: a Schur complement. */
function lockAxis(bodies: Float32Array, at: number, axis: number): void {
  const i = (axis + 1) % 3;
  const j = (axis + 2) % 3;
  const pivot = bodies[at + entry(axis, axis)];
  const withI = bodies[at + entry(axis, i)];
  const withJ = bodies[at + entry(axis, j)];
  if (pivot > 0) {
    bodies[at + entry(i, i)] -= (withI * withI) / pivot;
    bodies[at + entry(j, j)] -= (withJ * withJ) / pivot;
    bodies[at + entry(i, j)] -= (withI * withJ) / pivot;
  }
  bodies[at + entry(axis, axis)] = bodies[at + entry(axis, i)] = bodies[at + entry(axis, j)] = 0;
}

function storeInverseInertia(sim: Simulation, id: number): void {
  const moments = local.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Moments);
  const { bodies } = sim.solver;
  const at = id * SolverBody.Size;
  const least = bodies[at + SolverBody.MinInertia];
  const a = 1 / Math.max(least, moments.x);
  const b = 1 / Math.max(least, moments.y);
  const c = 1 / Math.max(least, moments.z);
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = principal;
  bodies[at + SolverBody.InertiaDiagonal] = a * xx * xx + b * xy * xy + c * xz * xz;
  bodies[at + SolverBody.InertiaDiagonal + 1] = a * yx * yx + b * yy * yy + c * yz * yz;
  bodies[at + SolverBody.InertiaDiagonal + 2] = a * zx * zx + b * zy * zy + c * zz * zz;
  bodies[at + SolverBody.InertiaSkew] = a * xx * yx + b * xy * yy + c * xz * yz;
  bodies[at + SolverBody.InertiaSkew + 1] = a * xx * zx + b * xy * zy + c * xz * zz;
  bodies[at + SolverBody.InertiaSkew + 2] = a * yx * zx + b * yy * zy + c * yz * zz;
  if (!(flagsOf(sim, id) & BodyFlag.RotationLocked)) return;
  const { settings } = sim.handles[id];
  for (let axis = 0; axis < 3; axis++) {
    if (settings.lockRotations || !settings.enabledRotations[axis]) lockAxis(bodies, at, axis);
  }
}

/** Brings a dynamic body's inverse inertia in world space up to date with its rotation. */
export function alignInertia(sim: Simulation, id: number): void {
  findPrincipalAxes(sim, id);
  storeInverseInertia(sim, id);
}

/** Turns an impulse and an angular impulse, or a force and a torque, into what they do to the body. */
export function divideByMass(sim: Simulation, id: number, linear: Vec3, angular: Vec3): void {
  const { bodies } = sim.solver;
  const at = id * SolverBody.Size;
  local.load(bodies, at + SolverBody.InverseMass);
  linear.set(linear.x * local.x, linear.y * local.y, linear.z * local.z);
  const { x, y, z } = angular;
  const { x: xy, y: xz, z: yz } = local.load(bodies, at + SolverBody.InertiaSkew);
  local.load(bodies, at + SolverBody.InertiaDiagonal);
  angular.set(local.x * x + xy * y + xz * z, xy * x + local.y * y + yz * z, xz * x + yz * y + local.z * z);
}

/** Stores a body's inverse mass and its principal moments and axes, as if it were `ballast` times as heavy. */
export function storeMass(sim: Simulation, id: number, ballast: number): void {
  const { settings, mass, spread } = sim.handles[id];
  const inverse = settings.type === 'dynamic' ? 1 / (mass * ballast) : 0;
  for (let axis = 0; axis < 3; axis++)
    sim.solver.bodies[id * SolverBody.Size + SolverBody.InverseMass + axis] = settings.enabledTranslations[
      axis
    ]
      ? inverse
      : 0;
  local.copy(spread.moments).scale(mass * ballast);
  axes.copy(spread.axes);
  while ((local.y - local.x) * (local.y - local.z) > 0) {
    local.set(local.y, local.z, local.x);
    axes.product(axes, CYCLE);
  }
  local.store(sim.bodies.reals, id * BodyReal.Size + BodyReal.Moments);
  axes.store(sim.bodies.reals, id * BodyReal.Size + BodyReal.Axes);
  setFlag(sim, id, BodyFlag.Ballasted, ballast > 1);
}

export function setBallast(sim: Simulation, id: number, ballast: number): void {
  storeMass(sim, id, ballast);
  alignInertia(sim, id);
}
