/** An item that has changed is looked at on this many frames more, since it will likely change again. */
const WATCH_FRAMES = 120;

/**
 * Things to look at for changes that nothing announces. Up to `share` of them are all looked at on every frame.
 * More take turns, so that a large still scene costs no more than a small one.
 */
export class ChangePoller<T> extends Set<T> {
  private turn = this.values();
  private readonly watched = new Map<T, number>();

  /** `look` takes up an item's change and says whether there was one. */
  constructor(
    private readonly share: number,
    private readonly look: (item: T) => boolean,
  ) {
    super();
  }

  override delete(item: T): boolean {
    this.watched.delete(item);
    return super.delete(item);
  }

  /** Puts an item first for the next frames. */
  watch(item: T): void {
    if (this.size > this.share) this.watched.set(item, WATCH_FRAMES);
  }

  /** Looks at one frame's share, or at all. */
  visit(all: boolean): void {
    // What changed one item may have changed others, as a parent does.
    if (!all && this.size > this.share && !this.takeTurn()) return;
    for (const item of this) if (this.look(item)) this.watch(item);
  }

  /** Says whether it met a change that was not expected. */
  private takeTurn(): boolean {
    const { watched } = this;
    for (const [item, frames] of watched) {
      if (this.look(item)) this.watch(item);
      else if (frames > 0) watched.set(item, frames - 1);
      else watched.delete(item);
    }
    for (let i = 0; i < this.share; i++) {
      const item = this.turn.next().value;
      if (!item) this.turn = this.values();
      else if (this.look(item)) {
        this.watch(item);
        return true;
      }
    }
    return false;
  }
}
