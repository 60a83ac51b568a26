/** How much of the past each running average keeps from one goal to the next. */
const ERROR_MEMORY = 0.9;
const LENGTH_MEMORY = 0.98;
/** Without it, rounding can leave a frame of one step just short of that. */
const ONE_STEP = 1 - 1e-6;

/** One guess at the time between goals, and how unsteady the speed would be if it were right. */
class Guess {
  span = 1;
  error = 0;
  private speed = 0;

  add(distance: number, span: number, isComparable: boolean): void {
    const speed = distance / span;
    if (isComparable) this.error = ERROR_MEMORY * this.error + Math.abs(speed - this.speed);
    this.speed = speed;
    this.span = span;
  }
}

/**
 * The timing of the goals that an app gives a kinematic body, frame after frame. All times are in steps.
 *
 * A goal from a `useFrame` that runs before the world's covers the frame that takes it up. One from a later `useFrame`,
 * or from a render, is late: it covers the frame before. On uneven frames the wrong guess makes a steady motion jerk,
 * and nothing says which is right, so both are followed and the steadier is believed.
 */
export class GoalPace {
  /** How many goals there have been. */
  count = 0;
  /** How far past the goal to aim, so that a late goal's motion lasts for just this frame. */
  lead = 0;
  private readonly prompt = new Guess();
  private readonly late = new Guess();
  /** Of the frame that took up the last goal, and of such frames on average. */
  private lastLength = 1;
  private usualLength = 1;
  /** Since that frame. */
  private idleTime = 0;
  private idleFrames = 0;
  private isToldToStay = false;

  /** The time between the last two goals. */
  get span(): number {
    return (this.isLate ? this.late : this.prompt).span;
  }

  /** One frame with no goal is not yet a stop: the render that lets go of a body often comes a frame after its last move. */
  get hasStopped(): boolean {
    return this.idleTime >= ONE_STEP && (this.idleFrames > 1 || this.isToldToStay);
  }

  private get isLate(): boolean {
    return this.late.error < this.prompt.error / 2;
  }

  /** A frame of this length takes up a goal that lies `distance` from the last. */
  addGoal(distance: number, length: number): void {
    const isFirst = this.count++ === 0;
    // A lone jump counts as a step's motion at least, as it does in the engine.
    this.prompt.add(distance, isFirst ? Math.max(length, 1) : this.idleTime + length, this.count > 2);
    this.late.add(distance, this.idleTime + this.lastLength, this.count > 2);
    this.usualLength = isFirst ? length : length + LENGTH_MEMORY * (this.usualLength - length);
    this.lead = this.isLate ? length - this.usualLength : 0;
    this.lastLength = length;
    this.idleTime = this.idleFrames = 0;
    this.isToldToStay = false;
  }

  /** A frame of this length has no new goal. */
  addIdleFrame(length: number): void {
    this.idleTime += length;
    this.idleFrames++;
    this.lead = 0;
  }

  /** The app has given the same goal again. */
  repeatGoal(): void {
    this.isToldToStay = true;
  }
}
