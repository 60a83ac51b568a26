/** Validators check what the code takes for granted. Only tests call them. */
import type { IntList } from './int-list.js';
import type { Rows } from './table.js';

export function check(isTrue: unknown, claim: string): void {
  if (!isTrue) throw new Error(`Broken invariant: ${claim}.`);
}

/** The items of a list that may hold none twice. */
export function distinctItems(name: string, { items, length }: IntList): Set<number> {
  const distinct = new Set(items.subarray(0, length));
  check(distinct.size === length, `${name} holds nothing twice`);
  return distinct;
}

/** Every row is either in use or free, and never both. */
export function validateRows(name: string, rows: Rows, used: ReadonlySet<number>): void {
  const free = distinctItems(`the free list of ${name}`, rows.free);
  for (const row of [...used, ...free]) check(row >= 0 && row < rows.end, `row ${row} of ${name} exists`);
  for (let row = 0; row < rows.end; row++) {
    check(used.has(row) !== free.has(row), `row ${row} of ${name} is either used or free`);
  }
}
