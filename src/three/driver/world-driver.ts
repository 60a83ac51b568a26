import { createWorld, type PhysicsWorld } from '../../engine/index.js';
import { HAS_NODE_ENV } from '../node-env.js';
import { changesIn } from '../same-value.js';
import type { BindingHost, BodyView, MoveQueue, SceneReports } from './binding-host.js';
import { BoundScene } from './bound-scene.js';
import { checkPlaybackProps, type DriverProps, WORLD_SETTINGS } from './driver-props.js';
import { KinematicMoves } from './kinematic-moves.js';
import { Log } from './log.js';
import type { Recorder } from './recorder.js';
import { ScaleCheck } from './scale-check.js';
import { StepClock } from './step-clock.js';
import { type StepHook, type StepHookKind, Stepper } from './stepper.js';
import { type StepChoice, Timeline } from './timeline.js';

declare const process: { env: { NODE_ENV?: string } };

/** Runs one world from a canvas's frames. Each `frame` has four stages: read, apply, step and draw. */
export class WorldDriver implements BindingHost {
  readonly log = new Log();
  recorder: Recorder | null = null;

  private readonly boundScene = new BoundScene();
  private readonly clock = new StepClock();
  private readonly kinematicMoves = new KinematicMoves(() => this.running);
  private readonly timeline = new Timeline(() => this.world, this.boundScene);
  readonly stepper = new Stepper(this.clock, this.timeline, this.kinematicMoves, this.log);
  private readonly frameListeners = new Set<() => void>();
  private readonly appliedSettings: Record<string, unknown> = {};
  private createdWorld: PhysicsWorld | null = null;
  private scaleCheck?: ScaleCheck;
  private isInFrame = false;
  /** Whether `requestFrame` has been called since this frame's steps. */
  private wantsFrame = false;
  /** Whether the last frame left bodies in motion, and so asked for another. */
  private isAnimating = false;

  /** `invalidate` asks the canvas for a frame. */
  constructor(
    private props: DriverProps,
    private readonly invalidate: () => void,
  ) {}

  /** Created on first use, so that a render which React discards costs nothing. */
  get world(): PhysicsWorld {
    return (this.createdWorld ??= this.createWorld());
  }

  get running(): boolean {
    const { recorder } = this;
    return this.isPlaying && !(recorder?.isInCharge && this.world.stepCount < recorder.lastStep);
  }

  get atStep(): StepChoice | undefined {
    return this.props.atStep;
  }

  get scrubbing(): boolean {
    return this.props.atStep !== undefined;
  }

  get alpha(): number {
    return this.props.interpolate === false ? 1 : this.clock.alpha;
  }

  get time(): number {
    return this.clock.time;
  }

  get scene(): SceneReports {
    return this.boundScene;
  }

  get moves(): MoveQueue {
    return this.kinematicMoves;
  }

  /** Whether time passes, be it simulated or played back. */
  private get isPlaying(): boolean {
    const { paused, atStep, timeScale } = this.props;
    return !paused && atStep === undefined && timeScale !== 0;
  }

  /** Plays one frame of `delta` seconds. `onDemand` says that frames come only when asked for. */
  frame(delta: number, onDemand: boolean): void {
    const { world } = this;
    if (world.disposed) return;
    // The first frame after an idle spell has all of that spell in its delta.
    const wasIdle = onDemand && !this.isAnimating;
    if (wasIdle) delta = Math.min(delta, world.internals.settings.timeStep);
    this.clock.beginFrame(delta);
    this.isInFrame = true;
    try {
      this.read(wasIdle || this.scrubbing);
      this.apply();
      if (HAS_NODE_ENV && process.env.NODE_ENV !== 'production')
        (this.scaleCheck ??= new ScaleCheck()).run(world, this.props, this.log);
      const { stepCount } = world;
      this.step(delta);
      // An event handler may have unmounted the world.
      if (world.disposed) return;
      // What the steps changed is about to be drawn. After a jump, callbacks that ran before this one have yet to see it.
      this.wantsFrame = this.scrubbing && world.stepCount !== stepCount;
      this.draw();
      this.endFrame(onDemand && !wasIdle);
    } finally {
      this.isInFrame = false;
    }
    if (this.isAnimating || this.wantsFrame) this.invalidate();
  }

  /** Has bindings pass on what other code did to meshes and objects. Unless `all`, a large scene takes turns. */
  private read(all: boolean): void {
    this.boundScene.readMeshes(all);
    this.boundScene.readPoses(all);
  }

  /** Carries out what was waiting: links and joints whose bodies have arrived, and moves that no step will take. */
  private apply(): void {
    this.boundScene.connect();
    if (!this.running) this.kinematicMoves.teleportAll();
  }

