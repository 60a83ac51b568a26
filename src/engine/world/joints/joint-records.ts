/** Fills the solver's record of each awake joint before a step. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Freedom, JointSlot, SolverJoint } from '../../solver/layout.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { alignInertia } from '../bodies/inertia.js';
import type { Drive, Frame } from './joint-settings.js';
import type { JointHandle } from '../handles.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** A motor this many seconds of its speed from a limit has arrived, and may sleep. */
const ARRIVAL_TIME = 0.01;

const turn = new Quat();
const arm = new Vec3();
const axis = new Vec3();

/** Leaves `arm` from the body's centre of mass to its anchor, in its own frame. */
function findArm(sim: Simulation, id: number, frame: Frame): Vec3 {
  return arm.difference(
    frame.position,
    axis.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.LocalCenter),
  );
}

function writeFrame(sim: Simulation, id: number, frame: Frame, at: number): void {
  turn.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion);
  turn.rotate(findArm(sim, id, frame)).store(sim.solver.joints, at);
  turn.product(turn, frame.quaternion).store(sim.solver.joints, at + 3);
}

/** The inverse of what a drive has to move of one body: its mass, or its moment of inertia about the hinge. */
function mobilityOf(sim: Simulation, id: number, frame: Frame, isHinge: boolean): number {
  if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) return 0;
  const { mass, shape } = sim.handles[id];
  if (!isHinge) return 1 / mass;
  findArm(sim, id, frame);
  const offAxis = arm.cross(arm, frame.quaternion.rotate(axis.set(1, 0, 0))).lengthSquared();
  const { x, y, z } = turn.copy(shape.mass.axes).invert().rotate(axis);
  const { moments } = shape.mass;
  return 1 / (mass * (offAxis + moments.x * x * x + moments.y * y * y + moments.z * z * z));
}

function writeDrive(sim: Simulation, { idA, idB, row, settings }: JointHandle, drive: Drive): void {
  const { joints } = sim.solver;
  const at = row * SolverJoint.Size;
  const h = sim.settings.substep;
  joints[at + SolverJoint.Speed] = drive.velocity;
  joints[at + SolverJoint.Target] = drive.target;
  joints[at + SolverJoint.MaxImpulse] = drive.maxForce * h;
  joints[at + SolverJoint.Rate] = joints[at + SolverJoint.Compliance] = 0;
  if (drive.frequency === 0) return;

  // A spring of frequency ω and damping ratio ζ as a soft constraint: with c = ω (2ζ + θ h ω), its rate is ω² / c and
  // its compliance 1 / (m h c). θ = 0 steps it explicitly, which keeps a slow spring's energy, and θ = 1 implicitly,
  // which keeps a fast one stable.
  const omega = 2 * Math.PI * drive.frequency;
  const implicitness = Math.min(1, h * omega * h * omega);
  const damping = omega * (2 * drive.dampingRatio + implicitness * h * omega);
  const isHinge = settings.free === Freedom.AboutX;
  const mobility =
    mobilityOf(sim, idA, settings.frames[0], isHinge) + mobilityOf(sim, idB, settings.frames[1], isHinge);
  joints[at + SolverJoint.Rate] = (omega * omega) / damping;
  joints[at + SolverJoint.Compliance] = mobility / (h * damping);
}

/** Keeps a motor's bodies awake, however slowly it runs, until it reaches a limit. */
function keepRunning(
  sim: Simulation,
  { idA, idB, row, settings }: JointHandle,
  { velocity, maxForce }: Drive,
): void {
  const ahead = sim.solver.joints[row * SolverJoint.Size + SolverJoint.Value] + velocity * ARRIVAL_TIME;
  if (velocity === 0 || maxForce === 0 || (velocity > 0 ? ahead >= settings.max : ahead <= settings.min))
    return;
  sim.bodies.reals[(flagsOf(sim, idA) & BodyFlag.Dynamic ? idA : idB) * BodyReal.Size + BodyReal.RestTime] =
    0;
}

function writeJoint(sim: Simulation, joint: JointHandle): void {
  const { idA, idB, settings } = joint;
  const { joints } = sim.solver;
  const { reals } = sim.bodies;
  const at = joint.row * SolverJoint.Size;
  joints[at + SolverJoint.BodyA] = idA;
  joints[at + SolverJoint.BodyB] = idB;
  arm
    .load(reals, idB * BodyReal.Size + BodyReal.Center)
    .sub(axis.load(reals, idA * BodyReal.Size + BodyReal.Center));
  arm.store(joints, at + SolverJoint.Offset);
  writeFrame(sim, idA, settings.frames[0], at + SolverJoint.ArmA);
  writeFrame(sim, idB, settings.frames[1], at + SolverJoint.ArmB);
  joints[at + SolverJoint.Locked] = settings.locked;
  joints[at + SolverJoint.Free] = settings.free;
  joints[at + SolverJoint.Min] = settings.min;
  joints[at + SolverJoint.Max] = settings.max;
  joints[at + SolverJoint.MaxImpulse] = 0;
  if (!settings.drive) return;
  writeDrive(sim, joint, settings.drive);
  keepRunning(sim, joint, settings.drive);
}

/**
 * Tension F at an anchor r from the centre acts as a torsion spring of stiffness k = F r (the geometric stiffness of
 * Andrews, Teichmann and Kry). A substep h can follow that spring only if I ≥ k h², which a light link in a loaded
 * chain fails. So its inertia is raised to that, with F h read from the joints' last impulses.
 */
function raiseInertiaUnderTension(sim: Simulation, id: number): void {
  if ((flagsOf(sim, id) & BodyFlag.AwakeDynamic) !== BodyFlag.AwakeDynamic) return;
  const { joints } = sim.handles[id];
  const records = sim.solver.joints;
  let stiffness = 0;
  for (let i = 0; i < joints.length; i++) {
    const { idA, row, settings } = joints[i];
    const at = row * SolverJoint.Size + SolverJoint.Impulses;
    const pull =
      settings.free === Freedom.Distance ? arm.load(records, at + JointSlot.Drive) : arm.load(records, at);
    stiffness += pull.length() * findArm(sim, id, settings.frames[id === idA ? 0 : 1]).length();
  }
  sim.bodies.reals[id * BodyReal.Size + BodyReal.MinInertia] = stiffness * sim.settings.substep;
  alignInertia(sim, id);
}

export function listJoints(sim: Simulation): void {
  const { list } = sim.allJoints;
  const { jointList } = sim.solver;
  jointList.length = 0;
  for (let i = 0; i < list.length; i++) {
    const joint = list[i];
    const { idA, idB } = joint;
    const isAwakeA = (flagsOf(sim, idA) & BodyFlag.AwakeDynamic) === BodyFlag.AwakeDynamic;
    if (!isAwakeA && (flagsOf(sim, idB) & BodyFlag.AwakeDynamic) !== BodyFlag.AwakeDynamic) continue;
    writeJoint(sim, joint);
    // Once for each body: at its first joint.
    if (isAwakeA && sim.handles[idA].joints[0] === joint) raiseInertiaUnderTension(sim, idA);
    if (sim.handles[idB].joints[0] === joint) raiseInertiaUnderTension(sim, idB);
    jointList.push(joint.row);
  }
}
