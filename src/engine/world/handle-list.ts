/** Handles in order of creation. A list once handed out never changes, so callers may add and remove as they loop. */
export class HandleList<T> {
  private readonly members = new Set<T>();
  private cached: readonly T[] | undefined;

  get size(): number {
    return this.members.size;
  }

  get list(): readonly T[] {
    return (this.cached ??= Object.freeze([...this.members]));
  }

  add(member: T): void {
    this.members.add(member);
    this.cached = undefined;
  }

  clear(): void {
    this.members.clear();
    this.cached = undefined;
  }

  delete(member: T): void {
    this.members.delete(member);
    this.cached = undefined;
  }
}
