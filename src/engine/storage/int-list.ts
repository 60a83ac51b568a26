import type { Store } from './store.js';

/** A list of whole numbers that allocates only to grow. */
export class IntList implements Store<Int32Array> {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = item;
  }

  /** Returns `items`, with room for so many, to a loop that writes them and sets `length` itself. */
  reserve(count: number): Int32Array {
    while (this.items.length < count) this.grow();
    return this.items;
  }

  pop(): number {
    return this.items[--this.length];
  }

  /** Sorts by a key, in place. It is a Shell sort, because the built-in sort allocates. */
  sort(keys: Int32Array, stride: number, offset: number): void {
    const { items, length } = this;
    let gap = 1;
    while (9 * gap < length) gap = 3 * gap + 1;
    for (; gap > 0; gap = (gap - 1) / 3) {
      for (let i = gap; i < length; i++) {
        const item = items[i];
        const key = keys[item * stride + offset];
        let j = i;
        for (; j >= gap && keys[items[j - gap] * stride + offset] > key; j -= gap) items[j] = items[j - gap];
        items[j] = item;
      }
    }
  }

  save(): Int32Array {
    return this.items.slice(0, this.length);
  }

  load(items: Int32Array): void {
    this.reserve(items.length).set(items);
    this.length = items.length;
  }

  release(): void {
    this.items = new Int32Array(16);
    this.length = 0;
  }

  private grow(): void {
    const items = new Int32Array(2 * this.items.length);
    items.set(this.items);
    this.items = items;
  }
}
