import type { IntList } from '../storage/int-list.js';
import { capacityFor, type Store } from '../storage/store.js';
import { Rows } from '../storage/table.js';
import { type KernelInstance, instantiate } from './backend.js';
import { SolverJoint, SolverRow } from './joint-layout.js';
import { type SystemGroup, planLength, writePlan } from './joint-plan.js';
import { Address, Header, SolverBody, SolverManifold, SolverPoint, Tumbler } from './layout.js';

/** What the kernel needs besides its records. Speeds and lengths are in world units. */
export interface SolverSettings {
  readonly substeps: number;
  readonly substep: number;
  readonly slop: number;
}

type SolverState = Record<'bodies' | 'manifolds' | 'joints' | 'freeManifolds' | 'freeJoints', Int32Array>;

/** About what a manifold takes in the kernel's blocks. They grow along with the manifolds, which saves most moves. */
const BLOCK_BYTES = 500;

const withRoom = (needed: number, capacity: number): number =>
  needed > capacity ? capacityFor(needed) : capacity;

/**
 * The bridge to the kernel: it owns the memory that holds the records of `layout.ts`. Whatever may grow it replaces
 * the views. It moves to a new memory rather than growing one, because a single detached buffer makes V8 check
 * every typed array access on the page.
 */
export class Solver implements Store<SolverState> {
  backend: KernelInstance['backend'] = 'js';
  bodies = new Float32Array(0);
  bodyInts = new Int32Array(0);
  manifolds = new Float32Array(0);
  manifoldInts = new Int32Array(0);
  joints = new Float32Array(0);
  jointInts = new Int32Array(0);
  /** Written anew for each call. */
  tumblers = new Float32Array(0);
  tumblerInts = new Int32Array(0);
  tumblerCount = 0;
  firstStandIn = 0;
  standInCount = 0;
  readonly manifoldRows = new Rows();
  readonly jointRows = new Rows();

  private instance: KernelInstance | undefined;
  private sentSettings: SolverSettings | undefined;
  /** The groups of each level, and the word of the plan at which they start. */
  private jointPlan: readonly (readonly SystemGroup[])[] = [];
  private planStarts: number[] = [];
  private planAddress = 0;
  private ints = new Int32Array(0);
  private floats = new Float32Array(0);
  private bodyCapacity = 0;
  private manifoldCapacity = 0;
  private jointCapacity = 0;
  private planCapacity = 0;
  private blockBytes = 0;

  /** `bodyRows` are those of the world's own table, which the bodies' records share. */
  constructor(
    private readonly simd: boolean,
    private readonly bodyRows: Rows,
  ) {
    this.reserve(1, 1, 0, 0);
  }

  /** Makes room for at least so many of each. */
  reserve(bodies: number, manifolds: number, joints: number, blockBytes: number): void {
    const fits = bodies <= this.bodyCapacity && manifolds <= this.manifoldCapacity;
    if (fits && joints <= this.jointCapacity && blockBytes <= this.blockBytes) return;
    this.bodyCapacity = withRoom(bodies, this.bodyCapacity);
    this.manifoldCapacity = withRoom(manifolds, this.manifoldCapacity);
    this.jointCapacity = withRoom(joints, this.jointCapacity);
    this.blockBytes = Math.max(withRoom(blockBytes, this.blockBytes), this.manifoldCapacity * BLOCK_BYTES);
    this.relocate();
  }

  /** If it must grow, it makes room for as many as are `expected`, and so moves once in place of many times. */
  addManifold(expected: number): number {
    const row = this.manifoldRows.add();
    if (row >= this.manifoldCapacity) this.reserve(0, Math.max(row + 1, expected), 0, 0);
    return row;
  }

  addJoint(): number {
    const row = this.jointRows.add();
    this.reserve(0, 0, row + 1, 0);
    this.clearJoint(row);
    return row;
  }

  /** Forgets a joint's impulses and its count of turns. */
  clearJoint(row: number): void {
    this.joints.fill(0, row * SolverJoint.Size, (row + 1) * SolverJoint.Size);
  }

  clearJointImpulses(row: number): void {
    const at = row * SolverJoint.Size;
    this.joints.fill(0, at + SolverJoint.Impulse, at + SolverJoint.Angle);
    this.joints.fill(0, at + SolverJoint.Rows, at + SolverJoint.Size);
  }

  /** Sets which joints are solved from now on at each level, and how. Groups are solved in the order given. */
  planJoints(levels: readonly (readonly SystemGroup[])[]): void {
    this.jointPlan = levels;
    const length = planLength(levels.flat());
    if (length <= this.planCapacity) return this.sendJointPlan();
    this.planCapacity = capacityFor(length);
    this.relocate();
  }

  /** Solves some bodies with their manifolds, and the joints of their level. */
  solve(bodies: IntList, manifolds: IntList, level: number, settings: SolverSettings): void {
    this.sendList(bodies, Header.AwakeList, Header.AwakeCount);
    this.sendList(manifolds, Header.ManifoldList, Header.ManifoldCount);
    this.sendSettings(level, settings);
    const blockBytes = this.instance!.kernel.plan();
    if (blockBytes > this.blockBytes) {
      this.reserve(0, 0, 0, blockBytes);
      this.solve(bodies, manifolds, level, settings);
    } else this.instance!.kernel.solve();
  }

