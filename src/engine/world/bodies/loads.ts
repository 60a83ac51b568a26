import { readVector } from '../../math/input.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import type { BodyHandle } from '../handles.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { divideByMass } from './inertia.js';
import { flagsOf, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { accelerate, loadVelocity } from './velocity.js';

const linear = new Vec3();
const angular = new Vec3();
const center = new Vec3();
const motion = { linearVelocity: new Vec3(), angularVelocity: new Vec3() };

/** Pushes or twists a dynamic body, at once or through the next step. Other bodies do not give way. */
export function applyLoad(
  sim: Simulation,
  body: BodyHandle,
  kind: 'impulse' | 'force' | 'torque' | 'torque impulse',
  load: VectorInput,
  point?: VectorInput,
): void {
  if (body.removed) return;
  sim.filters.checkIdle();
  const { id } = body;
  linear.copy(angular.set(0, 0, 0));
  readVector(kind, load, kind === 'impulse' || kind === 'force' ? linear : angular);
  if (point !== undefined) {
    center.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Center);
    angular.cross(readVector('point', point, angular).sub(center), linear);
  }
  // A force of zero, applied every step, must not keep a body awake.
  if (!(flagsOf(sim, id) & BodyFlag.Dynamic) || linear.lengthSquared() + angular.lengthSquared() === 0)
    return;
  divideByMass(sim, id, linear, angular);

  if (kind === 'force' || kind === 'torque') {
    accelerate(sim, id, SolverBody.Acceleration, linear);
    accelerate(sim, id, SolverBody.AngularAcceleration, angular);
    setFlag(sim, id, BodyFlag.HasForce, true);
    body.wake();
  } else {
    loadVelocity(sim, id, motion.linearVelocity, motion.angularVelocity);
    motion.linearVelocity.add(linear);
    motion.angularVelocity.add(angular);
    body.change(motion);
  }
}
