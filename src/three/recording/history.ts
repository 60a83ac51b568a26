import type { PhysicsWorld } from '../../engine/index.js';
import { Keyframes } from './keyframes.js';

/** The most steps from one keyframe to the next while memory lasts, which is how many a jump may have to take. */
const SPACING = 30;

const WITHOUT_HOOKS = { beforeStep: null, afterStep: null, hooksAreIdle: () => true, muted: true };

/**
 * Every state that a world has had, step by step. The engine repeats itself to the bit, so a step needs a keyframe only if
 * something else had a hand in it: a click, a hook, a listener. The others are found again from the keyframe before.
 */
export class History {
  lastStep: number;
  /** Whether the calls on the world are this class's own. */
  isMoving = false;
  private readonly keyframes: Keyframes;
  /** Whether the world is other than the engine alone would have made it, from the keyframe before. */
  private isChanged = true;
  /** Whether the coming step depends on something that a keyframe cannot bring back. */
  private isNextUnrepeatable = false;

  /** `budget` is in bytes. */
  constructor(
    private readonly world: PhysicsWorld,
    budget: number,
  ) {
    this.keyframes = new Keyframes(budget);
    this.lastStep = world.stepCount;
  }

  get firstStep(): number {
    return this.keyframes.first?.stepCount ?? this.lastStep;
  }

  worldChanged(): void {
    this.isChanged = true;
  }

  /** Makes the world's step the last, and forgets any after it. */
  endHere(): void {
    const { stepCount, isRunning } = this.world.internals;
    // A save or a snapshot of the app's can leap ahead, and the steps between are unknown. A step under way is no leap.
    const hasLeapt = stepCount > this.lastStep + (isRunning ? 1 : 0);
    this.keyframes.dropFrom(hasLeapt ? 0 : stepCount + 1);
    this.lastStep = stepCount;
  }

  /** Keeps the world's present state as that of its step, which becomes the last. */
  record(): void {
    const { world, keyframes } = this;
    this.endHere();
    const { stale, isMoving, allGrabs } = world.internals;
    const age = world.stepCount - (keyframes.at(world.stepCount)?.stepCount ?? -Infinity);
    if (this.isChanged || age === Infinity || (isMoving && age >= SPACING))
      keyframes.add(world, !this.isChanged);
    this.isChanged = false;
    // A restore lets go of grabs, and showing a step takes up the changes that waited for the next.
    this.isNextUnrepeatable = stale || allGrabs.size > 0;
  }

  /** The world has taken a step from the one last recorded. */
  stepTaken(): void {
    this.lastStep = this.world.stepCount;
    this.isChanged ||= this.isNextUnrepeatable;
  }

  /** Puts the world as it was at a recorded step, with no hooks and no events. Returns whether it had to restore it. */
  goTo(step: number): boolean {
    const { world } = this;
    const { internals } = world;
    const keyframe = this.keyframes.at(step)!;
    const isOnTheWay = !this.isChanged && keyframe.stepCount <= world.stepCount && world.stepCount <= step;
    if (isOnTheWay && world.stepCount === step && !internals.stale) return false;
    const { beforeStep, afterStep, hooksAreIdle, muted } = internals;
    Object.assign(internals, WITHOUT_HOOKS);
    this.isMoving = true;
    try {
      if (!isOnTheWay) world.restore(keyframe, { rewindBodies: true });
      // With no steps to take, this still finds the contacts of bodies that have just come.
      world.step(step - world.stepCount);
    } finally {
      Object.assign(internals, { beforeStep, afterStep, hooksAreIdle, muted });
      this.isMoving = this.isChanged = false;
    }
    return !isOnTheWay;
  }
}