  /** The impulses that warm start a substep must follow a change in its length. */
  scaleManifoldImpulses(row: number, factor: number): void {
    const { manifolds } = this;
    const at = row * SolverManifold.Size;
    for (let i = 0; i < 4; i++) manifolds[at + SolverManifold.SlideImpulse + i] *= factor;
    for (let i = 0; i < 3; i++) manifolds[at + SolverManifold.RollImpulse + i] *= factor;
    for (let i = 0; i < this.manifoldInts[at + SolverManifold.PointCount]; i++)
      manifolds[at + SolverManifold.Points + i * SolverPoint.Size + SolverPoint.Impulse] *= factor;
  }

  scaleJointImpulses(row: number, factor: number): void {
    const record = row * SolverJoint.Size;
    for (let at = record + SolverJoint.Rows; at < record + SolverJoint.Size; at += SolverRow.Size) {
      this.joints[at + SolverRow.Impulse] *= factor;
      this.joints[at + SolverRow.SteadyPressure] *= factor;
    }
  }

  save(): SolverState {
    const { manifoldRows, jointRows } = this;
    return {
      bodies: this.bodyInts.slice(0, this.bodyRows.end * SolverBody.Size),
      manifolds: this.manifoldInts.slice(0, manifoldRows.end * SolverManifold.Size),
      joints: this.jointInts.slice(0, jointRows.end * SolverJoint.Size),
      freeManifolds: manifoldRows.free.save(),
      freeJoints: jointRows.free.save(),
    };
  }

  load({ bodies, manifolds, joints, freeManifolds, freeJoints }: SolverState): void {
    const { manifoldRows, jointRows } = this;
    manifoldRows.reset(manifolds.length / SolverManifold.Size, freeManifolds);
    jointRows.reset(joints.length / SolverJoint.Size, freeJoints);
    this.reserve(bodies.length / SolverBody.Size, manifoldRows.end, jointRows.end, 0);
    this.bodyInts.set(bodies);
    this.manifoldInts.set(manifolds);
    this.jointInts.set(joints);
  }

  release(): void {
    for (const store of [this.manifoldRows, this.jointRows]) store.release();
    this.instance = undefined;
    this.bodies = this.manifolds = this.joints = this.tumblers = this.floats = new Float32Array(0);
    this.bodyInts = this.manifoldInts = this.jointInts = this.tumblerInts = this.ints = new Int32Array(0);
    this.jointPlan = [];
  }

  private sendSettings(level: number, settings: SolverSettings): void {
    const { ints, floats } = this;
    const header = Address.Header / 4;
    const hasPlan = level < this.jointPlan.length;
    ints[header + Header.JointPlan] = hasPlan ? 4 * this.planStarts[level] : 0;
    ints[header + Header.GroupCount] = hasPlan ? this.jointPlan[level].length : 0;
    ints[header + Header.TumblerCount] = this.tumblerCount;
    ints[header + Header.FirstStandIn] = this.firstStandIn;
    ints[header + Header.StandInCount] = this.standInCount;
    // In a function that runs once a step, V8 boxes each of these numbers.
    if (settings === this.sentSettings) return;
    this.sentSettings = settings;
    ints[header + Header.Substeps] = settings.substeps;
    floats[header + Header.Substep] = settings.substep;
    floats[header + Header.Slop] = settings.slop;
  }

  private sendList({ items, length }: IntList, address: Header, count: Header): void {
    const { ints } = this;
    const start = ints[Address.Header / 4 + address] >> 2;
    for (let i = 0; i < length; i++) ints[start + i] = items[i];
    ints[Address.Header / 4 + count] = length;
  }

  private sendJointPlan(): void {
    let end = this.planAddress >> 2;
    this.planStarts = this.jointPlan.map((groups) => {
      const start = end;
      end = writePlan(groups, this.ints, start);
      return start;
    });
  }

  /** Moves to a memory that fits the capacities. */
  private relocate(): void {
    const { bodyCapacity: bodies, manifoldCapacity: manifolds } = this;
    // In the order of `Header`'s addresses, after the bodies.
    const words = [
      bodies * SolverBody.Size,
      manifolds * SolverManifold.Size,
      this.jointCapacity * SolverJoint.Size,
      bodies * Tumbler.Size,
      bodies,
      manifolds,
      this.planCapacity,
      manifolds,
    ];
    let end: number = Address.Bodies;
    // Each region starts on a cache line.
    const addresses = words.map((count) => (end += Math.ceil(count / 16) * 64));
    const instance = instantiate(this.simd, end + this.blockBytes);
    const { buffer } = instance;
    const { bodyInts, manifoldInts, jointInts, tumblerInts } = this;

    this.instance = instance;
    this.sentSettings = undefined;
    this.backend = instance.backend;
    this.ints = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.ints.set(addresses, Address.Header / 4);
    this.bodies = new Float32Array(buffer, Address.Bodies, words[0]);
    this.bodyInts = new Int32Array(buffer, Address.Bodies, words[0]);
    this.manifolds = new Float32Array(buffer, addresses[Header.Manifolds], words[1]);
    this.manifoldInts = new Int32Array(buffer, addresses[Header.Manifolds], words[1]);
    this.joints = new Float32Array(buffer, addresses[Header.Joints], words[2]);
    this.jointInts = new Int32Array(buffer, addresses[Header.Joints], words[2]);
    this.tumblers = new Float32Array(buffer, addresses[Header.Tumblers], words[3]);
    this.tumblerInts = new Int32Array(buffer, addresses[Header.Tumblers], words[3]);
    this.tumblerInts.set(tumblerInts);
    this.bodyInts.set(bodyInts);
    this.manifoldInts.set(manifoldInts);
    this.jointInts.set(jointInts);
    this.planAddress = addresses[Header.JointPlan];
    this.sendJointPlan();
  }
}
