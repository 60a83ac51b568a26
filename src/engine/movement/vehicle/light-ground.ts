/**
 * Wheels are solved apart from contacts and joints, so they cannot know what holds a plank up. Under a car, a light one
 * would be kicked about, or pressed through the floor. So for the step in which wheels stand on a body, it has at least a
 * part of the inertia that they carry, as if the wheels' own mass moved with it. Its weight stays as it is.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { setBallast } from '../../world/bodies/inertia.js';
import { accelerate } from '../../world/bodies/velocity.js';
import { BodyFlag, NONE } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { firstManifold, nextManifold } from '../../world/contacts/manifolds.js';
import { firstEdge, flagsOf, nextEdge, setFlag } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';
import type { Wheel } from './wheel.js';

/** That part. With less, the springs lag behind the ground and a car rocks on it. */
const LEAST_MASS = 0.25;
/** Seconds in which the added inertia loses its spin, as a tyre calms a plank that flutters under it. */
const CALMING_TIME = 0.1;

const vector = new Vec3();

export function isLight(body: BodyHandle, { share }: Wheel): boolean {
  return body.type === 'dynamic' && body.mass < LEAST_MASS * share;
}

/** The world's own ballast, for a body under a heavy stack, is left alone. */
function mayBallast(sim: Simulation, body: BodyHandle | null): body is BodyHandle {
  return !!body && (flagsOf(sim, body.id) & (BodyFlag.Dynamic | BodyFlag.Ballasted)) === BodyFlag.Dynamic;
}

/** How many times its own mass a body has now. */
function ballastOf(sim: Simulation, { id, mass }: BodyHandle): number {
  const { x, y, z } = vector.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.InverseMass);
  return 1 / (mass * Math.max(x, y, z) || 1);
}

/** Adds the bodies that it has made heavier to `ballasted`. */
export function ballastGround(sim: Simulation, wheels: readonly Wheel[], ballasted: BodyHandle[]): void {
  for (let i = 0; i < wheels.length; i++) {
    const { body } = wheels[i].ground;
    if (!mayBallast(sim, body) || ballasted.includes(body)) continue;
    const before = ballastOf(sim, body);
    const ballast = (LEAST_MASS * massCarriedBy(body, wheels)) / body.mass;
    if (ballast <= before) continue;
    setBallast(sim, body.id, ballast);
    // Or the world would take it for its own, and remove it before the solver runs.
    setFlag(sim, body.id, BodyFlag.Ballasted, false);
    setFlag(sim, body.id, BodyFlag.HasForce, true);
    const at = body.id * SolverBody.Size + SolverBody.Acceleration;
    for (let word = 0; word < 8; word++) sim.solver.bodies[at + word] *= before / ballast;
    vector.load(sim.solver.bodies, body.id * SolverBody.Size + SolverBody.Spin);
    vector.scale((before / ballast - 1) / (CALMING_TIME + sim.settings.timeStep));
    accelerate(sim, body.id, SolverBody.AngularAcceleration, vector);
    ballasted.push(body);
  }
}

function massCarriedBy(body: BodyHandle, wheels: readonly Wheel[]): number {
  let carried = 0;
  for (let i = 0; i < wheels.length; i++) if (wheels[i].ground.body === body) carried += wheels[i].share;
  return carried;
}

/** The impulses that held up a wheel that has left would throw the lightened body into the air. */
function dropLoad(sim: Simulation, id: number, factor: number): void {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row))
      sim.solver.scaleManifoldImpulses(row, factor);
  }
}

/** Call it once the wheels have found their new ground. */
export function removeBallast(sim: Simulation, wheels: readonly Wheel[], ballasted: BodyHandle[]): void {
  while (ballasted.length > 0) {
    const body = ballasted.pop()!;
    if (!mayBallast(sim, body)) continue;
    if (massCarriedBy(body, wheels) === 0) dropLoad(sim, body.id, 1 / ballastOf(sim, body));
    setBallast(sim, body.id, 1);
  }
}
