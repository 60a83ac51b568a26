/**
 * Motors, servos, springs and friction. In each substep the kernel sets a drive's speed s to
 * Keep × s + Rate × (target − value), and reaches that but for its compliance, within its greatest force.
 *
 *   Motor, friction   s is the velocity, or 0.
 *   Spring            With c = ω (2ζ + θ h ω) for a frequency ω and damping ratio ζ, Rate is ω² / c and the compliance
 *                     1 / (m h c). θ = 0 steps it explicitly, which keeps a slow spring's energy, and θ = 1
 *                     implicitly, which keeps a fast one stable.
 *   Servo             s is the speed that such a spring would have with no load, and there is no compliance.
 */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Freedom, SolverJoint, SolverRow } from '../../solver/joint-layout.js';
import { SolverBody } from '../../solver/layout.js';
import { BodyReal } from '../fields.js';
import type { Constraint } from '../handles.js';
import { restartRest } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { strongestImpulse } from './describe.js';
import type { Drive, Frame, Row } from './joint-rows.js';
import { shareBound } from './shared-bound.js';
import { isDynamic } from './systems.js';

/** A motor this many seconds of its speed from a limit has arrived, and may sleep. */
const ARRIVAL_TIME = 0.01;

const turn = new Quat();
const arm = new Vec3();
const axis = new Vec3();
const slip = new Vec3();

/** In seconds. It is 0 for a body that is not dynamic. */
function substepOf({ bodies: { reals } }: Simulation, { idA, idB }: Constraint): number {
  return Math.max(
    reals[idA * BodyReal.Size + BodyReal.Substep],
    reals[idB * BodyReal.Size + BodyReal.Substep],
  );
}

/** The inverse of what a drive has to move of one body: its mass, or its moment of inertia about the hinge. */
function mobilityOf(sim: Simulation, id: number, frame: Frame, isHinge: boolean): number {
  if (!isDynamic(sim, id)) return 0;
  const { mass, spread } = sim.handles[id];
  if (!isHinge) return 1 / mass;
  arm.difference(frame.position, spread.center);
  const offAxis = arm.cross(arm, frame.quaternion.rotate(axis.set(1, 0, 0))).lengthSquared();
  const { x, y, z } = turn.copy(spread.axes).invert().rotate(axis);
  const { moments } = spread;
  return 1 / (mass * (offAxis + moments.x * x * x + moments.y * y * y + moments.z * z * z));
}

function writeSpring(sim: Simulation, joint: Constraint, at: number, { freedom, drive }: Row): void {
  const { joints } = sim.solver;
  const h = substepOf(sim, joint);
  const { idA, idB, settings } = joint;
  const omega = 2 * Math.PI * drive!.frequency;
  const implicitness = Math.min(1, h * omega * h * omega);
  const damping = omega * (2 * drive!.dampingRatio + implicitness * h * omega);
  const isHinge = freedom === Freedom.Twist;
  const mobility =
    mobilityOf(sim, idA, settings.frames[0], isHinge) + mobilityOf(sim, idB, settings.frames[1], isHinge);
  joints[at + SolverRow.Rate] = (omega * omega) / damping;
  joints[at + SolverRow.Compliance] = mobility / (h * damping);
}

function writeServo(
  sim: Simulation,
  joint: Constraint,
  at: number,
  { frequency, dampingRatio }: Drive,
): void {
  const { joints } = sim.solver;
  const h = substepOf(sim, joint);
  const omega = 2 * Math.PI * frequency;
  const keep = 1 / (1 + h * omega * (2 * dampingRatio + h * omega));
  joints[at + SolverRow.Keep] = keep;
  joints[at + SolverRow.Rate] = keep * h * omega * omega;
}

/** Also keeps the motor's bodies awake, however slowly it runs, until it reaches a limit. */
function writeMotor(
  sim: Simulation,
  { idA, idB }: Constraint,
  at: number,
  { velocity, maxForce }: Drive,
): void {
  const { joints } = sim.solver;
  joints[at + SolverRow.Speed] = velocity;
  joints[at + SolverRow.Keep] = 1;
  const ahead = joints[at + SolverRow.Value] + velocity * ARRIVAL_TIME;
  const hasArrived =
    velocity > 0 ? ahead >= joints[at + SolverRow.High] : ahead <= joints[at + SolverRow.Low];
  if (velocity === 0 || maxForce === 0 || hasArrived) return;
  restartRest(sim, isDynamic(sim, idA) ? idA : idB);
}

/** The most that a unit of angular impulse can add to a body's spin. */
function spinMobilityOf(sim: Simulation, id: number): number {
  const { x, y, z } = axis.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.InertiaDiagonal);
  return x + y + z;
}

/** Turns a ball joint's friction against the way that it slips. */
function aimFriction(sim: Simulation, { idA, idB }: Constraint, at: number): void {
  const { bodies, joints } = sim.solver;
  const mobility = spinMobilityOf(sim, idA) + spinMobilityOf(sim, idB);
  slip.load(bodies, idA * SolverBody.Size + SolverBody.Spin);
  slip.sub(axis.load(bodies, idB * SolverBody.Size + SolverBody.Spin));
  shareBound(joints, at, slip.scale(mobility > 0 ? 1 / mobility : 0));
}

/** Writes the coefficients of a joint's drives for the coming step. */
export function writeDrives(sim: Simulation, joint: Constraint): void {
  const { joints, jointInts } = sim.solver;
  const { rows } = joint.settings.structure;
  const record = joint.row * SolverJoint.Size;
  for (let i = 0, at = record + SolverJoint.Rows; i < rows.length; i++, at += SolverRow.Size) {
    const { freedom, drive } = rows[i];
    if (!drive) continue;
    joints[at + SolverRow.Target] = drive.target - 2 * Math.PI * jointInts[record + SolverJoint.Turns];
    joints[at + SolverRow.MaxImpulse] = Math.min(
      strongestImpulse(sim, joint.settings, freedom),
      drive.maxForce * substepOf(sim, joint),
    );
    joints[at + SolverRow.Keep] = joints[at + SolverRow.Rate] = joints[at + SolverRow.Compliance] = 0;
    if (drive.kind === 'spring') writeSpring(sim, joint, at, rows[i]);
    else if (drive.kind === 'servo') writeServo(sim, joint, at, drive);
    else if (drive.kind === 'motor') writeMotor(sim, joint, at, drive);
    else if (freedom === Freedom.SpinZ) aimFriction(sim, joint, at - 2 * SolverRow.Size);
  }
}
