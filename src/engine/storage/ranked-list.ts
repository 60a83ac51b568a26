/** Items that were taken out of a list, oldest first. Each node is filled in by the removal that follows it. */
interface Removal<T> {
  slot?: number;
  item?: T;
  next?: Removal<T>;
}

/** Traps that need the whole array. */
const TRAPS = [
  'has',
  'set',
  'ownKeys',
  'getOwnPropertyDescriptor',
  'defineProperty',
  'deleteProperty',
  'isExtensible',
  'preventExtensions',
  'setPrototypeOf',
] as const;

/** A list that adds, removes and finds its nth item in logarithmic time, and hands out views of itself without a copy. */
export class RankedList<T extends object> {
  /** Whether a view has been asked for more than single items. */
  isReadWhole = false;
  /** An item keeps its slot, and leaves it empty. */
  private readonly slots: (T | undefined)[] = [];
  private readonly slotOf = new Map<T, number>();
  /** A Fenwick tree: entry i counts the items in the `i & -i` slots before slot i. */
  private readonly counts = [0];
  private nextRemoval: Removal<T> = {};

  /** Whether it has more empty slots than items. */
  get isSparse(): boolean {
    return this.slots.length > 2 * this.slotOf.size;
  }

  add(item: T): void {
    const { counts } = this;
    const entry = this.slots.push(item);
    this.slotOf.set(item, entry - 1);
    counts.push(1);
    for (let span = 1; span < (entry & -entry); span *= 2) counts[entry] += counts[entry - span];
  }

  delete(item: T): void {
    const { counts } = this;
    const slot = this.slotOf.get(item);
    if (slot === undefined) return;
    this.slotOf.delete(item);
    this.slots[slot] = undefined;
    for (let entry = slot + 1; entry < counts.length; entry += entry & -entry) counts[entry]--;
    this.nextRemoval = Object.assign(this.nextRemoval, { slot, item, next: {} }).next;
  }

  /** Acts as a frozen array of the present items. That array is made only if more than single items are asked for. */
  view(): readonly T[] {
    const { size } = this.slotOf;
    const end = this.slots.length;
    const since = this.nextRemoval;
    const array: T[] = [];
    const whole = (): readonly T[] => {
      if (!Object.isExtensible(array)) return array;
      this.isReadWhole = true;
      const slots = this.slots.slice(0, end);
      for (let removal = since; removal.next; removal = removal.next) {
        if (removal.slot! < end) slots[removal.slot!] = removal.item;
      }
      for (const item of slots) if (item) array.push(item);
      return Object.freeze(array);
    };
    const handler: Record<string, (array: T[], key: never, ...rest: never[]) => unknown> = {
      get: (_, key: string | symbol) => {
        if (key === 'length') return size;
        if (key === 'at') return array.at;
        const rank = typeof key === 'string' ? parseInt(key) : -1;
        const isItem = rank >= 0 && rank < size && `${rank}` === key;
        return isItem && !since.next ? this.at(rank) : Reflect.get(whole(), key);
      },
    };
    for (const trap of TRAPS) {
      handler[trap] = (_, ...rest) => Reflect.apply(Reflect[trap], null, [whole(), ...rest]);
    }
    return new Proxy(array, handler);
  }

  private at(rank: number): T {
    const { counts } = this;
    let slot = 0;
    for (let span = 1 << (31 - Math.clz32(counts.length)); span > 0; span >>= 1) {
      if (slot + span < counts.length && counts[slot + span] <= rank) rank -= counts[(slot += span)];
    }
    return this.slots[slot]!;
  }
}
