import { Vec3 } from '../../math/vec3.js';
import { SolverJoint } from '../../solver/joint-layout.js';
import type { Constraint } from '../handles.js';
import type { Simulation } from '../simulation.js';

const impulse = new Vec3();

/** The size of a constraint's mean force, or torque, over the last step. */
export function loadOf(
  sim: Simulation,
  { row }: Constraint,
  field: SolverJoint.Impulse | SolverJoint.AngularImpulse,
): number {
  return impulse.load(sim.solver.joints, row * SolverJoint.Size + field).length() / sim.settings.timeStep;
}

/** Breaks the joints that carried more than their strength in this step. */
export function breakJoints(sim: Simulation): void {
  const { awake } = sim.mechanisms;
  for (let m = 0; m < awake.length; m++) {
    const { breakable } = awake[m];
    for (let i = 0; i < breakable.length; i++) {
      const joint = breakable[i];
      const { breakForce, breakTorque } = joint.settings;
      const isBroken =
        loadOf(sim, joint, SolverJoint.Impulse) > breakForce ||
        loadOf(sim, joint, SolverJoint.AngularImpulse) > breakTorque;
      if (isBroken) joint.break();
    }
  }
}
