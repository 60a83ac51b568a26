/**
 * Long work is written once, as a generator that yields wherever it may be paused. `finish` runs it straight through,
 * and an asynchronous fit runs it a slice at a time, with the same result.
 *
 * Other code runs during a pause, so a job keeps nothing in a module's scratch variables across one. For speed, jobs
 * that run often are declared at the top level: V8 is slow to make a generator function.
 */

/** It yields the share that is done, from 0 to 1, or nothing if it cannot tell. */
export type Job<T = void> = Generator<number | undefined, T, void>;

/** So many simple items take well under a millisecond, and a few before they have been compiled. */
const CHUNK = 2048;
/** For work that only reads or copies numbers. */
export const LONG_CHUNK = 16 * CHUNK;
/** For work that makes objects or lists for each item. */
export const SHORT_CHUNK = CHUNK / 16;

type Numbers = Float64Array | Float32Array | Int32Array;

export function finish<T>(job: Job<T>): T {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

/** Runs a job that makes up the part from `from` to `to` of a larger one. */
export function* during<T>(from: number, to: number, job: Job<T>): Job<T> {
  try {
    for (;;) {
      const step = job.next();
      yield step.done ? to : step.value && from + (to - from) * step.value;
      if (step.done) return step.value;
    }
  } finally {
    // As `yield*` would, if the larger one is given up.
    job.return(undefined as T);
  }
}

/** Runs a job for each item, with a part of the whole in proportion to its weight. */
export function* inTurn<T, U>(
  items: readonly T[],
  jobFor: (item: T) => Job<U>,
  weightOf: (item: T) => number = () => 1,
): Job<U[]> {
  const total = items.reduce((sum, item) => sum + weightOf(item), 0) || 1;
  const results: U[] = [];
  let done = 0;
  for (const item of items)
    results.push(yield* during(done / total, (done += weightOf(item)) / total, jobFor(item)));
  return results;
}

/**
 * The ranges of a hot loop, for a job to yield between. For speed that loop stays in the job itself: in a closure, as
 * `inChunks` has it, V8 fetches and checks each captured array on every turn, which takes twice as long.
 */
export function chunksOf(count: number, size = CHUNK): { from: number; to: number }[] {
  const chunks = [];
  for (let from = 0; from < count; from += size) chunks.push({ from, to: Math.min(from + size, count) });
  return chunks;
}

/** Calls `work` for one range after another. */
export function* inChunks(count: number, work: (from: number, to: number) => void, size = CHUNK): Job {
  for (let from = 0; from < count; from += size) {
    work(from, Math.min(from + size, count));
    yield;
  }
}

export function forEach<T>(list: ArrayLike<T>, visit: (item: T, index: number) => void, size = CHUNK): Job {
  return inChunks(
    list.length,
    (from, to) => {
      for (let i = from; i < to; i++) visit(list[i], i);
    },
    size,
  );
}

export function* mapped<T, U>(list: ArrayLike<T>, make: (item: T, index: number) => U): Job<U[]> {
  const made: U[] = [];
  yield* forEach(list, (item, i) => made.push(make(item, i)), SHORT_CHUNK);
  return made;
}

/** Tells a loop whose turns differ in cost when to yield. */
export class Pace {
  private done = 0;

  /** `work` is what the last turn cost, in simple items. */
  isDue(work = 1): boolean {
    this.done += work;
    if (this.done < CHUNK) return false;
    this.done = 0;
    return true;
  }
}

/** The first write to fresh memory is slow, so even this takes turns. */
export function* filled<T extends Numbers>(array: T, value: number): Job<T> {
  yield* inChunks(array.length, (from, to) => array.fill(value, from, to), LONG_CHUNK);
  return array;
}

/** Copies lists end to end into a new array. */
export function* joined<T extends Numbers>(
  Type: new (length: number) => T,
  lists: readonly (Numbers | number[])[],
): Job<T> {
  const all = new Type(lists.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of lists) {
    const partOf = (from: number, to: number): ArrayLike<number> =>
      Array.isArray(list) ? list.slice(from, to) : list.subarray(from, to);
    yield* inChunks(list.length, (from, to) => all.set(partOf(from, to), at + from), LONG_CHUNK);
    at += list.length;
  }
  return all;
}

/** A sorted copy, with equal items in their order as `sort` leaves them. */
export function* sorted<T>(list: readonly T[], compare: (a: T, b: T) => number): Job<T[]> {
  yield;
  if (list.length <= CHUNK) return list.slice().sort(compare);
  const first = yield* sorted(list.slice(0, list.length >> 1), compare);
  const second = yield* sorted(list.slice(list.length >> 1), compare);
  const all = list.slice();
  let [i, j] = [0, 0];
  yield* inChunks(all.length, (from, to) => {
    for (let at = from; at < to; at++) {
      const isFirst = j === second.length || (i < first.length && !(compare(first[i], second[j]) > 0));
      all[at] = isFirst ? first[i++] : second[j++];
    }
  });
  return all;
}
