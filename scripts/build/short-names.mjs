/** Roughly the order in which minifiers hand out letters, so that gzip sees the same few. */
const LETTERS = [...'tenirsoahlcudfpmgbyvxwzMSkACPBTEDIRLOFNjqVWHUGKJQXYZ_$'];
const NAMES = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];

/**
 * Gives each internal name a short one, the most used first. Two names may share one if no object has both and
 * neither is ever read from an object that lacks it.
 */
export function shortNames({ uses, families, loners, kept }) {
  const counts = new Map();
  for (const { text } of uses) counts.set(text, (counts.get(text) ?? 0) + 1);
  const short = new Map();
  const reserved = new Set(kept);
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    const isLoner = loners.has(name);
    const rivals = isLoner ? [...counts.keys()] : families.filter((family) => family.includes(name)).flat();
    const taken = new Set(rivals.flatMap((rival) => [rival, short.get(rival)]));
    const isFree = (it) => !taken.has(it) && !reserved.has(it) && !(isLoner && it.length === 1);
    short.set(name, NAMES.find(isFree));
    if (isLoner) reserved.add(short.get(name));
  }
  return short;
}
