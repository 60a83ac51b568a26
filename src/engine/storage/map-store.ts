import type { Restore, Store } from './store.js';

/** A value for each of a few rows of a table. Values are replaced and never changed, so snapshots share them. */
export class MapStore<Value> implements Store {
  entries = new Map<number, Value>();

  save(): Restore {
    const saved = [...this.entries];
    return () => void (this.entries = new Map(saved));
  }

  release(): void {
    this.entries.clear();
  }
}
