import type { BodyType, RigidBody, Rotation, Vector } from '../../engine/index.js';
import { readQuaternion, readVector } from '../../engine/math/input.js';
import { Quat } from '../../engine/math/quat.js';
import { Vec3 } from '../../engine/math/vec3.js';
import type { BodyMotion } from '../../engine/world/bodies/body-settings.js';
import { worldOf } from '../../engine/world/bodies/body.js';
import type { MoveRouter } from '../../engine/world/bodies/move-router.js';
import type { MoveQueue } from './binding-host.js';
import { KinematicMove, type MoveSource } from './kinematic-move.js';

const position = new Vec3();
const quaternion = new Quat();
const pose = { position: new Vec3(), quaternion: new Quat() };
const way = new Vec3();

/** Spreads each kinematic body's move over a frame's steps, so that it pushes and carries what it meets. */
export class KinematicMoves implements MoveQueue, MoveRouter {
  private readonly moves = new Map<RigidBody, KinematicMove>();
  /** Whether the calls on bodies are the moves' own, and not the app's. */
  private isDriving = false;

  /** `isRunning` says whether frames take steps. */
  constructor(private readonly isRunning: () => boolean) {}

  get isEmpty(): boolean {
    return this.moves.size === 0;
  }

  queue(body: RigidBody, to: { position: Vector; quaternion?: Rotation }, waitsAtGoal: boolean): void {
    const goal = {
      position: readVector('position', to.position, position),
      quaternion: to.quaternion && readQuaternion('quaternion', to.quaternion, quaternion),
    };
    this.aim(body, goal, waitsAtGoal ? 'object' : 'props');
  }

  has(body: RigidBody): boolean {
    const move = this.moves.get(body);
    return move !== undefined && move.source !== 'call' && move.travels && move.isUnderWay;
  }

  onlyTravels(body: RigidBody): boolean {
    const move = this.moves.get(body);
    return move !== undefined && move.source !== 'call' && move.travels && !move.turns;
  }

  cancel(body: RigidBody): void {
    this.moves.delete(body);
  }

  clear(): void {
    this.moves.clear();
  }

  /** A call from a step hook or a listener, or while time stands still, is left to the engine's next step. */
  take(body: RigidBody, target: BodyMotion): boolean {
    if (this.isDriving) return false;
    const sim = worldOf(body);
    if (sim.isRunning || !this.isRunning()) {
      this.moves.get(body)?.giveWay(target);
      return false;
    }
    // The target is the scratch of the body's getters.
    const goal = {
      position: target.position && position.copy(target.position),
      quaternion: target.quaternion && quaternion.copy(target.quaternion),
    };
    if ((this.moves.has(body) || !isAsleepAt(body, goal)) && this.aim(body, goal, 'call')) sim.notifyChange();
    return true;
  }

  giveWay(body: RigidBody, motion: BodyMotion, type: BodyType): void {
    const move = this.isDriving ? undefined : this.moves.get(body);
    if (!move) return;
    if (type === body.type) return move.giveWay(motion);
    move.handOver(motion, type === 'dynamic');
    this.moves.delete(body);
  }

  /** Called before a frame's steps. All three numbers are in steps: see `KinematicMove`. */
  beginFrame(length: number, steps: number, overhang: number): void {
    if (length > 0) for (const move of this.moves.values()) move.beginFrame(length, steps, overhang);
  }

  beforeStep(isOfFrame: boolean): void {
    this.isDriving = true;
    try {
      for (const move of this.moves.values()) move.step(isOfFrame);
    } finally {
      this.isDriving = false;
    }
  }

  /** Called when a frame's steps are over. */
  afterSteps(): void {
    this.isDriving = true;
    for (const [body, move] of this.moves) {
      if (move.isOver || body.removed) this.moves.delete(body);
      else move.park();
    }
    this.isDriving = false;
  }

  /** Ends the moves of components at once, for when no step is coming. A `moveTo` waits for one. */
  teleportAll(): void {
    for (const [body, move] of this.moves) {
      if (move.source === 'call') continue;
      this.moves.delete(body);
      move.teleport();
    }
  }

  private aim(body: RigidBody, goal: BodyMotion, source: MoveSource): boolean {
    let move = this.moves.get(body);
    if (!move) this.moves.set(body, (move = new KinematicMove(body)));
    this.isDriving = true;
    const isNew = move.aim(goal, source);
    this.isDriving = false;
    return isNew;
  }
}

/** Being sent to where it rests must not wake a body, or ask for frames. */
function isAsleepAt(body: RigidBody, goal: BodyMotion): boolean {
  return (
    body.sleeping &&
    (!goal.position || body.getPosition(pose.position).sub(goal.position).isZero()) &&
    (!goal.quaternion || body.getQuaternion(pose.quaternion).turnFrom(goal.quaternion, way).isZero())
  );
}
