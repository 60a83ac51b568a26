import { IntList } from './int-list.js';
import { capacityFor, type Restore, type Store } from './store.js';

/** Hands out row numbers, and takes them back for reuse. */
export class Rows implements Store {
  /** One past the highest row ever used. */
  end = 0;
  readonly free = new IntList();

  get count(): number {
    return this.end - this.free.length;
  }

  add(): number {
    return this.free.length > 0 ? this.free.pop() : this.end++;
  }

  remove(row: number): void {
    this.free.push(row);
  }

  save(): Restore {
    const { end } = this;
    const restoreFree = this.free.save();
    return () => {
      this.end = end;
      restoreFree();
    };
  }

  release(): void {
    this.end = 0;
    this.free.release();
  }
}

/** Rows of doubles and whole numbers in two flat arrays. `add` may replace the arrays, and does not clear the row. */
export class Table extends Rows {
  reals = new Float64Array(0);
  ints = new Int32Array(0);

  constructor(
    private readonly realsPerRow: number,
    private readonly intsPerRow: number,
  ) {
    super();
  }

  override add(): number {
    const row = super.add();
    if (this.end * this.intsPerRow > this.ints.length) this.resize(this.reals, this.ints);
    return row;
  }

  override save(): Restore {
    const restoreRows = super.save();
    const reals = this.reals.slice(0, this.end * this.realsPerRow);
    const ints = this.ints.slice(0, this.end * this.intsPerRow);
    return () => {
      restoreRows();
      this.resize(reals, ints);
    };
  }

  override release(): void {
    super.release();
    this.reals = new Float64Array(0);
    this.ints = new Int32Array(0);
  }

  private resize(reals: Float64Array, ints: Int32Array): void {
    const capacity = capacityFor(this.end);
    this.reals = new Float64Array(capacity * this.realsPerRow);
    this.reals.set(reals);
    this.ints = new Int32Array(capacity * this.intsPerRow);
    this.ints.set(ints);
  }
}
