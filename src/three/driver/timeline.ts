import type { BodyOptions, PhysicsWorld, RigidBody, Snapshot } from '../../engine/index.js';

/** A step to show: its number, or `'settled'` for the first at which everything sleeps. */
export type StepChoice = number | 'settled';

/** Steps between keyframes at first. The gap doubles whenever there are too many to keep. */
const FIRST_SPACING = 30;
const MAX_KEYFRAMES = 32;
/** `'settled'` gives up after this much simulated time, in seconds. */
export const SETTLE_LIMIT = 60;

interface Scene {
  readonly world: PhysicsWorld;
  /** Puts every declared body and joint back as its props have it. */
  restartMembers(): void;
}

/** Brings a world to any step, forwards by stepping and backwards from keyframes. */
export class Timeline {
  /** What the world stands at, while nothing has moved it on. */
  shown: StepChoice | undefined;
  private keyframes: Snapshot[] = [];
  private spacing = FIRST_SPACING;
  private isSeeking = false;
  private hasStart = false;
  /** Whether props have changed since step 0. */
  private isOutdated = false;
  /** Whether the world has run freely since the last seek. */
  private hasRun = false;
  /** Whether something that a replay would not repeat, such as a click's impulse, has acted on it. */
  hasDiverged = false;
  /** How bodies from `createBody`, which have no props, began; null for those that step hooks made. */
  private readonly starts = new WeakMap<RigidBody, Partial<BodyOptions> | null>();

  constructor(private readonly scene: Scene) {}

  sceneChanged(): void {
    if (this.isSeeking) return;
    this.keyframes.length = 0;
    this.shown = undefined;
    this.isOutdated = this.hasStart;
  }

  worldChanged(): void {
    this.hasDiverged ||= !this.isSeeking;
  }

  beforeStep(): void {
    const { stepCount } = this.scene.world;
    if (!this.isSeeking) {
      if (stepCount === 0) this.recordStart();
      this.hasRun = this.hasDiverged = true;
    } else if (!this.hasDiverged && stepCount >= this.keyframes.at(-1)!.stepCount + this.spacing) {
      this.keyframes.push(this.scene.world.snapshot());
      if (this.keyframes.length > MAX_KEYFRAMES) {
        this.keyframes = this.keyframes.filter((_, i) => i % 2 === 0);
        this.spacing *= 2;
      }
    }
  }

  /** Goes to `target` with step hooks running and events dropped. */
  show(target: StepChoice): void {
    const { world } = this.scene;
    this.isSeeking = world.internals.muted = true;
    try {
      // Holding a running world at the step that it has reached is a pause.
      if (!(this.hasRun && target === world.stepCount)) this.seek(target);
      if (world.stepCount === 0) world.step(0);
    } finally {
      this.isSeeking = world.internals.muted = this.hasRun = this.isOutdated = false;
      this.shown = target;
    }
  }

  private seek(target: StepChoice): void {
    const { world } = this.scene;
    const isAtStart = world.stepCount === 0 && !this.isOutdated;
    if (isAtStart && (this.hasDiverged || !this.keyframes.length)) this.recordStart();
    else this.rewindTo(target);

    const earlier = new Set(world.bodies.filter((body) => !body.view));
    if (target === 'settled') world.settle(Math.ceil(SETTLE_LIMIT / world.internals.settings.timeStep));
    else if (target > world.stepCount) world.step(target - world.stepCount);
    for (const body of world.bodies) if (!body.view && !earlier.has(body)) this.starts.set(body, null);
  }

  /** Leaves the world at or before `target`. */
  private rewindTo(target: StepChoice): void {
    const { world } = this.scene;
    const { stepCount } = world;
    const keyframe = this.keyframes.filter((frame) => target === 'settled' || frame.stepCount <= target);
    const nearest = target === 'settled' ? keyframe[0] : keyframe.at(-1);
    const isBehind =
      target === 'settled' ? this.hasDiverged || world.internals.awakeCount > 0 : stepCount <= target;
    // Step 0 is always restored, as showing it brought its contacts up to date.
    const canGoOn = isBehind && stepCount > 0 && !this.isOutdated && !this.hasRun;
    if (canGoOn && (this.hasDiverged || stepCount >= nearest!.stepCount)) return;
    if (!nearest || !this.restore(nearest)) this.restart();
    this.hasDiverged = false;
  }

  private restore(keyframe: Snapshot): boolean {
    try {
      this.scene.world.restore(keyframe);
      return true;
    } catch {
      // Bodies or joints have come or gone by calls on the world.
      return false;
    }
  }

  private restart(): void {
    const { world } = this.scene;
    for (const body of [...world.bodies]) {
      const start = this.starts.get(body);
      if (start) body.set(start);
      else if (start === null) body.remove();
    }
    this.scene.restartMembers();
    world.restart();
    this.recordStart();
  }

  private recordStart(): void {
    const { world } = this.scene;
    for (const body of world.bodies) {
      if (body.view) continue;
      this.starts.set(body, {
        position: body.getPosition(),
        quaternion: body.getQuaternion(),
        linearVelocity: body.getLinearVelocity(),
        angularVelocity: body.getAngularVelocity(),
      });
    }
    this.keyframes = [world.snapshot()];
    this.spacing = FIRST_SPACING;
    this.hasStart = true;
    this.isOutdated = this.hasDiverged = false;
  }
}
