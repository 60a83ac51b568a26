import type { Store } from './store.js';

/** A value for each of a few rows of a table. Values are replaced and never changed, so snapshots share them. */
export class MapStore<Value> implements Store<[number, Value][]> {
  entries = new Map<number, Value>();

  save(): [number, Value][] {
    return [...this.entries];
  }

  load(entries: [number, Value][]): void {
    this.entries = new Map(entries);
  }

  release(): void {
    this.entries.clear();
  }
}
