/** An item that has changed will likely change again, so it is checked on each of this many frames. */
const ACTIVE_FRAMES = 120;

/**
 * Polls items for changes that raise no event, such as a write to `object.position`. Up to `perFrame` items are
 * all checked on every frame. More are checked round-robin, so that a large still scene costs no more than a
 * small one.
 */
export class ChangePoller<T> {
  private readonly all = new Set<T>();
  private cursor = this.all.values();
  /** The items that changed lately, each with the frames for which it stays active. */
  private readonly active = new Map<T, number>();

  /** `check` handles an item's change, and returns whether there was one. */
  constructor(
    private readonly perFrame: number,
    private readonly check: (item: T) => boolean,
  ) {}

  /** In the order that they were added. */
  get items(): ReadonlySet<T> {
    return this.all;
  }

  add(item: T): void {
    this.all.add(item);
  }

  delete(item: T): void {
    this.active.delete(item);
    this.all.delete(item);
  }

  /** Has an item checked on each of the next frames, without waiting for its turn. */
  markActive(item: T): void {
    if (this.all.size > this.perFrame) this.active.set(item, ACTIVE_FRAMES);
  }

  /** Checks one frame's share of the items, or all. */
  poll(all: boolean): void {
    if (!all && this.all.size > this.perFrame) {
      this.checkActive();
      // An unexpected change calls for a full check: its cause, such as a moved parent, may have changed others.
      if (!this.findChangeInShare()) return;
    }
    for (const item of this.all) if (this.check(item)) this.markActive(item);
  }

  private checkActive(): void {
    const { active } = this;
    for (const [item, frames] of active) {
      if (this.check(item)) this.markActive(item);
      else if (frames > 0) active.set(item, frames - 1);
      else active.delete(item);
    }
  }

  /** Checks the next `perFrame` items, and stops at the first that has changed. */
  private findChangeInShare(): boolean {
    for (let i = 0; i < this.perFrame; i++) {
      const item = this.cursor.next().value;
      if (!item) this.cursor = this.all.values();
      else if (this.check(item)) {
        this.markActive(item);
        return true;
      }
    }
    return false;
  }
}
