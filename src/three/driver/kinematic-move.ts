import { Quaternion, Vector3 } from 'three';
import type { RigidBody } from '../../engine/index.js';

export interface WorldPose {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
}

/** A share of the way above this is the whole way. */
const WHOLE_WAY = 0.999;

/** Carries a kinematic body to a goal over a frame's steps, so that it pushes and carries what it meets. */
export class KinematicMove {
  /** Where the last step left the body. */
  private readonly from: WorldPose = { position: new Vector3(), quaternion: new Quaternion() };
  private standsAtGoal = false;
  private isAhead = false;
  private aimedAt = 0;

  constructor(
    private readonly body: RigidBody,
    private readonly goal: WorldPose,
  ) {}

  /** Takes a new goal. With `standsAtGoal`, the body waits there between steps, so queries find it as drawn. */
  aim(time: number, standsAtGoal: boolean): void {
    this.aimedAt = time;
    this.standsAtGoal = standsAtGoal || this.isAhead;
    this.rest();
  }

  /**
   * Goes an even share of the way over the coming step, and says whether that arrives. A goal set on this frame
   * lies `overhang` of a step beyond the frame's last step; leaving that share keeps the speed even.
   */
  step(time: number, stepsLeft: number, overhang: number): boolean {
    const { body, goal, from } = this;
    if (this.isAhead) body.set(from);
    this.isAhead = false;
    const share = 1 / (stepsLeft + (time === this.aimedAt ? overhang : 0));
    const arrives = share > WHOLE_WAY;
    if (arrives) body.moveTo(goal.position, goal.quaternion);
    else {
      const position = body.getPosition(from.position).lerp(goal.position, share);
      body.moveTo(position, body.getQuaternion(from.quaternion).slerp(goal.quaternion, share));
    }
    return arrives;
  }

  /** Called when a frame's steps are over. */
  rest(): void {
    const { body, from } = this;
    if (!this.standsAtGoal) return;
    if (!this.isAhead) {
      body.getPosition(from.position);
      body.getQuaternion(from.quaternion);
    }
    this.isAhead = true;
    body.set(this.goal);
  }
}
