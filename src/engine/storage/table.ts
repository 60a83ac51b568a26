import { IntList } from './int-list.js';
import { capacityFor, type Store } from './store.js';

export interface TableState {
  readonly free: Int32Array;
  readonly reals: Float64Array;
  readonly ints: Int32Array;
}

/** Hands out row numbers, and takes them back for reuse. */
export class Rows {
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

  reset(end: number, free: Int32Array): void {
    this.end = end;
    this.free.load(free);
  }

  release(): void {
    this.end = 0;
    this.free.release();
  }
}

/** Rows of doubles and whole numbers in two flat arrays. `add` may replace the arrays, and does not clear the row. */
export class Table extends Rows implements Store<TableState> {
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

  save(): TableState {
    return {
      free: this.free.save(),
      reals: this.reals.slice(0, this.end * this.realsPerRow),
      ints: this.ints.slice(0, this.end * this.intsPerRow),
    };
  }

  load({ free, reals, ints }: TableState): void {
    this.reset(ints.length / this.intsPerRow, free);
    this.resize(reals, ints);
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
