import type { Restore, Store } from './store.js';

/** A list of whole numbers that allocates only to grow. */
export class IntList implements Store {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = item;
  }

  pop(): number {
    return this.items[--this.length];
  }

  /** Sorts by a key, in place. Short lists, which the step sorts, allocate nothing. */
  sort(keys: Int32Array, stride: number, offset: number): void {
    const { items, length } = this;
    if (length > 32) return this.sortLong(keys, stride, offset);
    for (let i = 1; i < length; i++) {
      const item = items[i];
      const key = keys[item * stride + offset];
      let j = i;
      for (; j > 0 && keys[items[j - 1] * stride + offset] > key; j--) items[j] = items[j - 1];
      items[j] = item;
    }
  }

  save(): Restore {
    const items = this.items.slice(0, this.length);
    return () => {
      while (this.items.length < items.length) this.grow();
      this.items.set(items);
      this.length = items.length;
    };
  }

  release(): void {
    this.items = new Int32Array(16);
    this.length = 0;
  }

  private sortLong(keys: Int32Array, stride: number, offset: number): void {
    this.items.subarray(0, this.length).sort((a, b) => keys[a * stride + offset] - keys[b * stride + offset]);
  }

  private grow(): void {
    const items = new Int32Array(2 * this.items.length);
    items.set(this.items);
    this.items = items;
  }
}
