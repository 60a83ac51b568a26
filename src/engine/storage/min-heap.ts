interface Entry<T> {
  item: T;
  cost: number;
  serial: number;
}

function comesBefore<T>(a: Entry<T>, b: Entry<T>): boolean {
  return a.cost < b.cost || (a.cost === b.cost && a.serial > b.serial);
}

/** A binary heap that gives out its cheapest item first, and of equally cheap ones the newest. */
export class MinHeap<T> {
  private readonly entries: Entry<T>[] = [];
  private lastSerial = 0;

  push(item: T, cost: number): void {
    const { entries } = this;
    const entry = { item, cost, serial: ++this.lastSerial };
    let at = entries.length;
    for (; at > 0 && comesBefore(entry, entries[(at - 1) >> 1]); at = (at - 1) >> 1) {
      entries[at] = entries[(at - 1) >> 1];
    }
    entries[at] = entry;
  }

  pop(): T | undefined {
    const { entries } = this;
    const last = entries.pop();
    if (!last || entries.length === 0) return last?.item;
    const { item } = entries[0];
    let at = 0;
    for (let child = 1; child < entries.length; at = child, child = 2 * at + 1) {
      if (child + 1 < entries.length && comesBefore(entries[child + 1], entries[child])) child++;
      if (comesBefore(last, entries[child])) break;
      entries[at] = entries[child];
    }
    entries[at] = last;
    return item;
  }
}
