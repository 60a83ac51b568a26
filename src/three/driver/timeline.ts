import type { BodyOptions, PhysicsWorld, RigidBody, Snapshot } from '../../engine/index.js';

/** A step to show: its number, or `'settled'` for the first at which everything sleeps. */
export type StepChoice = number | 'settled';

/** Steps between keyframes at first. The gap doubles whenever there are too many to keep. */
const FIRST_SPACING = 30;
const MAX_KEYFRAMES = 32;
/** `'settled'` gives up after this much simulated time, in seconds. */
export const SETTLE_LIMIT = 60;

/** What a timeline needs of the bindings. */
export interface ReplayedScene {
  /** Whether a fixed or kinematic body is nested in one that can move. It follows only as that one is drawn. */
  hasRiders(world: PhysicsWorld): boolean;
  draw(world: PhysicsWorld, alpha: number): void;
  /** Puts every declared body and joint back as it started. */
  restart(): void;
}

/** Brings a world to any step, forwards by stepping and backwards from keyframes. */
export class Timeline {
  /** The step that the world was last taken to, until the scene changes or time runs again. */
  private shown: StepChoice | undefined;
  private keyframes: Snapshot[] = [];
  private spacing = FIRST_SPACING;
  private isSeeking = false;
  private hasStart = false;
  /** Whether props have changed since step 0. */
  private isOutdated = false;
  /** Whether the world has run freely since the last seek. */
  private hasRun = false;
  private diverged = false;
  private hasRiders = false;
  /**
   * The starting state of bodies from `createBody`, which have no props to restart from. It is null for those
   * that step hooks created: a restart removes them, and the replay creates them again.
   */
  private readonly starts = new WeakMap<RigidBody, Partial<BodyOptions> | null>();

  constructor(
    private readonly getWorld: () => PhysicsWorld,
    private readonly scene: ReplayedScene,
  ) {}

  /** Whether something that a replay would not repeat, such as a click's impulse, has acted on the world. */
  get hasDiverged(): boolean {
    return this.diverged;
  }

  isShowing(step: StepChoice): boolean {
    return this.shown === step;
  }

  stopShowing(): void {
    this.shown = undefined;
  }

  /** The scene is declared differently, so the keyframes belong to another run. */
  sceneChanged(): void {
    if (this.isSeeking) return;
    this.keyframes.length = 0;
    this.shown = undefined;
    this.isOutdated = this.hasStart;
  }

  /** Something has acted on the world from outside a step. */
  worldChanged(): void {
    this.diverged ||= !this.isSeeking;
  }

  /** Records the start of a free run, and keyframes while seeking. */
  beforeStep(): void {
    const { stepCount } = this.getWorld();
    if (!this.isSeeking) {
      if (stepCount === 0) this.recordStart();
      this.hasRun = this.diverged = true;
    } else if (this.hasRiders) this.scene.draw(this.getWorld(), 1);
    else if (!this.diverged && stepCount >= this.keyframes.at(-1)!.stepCount + this.spacing) {
      this.keyframes.push(this.getWorld().snapshot());
      if (this.keyframes.length > MAX_KEYFRAMES) {
        this.keyframes = this.keyframes.filter((_, i) => i % 2 === 0);
        this.spacing *= 2;
      }
    }
  }

  /** Goes to `target` with step hooks running and events dropped. */
  show(target: StepChoice): void {
    const world = this.getWorld();
    this.isSeeking = world.internals.muted = true;
    try {
      // Asking a running world for the step that it has reached only pauses it, with no replay.
      if (!(this.hasRun && target === world.stepCount)) this.seek(target);
      if (world.stepCount === 0) world.step(0);
    } finally {
      this.isSeeking = world.internals.muted = this.hasRun = this.isOutdated = false;
      this.shown = target;
    }
  }

  private seek(target: StepChoice): void {
    const world = this.getWorld();
    this.hasRiders = this.scene.hasRiders(world);
    const isAtStart = world.stepCount === 0 && !this.isOutdated;
    if (isAtStart && (this.diverged || !this.keyframes.length)) this.recordStart();
    else this.rewindTo(target);

    const earlier = new Set(world.bodies.filter((body) => !body.view));
    if (target === 'settled') world.settle(Math.ceil(SETTLE_LIMIT / world.internals.settings.timeStep));
    else if (target > world.stepCount) world.step(target - world.stepCount);
    for (const body of world.bodies) if (!body.view && !earlier.has(body)) this.starts.set(body, null);
  }

  /** Leaves the world at or before `target`. */
  private rewindTo(target: StepChoice): void {
    const world = this.getWorld();
    const { stepCount } = world;
    const usable = this.keyframes.filter((frame) => target === 'settled' || frame.stepCount <= target);
    const nearest = target === 'settled' ? usable[0] : usable.at(-1);
    const isBehind = target === 'settled' ? this.diverged || world.internals.isMoving : stepCount <= target;
    // Step 0 is restored too: showing it ran `step(0)`, which a plain run does not.
    const canGoOn = isBehind && stepCount > 0 && !this.isOutdated && !this.hasRun;
    if (canGoOn && (this.diverged || stepCount >= nearest!.stepCount)) return;
    // A keyframe lacks the riders' places on their parents.
    if (!nearest || this.hasRiders || !this.restore(nearest)) this.restart();
    this.diverged = false;
  }

  private restore(keyframe: Snapshot): boolean {
    try {
      this.getWorld().restore(keyframe);
      return true;
    } catch {
      // Bodies or joints have come or gone since the keyframe: by the app's calls, or by breaking.
      return false;
    }
  }

  private restart(): void {
    const world = this.getWorld();
    for (const body of [...world.bodies]) {
      const start = this.starts.get(body);
      if (start) body.set(start);
      else if (start === null) body.remove();
    }
    this.scene.restart();
    world.restart();
    this.recordStart();
  }

  private recordStart(): void {
    const world = this.getWorld();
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
    this.isOutdated = this.diverged = false;
  }
}
