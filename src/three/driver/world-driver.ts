import { createWorld, type PhysicsWorld, type RigidBody, type WorldOptions } from '../../engine/index.js';
import { readCount, readNonNegative } from '../../engine/math/input.js';
import type { KinematicMove } from './kinematic-move.js';
import type { DeclaredBody } from '../bindings/declared-body.js';
import { ChangePoller } from './change-poller.js';
import { changesIn } from '../same-value.js';
import { ParentTrackers } from './parent-transform.js';
import { StepClock } from './step-clock.js';
import { SETTLE_LIMIT, type StepChoice, Timeline } from './timeline.js';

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

/** What puts bodies in the scene. `syncPose` and `syncMeshes` say whether they found a change. */
export interface SceneBinding {
  /** Takes up a move of its object or of a parent; `parentWasDrawn` if that parent is a body just drawn. */
  syncPose(parentWasDrawn: boolean): boolean;
  /** Looks for changes in its meshes, which costs more than `syncPose`. */
  syncMeshes(): boolean;
  resetPose(): void;
  resetBody(): void;
}

/** A joint that waits for its bodies. */
export interface SceneJoint {
  connect(): void;
  disconnect(): void;
}

export type StepHook = (world: PhysicsWorld) => void;

const SETTINGS = ['gravity', 'timeStep', 'substeps', 'canSleep', 'narrowPhase'] as const;
/** Members whose poses, and whose meshes, are looked over in one frame. A larger scene takes turns. */
const FOLLOWS_PER_FRAME = 1000;
const REVIEWS_PER_FRAME = 100;
/** Distinct messages remembered so as not to repeat them. */
const MAX_MESSAGES = 100;

/** Runs one world from a canvas's frames: follows the scene, steps, and draws. */
export class WorldDriver {
  readonly members = new ChangePoller<SceneBinding>(FOLLOWS_PER_FRAME, (member) => member.syncPose(false));
  readonly reviewed = new ChangePoller<SceneBinding>(REVIEWS_PER_FRAME, (member) => member.syncMeshes());
  readonly joints = new Set<SceneJoint>();
  /** Kinematic bodies on their way to where their objects have been put. */
  readonly approaches = new Map<DeclaredBody, KinematicMove>();
  readonly beforeStep = new Set<StepHook>();
  readonly afterStep = new Set<StepHook>();
  readonly spaces = new ParentTrackers();
  readonly timeline = new Timeline(this);
  /** Seconds of frames so far. */
  time = 0;
  /** Set when a body with others inside it has been drawn. */
  carriesBodies = false;
  /** Whether the last frame asked for another. */
  isAnimating = false;

  private made: PhysicsWorld | null = null;
  private readonly applied: Record<string, unknown> = {};
  private readonly clock = new StepClock();
  private readonly frameListeners = new Set<() => void>();
  private readonly messages = new Set<string>();
  private stepsLeft = 0;
  private isInFrame = false;
  private wantsFrame = false;
  private wasAwake = false;

  constructor(
    public props: DriverProps,
    private readonly invalidate: () => void,
  ) {}

  /** Made on first use, so that a render which React discards costs nothing. */
  get world(): PhysicsWorld {
    return (this.made ??= this.makeWorld());
  }

  get running(): boolean {
    const { paused, atStep, timeScale } = this.props;
    return !paused && atStep === undefined && timeScale !== 0;
  }

  /** How far through the last step bodies are drawn, from 0 to 1. */
  get alpha(): number {
    return this.props.interpolate === false ? 1 : this.clock.alpha;
  }

  /** Takes a render's props. Throws on bad input. */
  configure(props: DriverProps): void {
    const { world, applied } = this;
    const { timeScale = 1, atStep = 'settled' } = props;
    readNonNegative('timeScale', timeScale);
    if (atStep !== 'settled') readCount("atStep, unless 'settled',", atStep);
    const changes = changesIn(props, applied, SETTINGS);
    if (changes) {
      world.set(changes);
      Object.assign(applied, changes);
      this.timeline.sceneChanged();
    }
    if (props.atStep === undefined) this.timeline.shown = undefined;
    this.props = props;
    this.requestFrame();
  }

  /** Plays one frame of `delta` seconds. `onDemand` says that frames come only when asked for. */
  frame(delta: number, onDemand: boolean): void {
    const { world } = this;
    if (world.disposed) return;
    const { internals } = world;
    // On demand, the time since the last frame may have been spent asleep.
    const wasIdle = onDemand && !this.isAnimating;
    if (wasIdle) delta = Math.min(delta, internals.settings.timeStep);
    this.time += delta;
    this.isInFrame = true;
    try {
      this.lookOver(wasIdle || this.props.atStep !== undefined);
      this.advance(delta);
      // A handler may have unmounted it.
      if (world.disposed) return;
      this.wantsFrame = false;
      this.draw();
      this.announce();
      const isMoving = internals.awakeCount > 0 || internals.stale || this.approaches.size > 0;
      // No turn may be left waiting when the frames stop.
      if (onDemand && !wasIdle && !isMoving) this.lookOver(true);
      this.isAnimating = this.running && isMoving;
    } finally {
      this.isInFrame = false;
    }
    if (this.isAnimating || this.wantsFrame) this.invalidate();
  }

