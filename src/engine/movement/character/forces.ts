/** Forces on dynamic bodies from inside the step. Unlike `applyForce`, they do not keep a body awake. */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { divideByMass } from '../../world/bodies/inertia.js';
import { accelerate } from '../../world/bodies/velocity.js';
import { BodyFlag, BodyReal } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { setFlag } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';

const arm = new Vec3();
const linear = new Vec3();
const angular = new Vec3();

/** Fills `linear` and `angular` with the accelerations that a force at a point gives. */
function respond(sim: Simulation, id: number, point: Vec3, force: Vec3): void {
  arm.difference(point, arm.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Center));
  divideByMass(sim, id, linear.copy(force), angular.cross(arm, force));
}

/** How readily a point of a body gives way along a unit direction, if nothing holds the body. */
export function inverseMassAt(sim: Simulation, { id }: BodyHandle, point: Vec3, direction: Vec3): number {
  respond(sim, id, point, direction);
  return linear.add(angular.cross(angular, arm)).dot(direction);
}

export function addForce(sim: Simulation, { id }: BodyHandle, point: Vec3, force: Vec3): void {
  respond(sim, id, point, force);
  accelerate(sim, id, SolverBody.Acceleration, linear);
  accelerate(sim, id, SolverBody.AngularAcceleration, angular);
  setFlag(sim, id, BodyFlag.HasForce, true);
}
