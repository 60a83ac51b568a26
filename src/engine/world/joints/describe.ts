/** Writes what a constraint's settings and its bodies' masses decide. That is done when they change, not every step. */
import { Vec3 } from '../../math/vec3.js';
import { Freedom, JointFlag, SolverJoint, SolverRow } from '../../solver/joint-layout.js';
import { BodyReal } from '../fields.js';
import type { Constraint } from '../handles.js';
import type { Simulation } from '../simulation.js';
import { type ConstraintSettings, isAngular } from './joint-rows.js';
import { LocalFrame, type Mechanism } from './mechanism.js';
import { isDynamic } from './systems.js';
import { isActing } from '../rows.js';

/**
 * The compliance of a joint that is solved alone in a large mechanism, as a share of its bodies' inverse masses.
 * Joints that are solved in turn overshoot one another's corrections. Below half the kernel's `BAUMGARTE`, a net of
 * them never stops shaking.
 */
const SOFTNESS = 0.15;
/** The same for a joint in a loop that is open by its whole reach, as a share of the mechanism's inverse mass. */
const GIVE = 0.2;
/**
 * A joint that can break carries at most this many times its strength, taken over a step, in one substep. So it
 * cannot stop a cannonball on its way out.
 */
const OVERLOAD = 2;
/** There are enough substeps, up to a limit, for a body to fall only this share of the smallest link's radius in one. */
const SUBSTEP_FALL = 1 / 2000;
const MOST_SUBSTEPS = 16;
/** A link counts at its own size in a mechanism of this many times its mass. Under less it counts as larger... */
const HEAVY_LOAD = 150;
/** ...by up to this factor, which halves the substeps. */
const MOST_RELIEF = 4;

const arm = new Vec3();
const vector = new Vec3();

/** The largest impulse of a substep that a joint's strength allows a row. */
export function strongestImpulse(sim: Simulation, settings: ConstraintSettings, freedom: Freedom): number {
  return OVERLOAD * sim.settings.timeStep * (isAngular(freedom) ? settings.breakTorque : settings.breakForce);
}

/** Returns the joint's reach. */
function writeLocalFrames(sim: Simulation, { idA, idB, row, settings }: Constraint): number {
  const { reals } = sim.bodies;
  const frames = sim.mechanisms.localFramesFor(row);
  let reach = Infinity;
  [idA, idB].forEach((id, side) => {
    const { position, quaternion } = settings.frames[side];
    const at = (2 * row + side) * LocalFrame.Size;
    arm.difference(position, vector.load(reals, id * BodyReal.Size + BodyReal.LocalCenter));
    arm.store(frames, at + LocalFrame.Arm);
    quaternion.store(frames, at + LocalFrame.Quaternion);
    if (isDynamic(sim, id))
      reach = Math.min(reach, Math.max(arm.length(), reals[id * BodyReal.Size + BodyReal.Radius]));
  });
  const [{ freedom, high }] = settings.structure.rows;
  return freedom === Freedom.Distance && high < Infinity ? Math.max(reach, high) : reach;
}

/** The inverse of a body's mass, or of its largest moment of inertia. */
function mobilityOf(sim: Simulation, id: number, freedom: Freedom): number {
  if (!isDynamic(sim, id)) return 0;
  const { x, y, z } = vector.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Moments);
  return 1 / (isAngular(freedom) ? Math.max(x, y, z) : sim.handles[id].mass);
}

export function describeConstraint(sim: Simulation, constraint: Constraint, mechanism: Mechanism): void {
  const { joints, jointInts } = sim.solver;
  const { idA, idB, settings } = constraint;
  const { rows, flags } = settings.structure;
  const record = constraint.row * SolverJoint.Size;
  const softness = mechanism.key === undefined ? SOFTNESS : 0;
  joints[record + SolverJoint.Reach] = writeLocalFrames(sim, constraint);
  joints[record + SolverJoint.Mass] = mechanism.mass;
  joints[record + SolverJoint.Give] = mechanism.hasLoop ? GIVE / mechanism.mass : 0;
  rows.forEach(({ freedom, low, high }, i) => {
    const at = record + SolverJoint.Rows + i * SolverRow.Size;
    const isTwist = freedom === Freedom.Twist;
    const counted = isTwist ? 2 * Math.PI * jointInts[record + SolverJoint.Turns] : 0;
    if (isTwist && !(flags & JointFlag.CountsTurns)) joints[record + SolverJoint.Angle] = (low + high) / 2;
    joints[at + SolverRow.Low] = low - counted;
    joints[at + SolverRow.High] = high - counted;
    joints[at + SolverRow.Compliance] =
      softness * (mobilityOf(sim, idA, freedom) + mobilityOf(sim, idB, freedom));
    joints[at + SolverRow.MaxImpulse] = strongestImpulse(sim, settings, freedom);
  });
}

/**
 * A jointed body needs substeps to follow its swing under tension, which is the faster
 * the smaller it is and the more it carries. A drive can pull far harder than weight does, so it allows no relief.
 */
function sizeForSubsteps(sim: Simulation, id: number, { driven, mass }: Mechanism): number {
  const body = sim.handles[id];
  if (sim.bodies.reals[id * BodyReal.Size + BodyReal.ArcRadius] === 0) return Infinity;
  const relief = driven.length > 0 ? 1 : (HEAVY_LOAD * body.mass) / mass;
  return body.shape.outerRadius * Math.min(MOST_RELIEF, Math.max(1, relief));
}

export function describeMechanism(sim: Simulation, mechanism: Mechanism): void {
  mechanism.mass = mechanism.bodies.reduce((sum, id) => sum + sim.handles[id].mass, 0);
  const { gravity, timeStep } = sim.settings;
  const smallest = mechanism.bodies.reduce(
    (least, id) => Math.min(least, sizeForSubsteps(sim, id, mechanism)),
    Infinity,
  );
  mechanism.substeps = Math.min(
    MOST_SUBSTEPS,
    timeStep * Math.sqrt(gravity.length() / (SUBSTEP_FALL * smallest)),
  );
  for (const constraint of mechanism.constraints) describeConstraint(sim, constraint, mechanism);
  mechanism.isDescribed = true;
}

/** Takes in a constraint's new settings. One that is in no mechanism yet is described with the one that it joins. */
export function redescribe(sim: Simulation, constraint: Constraint): void {
  const mechanism = sim.mechanisms.of(constraint);
  if (mechanism?.isDescribed && isActing(sim, constraint)) describeConstraint(sim, constraint, mechanism);
}
