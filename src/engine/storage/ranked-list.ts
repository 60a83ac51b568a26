import { LazyArray } from './lazy-array.js';

/** Items that were taken out of a list, oldest first. Each node is filled in by the removal that follows it. */
class Removal<T> {
  slot = 0;
  item: T | undefined = undefined;
  next: Removal<T> | undefined = undefined;
}

/** A list as it was when it had `end` slots, before the removals from `since` on. */
class View<T extends object> extends LazyArray<T> {
  constructor(
    private readonly list: RankedList<T>,
    length: number,
    private readonly end: number,
    private readonly since: Removal<T>,
  ) {
    super(length);
  }

  protected itemAt(index: number): T | undefined {
    return this.since.next ? undefined : this.list.at(index);
  }

  protected fill(array: T[]): void {
    const { list, end } = this;
    list.isReadWhole = true;
    const slots = list.slots.slice(0, end);
    for (let removal = this.since; removal.next; removal = removal.next) {
      if (removal.slot < end) slots[removal.slot] = removal.item;
    }
    for (const item of slots) if (item) array.push(item);
  }
}

/** A list that adds, removes and finds its nth item in logarithmic time, and hands out views of itself without a copy. */
export class RankedList<T extends object> {
  /** Whether a view has been asked for more than single items. */
  isReadWhole = false;
  private size: number;
  /** A Fenwick tree: entry i counts the items in the `i & -i` slots before slot i. */
  private readonly counts: number[];
  private nextRemoval = new Removal<T>();

  /** `slots` are full at first. An item keeps its slot, and leaves it empty. */
  constructor(readonly slots: (T | undefined)[]) {
    this.size = slots.length;
    this.counts = new Array<number>(slots.length + 1);
    for (let entry = 0; entry <= slots.length; entry++) this.counts[entry] = entry & -entry;
  }

  add(item: T): void {
    const { counts } = this;
    const entry = this.slots.push(item);
    this.size++;
    counts.push(1);
    for (let span = 1; span < (entry & -entry); span *= 2) counts[entry] += counts[entry - span];
  }

  empty(slot: number): void {
    const { counts } = this;
    const item = this.slots[slot];
    this.size--;
    this.slots[slot] = undefined;
    for (let entry = slot + 1; entry < counts.length; entry += entry & -entry) counts[entry]--;
    const removal = this.nextRemoval;
    removal.slot = slot;
    removal.item = item;
    this.nextRemoval = removal.next = new Removal();
  }

  /** Acts as a frozen array of the present items. */
  view(): readonly T[] {
    return new Proxy([], new View(this, this.size, this.slots.length, this.nextRemoval));
  }

  at(rank: number): T {
    const { counts } = this;
    let slot = 0;
    for (let span = 1 << (31 - Math.clz32(counts.length)); span > 0; span >>= 1) {
      if (slot + span < counts.length && counts[slot + span] <= rank) rank -= counts[(slot += span)];
    }
    return this.slots[slot]!;
  }
}
