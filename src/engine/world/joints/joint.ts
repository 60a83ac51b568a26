import { readChoice, refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Freedom, SolverJoint } from '../../solver/joint-layout.js';
import type { RigidBody } from '../bodies/body-types.js';
import { Body } from '../bodies/body.js';
import { limit } from '../bodies/velocity.js';
import type { JointHandle } from '../handles.js';
import type { Simulation } from '../simulation.js';
import { link, recheckPair, restructure, unlink, wakeBodies } from './attach.js';
import { loadOf } from './breaking.js';
import { redescribe } from './describe.js';
import { writeDrives } from './drives.js';
import { JOINT_KINDS } from './joint-kinds.js';
import type { Frame } from './joint-rows.js';
import { type JointPoses, type JointSettings, readJointSettings } from './joint-settings.js';
import type { JointOptions, JointType, PhysicsJoint } from './joint-types.js';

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
  listSlot = 0;
  readonly type: JointType;
  readonly a: Body;
  readonly b: Body | undefined;
  idA!: number;
  idB!: number;
  row!: number;
  settings: JointSettings;
  /** What its getters keep returning once it is removed. */
  private last: Pick<PhysicsJoint, 'value' | 'force' | 'torque'> | undefined;

  /** `poses` are for a joint that was first made elsewhere. */
  constructor(
    private readonly sim: Simulation,
    options: JointOptions,
    poses?: JointPoses,
  ) {
    this.type = readChoice('type', options?.type, Object.keys(JOINT_KINDS) as JointType[]);
    const a = (this.a = readBody(sim, 'a', options.a));
    const b = (this.b = options.b === undefined ? undefined : readBody(sim, 'b', options.b));
    if (a === b) throw new Error('Cannot make this joint: a and b are the same body.');
    this.settings = readJointSettings(options, poses ?? [place(a), place(b)]);
    this.attach(sim.solver.addJoint());
    sim.allJoints.add(this);
    link(sim, this);
    sim.notifyChange();
  }

  get removed(): boolean {
    return this.last !== undefined;
  }

  get value(): number {
    if (this.last) return this.last.value;
    const { value: free } = JOINT_KINDS[this.type];
    if (free === undefined) return 0;
    const [from, to] = this.placeFrames();
    // Bodies may stand so far apart that the square of their distance overflows.
    const gap = limit(to.position.sub(from.position), 1e150);
    if (free === Freedom.Distance) return gap.length();
    if (free === Freedom.AlongX) return from.quaternion.invert().rotate(gap).x;
    const { x, w } = to.quaternion.product(from.quaternion.invert(), to.quaternion);
    const angle = to.quaternion.set(x, 0, 0, w).toRotationVector(gap).x || 0;
    // The poses give the angle within one turn, and the solver has counted the whole turns.
    const { joints, jointInts } = this.sim.solver;
    const at = this.row * SolverJoint.Size;
    const turns = Math.round((joints[at + SolverJoint.Angle] - angle) / (2 * Math.PI));
    return angle + 2 * Math.PI * (turns + jointInts[at + SolverJoint.Turns]);
  }

  get force(): number {
    return this.last?.force ?? loadOf(this.sim, this, SolverJoint.Impulse);
  }

  get torque(): number {
    return this.last?.torque ?? loadOf(this.sim, this, SolverJoint.AngularImpulse);
  }

  set(options: Partial<Omit<JointOptions, 'type' | 'a' | 'b'>>): void {
    if (this.removed) return;
    this.sim.filters.checkIdle();
    if (typeof options !== 'object' || options === null) refuse('joint options', 'an object', options);
    const merged = { ...this.settings.options, ...options };
    for (const name of ['type', 'a', 'b'] as const) {
      if (merged[name] !== this[name])
        throw new Error(`A joint's ${name} cannot change. Remove it and make another.`);
    }
    this.adopt(readJointSettings(merged, this.settings.poses));
  }

  adopt(settings: JointSettings): void {
    const { sim, settings: before } = this;
    const { structure, enabled, collide } = (this.settings = settings);
    if (structure.signature !== before.structure.signature || enabled !== before.enabled) {
      sim.solver.clearJointImpulses(this.row);
      restructure(sim, this);
    }
    if (enabled !== before.enabled || collide !== before.collide) recheckPair(sim, this);
    redescribe(sim, this);
    wakeBodies(sim, this);
    sim.notifyChange();
  }

  remove(): void {
    if (this.removed) return;
    this.sim.filters.checkIdle();
    this.leaveWorld();
    this.sim.notifyChange();
  }

  break(): void {
    this.leaveWorld();
    this.sim.events.emit('jointBreak', { joint: this });
  }

  writeDrives(): void {
    writeDrives(this.sim, this);
  }

  detach(): void {
    this.last = { value: this.value, force: this.force, torque: this.torque };
  }

  attach(row: number): void {
    const { a, b } = this;
    [this.idA, this.idB] = b ? [a.id, b.id] : [0, a.id];
    this.row = row;
    this.last = undefined;
  }

  /** The frame that is measured from, and the one that is measured, in world space. */
  placeFrames(): [Frame, Frame] {
    const [from, to] = this.settings.frames;
    return [place(this.b && this.a, from), place(this.b ?? this.a, to)];
  }

  private leaveWorld(): void {
    this.detach();
    this.sim.allJoints.delete(this);
    unlink(this.sim, this);
  }
}
