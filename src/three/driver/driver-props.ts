import type { PhysicsWorld, WorldOptions } from '../../engine/index.js';
import { readCount, readNonNegative } from '../../engine/math/input.js';
import type { StepChoice } from './timeline.js';

/** A world's options, and how it is played. */
export interface DriverProps extends WorldOptions {
  /** Stops time. Bodies can still be moved and queried, and their contacts and events stay current. Default: false. */
  paused?: boolean;
  /** Simulated seconds for each real one. The length of a step stays the same. Default: 1. */
  timeScale?: number;
  /** Draws bodies between their last two steps, so that motion is even at any refresh rate. Default: true. */
  interpolate?: boolean;
  /** Shows exactly this step, or the scene at rest, and holds it. A new value scrubs. Default: time runs. */
  atStep?: StepChoice;
  /** Called each time the last awake body falls asleep. */
  onSettle?(world: PhysicsWorld): void;
}

/** The options that `world.set` can change. */
export const WORLD_SETTINGS = ['gravity', 'timeStep', 'substeps', 'canSleep', 'narrowPhase'] as const;

/** Throws on bad input. The engine checks the world's own options. */
export function checkPlaybackProps({ timeScale = 1, atStep = 'settled' }: DriverProps): void {
  readNonNegative('timeScale', timeScale);
  if (atStep !== 'settled') readCount("atStep, unless 'settled',", atStep);
}
