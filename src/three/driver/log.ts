/** How many distinct messages are remembered so as not to repeat them. */
const MAX_MESSAGES = 100;

/** One world's errors and warnings. Each is logged once, though its cause may recur on every frame. */
export class Log {
  private readonly logged = new Set<string>();

  /** Runs a user's callback. What it throws is logged, and the world runs on. */
  guard(what: string, callback: () => void): void {
    try {
      callback();
    } catch (error) {
      this.error(`${what} threw`, error);
    }
  }

  /** Errors that differ only in their numbers count as one. */
  error(who: string, error: unknown): void {
    if (this.isNew(who + String(error).replace(/[-\d.]/g, '')))
      console.error(`react-three-bodies: ${who}:`, error);
  }

  warn(message: string): void {
    if (this.isNew(message)) console.warn(`react-three-bodies: ${message}`);
  }

  private isNew(message: string): boolean {
    if (this.logged.has(message)) return false;
    if (this.logged.size === MAX_MESSAGES) this.logged.clear();
    this.logged.add(message);
    return true;
  }
}
