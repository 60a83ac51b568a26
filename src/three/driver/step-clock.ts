/** The most of one frame that is simulated, in seconds. The rest is dropped, so a stall leaves no backlog. */
const LONGEST_FRAME = 0.1;
/** Keeps frames exactly a step long from making none and then two by rounding, in steps. */
const ROUNDING = 1e-6;

/** Turns frames of any length into whole steps. */
export class StepClock {
  /** How far through the last step to draw, from 0 to 1. */
  alpha = 1;
  /** Time not yet simulated, in steps. */
  private owed = 0;
  private isHeld = true;

  /** The steps that a frame of `delta` seconds brings. */
  advance(delta: number, timeScale: number, timeStep: number): number {
    if (delta > 0) this.owed += (Math.min(delta, LONGEST_FRAME) * timeScale) / timeStep;
    const steps = Math.floor(this.owed + ROUNDING);
    this.owed -= steps;
    // After a hold, the last step has been drawn to its end already.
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
