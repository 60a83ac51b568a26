import { readFinite, readQuaternion, readVector } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverJoint } from '../../solver/joint-layout.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import type { Body } from '../../world/bodies/body.js';
import type { Frame } from '../../world/joints/joint-rows.js';
import { JOINT_OPTIONS, type JointPoses, readJointSettings } from '../../world/joints/joint-settings.js';
import type { JointOptions } from '../../world/joints/joint-types.js';
import { Joint } from '../../world/joints/joint.js';
import type { Simulation } from '../../world/simulation.js';
import { readItem } from '../fields.js';
import { groupBy } from './matching.js';

export interface JointRecord {
  /** With places among the bodies for `a` and `b`. */
  readonly options: Omit<JointOptions, 'a' | 'b'> & { a: number; b?: number };
  readonly poses: JointPoses;
  /** A hinge's angle, with its whole turns. */
  readonly angle?: number;
}

export function jointRecord(joint: Joint, places: ReadonlyMap<RigidBody, number>): JointRecord {
  const { type, a, b, settings } = joint;
  const options = Object.fromEntries(JOINT_OPTIONS.map((name) => [name, settings.options[name]]));
  return {
    options: { ...options, type, a: places.get(a)!, b: b && places.get(b) },
    poses: settings.poses,
    angle: type === 'hinge' ? joint.value : undefined,
  };
}

function readFrame({ position, quaternion }: Frame): Frame {
  return {
    position: readVector('position', position, new Vec3()),
    quaternion: readQuaternion('quaternion', quaternion, new Quat()),
  };
}

function setAngle({ solver }: Simulation, { row }: Joint, angle: number): void {
  const turns = Math.round(readFinite('angle', angle) / (2 * Math.PI));
  solver.jointInts[row * SolverJoint.Size + SolverJoint.Turns] = turns;
  solver.joints[row * SolverJoint.Size + SolverJoint.Angle] = angle - 2 * Math.PI * turns;
}

function endsOf({ type, a, b }: Pick<JointOptions, 'type' | 'a' | 'b'>): string {
  return `${type} ${a.serial} ${b?.serial}`;
}

/**
 * Makes the joints among the matched bodies those of the save. One of the same type between the same bodies keeps its
 * handle. Returns the joint for each record whose bodies are there.
 */
export function applyJoints(
  sim: Simulation,
  records: readonly JointRecord[],
  bodies: readonly (Body | undefined)[],
): Joint[] {
  const matched = new Set(bodies);
  const present = (sim.allJoints.list as Joint[]).filter(({ a, b }) => matched.has(a) && matched.has(b ?? a));
  const unclaimed = groupBy(present, endsOf);
  const joints = records.flatMap((record) => {
    const a = readItem("A joint's a", record.options.a, bodies);
    const b = record.options.b === undefined ? undefined : readItem("A joint's b", record.options.b, bodies);
    if (!a || (!b && record.options.b !== undefined)) return [];
    const options = { ...record.options, a, b };
    const poses = [readFrame(record.poses[0]), readFrame(record.poses[1])] as const;
    const joint = unclaimed.get(endsOf(options))?.pop() ?? new Joint(sim, options, poses);
    joint.adopt(readJointSettings(options, poses));
    sim.solver.clearJoint(joint.row);
    setAngle(sim, joint, record.angle ?? 0);
    return joint;
  });
  for (const left of unclaimed.values()) for (const joint of left) joint.remove();
  sim.mechanisms.clear();
  return joints;
}
