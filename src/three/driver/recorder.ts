import type { BodyView } from './binding-host.js';
import type { StepChoice } from './timeline.js';

/** What the driver knows of a recording of its world, so that an app with none does not download the code. */
export interface Recorder {
  /** Whether `atStep` shows what was recorded, and not a replay from props. */
  readonly isInCharge: boolean;
  /** The last step recorded. While the world stands before it, time is played back and not simulated. */
  readonly lastStep: number;
  /** Takes a frame's place in time: to a step that has been recorded, or on to one that is yet to come. */
  show(step: StepChoice): void;
  playBack(steps: number): void;
  isShowing(step: StepChoice): boolean;

  /** Something other than the engine's step has acted on the world. */
  worldChanged(): void;
  /** Called round each step that is simulated for the first time, outside its hooks. */
  beforeStep(): void;
  afterStep(): void;
  /** Called just before a component's body is removed, while its object is whole. */
  bodyLeaves(view: BodyView): void;
}
