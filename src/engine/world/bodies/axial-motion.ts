import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

const quaternion = new Quat();
const change = new Quat();
const axis = new Vec3();
const part = new Vec3();

function findAxis(sim: Simulation, id: number): void {
  quaternion.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion).rotate(axis.set(0, 1, 0));
}

/** The turning of a body that is the same however it is turned about its own y axis. Its spin there has no cap. */
export class AxialMotion {
  /** The part of a spin or turn that is not about the axis. The result is reused. */
  tiltOf(sim: Simulation, id: number, spin: Vec3): Vec3 {
    findAxis(sim, id);
    return part.cross(axis, part.cross(spin, axis));
  }

  /**
   * A rod that rolls fast and falls over must not take both as one turn, or its tip would not go where its contacts
   * sent it. A free top twists about its axis while that swings round its angular momentum. This makes the twist,
   * leaves the swing in `turn`, and carries `spin` along. Returns false for a body that is squat or not free.
   */
  twist(sim: Simulation, id: number, turn: Vec3, spin: Vec3): boolean {
    const { reals } = sim.bodies;
    const at = id * BodyReal.Size;
    const share = 1 - reals[at + BodyReal.Moments + 1] / reals[at + BodyReal.Moments];
    const state = flagsOf(sim, id) & (BodyFlag.Lopsided | BodyFlag.TurnLocked | BodyFlag.Jointed);
    if (state !== BodyFlag.Lopsided || share < 0 || turn.isZero()) return false;
    findAxis(sim, id);
    const angle = share * (turn.x * axis.x + turn.y * axis.y + turn.z * axis.z);
    part.x = axis.x * angle;
    part.y = axis.y * angle;
    part.z = axis.z * angle;
    quaternion.product(change.setRotationVector(part), quaternion).store(reals, at + BodyReal.Quaternion);
    change.setRotationVector(turn.sub(part)).rotate(spin);
    return true;
  }
}
