import type { ContactFilter } from '../../engine/index.js';
import type { BindingHost } from '../driver/binding-host.js';

/** Keeps one contact filter in the world, which calls whichever callback the last render gave. */
export class FilterBinding {
  private callback: ContactFilter | undefined;
  private isHidden = false;
  private remove: (() => void) | undefined;

  constructor(private readonly host: BindingHost) {}

  update(callback: ContactFilter): void {
    if (callback === this.callback) return;
    this.callback = callback;
    if (this.remove) return this.askAgain();
    this.remove = this.host.world.filterContacts((a, b) => this.allows(a, b));
    this.host.sceneChanged();
  }

  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    this.askAgain();
  }

  release(): void {
    this.remove?.();
    this.host.sceneChanged();
  }

  private allows(...pair: Parameters<ContactFilter>): boolean {
    try {
      return this.isHidden || this.callback!(...pair);
    } catch (error) {
      this.host.log.error("useContactFilter's callback threw", error);
      return true;
    }
  }

  /** A new callback may close over new state, which sleeping pairs must hear of too. */
  private askAgain(): void {
    this.host.world.internals.filters.isStale = true;
    this.host.requestFrame();
  }
}
