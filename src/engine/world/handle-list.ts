import { RankedList } from '../storage/ranked-list.js';

/** Callers get real arrays while the list is no longer than this, and the first so many times between two steps. */
const SHORT = 256;
const COPIES_PER_STEP = 4;

export interface Listed {
  /** Where its `HandleList` keeps it. For speed a handle holds this itself, which spares a map. */
  listSlot: number;
}

/** Handles in order of creation. A list once handed out never changes, so callers may add and remove as they loop. */
export class HandleList<T extends Listed> {
  size = 0;
  /** A removal leaves an empty slot, until there are more of those than members. */
  private slots: (T | undefined)[] = [];
  private cached: readonly T[] | undefined;
  /** What `read` last gave. */
  private handedOut: readonly T[] | undefined;
  /** Kept only while callers read a long list between its changes. */
  private ranked: RankedList<T> | undefined;
  private copies = 0;
  private copiedAtStep = 0;

  get list(): readonly T[] {
    return (this.cached ??= Object.freeze(this.members()));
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
    member.listSlot = this.slots.push(member) - 1;
    this.size++;
    this.ranked?.add(member);
    this.cached = this.handedOut = undefined;
  }

  /** Takes a list that `list` once gave, or any other. */
  replace(members: readonly T[]): void {
    if (members === this.cached) return;
    this.clear();
    for (const member of members) this.add(member);
  }

  clear(): void {
    this.slots = [];
    this.size = 0;
    this.cached = this.handedOut = this.ranked = undefined;
  }

  delete(member: T): void {
    if (this.slots[member.listSlot] !== member) return;
    this.slots[member.listSlot] = undefined;
    this.size--;
    this.ranked?.empty(member.listSlot);
    if (this.slots.length > 2 * this.size) this.closeUp();
    this.cached = this.handedOut = undefined;
  }

  private members(): T[] {
    return this.slots.filter(Boolean) as T[];
  }

  /** Moves the members up over the empty slots. */
  private closeUp(): void {
    const members = (this.slots = this.members());
    for (let slot = 0; slot < members.length; slot++) members[slot].listSlot = slot;
    this.ranked = undefined;
  }

  private view(): readonly T[] {
    if (!this.ranked) this.closeUp();
    return (this.ranked ??= new RankedList(this.members())).view();
  }
}
