import { refuse } from '../../math/input.js';
import type { ContactFilter, RigidBody } from '../bodies/body-types.js';

/** A world's contact filters. */
export class FilterList {
  /** Whether the filters have changed since they were last asked about the pairs that sleep. */
  isStale = false;
  private entries: readonly { filter: ContactFilter }[] = [];
  private isAsking = false;

  /** `errors` collects what filters throw. */
  constructor(private readonly errors: unknown[]) {}

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  add(filter: ContactFilter): () => void {
    if (typeof filter !== 'function') refuse('filter', 'a function', filter);
    const entry = { filter };
    this.entries = [...this.entries, entry];
    this.isStale = true;
    return () => {
      this.isStale ||= this.entries.includes(entry);
      this.entries = this.entries.filter((other) => other !== entry);
    };
  }

  /** Whether every filter lets two bodies collide. One that throws does. */
  allows(a: RigidBody, b: RigidBody): boolean {
    const { entries } = this;
    let isAllowed = true;
    this.isAsking = true;
    for (let i = 0; i < entries.length && isAllowed; i++) {
      try {
        isAllowed = !!(a.serial < b.serial ? entries[i].filter(a, b) : entries[i].filter(b, a));
      } catch (error) {
        this.errors.push(error);
      }
    }
    this.isAsking = false;
    return isAllowed;
  }

  /** Filters run in the middle of the step, where a change would tear its lists. */
  checkIdle(): void {
    if (this.isAsking)
      throw new Error('A contact filter may only read bodies. Make changes in a listener or a step hook.');
  }

  /** Filters are no part of a snapshot, but the answers that they gave are. */
  save(): () => void {
    const { entries, isStale } = this;
    return () => void (this.isStale = isStale || entries !== this.entries);
  }

  release(): void {
    this.entries = [];
    this.isStale = false;
  }
}
