/** Keeps the plan over a reload. */
import { CATALOGUE, priceOf, type Item } from './catalogue.js';
import { FIRST_PLAN } from './layout.js';

const areNumbers = (list: unknown, count: number): boolean =>
  Array.isArray(list) && list.length === count && list.every((n) => Number.isFinite(n) && Math.abs(n) < 100);

/** What was stored may be damaged, or name a product that is no longer sold. */
const isItem = (item: Item, index: number, all: Item[]): boolean =>
  Number.isSafeInteger(item.id) &&
  all.findIndex(({ id }) => id === item.id) === index &&
  Object.hasOwn(CATALOGUE, item.kind) &&
  Number.isFinite(item.width) &&
  priceOf(item) > 0 &&
  areNumbers(item.position, 3) &&
  areNumbers(item.quaternion, 4) &&
  item.quaternion.some((n) => Math.abs(n) > 0.1);

export function loadPlan(key: string): Item[] {
  try {
    return (JSON.parse(localStorage.getItem(key)!) as Item[]).filter(isItem);
  } catch {
    return FIRST_PLAN;
  }
}

export function savePlan(key: string, items: Item[]): void {
  try {
    localStorage.setItem(key, JSON.stringify(items));
  } catch {
    // Storage is full or turned off. The plan then lasts as long as the page.
  }
}
