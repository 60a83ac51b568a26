import { Quaternion, Vector3 } from 'three';
import type { RigidBody } from '../../engine/index.js';
import type { MoveQueue } from './binding-host.js';
import type { StepClock } from './step-clock.js';
import type { WorldPose } from './world-pose.js';

/** A step that would cover more than this share of the remaining way covers all of it. */
const WHOLE_WAY = 0.999;

/** One body on its way to a goal. */
class KinematicMove {
  /** Where the last step left the body, kept while it is parked. */
  private readonly simulated: WorldPose = { position: new Vector3(), quaternion: new Quaternion() };
  private waitsAtGoal = false;
  /** Whether the body has been put at the goal until the next step, ahead of its simulated pose. */
  private isParked = false;
  private aimedAt = 0;

  constructor(
    private readonly body: RigidBody,
    private readonly goal: WorldPose,
  ) {}

  /** Called whenever `goal` has a new value. */
  aim(time: number, waitsAtGoal: boolean): void {
    this.aimedAt = time;
    this.waitsAtGoal = waitsAtGoal || this.isParked;
    this.park();
  }

  /**
   * Covers an even share of the remaining way in the coming step, and returns whether that arrives. A frame ends
   * `overhang` of a step after its last step, and a goal set in that frame is due only then. With 2 steps left
   * and an overhang of 0.5, the share is 1 / 2.5, which keeps the speed even from frame to frame.
   */
  step(time: number, stepsLeft: number, overhang: number): boolean {
    const { body, goal, simulated } = this;
    if (this.isParked) body.set(simulated);
    this.isParked = false;
    const share = 1 / (stepsLeft + (time === this.aimedAt ? overhang : 0));
    const arrives = share > WHOLE_WAY;
    if (arrives) body.moveTo(goal.position, goal.quaternion);
    else {
      const position = body.getPosition(simulated.position).lerp(goal.position, share);
      body.moveTo(position, body.getQuaternion(simulated.quaternion).slerp(goal.quaternion, share));
    }
    return arrives;
  }

  park(): void {
    const { body, simulated } = this;
    if (!this.waitsAtGoal) return;
    if (!this.isParked) {
      body.getPosition(simulated.position);
      body.getQuaternion(simulated.quaternion);
    }
    this.isParked = true;
    body.set(this.goal);
  }

  teleport(): void {
    this.body.set(this.goal);
  }
}

/** Spreads each kinematic body's move over a frame's steps, so that it pushes and carries what it meets. */
export class KinematicMoves implements MoveQueue {
  private readonly moves = new Map<RigidBody, KinematicMove>();

  constructor(private readonly clock: StepClock) {}

  get isEmpty(): boolean {
    return this.moves.size === 0;
  }

  queue(body: RigidBody, goal: WorldPose, waitsAtGoal: boolean): void {
    let move = this.moves.get(body);
    if (!move) this.moves.set(body, (move = new KinematicMove(body, goal)));
    move.aim(this.clock.time, waitsAtGoal);
  }

  has(body: RigidBody): boolean {
    return this.moves.has(body);
  }

  cancel(body: RigidBody): void {
    this.moves.delete(body);
  }

  /** `stepsLeft` counts the coming step. It is 0 for a step outside a frame's own, which goes the whole way. */
  beforeStep(stepsLeft: number): void {
    const { time, alpha } = this.clock;
    for (const [body, move] of this.moves) {
      const arrives = stepsLeft > 0 ? move.step(time, stepsLeft, alpha) : move.step(time, 1, 0);
      if (arrives) this.moves.delete(body);
    }
  }

  /** Called when a frame's steps are over. */
  afterSteps(): void {
    for (const move of this.moves.values()) move.park();
  }

  /** Ends every move at once, for when no step is coming. */
  teleportAll(): void {
    for (const [body, move] of this.moves) {
      this.moves.delete(body);
      move.teleport();
    }
  }
}
