/** Gives the next number, evenly spread from `low` (default 0) up to but not including `high` (default 1). */
export type Random = (low?: number, high?: number) => number;

/**
 * Numbers that depend only on a whole-number seed, in every JavaScript engine. The method is SplitMix in 32 bits: a
 * counter steps by 2³² over the golden ratio, and a hash scrambles it. The hulls that `decompose` returns depend on
 * these very numbers, so a change here changes users' shapes.
 */
export function seededRandom(seed: number): Random {
  let counter = seed;
  return (low = 0, high = 1) => {
    counter = (counter + 0x9e3779b9) | 0;
    const mixed = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    const share = (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 0x100000000;
    return low + (high - low) * share;
  };
}

/** A whole number from 0 to `count - 1`. */
export function randomIndex(random: Random, count: number): number {
  return Math.floor(random(0, count));
}
