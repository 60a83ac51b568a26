/** How many results are remembered, so that dragging a size slider does not fill the memory. */
const MAX_REMEMBERED = 12;

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** The latest results of some work, each under a list of what it was made from. */
export class Memo {
  private readonly remembered: { key: readonly unknown[]; value: unknown }[] = [];

  remember<T>(key: readonly unknown[], make: () => T): T {
    const { remembered } = this;
    const at = remembered.findIndex((entry) => sameItems(entry.key, key));
    const entry = at < 0 ? { key, value: make() } : remembered.splice(at, 1)[0];
    if (remembered.unshift(entry) > MAX_REMEMBERED) remembered.pop();
    return entry.value as T;
  }
}
