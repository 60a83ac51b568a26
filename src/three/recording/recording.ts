import type { Object3D } from 'three';
import type { DeclaredBody } from '../bindings/declared-body.js';
import type { BodyView } from '../driver/binding-host.js';
import type { Recorder } from '../driver/recorder.js';
import { SETTLE_LIMIT, type StepChoice } from '../driver/timeline.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { History } from './history.js';
import { Presence } from './presence.js';

/** In bytes. */
const BUDGET = 256 * 2 ** 20;

/**
 * Records what really happens in a driver's world, and shows any step of it again.
 *
 * Code goes on running while a recorded step is shown, so its changes are of two kinds. One made between frames, as by a
 * click or a render, is an act: the recording ends at that step, and a new future starts there. One made in a frame, by a
 * step hook or a `useFrame` callback, would be made whatever step was shown, and is undone.
 */
export class Recording implements Recorder {
  isInCharge = false;
  private readonly presence = new Presence();
  private readonly history: History;
  /** Whether the world's state is a new one, which has yet to be recorded. */
  private isNew = true;
  private isInFrame = false;
  /** What the world was last taken to. */
  private shown: StepChoice | undefined;
  private stopDrawing: (() => void) | undefined;

  /** `commit` has React carry out the updates that it has waiting. `budget` is in bytes. */
  constructor(
    private readonly driver: WorldDriver,
    private readonly commit: () => void,
    budget = BUDGET,
  ) {
    this.history = new History(driver.world, budget);
  }

  /** The oldest steps are forgotten when the recording outgrows its budget. */
  get firstStep(): number {
    return this.history.firstStep;
  }

  get step(): number {
    return this.driver.world.stepCount;
  }

  get lastStep(): number {
    return this.history.lastStep;
  }

  /** Whether it has to keep the world as it was recorded. */
  private get isHolding(): boolean {
    return this.isInCharge && !this.driver.running;
  }

  /** Stand-ins are drawn in `scene`, which must have no transform. Starting again changes nothing. */
  start(scene: Object3D): void {
    this.driver.recorder = this;
    scene.add(this.presence.object);
    this.stopDrawing ??= this.driver.onFrame(() => this.presence.draw());
  }

  release(): void {
    this.driver.recorder = null;
    this.stopDrawing?.();
    this.presence.release();
  }

  /** From now on the steps shown are the recorded ones. Until then it only watches. */
  takeCharge(): void {
    this.isInCharge = true;
  }

  giveUpCharge(): void {
    this.isInCharge = false;
  }

  /** Call it before any other code of a frame. */
  beginFrame(): void {
    if (this.isHolding) {
      this.takeChanges();
      this.record();
    }
    this.isInFrame = true;
  }

  /** Call it once a frame has been rendered. */
  endFrame(): void {
    const { driver } = this;
    if (!this.isInCharge || !driver.scrubbing) this.shown = driver.atStep;
    if (this.isHolding && !this.isNew && !driver.world.disposed) {
      this.takeChanges();
      if (!driver.world.disposed) this.goTo(driver.world.stepCount);
    }
    this.isInFrame = false;
  }

  /** Forgets the steps after the one shown. */
  endHere(): void {
    this.isNew = true;
    this.history.endHere();
    this.driver.requestFrame();
  }

  /** Has the next frame look for a step afresh, as `'settled'` needs after an act. Throws if it has been forgotten. */
  prepareToShow(step: StepChoice): void {
    if (this.isInCharge && step !== 'settled' && step < this.firstStep)
      throw new Error(`Step ${step} is no longer recorded. The timeline now starts at ${this.firstStep}.`);
    this.shown = undefined;
  }

  isShowing(step: StepChoice): boolean {
    return this.shown === step;
  }

  show(target: StepChoice): void {
    const { world } = this.driver;
    if (target === this.shown) this.goTo(world.stepCount);
    else if (target === 'settled') this.goToRest();
    else this.goOnTo(target);
    this.shown = target;
  }

  playBack(steps: number): void {
    this.visit(Math.min(this.driver.world.stepCount + steps, this.lastStep));
  }

  worldChanged(): void {
    if (this.history.isMoving) return;
    this.history.worldChanged();
    const isUndone = this.isInCharge && this.isInFrame && !this.isNew;
    if (!isUndone) this.endHere();
  }

  beforeStep(): void {
    this.history.record();
    this.isNew = true;
  }

  afterStep(): void {
    this.history.stepTaken();
  }

  bodyLeaves(view: BodyView): void {
    this.presence.bodyLeaves(view as DeclaredBody);
  }

  /** Finds out what React and other code have done to the scene. */
  private takeChanges(): void {
    this.commit();
    if (!this.driver.world.disposed) this.driver.readScene();
  }

  private record(): void {
    const { world, stepper } = this.driver;
    if (!this.isNew || world.disposed) return;
    // An act's contacts and events are a part of its step.
    if (world.internals.stale) stepper.step(world, 0);
    this.history.record();
    this.isNew = false;
  }

  private goTo(step: number): void {
    this.record();
    const { bodies } = this.driver.world;
    if (!this.history.goTo(step)) return;
    this.presence.restored(bodies);
    this.driver.stepper.forgetMotion();
  }

  /** Goes to a recorded step, and runs the step hooks round it, so that what they draw follows. */
  private visit(step: number): void {
    const { driver } = this;
    const { world, stepper } = driver;
    if (step !== world.stepCount) {
      if (step > this.firstStep && !stepper.hasNoHooks) {
        this.goTo(step - 1);
        stepper.runHooks('useBeforeStep', world);
      }
      this.goTo(step);
      // Parents go to their places first, or they would carry nested bodies on from where those were recorded.
      driver.drawBodies();
      stepper.runHooks('useAfterStep', world);
      if (!stepper.hasNoHooks) this.commit();
    }
    if (!world.disposed) this.goTo(step);
  }

  /** A step past the end. It first ends the step before as a frame would, so that what follows from that comes in time. */
  private simulate(): void {
    const { driver } = this;
    driver.drawBodies();
    this.commit();
    if (driver.world.disposed) return;
    driver.stepper.step(driver.world, 1);
    this.commit();
  }

  /** This and `goToRest` count their steps, since a scene that loops by `restore` may never get there. */
  private goOnTo(target: number): void {
    const { world } = this.driver;
    this.visit(Math.max(this.firstStep, Math.min(target, this.lastStep)));
    for (let left = target - world.stepCount; left > 0 && !world.disposed; left--) this.simulate();
  }

  private goToRest(): void {
    const { world } = this.driver;
    const most = SETTLE_LIMIT / world.internals.settings.timeStep;
    this.goTo(world.stepCount);
    for (let left = most; left > 0 && !world.disposed && world.internals.isMoving; left--) {
      if (world.stepCount < this.lastStep) this.visit(world.stepCount + 1);
      else this.simulate();
    }
  }
}
