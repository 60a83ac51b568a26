/** The turning of an axisymmetric body, such as a capsule. Spin about its own y axis moves none of its surface. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

const quaternion = new Quat();
const axis = new Vec3();

/** The part of a spin or turn that moves a body's surface: all of it, less any about an axis of symmetry. */
export function tiltOf(sim: Simulation, id: number, spin: Vec3, out: Vec3): Vec3 {
  if (!(flagsOf(sim, id) & BodyFlag.Axisymmetric)) return out.copy(spin);
  quaternion.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion).rotate(axis.set(0, 1, 0));
  return out.cross(axis, out.cross(spin, axis));
}
