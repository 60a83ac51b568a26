import { readVector } from '../../math/input.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import type { Body } from './body.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { divideByMass } from './inertia.js';
import { setFlag } from '../rows.js';
import { accelerate, loadVelocity } from './velocity.js';

const linear = new Vec3();
const angular = new Vec3();
const center = new Vec3();
const motion = { linearVelocity: new Vec3(), angularVelocity: new Vec3() };

/** Pushes or twists a dynamic body, at once or through the next step. Other bodies do not give way. */
export function applyLoad(
  body: Body,
  kind: 'impulse' | 'force' | 'torque' | 'torque impulse',
  load: VectorInput,
  point?: VectorInput,
): void {
  if (body.removed) return;
  const { world, id } = body;
  linear.copy(angular.set(0, 0, 0));
  readVector(kind, load, kind === 'impulse' || kind === 'force' ? linear : angular);
  if (point !== undefined) {
    center.load(world.bodies.reals, id * BodyReal.Size + BodyReal.Center);
    angular.cross(readVector('point', point, angular).sub(center), linear);
  }
  // A force of zero, applied every step, must not keep a body awake.
  if (body.type !== 'dynamic' || linear.lengthSquared() + angular.lengthSquared() === 0) return;
  divideByMass(world, id, linear, angular);

  if (kind === 'force' || kind === 'torque') {
    accelerate(world, id, SolverBody.Acceleration, linear);
    accelerate(world, id, SolverBody.AngularAcceleration, angular);
    setFlag(world, id, BodyFlag.Forced, true);
    body.wake();
  } else {
    loadVelocity(world, id, motion.linearVelocity, motion.angularVelocity);
    motion.linearVelocity.add(linear);
    motion.angularVelocity.add(angular);
    body.change(motion);
  }
}
