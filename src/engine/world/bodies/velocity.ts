/** A body's velocities and accelerations: their limits, and where they will take it. */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { tiltOf } from './axial-motion.js';

/** Radians a step. A body with uneven inertia that spins faster is `Whirling`. */
const WHIRL = 0.25;
/** Radians a step that contacts can follow. Any body may spin as fast, however fast that moves its surface. */
const ALLOWED_TURN = Math.PI / 4;
/** The most speed or spin that a kinematic body can be given. Single precision can still square it. */
const MAX_COMMANDED = 1e12;

const part = new Vec3();
const scratch = new Vec3();

/** Shortens a vector that is longer than `most`, and zeroes one that is not a number. */
export function limit(v: Vec3, most: number): Vec3 {
  if (v.lengthSquared() <= most * most) return v;
  const largest = Math.max(Math.abs(v.x), Math.abs(v.y), Math.abs(v.z));
  return largest < Infinity
    ? v
        .scale(1 / largest)
        .normalize()
        .scale(most)
    : v.set(0, 0, 0);
}

function limitVelocity(sim: Simulation, id: number, linear: Vec3, angular: Vec3): void {
  if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) {
    limit(linear, MAX_COMMANDED);
    limit(angular, MAX_COMMANDED);
    return;
  }
  const { maxSpeed, timeStep } = sim.settings;
  const { shape } = sim.handles[id];
  limit(linear, maxSpeed);
  limit(angular, Math.max(ALLOWED_TURN / timeStep, maxSpeed / shape.outerRadius));
}

/** Slows a spin to what contacts and sweeps can follow. A ball's moves none of its surface, and joints would undo it. */
export function limitSpin(sim: Simulation, id: number, spin: Vec3): void {
  const isBall = sim.bodies.reals[id * BodyReal.Size + BodyReal.ArcRadius] === 0;
  if (flagsOf(sim, id) & BodyFlag.Jointed || isBall) return;
  limit(spin, ALLOWED_TURN / sim.settings.timeStep);
}

/** Stores a body's velocities, within their limits, and where they will take it in a step. */
export function storeVelocity(sim: Simulation, id: number, linear: Vec3, angular: Vec3): void {
  const { maxSpeed, timeStep } = sim.settings;
  const speedSquared = linear.x * linear.x + linear.y * linear.y + linear.z * linear.z;
  const spinSquared = angular.x * angular.x + angular.y * angular.y + angular.z * angular.z;
  const isTame =
    speedSquared <= maxSpeed * maxSpeed && spinSquared * timeStep * timeStep <= ALLOWED_TURN * ALLOWED_TURN;
  if (!isTame) limitVelocity(sim, id, linear, angular);
  const canWhirl =
    (flagsOf(sim, id) & (BodyFlag.UnevenInertia | BodyFlag.RotationLocked)) === BodyFlag.UnevenInertia;
  setFlag(sim, id, BodyFlag.Whirling, canWhirl && spinSquared * timeStep * timeStep > WHIRL * WHIRL);
  linear.store(sim.solver.bodies, id * SolverBody.Size + SolverBody.Velocity);
  angular.store(sim.solver.bodies, id * SolverBody.Size + SolverBody.Spin);

  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  reals[at + BodyReal.CenterAhead] = reals[at + BodyReal.Center] + linear.x * timeStep;
  reals[at + BodyReal.CenterAhead + 1] = reals[at + BodyReal.Center + 1] + linear.y * timeStep;
  reals[at + BodyReal.CenterAhead + 2] = reals[at + BodyReal.Center + 2] + linear.z * timeStep;
  const { x, y, z } = tiltOf(sim, id, angular, part);
  const swing = Math.sqrt(x * x + y * y + z * z) * timeStep * reals[at + BodyReal.ArcRadius];
  reals[at + BodyReal.TotalArcAhead] = reals[at + BodyReal.TotalArc] + swing;
}

export function loadVelocity(sim: Simulation, id: number, linear: Vec3, angular: Vec3): void {
  linear.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.Velocity);
  angular.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.Spin);
}

export function stop(sim: Simulation, id: number): void {
  storeVelocity(sim, id, scratch.set(0, 0, 0), scratch);
}

/** Zeroes the components that are switched off. */
export function keepAxes(v: Vec3, enabled: readonly boolean[]): Vec3 {
  return v.set(enabled[0] ? v.x : 0, enabled[1] ? v.y : 0, enabled[2] ? v.z : 0);
}

/** Leaves a body with gravity alone. */
export function clearForces(sim: Simulation, id: number): void {
  const { type, gravityScale, enabledTranslations } = sim.handles[id].settings;
  const { bodies } = sim.solver;
  const at = id * SolverBody.Size;
  scratch.set(0, 0, 0).store(bodies, at + SolverBody.Acceleration);
  scratch.store(bodies, at + SolverBody.AngularAcceleration);
  if (type === 'dynamic') {
    keepAxes(scratch.copy(sim.settings.gravity).scale(gravityScale), enabledTranslations);
    accelerate(sim, id, SolverBody.Acceleration, scratch);
  }
  setFlag(sim, id, BodyFlag.HasForce, false);
}

/** Adds to an acceleration, up to what reaches the greatest speed in a step. */
export function accelerate(sim: Simulation, id: number, field: SolverBody, added: Vec3): void {
  const { maxSpeed, timeStep } = sim.settings;
  const at = id * SolverBody.Size + field;
  const radius = field === SolverBody.Acceleration ? 1 : sim.shapes[id].outerRadius;
  limit(added.add(part.load(sim.solver.bodies, at)), maxSpeed / (timeStep * radius)).store(
    sim.solver.bodies,
    at,
  );
}