  /** Takes up moved objects and parents, and makes the joints whose bodies have arrived. */
  sync(all = true): void {
    this.spaces.pass++;
    this.members.visit(all);
    for (const joint of this.joints) joint.connect();
  }

  /** Writes the bodies that moved to their objects. */
  draw(): void {
    this.carriesBodies = false;
    this.world.internals.drainMoved(this.drawBody);
    while (this.carriesBodies) {
      this.carriesBodies = false;
      this.spaces.pass++;
      for (const member of this.members) member.syncPose(true);
    }
  }

  restartMembers(): void {
    for (const joint of this.joints) joint.disconnect();
    for (const member of this.members) member.resetPose();
    this.spaces.pass++;
    for (const member of this.members) member.resetBody();
    for (const joint of this.joints) joint.connect();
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

  /** Runs a user's callback. What it throws is logged, and the world runs on. */
  guard(what: string, callback: () => void): void {
    try {
      callback();
    } catch (error) {
      this.report(`${what} threw`, error);
    }
  }

  /** Logs an error, once however often it recurs, with whatever numbers. */
  report(who: string, error: unknown): void {
    if (this.isNews(who + String(error).replace(/[-\d.]/g, '')))
      console.error(`react-three-bodies: ${who}:`, error);
  }

  /** Logs a warning, once however often it recurs. */
  warn(message: string): void {
    if (this.isNews(message)) console.warn(`react-three-bodies: ${message}`);
  }

  release(): void {
    this.made?.dispose();
  }

  private makeWorld(): PhysicsWorld {
    const { props, applied, timeline } = this;
    Object.assign(applied, changesIn(props, applied, SETTINGS));
    const world = createWorld({ ...applied, unitsPerMeter: props.unitsPerMeter, simd: props.simd });
    const { internals } = world;
    internals.onChange = () => {
      timeline.worldChanged();
      this.requestFrame();
    };
    internals.beforeStep = () => {
      timeline.beforeStep();
      for (const [body, approach] of this.approaches) {
        const { time, stepsLeft, clock } = this;
        if (approach.step(time, stepsLeft || 1, stepsLeft && clock.alpha)) this.approaches.delete(body);
      }
      this.runHooks('useBeforeStep', this.beforeStep);
      this.wasAwake ||= internals.awakeCount > 0;
    };
    internals.afterStep = () => {
      this.runHooks('useAfterStep', this.afterStep);
      this.requestFrame();
    };
    return world;
  }

  private lookOver(all: boolean): void {
    this.reviewed.visit(all);
    this.sync(all);
  }

  private advance(delta: number): void {
    const { world, clock, timeline } = this;
    const { atStep, timeScale = 1 } = this.props;
    if (this.running) {
      this.stepsLeft = clock.advance(delta, timeScale, world.internals.settings.timeStep);
      for (; this.stepsLeft > 0 && !world.disposed; this.stepsLeft--) this.step(1);
      for (const approach of this.approaches.values()) approach.rest();
      return;
    }
    clock.hold();
    for (const body of this.approaches.keys()) body.arrive();
    if (atStep === undefined || atStep === timeline.shown) {
      // A held step stays exact until something acts on it.
      if (world.internals.stale && (atStep === undefined || timeline.hasDiverged)) this.step(0);
      return;
    }
    timeline.show(atStep);
    if (atStep === 'settled' && world.internals.awakeCount > 0) {
      this.warn(`atStep="settled" shows a scene that still moves after ${SETTLE_LIMIT} simulated seconds.`);
    }
  }

  private step(count: number): void {
    try {
      this.world.step(count);
    } catch (error) {
      // The engine finishes the step, then throws what listeners from `on` threw.
      this.report('A listener threw', error);
    }
  }

  private announce(): void {
    const { world } = this;
    if (this.wasAwake && world.internals.awakeCount === 0) {
      this.wasAwake = false;
      this.guard('onSettle', () => this.props.onSettle?.(world));
    }
    for (const listener of this.frameListeners) listener();
  }

  private runHooks(name: string, hooks: Set<StepHook>): void {
    for (const hook of hooks) {
      try {
        hook(this.world);
      } catch (error) {
        this.report(`${name}'s callback threw`, error);
      }
    }
  }

  private readonly drawBody = (body: RigidBody): void => (body.view as DeclaredBody | null)?.draw(this.alpha);

  private isNews(message: string): boolean {
    if (this.messages.has(message)) return false;
    if (this.messages.size === MAX_MESSAGES) this.messages.clear();
    this.messages.add(message);
    return true;
  }
}
