import { readChoice, refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Freedom, SolverJoint } from '../../solver/layout.js';
import { recheckPairs } from '../bodies/body-changes.js';
import type { RigidBody } from '../bodies/body-types.js';
import { Body } from '../bodies/body.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { alignInertia } from '../bodies/inertia.js';
import { type Frame, type JointSettings, readJointSettings } from './joint-settings.js';
import type { JointOptions, JointType } from './joint-types.js';
import { setFlag } from '../rows.js';
import type { JointHandle } from '../handles.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { JOINT_KINDS } from './joint-kinds.js';

function readBody(sim: Simulation, name: string, value: unknown): Body {
  if (!(value instanceof Body)) return refuse(name, 'a body, such as world.createBody returns', value);
  const which = `${name}${value.name && ` ('${value.name}')`}`;
  if (value.removed) throw new Error(`Cannot make this joint: its body ${which} has been removed.`);
  if (value.world !== sim) throw new Error(`Cannot make this joint: its body ${which} is in another world.`);
  return value;
}

/** A frame on a body, in world space. Without a frame, the body's pose; without a body, the world stands in. */
function place(body: RigidBody | undefined, frame?: Frame): Frame {
  const position = body?.getPosition(new Vec3()) ?? new Vec3();
  const quaternion = body?.getQuaternion(new Quat()) ?? new Quat();
  if (!frame) return { position, quaternion };
  position.add(quaternion.rotate(new Vec3().copy(frame.position)));
  return { position, quaternion: quaternion.product(quaternion, frame.quaternion) };
}

/** Checks callers' input and holds a joint's bodies and settings. Its impulses are in a row of the solver's joints. */
export class Joint implements JointHandle {
  readonly type: JointType;
  readonly a: Body;
  readonly b: Body | undefined;
  readonly idA: number;
  readonly idB: number;
  readonly row: number;
  settings: JointSettings;
  /** Where `a` and `b` stood when it was made. */
  private readonly poses: [Frame, Frame];
  private lastValue: number | undefined;

  constructor(
    private readonly sim: Simulation,
    options: JointOptions,
  ) {
    this.type = readChoice('type', options?.type, Object.keys(JOINT_KINDS) as JointType[]);
    const a = (this.a = readBody(sim, 'a', options.a));
    const b = (this.b = options.b === undefined ? undefined : readBody(sim, 'b', options.b));
    if (a === b) throw new Error('Cannot make this joint: a and b are the same body.');
    this.poses = [place(a), place(b)];
    this.settings = readJointSettings(options, ...this.poses);
    [this.idA, this.idB] = b ? [a.id, b.id] : [0, a.id];
    this.row = sim.solver.addJoint();
    this.clearRecord();
    sim.allJoints.add(this);
    this.update((joints) => [...joints, this]);
  }

  get removed(): boolean {
    return this.lastValue !== undefined;
  }

  get value(): number {
    if (this.lastValue !== undefined) return this.lastValue;
    const { free } = JOINT_KINDS[this.type];
    if (free === undefined) return 0;
    const [from, to] = this.placeFrames();
    const gap = to.position.sub(from.position);
    if (free === Freedom.Distance) return gap.length();
    if (free === Freedom.AlongX) return from.quaternion.invert().rotate(gap).x;
    const { x, w } = to.quaternion.product(from.quaternion.invert(), to.quaternion);
    const angle = to.quaternion.set(x, 0, 0, w).toRotationVector(gap).x || 0;
    // The poses give the angle within one turn, and the solver has counted the whole turns.
    const counted = this.sim.solver.joints[this.row * SolverJoint.Size + SolverJoint.Value];
    return angle + 2 * Math.PI * Math.round((counted - angle) / (2 * Math.PI));
  }

  set(options: Partial<Omit<JointOptions, 'type' | 'a' | 'b'>>): void {
    if (this.removed) return;
    if (typeof options !== 'object' || options === null) refuse('joint options', 'an object', options);
    const merged = { ...this.settings.options, ...options };
    for (const name of ['type', 'a', 'b'] as const) {
      if (merged[name] !== this[name])
        throw new Error(`A joint's ${name} cannot change. Remove it and make another.`);
    }
    this.settings = readJointSettings(merged, ...this.poses);
    this.update((joints) => joints);
  }

  remove(): void {
    if (this.removed) return;
    this.detach();
    this.sim.solver.jointRows.remove(this.row);
    this.sim.allJoints.delete(this);
    this.update((joints) => joints.filter((joint) => joint !== this));
  }

  clearRecord(): void {
    this.sim.solver.joints.fill(0, this.row * SolverJoint.Size, (this.row + 1) * SolverJoint.Size);
  }

  detach(): void {
    this.lastValue = this.value;
  }

  /** The frame that is measured from, and the one that is measured, in world space. */
  placeFrames(): [Frame, Frame] {
    const [from, to] = this.settings.frames;
    return [place(this.b && this.a, from), place(this.b ?? this.a, to)];
  }

  /** Changes both bodies' lists of joints, and lets them take that in. */
  private update(change: (joints: readonly JointHandle[]) => readonly JointHandle[]): void {
    const { sim, a, b } = this;
    const bodies = b ? [a, b] : [a];
    for (const body of bodies) {
      body.joints = change(body.joints);
      setFlag(sim, body.id, BodyFlag.Jointed, body.joints.length > 0);
    }
    for (const { id, type } of bodies) {
      if (type !== 'dynamic') continue;
      sim.bodies.reals[id * BodyReal.Size + BodyReal.MinInertia] = 0;
      alignInertia(sim, id);
      wake(sim, id);
    }
    // One side is enough to find or drop their pair, and a floor has far more pairs to look through.
    if (b) recheckPairs(sim, (a.type === 'fixed' ? b : a).id);
    sim.notifyChange();
  }
}
