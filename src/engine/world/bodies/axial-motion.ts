/** The turning of an axisymmetric body, such as a capsule. Spin about its own y axis moves none of its surface. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

const quaternion = new Quat();
const change = new Quat();
const axis = new Vec3();
const twist = new Vec3();

function findAxis(sim: Simulation, id: number): void {
  quaternion.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion).rotate(axis.set(0, 1, 0));
}

/** The part of a spin or turn that moves a body's surface: all of it, less any about an axis of symmetry. */
export function tiltOf(sim: Simulation, id: number, spin: Vec3, out: Vec3): Vec3 {
  if (!(flagsOf(sim, id) & BodyFlag.Axisymmetric)) return out.copy(spin);
  findAxis(sim, id);
  return out.cross(axis, out.cross(spin, axis));
}

/**
 * Turns a slender axisymmetric body as a torque-free top does: it twists about its own axis while that axis precesses
 * about its angular momentum. Taken as one rotation, a pencil that rolls fast and falls over would not put its tip
 * where its contacts sent it. This applies the twist, leaves the precession in `turn`, and carries `spin` along.
 * Returns false, and does nothing, for a body that is squat, locked or jointed.
 */
export function twistAsTop(sim: Simulation, id: number, turn: Vec3, spin: Vec3): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  // The twist is 1 − I∥ / I⊥ of the turn about the axis.
  const share = 1 - reals[at + BodyReal.Moments + 1] / reals[at + BodyReal.Moments];
  const state = flagsOf(sim, id) & (BodyFlag.UnevenInertia | BodyFlag.RotationLocked | BodyFlag.Jointed);
  if (state !== BodyFlag.UnevenInertia || share < 0 || turn.isZero()) return false;
  findAxis(sim, id);
  const angle = share * (turn.x * axis.x + turn.y * axis.y + turn.z * axis.z);
  twist.x = axis.x * angle;
  twist.y = axis.y * angle;
  twist.z = axis.z * angle;
  quaternion.product(change.setRotationVector(twist), quaternion).store(reals, at + BodyReal.Quaternion);
  change.setRotationVector(turn.sub(twist)).rotate(spin);
  return true;
}