  private step(delta: number): void {
    const { atStep, timeScale = 1 } = this.props;
    const { world, stepper, recorder } = this;
    if (this.running) stepper.run(world, delta, timeScale);
    else if (this.isPlaying) stepper.playBack(world, delta, timeScale, recorder!);
    else if (recorder?.isInCharge) stepper.holdRecorded(world, atStep ?? world.stepCount, recorder);
    else stepper.hold(world, atStep);
  }

  /** Writes the bodies to their objects, then tells those who wait for that. */
  private draw(): void {
    this.drawBodies();
    for (const listener of this.frameListeners) listener();
  }

  /** The part of drawing that can change the world: nested bodies follow their parents, and `onSettle` is called. */
  drawBodies(): void {
    const { world } = this;
    this.boundScene.draw(world, this.alpha);
    if (this.stepper.takeSettled(world)) this.log.guard('onSettle', () => this.props.onSettle?.(world));
  }

  /** Decides whether the animation goes on. `mayGoIdle` says that frames stop if it does not. */
  private endFrame(mayGoIdle: boolean): void {
    const { internals } = this.world;
    const isMoving = internals.isMoving || internals.stale || !this.kinematicMoves.isEmpty;
    // The last chance for bindings that still wait for their turn.
    if (mayGoIdle && !isMoving) this.readScene();
    this.isAnimating = this.running ? isMoving : this.isPlaying;
  }

  /** The first two stages of a frame, for every binding. */
  readScene(): void {
    this.read(true);
    this.apply();
  }

  /** Takes a render's props. Throws on bad input. */
  configure(props: DriverProps): void {
    const { world, appliedSettings } = this;
    checkPlaybackProps(props);
    const changes = changesIn(props, appliedSettings, WORLD_SETTINGS);
    if (changes) {
      world.set(changes);
      Object.assign(appliedSettings, changes);
      this.sceneChanged();
    }
    if (props.atStep === undefined) this.timeline.stopShowing();
    this.props = props;
    this.requestFrame();
  }

  /** Brings all bodies up to date with their objects, and connects joints, without waiting for a frame. */
  syncNow(): void {
    this.boundScene.readPoses(true);
    this.boundScene.connect();
  }

  /** Connects what waits for other components, without waiting for a frame. */
  connectLinks(): void {
    this.boundScene.connectLinks();
  }

  sceneChanged(): void {
    this.timeline.sceneChanged();
    this.recorder?.worldChanged();
  }

  bodyLeaves(view: BodyView): void {
    this.recorder?.bodyLeaves(view);
  }

  /** Whether `atStep` asks for this step, and a frame has reached it. */
  isShowing(step: StepChoice): boolean {
    const { props, recorder, timeline } = this;
    return props.atStep === step && (recorder?.isInCharge ? recorder : timeline).isShowing(step);
  }

  /** Hooks run in the order that they were added. Adding one again changes nothing. */
  addStepHook(kind: StepHookKind, hook: StepHook): void {
    this.stepper.addHook(kind, hook);
  }

  removeStepHook(kind: StepHookKind, hook: StepHook): void {
    this.stepper.removeHook(kind, hook);
  }

  /** Calls `listener` on each frame, once every object has been written and before three renders. */
  onFrame(listener: () => void): () => void {
    this.frameListeners.add(listener);
    this.requestFrame();
    return () => void this.frameListeners.delete(listener);
  }

  requestFrame(): void {
    if (this.isInFrame) this.wantsFrame = true;
    else this.invalidate();
  }

  release(): void {
    this.createdWorld?.dispose();
  }

  private createWorld(): PhysicsWorld {
    const { props, appliedSettings } = this;
    Object.assign(appliedSettings, changesIn(props, appliedSettings, WORLD_SETTINGS));
    const world = createWorld({ ...appliedSettings, unitsPerMeter: props.unitsPerMeter, simd: props.simd });
    world.on('jointBreak', (event) => this.boundScene.reportBreak(event));
    const { internals } = world;
    internals.onChange = () => {
      this.timeline.worldChanged();
      this.recorder?.worldChanged();
      this.requestFrame();
    };
    internals.moveRouter = this.kinematicMoves;
    internals.hooksAreIdle = () => this.stepper.isIdle && !this.recorder;
    internals.beforeStep = () => {
      this.recorder?.beforeStep();
      this.stepper.beforeStep(world);
    };
    internals.afterStep = () => {
      this.recorder?.afterStep();
      this.stepper.afterStep(world);
      this.requestFrame();
    };
    return world;
  }
}
