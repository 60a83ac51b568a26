/** A set of whole numbers from 0 up. Unlike a `Set`, it allocates nothing once it has grown. */
export class IntSet {
  /** An open hash table of each number plus 1, of which the first `mask + 1` places are in use. */
  private table = new Int32Array(1);
  private mask = 0;

  /** Empties it, and makes room for `count` numbers. */
  clear(count: number): void {
    const size = 2 << (32 - Math.clz32(count));
    if (this.table.length < size) this.table = new Int32Array(size);
    this.table.fill(0, 0, size);
    this.mask = size - 1;
  }

  add(value: number): void {
    this.table[this.placeOf(value)] = value + 1;
  }

  has(value: number): boolean {
    return this.table[this.placeOf(value)] !== 0;
  }

  private placeOf(value: number): number {
    const { table, mask } = this;
    let place = (Math.imul(value, 0x9e3779b1) >>> 10) & mask;
    while (table[place] !== 0 && table[place] !== value + 1) place = (place + 1) & mask;
    return place;
  }
}
