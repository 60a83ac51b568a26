/**
 * How a body with uneven inertia turns when no torque acts. Its energy, for the angular momentum L and its principal
 * moments with the middle one on y, is
 *
 *   L² / 2Iy + cx Lx² / 2 + cz Lz² / 2        where cx = 1/Ix − 1/Iy, and cz = 1/Iz − 1/Iy
 *
 * Each term alone is a plain turn: about L, about the body's x and about its z. Taking them in turn (Dullweber,
 * Leimkuhler and McLachlan) keeps L exactly and never lets the energy drift. A rod or a disc has only one of the last
 * two, and is followed exactly at any spin.
 */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** In radians. The step is cut into pieces in which a body wobbles no more, up to `MAX_PIECES`. */
const MAX_WOBBLE = 0.1;
const MAX_PIECES = 64;
/** A body whose angular momentum changed by a smaller share in a step flew freely. */
const UNDISTURBED = 0.02;
/** In radians a step. Contacts take the gyroscopic torque of a body that turns less, which is next to none. */
const CREEPING_TURN = 0.002;

const moments = new Vec3();
const axes = new Quat();
const inverse = new Quat();
/** On the principal axes: the angular momentum times the step, and the turn that the body has made. */
const momentum = new Vec3();
const turned = new Quat();
const last = new Vec3();
const vector = new Vec3();
const part = new Quat();

/** Turns about the principal axis in `vector`, by its length. Seen from the body, the momentum turns the other way. */
function twist(): void {
  turned.product(turned, part.setRotationVector(vector));
  part.invert().rotate(momentum);
}

/** Follows `momentum` through a step, and leaves the body's turn in `turned`. */
function follow(): void {
  const cx = 1 / moments.x - 1 / moments.y;
  const cz = 1 / moments.z - 1 / moments.y;
  const wobble = Math.sqrt(Math.abs(cx * cz) * momentum.lengthSquared());
  const pieces = Math.min(MAX_PIECES, Math.ceil(wobble / MAX_WOBBLE) || 1);
  turned.setRotationVector(vector.copy(momentum).scale(1 / moments.y));
  // Half a piece about x, then whole ones about z and x in turn, and half a piece at the end.
  for (let i = 0; i <= 2 * pieces; i++) {
    const share = (i % (2 * pieces) === 0 ? 0.5 : 1) / pieces;
    vector.x = i & 1 ? 0 : cx * momentum.x * share;
    vector.y = 0;
    vector.z = i & 1 ? cz * momentum.z * share : 0;
    twist();
  }
}

function readInertia({ bodies: { reals } }: Simulation, id: number): void {
  const at = id * BodyReal.Size;
  moments.load(reals, at + BodyReal.Moments);
  axes.load(reals, at + BodyReal.Quaternion).product(axes, part.load(reals, at + BodyReal.Axes));
  inverse.copy(axes).invert();
}

/** On the principal axes. */
function toSpin(v: Vec3): Vec3 {
  v.x /= moments.x;
  v.y /= moments.y;
  v.z /= moments.z;
  return v;
}

/** From a spin in world space to the principal axes. */
function toMomentum(spin: Vec3): Vec3 {
  inverse.rotate(spin);
  spin.x *= moments.x;
  spin.y *= moments.y;
  spin.z *= moments.z;
  return spin;
}

/** Whether a contact was turning it as the step ended. */
function isPressed({ solver: { bodies } }: Simulation, id: number): boolean {
  const at = id * SolverBody.Size;
  return !vector
    .load(bodies, at + SolverBody.Spin)
    .sub(last.load(bodies, at + SolverBody.FreeSpin))
    .isZero();
}

/** Whether the step's mean `momentum` is also its `last`. For speed the lengths are spelt out, so that none is boxed. */
function isUndisturbed(): boolean {
  const { x, y, z } = vector.difference(momentum, last);
  const size = last.x * last.x + last.y * last.y + last.z * last.z;
  return x * x + y * y + z * z <= UNDISTURBED * UNDISTURBED * size;
}

/**
 * Takes the `turn` and the `spin` that the solver has worked out with the inertia held still. Writes the true turn to
 * `change`, and brings `spin` to the end of the step.
 */
export function turnWithInertia(sim: Simulation, id: number, turn: Vec3, spin: Vec3, change: Quat): void {
  const { timeStep } = sim.settings;
  const wasPressed = isPressed(sim, id);
  // For speed the length is spelt out: `length()` is not inlined here, and its result is boxed.
  const { x, y, z } = spin;
  if (wasPressed && Math.sqrt(x * x + y * y + z * z) * timeStep < CREEPING_TURN) {
    change.setRotationVector(turn);
    return;
  }
  readInertia(sim, id);
  toMomentum(last.copy(spin).scale(timeStep));
  toMomentum(momentum.copy(turn));
  if (!wasPressed && isUndisturbed()) {
    follow();
    change.product(axes, turned).product(change, inverse);
    turned.invert().rotate(momentum.copy(last));
  } else {
    // It goes where its contacts sent it, and keeps the energy that they left it.
    change.setRotationVector(turn);
    momentum.copy(last);
    follow();
  }
  toSpin(spin.copy(momentum)).scale(1 / timeStep);
  change.rotate(axes.rotate(spin));
}

/** Changes the `spin` of a body that is about to be put back to a rotation: it keeps its angular momentum, but gains no energy. */
export function carryMomentum(sim: Simulation, id: number, quaternion: Quat, spin: Vec3): void {
  if (flagsOf(sim, id) & BodyFlag.RotationLocked) return;
  readInertia(sim, id);
  const energy = axes.rotate(toMomentum(momentum.copy(spin))).dot(spin);
  axes.product(quaternion, part.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Axes));
  inverse.copy(axes).invert().rotate(spin.copy(momentum));
  const after = axes.rotate(toSpin(spin)).dot(momentum);
  if (after > energy) spin.scale(Math.sqrt(energy / after));
}
