import type { PhysicsWorld } from '../../engine/index.js';
import type { KinematicMoves } from './kinematic-moves.js';
import type { Log } from './log.js';
import type { Recorder } from './recorder.js';
import type { StepClock } from './step-clock.js';
import { SETTLE_LIMIT, type StepChoice, type Timeline } from './timeline.js';

export type StepHook = (world: PhysicsWorld) => void;
/** The React hook that a callback came from, which says when it runs and names it in messages. */
export type StepHookKind = 'useBeforeStep' | 'useAfterStep';

/** Takes a frame's steps, and does what belongs before and after each. */
export class Stepper {
  private readonly hooks = { useBeforeStep: new Set<StepHook>(), useAfterStep: new Set<StepHook>() };
  /** Of this frame's steps, counting the one under way. */
  private stepsLeft = 0;
  private wasAwake = false;

  constructor(
    private readonly clock: StepClock,
    private readonly timeline: Timeline,
    private readonly moves: KinematicMoves,
    private readonly log: Log,
  ) {}

  /** Whether a step of a world at rest would change nothing. */
  get isIdle(): boolean {
    return this.moves.isEmpty && this.hasNoHooks;
  }

  get hasNoHooks(): boolean {
    return this.hooks.useBeforeStep.size + this.hooks.useAfterStep.size === 0;
  }

  addHook(kind: StepHookKind, hook: StepHook): void {
    this.hooks[kind].add(hook);
  }

  removeHook(kind: StepHookKind, hook: StepHook): void {
    this.hooks[kind].delete(hook);
  }

  /** A frame in which time passes: takes the whole steps that are due after `delta` more seconds. */
  run(world: PhysicsWorld, delta: number, timeScale: number): void {
    const { clock } = this;
    this.stepsLeft = clock.advance(delta, timeScale, world.internals.settings.timeStep);
    this.moves.beginFrame(clock.frameLength, this.stepsLeft, clock.owed);
    for (; this.stepsLeft > 0 && !world.disposed; this.stepsLeft--) this.step(world, 1);
    this.moves.afterSteps();
  }

  /** A frame in which time stands still: goes to a new `atStep`, or else keeps contacts and events current. */
  hold(world: PhysicsWorld, atStep: StepChoice | undefined): void {
    const { timeline } = this;
    this.clock.hold();
    if (atStep === undefined || timeline.isShowing(atStep)) {
      // A held step is left exactly as the replay made it, until something acts on it.
      if (world.internals.stale && (atStep === undefined || timeline.hasDiverged)) this.step(world, 0);
      return;
    }
    timeline.show(atStep);
    this.checkRest(world, atStep);
  }

  /** The same, for a world whose steps have been recorded. */
  holdRecorded(world: PhysicsWorld, atStep: StepChoice, recorder: Recorder): void {
    const isNew = !recorder.isShowing(atStep);
    this.clock.hold();
    recorder.show(atStep);
    if (isNew) this.checkRest(world, atStep);
  }

  /** A frame in which recorded time passes. */
  playBack(world: PhysicsWorld, delta: number, timeScale: number, recorder: Recorder): void {
    recorder.playBack(this.clock.advance(delta, timeScale, world.internals.settings.timeStep));
  }

  /** The engine calls this and `afterStep` round every step, also those of a replay or of an app's `world.step`. */
  beforeStep(world: PhysicsWorld): void {
    this.timeline.beforeStep();
    this.moves.beforeStep(this.stepsLeft > 0);
    this.runHooks('useBeforeStep', world);
    this.wasAwake ||= world.internals.isMoving;
  }

  afterStep(world: PhysicsWorld): void {
    this.runHooks('useAfterStep', world);
  }

  /** Returns true once each time that the last awake body has fallen asleep. */
  takeSettled(world: PhysicsWorld): boolean {
    if (!this.wasAwake || world.internals.isMoving) return false;
    this.wasAwake = false;
    return true;
  }

  /** After a jump to a recorded step: a rest that is found there is not a new one. */
  forgetMotion(): void {
    this.wasAwake = false;
  }

  step(world: PhysicsWorld, count: number): void {
    try {
      world.step(count);
    } catch (error) {
      // The engine finishes the step, then throws what listeners from `on` threw.
      this.log.error('A listener threw', error);
    }
  }

  runHooks(kind: StepHookKind, world: PhysicsWorld): void {
    for (const hook of this.hooks[kind]) {
      // Not `log.guard`, which would cost a closure for each hook on each step.
      try {
        hook(world);
      } catch (error) {
        this.log.error(`${kind}'s callback threw`, error);
      }
    }
  }

  private checkRest(world: PhysicsWorld, atStep: StepChoice): void {
    if (atStep !== 'settled' || !world.internals.isMoving) return;
    this.log.warn(`atStep="settled" shows a scene that still moves after ${SETTLE_LIMIT} simulated seconds.`);
  }
}
