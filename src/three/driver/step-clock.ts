/** The most of one frame that is simulated, in seconds. The rest is dropped, so a stall leaves no backlog. */
const LONGEST_FRAME = 0.1;
/** The most steps in one frame, so that no `timeScale` or `timeStep` can hang the page. */
const MOST_STEPS = 10_000;
/** In steps. Without it, rounding gives frames that are exactly one step long no step, and then two. */
const ROUNDING = 1e-6;

/** Turns frames of any length into whole steps. */
export class StepClock {
  /** The length of all frames so far, in seconds, whether or not they were simulated. */
  time = 0;
  /** How far through the last step to draw, from 0 to 1. */
  alpha = 1;
  /** The simulated length of the last frame, in steps. */
  frameLength = 0;
  /** Time not yet simulated, in steps. */
  owed = 0;
  private isHeld = true;

  beginFrame(delta: number): void {
    this.time += delta;
  }

  /** Returns how many steps are due after a frame of `delta` seconds. */
  advance(delta: number, timeScale: number, timeStep: number): number {
    this.frameLength =
      delta > 0 ? Math.min((Math.min(delta, LONGEST_FRAME) * timeScale) / timeStep, MOST_STEPS) : 0;
    this.owed += this.frameLength;
    const steps = Math.floor(this.owed + ROUNDING);
    this.owed -= steps;
    // A hold drew the last step to its end, so interpolating within it again would move bodies backwards.
    if (steps > 0) this.isHeld = false;
    if (!this.isHeld) this.alpha = Math.max(this.owed, 0);
    return steps;
  }

  /** Draws bodies where they are until the next step. */
  hold(): void {
    this.isHeld = true;
    this.alpha = 1;
  }
}
