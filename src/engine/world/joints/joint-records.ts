/** Brings the solver's record of each awake joint up to date before a step. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { JointFlag, SolverJoint } from '../../solver/joint-layout.js';
import { BodyReal } from '../fields.js';
import type { Simulation } from '../simulation.js';
import { describeConstraint } from './describe.js';
import { Link, LocalFrame, type Mechanism } from './mechanism.js';

const turn = new Quat();
const frame = new Quat();
const arm = new Vec3();
const gap = new Vec3();
const center = new Vec3();

/** Writes the arms, the frames and the gap in world space. `link` is a place in the mechanism's `links`. */
function writePose(sim: Simulation, links: Int32Array, link: number): void {
  const { joints } = sim.solver;
  const { reals } = sim.bodies;
  const { localFrames } = sim.mechanisms;
  const row = links[link + Link.Row];
  const record = row * SolverJoint.Size;
  gap.x = gap.y = gap.z = 0;
  for (let side = 0; side < 2; side++) {
    const body = links[link + Link.BodyA + side] * BodyReal.Size;
    const local = (2 * row + side) * LocalFrame.Size;
    turn.load(reals, body + BodyReal.Quaternion).rotate(arm.load(localFrames, local + LocalFrame.Arm));
    arm.store(joints, record + (side ? SolverJoint.ArmB : SolverJoint.ArmA));
    // A's anchor less 0, and then B's less A's.
    gap.difference(arm.add(center.load(reals, body + BodyReal.Center)), gap);
    if (!(links[link + Link.Flags] & JointFlag.UsesAxes)) continue;
    frame.product(turn, frame.load(localFrames, local + LocalFrame.Quaternion));
    frame.store(joints, record + (side ? SolverJoint.FrameB : SolverJoint.FrameA));
  }
  gap.store(joints, record + SolverJoint.Gap);
}

/**
 * Moves a hinge's whole turns out of its angle, which single precision would blur after a few thousand. Says whether
 * there were any.
 */
function carryTurns(sim: Simulation, row: number): boolean {
  const { joints, jointInts } = sim.solver;
  const record = row * SolverJoint.Size;
  const turns = Math.trunc(joints[record + SolverJoint.Angle] / (2 * Math.PI));
  joints[record + SolverJoint.Angle] -= 2 * Math.PI * turns;
  jointInts[record + SolverJoint.Turns] += turns;
  return turns !== 0;
}

function writeMechanism(sim: Simulation, mechanism: Mechanism): void {
  const { constraints, links, driven } = mechanism;
  for (let i = 0, link = 0; i < constraints.length; i++, link += Link.Size) {
    writePose(sim, links, link);
    if (links[link + Link.Flags] & JointFlag.CountsTurns && carryTurns(sim, links[link + Link.Row]))
      describeConstraint(sim, constraints[i], mechanism);
  }
  for (let i = 0; i < driven.length; i++) driven[i].writeDrives(mechanism);
}

export function listJoints(sim: Simulation, level: number): void {
  const { awake } = sim.mechanisms;
  for (let i = 0; i < awake.length; i++) if (awake[i].level === level) writeMechanism(sim, awake[i]);
}
