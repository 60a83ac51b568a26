import { RankedList } from '../storage/ranked-list.js';

/** Callers get real arrays while the list is no longer than this, and the first so many times between two steps. */
const SHORT = 256;
const COPIES_PER_STEP = 4;

/** Handles in order of creation. A list once handed out never changes, so callers may add and remove as they loop. */
export class HandleList<T extends object> {
  /** Each with its slot in `ranked`, while there is one. */
  private readonly members = new Map<T, number>();
  private cached: readonly T[] | undefined;
  /** What `read` last gave. */
  private handedOut: readonly T[] | undefined;
  /** Kept only while callers read a long list between its changes. */
  private ranked: RankedList<T> | undefined;
  private copies = 0;
  private copiedAtStep = 0;

  get size(): number {
    return this.members.size;
  }

  get list(): readonly T[] {
    return (this.cached ??= Object.freeze([...this.members.keys()]));
  }

  /**
   * `list` for callers, who may write `while (world.bodies.length) world.bodies[0].remove()`. A copy for each removal
   * would make that quadratic, so such a caller gets views, until it reads one whole or the world steps.
   */
  read(stepCount: number): readonly T[] {
    if (stepCount !== this.copiedAtStep || this.ranked?.isReadWhole) {
      this.copiedAtStep = stepCount;
      this.copies = 0;
      this.ranked = undefined;
    }
    return (this.handedOut ??=
      this.size <= SHORT || ++this.copies <= COPIES_PER_STEP ? this.list : this.view());
  }

  add(member: T): void {
    this.members.set(member, this.ranked?.add(member) ?? 0);
    this.cached = this.handedOut = undefined;
  }

  /** Takes a list that `list` once gave, or any other. */
  replace(members: readonly T[]): void {
    if (members === this.cached) return;
    this.clear();
    for (const member of members) this.add(member);
  }

  clear(): void {
    this.members.clear();
    this.cached = this.handedOut = this.ranked = undefined;
  }

  delete(member: T): void {
    if (!this.members.has(member)) return;
    this.ranked?.empty(this.members.get(member)!);
    this.members.delete(member);
    if (this.ranked?.isSparse) this.ranked = undefined;
    this.cached = this.handedOut = undefined;
  }

  private view(): readonly T[] {
    if (!this.ranked) {
      const slots = [...this.members.keys()];
      slots.forEach((member, slot) => this.members.set(member, slot));
      this.ranked = new RankedList(slots);
    }
    return this.ranked.view();
  }
}
