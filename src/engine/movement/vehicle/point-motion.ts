/** How a point on a body's surface moves. Points and results are in world space. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { loadVelocity } from '../../world/bodies/velocity.js';
import { beltVelocityOf } from '../../world/contacts/belts.js';
import { BodyReal } from '../../world/fields.js';
import type { Simulation } from '../../world/simulation.js';

const arm = new Vec3();
const spin = new Vec3();
const vector = new Vec3();
const turn = new Quat();

/** From a body's centre of mass. */
export function armTo(sim: Simulation, id: number, point: Vec3, out: Vec3): Vec3 {
  return out.difference(point, out.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Center));
}

export function velocityAt(sim: Simulation, id: number, point: Vec3, out: Vec3): Vec3 {
  loadVelocity(sim, id, out, spin);
  return out.add(spin.cross(spin, armTo(sim, id, point, arm)));
}

/** The part of a conveyor's velocity that runs along a surface. */
export function beltAlong(sim: Simulation, id: number, normal: Vec3, out: Vec3): Vec3 {
  return beltVelocityOf(sim, id, out).addScaled(normal, -out.dot(normal));
}

/** Turns a vector as the body turned in the last step. */
export function turnWith(sim: Simulation, id: number, v: Vec3): Vec3 {
  const { reals } = sim.bodies;
  turn
    .load(reals, id * BodyReal.Size + BodyReal.PreviousQuaternion)
    .invert()
    .rotate(v);
  return turn.load(reals, id * BodyReal.Size + BodyReal.Quaternion).rotate(v);
}

/** Where the last step has taken the part of a body that was at `point`. */
export function carry(sim: Simulation, id: number, point: Vec3, out: Vec3): Vec3 {
  const { reals } = sim.bodies;
  out.difference(point, vector.load(reals, id * BodyReal.Size + BodyReal.PreviousCenter));
  return turnWith(sim, id, out).add(vector.load(reals, id * BodyReal.Size + BodyReal.Center));
}
