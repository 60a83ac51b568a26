import { IntList } from '../storage/int-list.js';
import { capacityFor, type Restore, type Store } from '../storage/store.js';
import { Rows } from '../storage/table.js';
import { type KernelInstance, instantiate } from './backend.js';
import {
  Address,
  Header,
  JointSlot,
  SolverBody,
  SolverJoint,
  SolverManifold,
  SolverPoint,
} from './layout.js';

/** What the kernel needs besides its records. Speeds and lengths are in world units. */
export interface SolverSettings {
  readonly substeps: number;
  readonly substep: number;
  readonly maxPushSpeed: number;
  readonly bounceSpeed: number;
  readonly slop: number;
}

const withRoom = (needed: number, capacity: number): number =>
  needed > capacity ? capacityFor(needed) : capacity;

/**
 * The bridge to the kernel: it owns the memory that holds the records of `layout.ts`. Whatever may grow it replaces
 * the views. It moves to a new memory rather than growing one, because a single detached buffer makes V8 check
 * every typed array access on the page.
 */
export class Solver implements Store {
  backend: KernelInstance['backend'] = 'js';
  bodies = new Float32Array(0);
  bodyInts = new Int32Array(0);
  manifolds = new Float32Array(0);
  manifoldInts = new Int32Array(0);
  joints = new Float64Array(0);
  readonly manifoldRows = new Rows();
  readonly jointRows = new Rows();
  /** The manifolds and joints to solve in the next call. */
  readonly manifoldList = new IntList();
  readonly jointList = new IntList();

  private instance: KernelInstance | undefined;
  private sentSettings: SolverSettings | undefined;
  private ints = new Int32Array(0);
  private floats = new Float32Array(0);
  private bodyCapacity = 0;
  private manifoldCapacity = 0;
  private jointCapacity = 0;
  private blockBytes = 0;

  constructor(private readonly simd: boolean) {
    this.reserve(1, 1, 0, 0);
  }

  /** Makes room for at least so many of each. */
  reserve(bodies: number, manifolds: number, joints: number, blockBytes: number): void {
    const fits = bodies <= this.bodyCapacity && manifolds <= this.manifoldCapacity;
    if (fits && joints <= this.jointCapacity && blockBytes <= this.blockBytes) return;
    this.relocate(
      withRoom(bodies, this.bodyCapacity),
      withRoom(manifolds, this.manifoldCapacity),
      withRoom(joints, this.jointCapacity),
      withRoom(blockBytes, this.blockBytes),
    );
  }

  addManifold(): number {
    const row = this.manifoldRows.add();
    this.reserve(0, row + 1, 0, 0);
    return row;
  }

  addJoint(): number {
    const row = this.jointRows.add();
    this.reserve(0, 0, row + 1, 0);
    return row;
  }

  solve(awake: IntList, settings: SolverSettings): void {
    this.send(awake, settings);
    const blockBytes = this.instance!.kernel.plan();
    if (blockBytes > this.blockBytes) {
      this.reserve(0, 0, 0, blockBytes);
      this.solve(awake, settings);
    } else this.instance!.kernel.solve();
  }

  /** The impulses that warm start a substep must follow a change in its length. */
  scaleImpulses(factor: number): void {
    const scale = (array: Float32Array | Float64Array, start: number, count: number): void => {
      for (let i = start; i < start + count; i++) array[i] *= factor;
    };
    for (let at = 0; at < this.manifolds.length; at += SolverManifold.Size) {
      scale(this.manifolds, at + SolverManifold.SlideImpulse, 4);
      for (let point = SolverManifold.Points; point < SolverManifold.Size; point += SolverPoint.Size) {
        scale(this.manifolds, at + point + SolverPoint.Impulse, 1);
      }
    }
    for (let at = 0; at < this.joints.length; at += SolverJoint.Size) {
      scale(this.joints, at + SolverJoint.Impulses, JointSlot.Count);
    }
  }

  save(): Restore {
    const restoreRows = [this.manifoldRows.save(), this.jointRows.save()];
    const bodies = this.bodyInts.slice();
    const manifolds = this.manifoldInts.slice(0, this.manifoldRows.end * SolverManifold.Size);
    const joints = this.joints.slice();
    return () => {
      for (const restore of restoreRows) restore();
      this.bodyInts.set(bodies);
      this.manifoldInts.set(manifolds);
      this.joints.set(joints);
    };
  }

  release(): void {
    for (const store of [this.manifoldRows, this.jointRows, this.manifoldList, this.jointList])
      store.release();
    this.instance = undefined;
    this.bodies = this.manifolds = this.floats = new Float32Array(0);
    this.bodyInts = this.manifoldInts = this.ints = new Int32Array(0);
    this.joints = new Float64Array(0);
  }

  private send(awake: IntList, settings: SolverSettings): void {
    const { ints, floats } = this;
    const header = Address.Header / 4;
    this.sendList(awake, Header.AwakeList, Header.AwakeCount);
    this.sendList(this.manifoldList, Header.ManifoldList, Header.ManifoldCount);
    this.sendList(this.jointList, Header.JointList, Header.JointCount);
    // In a function that runs once a step, V8 boxes each of these numbers.
    if (settings === this.sentSettings) return;
    this.sentSettings = settings;
    ints[header + Header.Substeps] = settings.substeps;
    floats[header + Header.Substep] = settings.substep;
    floats[header + Header.MaxPushSpeed] = settings.maxPushSpeed;
    floats[header + Header.BounceSpeed] = settings.bounceSpeed;
    floats[header + Header.Slop] = settings.slop;
  }

  private sendList({ items, length }: IntList, address: Header, count: Header): void {
    const { ints } = this;
    const start = ints[Address.Header / 4 + address] >> 2;
    for (let i = 0; i < length; i++) ints[start + i] = items[i];
    ints[Address.Header / 4 + count] = length;
  }

  private relocate(bodies: number, manifolds: number, joints: number, blockBytes: number): void {
    // In the order of `Header`'s addresses, after the bodies.
    const words = [
      bodies * SolverBody.Size,
      manifolds * SolverManifold.Size,
      joints * SolverJoint.Size * 2,
      bodies,
      manifolds,
      joints,
      manifolds,
    ];
    let end: number = Address.Bodies;
    // Each region starts on a cache line.
    const addresses = words.map((count) => (end += Math.ceil(count / 16) * 64));
    const instance = instantiate(this.simd, end + blockBytes);
    const { buffer } = instance;
    const { bodyInts, manifoldInts, joints: jointReals } = this;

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
    this.joints = new Float64Array(buffer, addresses[Header.Joints], words[2] / 2);
    this.bodyInts.set(bodyInts);
    this.manifoldInts.set(manifoldInts);
    this.joints.set(jointReals);
    this.bodyCapacity = bodies;
    this.manifoldCapacity = manifolds;
    this.jointCapacity = joints;
    this.blockBytes = blockBytes;
  }
}
