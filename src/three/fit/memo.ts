import type { Job } from '../../engine/shapes/job.js';

/** How many results are remembered, so that dragging a size slider does not fill the memory. */
const MAX_REMEMBERED = 12;

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i] || Object.is(item, b[i]));
}

/** A job that any number of others wait for. Whichever of them has the turn takes it a step further. */
class SharedJob {
  waiting = 0;
  isDone = false;
  private value: unknown;
  private failure?: { error: unknown };
  private share?: number;

  constructor(
    readonly key: readonly unknown[],
    private job: Job<unknown> | null,
  ) {}

  *result(): Job<unknown> {
    while (this.step()) yield this.share;
    if (this.failure) throw this.failure.error;
    return this.value;
  }

  giveUp(): void {
    this.job?.return(undefined);
  }

  /** Returns whether there is more to do. */
  private step(): boolean {
    if (!this.job) return false;
    try {
      const { done, value } = this.job.next();
      if (!done) {
        this.share = value ?? this.share;
        return true;
      }
      this.value = value;
      this.isDone = true;
    } catch (error) {
      this.failure = { error };
    }
    this.job = null;
    return false;
  }
}

/** The latest results of some work, and the work that is under way, each under a list of what it is made from. */
export class Memo {
  private jobs: SharedJob[] = [];

  /** Work that fails, or that nobody waits for any more, is forgotten. */
  *remember<T>(key: readonly unknown[], make: () => Job<T>): Job<T> {
    const at = this.jobs.findIndex((job) => sameItems(job.key, key));
    const shared = at < 0 ? new SharedJob(key, make()) : this.jobs.splice(at, 1)[0];
    this.jobs.unshift(shared);
    shared.waiting++;
    try {
      return (yield* shared.result()) as T;
    } finally {
      if (--shared.waiting === 0 && !shared.isDone) shared.giveUp();
      this.jobs = this.jobs.filter((job, i) => job.waiting > 0 || (job.isDone && i < MAX_REMEMBERED));
    }
  }
}
