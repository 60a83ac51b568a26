import type { PhysicsWorld, Snapshot } from '../../engine/index.js';
import { contentsOf } from '../../engine/world/saving/snapshot.js';

/** What a snapshot takes beside its arrays, generously: for itself, and for each body. */
const OVERHEAD = 16_384;
const OVERHEAD_PER_BODY = 32;
/** Spare keyframes are dropped until those that are left are this many steps apart. */
const WIDEST_GAP = 240;

interface Keyframe {
  snapshot: Snapshot;
  bytes: number;
  /** Whether stepping from the one before gives the same state. */
  isSpare: boolean;
}

/** Snapshots of one world in order of their steps. To keep within a number of bytes, the spare go, and then the oldest. */
export class Keyframes {
  private readonly frames: Keyframe[] = [];
  /** Shapes are shared between snapshots, and count only for the first that has them. */
  private readonly counted = new WeakSet<object>();
  private total = 0;

  constructor(private readonly budget: number) {}

  get first(): Snapshot | undefined {
    return this.frames[0]?.snapshot;
  }

  /** The latest that is not after `step`. */
  at(step: number): Snapshot | undefined {
    let index = this.frames.length - 1;
    while (index >= 0 && this.frames[index].snapshot.stepCount > step) index--;
    return this.frames[index]?.snapshot;
  }

  /** Keeps the world as it is, in place of any keyframe of this step or a later one. */
  add(world: PhysicsWorld, isSpare: boolean): void {
    const { frames } = this;
    this.dropFrom(world.stepCount);
    const snapshot = world.snapshot();
    const bytes = OVERHEAD + OVERHEAD_PER_BODY * world.bodies.length + this.countBytes(contentsOf(snapshot));
    frames.push({ snapshot, bytes, isSpare });
    this.total += bytes;
    while (this.total > this.budget && frames.length > 1) this.dropOne();
  }

  dropFrom(step: number): void {
    const { frames } = this;
    while (frames.length > 0 && frames.at(-1)!.snapshot.stepCount >= step) this.total -= frames.pop()!.bytes;
  }

  private dropOne(): void {
    const { frames } = this;
    const gapWithout = (i: number): number =>
      frames[i + 1]?.snapshot.stepCount - frames[i - 1]?.snapshot.stepCount;
    const spare = frames.findIndex(({ isSpare }, i) => isSpare && gapWithout(i) <= WIDEST_GAP);
    this.total -= frames.splice(Math.max(spare, 0), 1)[0].bytes;
  }

  private countBytes(value: unknown): number {
    if (typeof value !== 'object' || !value || this.counted.has(value)) return 0;
    this.counted.add(value);
    if (ArrayBuffer.isView(value)) return value.byteLength;
    return Object.values(value).reduce((sum: number, field) => sum + this.countBytes(field), 0);
  }
}
