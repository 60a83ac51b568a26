import type { RigidBody } from '../../engine/index.js';
import { Quat } from '../../engine/math/quat.js';
import { Vec3 } from '../../engine/math/vec3.js';
import type { BodyMotion } from '../../engine/world/bodies/body-settings.js';
import { worldOf } from '../../engine/world/bodies/body.js';
import { GoalPace } from './goal-pace.js';

/** A step that would cover more than this share of the remaining way covers all of it. */
const WHOLE_WAY = 0.999;

/** What gave a body its goal: its props, other code that moved its object, or a call of `moveTo`. */
export type MoveSource = 'props' | 'object' | 'call';

interface Pose {
  readonly position: Vec3;
  readonly quaternion: Quat;
}

const next: Pose = { position: new Vec3(), quaternion: new Quat() };
const way = new Vec3();
const turn = new Quat();

function readPose(body: RigidBody, out: Pose = { position: new Vec3(), quaternion: new Quat() }): Pose {
  body.getPosition(out.position);
  body.getQuaternion(out.quaternion);
  return out;
}

function copyPose(out: Pose, { position, quaternion }: BodyMotion): void {
  if (position) out.position.copy(position);
  if (quaternion) out.quaternion.copy(quaternion);
}

/** Turns a rotation on by a rotation vector. */
function turnBy(quaternion: Quat, vector: Vec3): Quat {
  return quaternion.product(turn.setRotationVector(vector), quaternion).normalize();
}

/** One body that follows goals. It outlasts each arrival, for as long as letting go of the body would throw it. */
export class KinematicMove {
  source: MoveSource = 'call';
  /** The parts of the pose that follow the goal. The others are left to the engine. */
  travels = false;
  turns = false;
  isUnderWay = false;
  private readonly goal: Pose;
  /** The goal as the last frame took it up, and the travel and turn in a step that led to it. */
  private readonly lastGoal: Pose;
  private readonly travel = new Vec3();
  private readonly spin = new Vec3();
  private readonly pace = new GoalPace();
  /** Where the last step left the body, kept while it is parked. */
  private readonly simulated: Pose;
  /** Whether the body has been put at the goal until the next step, ahead of its simulated pose. */
  private isParked = false;
  private hasNewGoal = false;
  /** Whether a step has passed since it arrived, which takes its velocity in the engine away. */
  private hasHalted = false;
  /** Steps from the simulated pose until the goal is due. */
  private dueIn = 0;

  constructor(private readonly body: RigidBody) {
    this.goal = readPose(body);
    this.lastGoal = readPose(body);
    this.simulated = readPose(body);
  }

  get isOver(): boolean {
    return this.hasHalted && this.pace.hasStopped;
  }

  /** Takes a goal, of which a part may be left out. Returns whether it is a new one. */
  aim(to: BodyMotion, source: MoveSource): boolean {
    const { goal } = this;
    const { position, quaternion } = to;
    const isRepeat =
      (!position || (this.travels && way.difference(position, goal.position).isZero())) &&
      (!quaternion || (this.turns && quaternion.turnFrom(goal.quaternion, way).isZero()));
    if (isRepeat) {
      this.pace.repeatGoal();
      return false;
    }
    copyPose(goal, to);
    this.travels ||= !!position;
    this.turns ||= !!quaternion;
    this.source = this.isParked && source === 'props' ? 'object' : source;
    this.hasNewGoal = this.isUnderWay = true;
    this.hasHalted = false;
    this.park();
    return true;
  }

  /**
   * A frame that is `length` steps long ends `overhang` of a step after the last of its `steps`, and its goal is due
   * only then. That keeps the speed even from frame to frame. A first goal may be the only one, and does not wait.
   */
  beginFrame(length: number, steps: number, overhang: number): void {
    const { goal, lastGoal, pace, travel, spin } = this;
    if (!this.hasNewGoal) return pace.addIdleFrame(length);
    this.hasNewGoal = false;
    travel.difference(goal.position, lastGoal.position);
    goal.quaternion.turnFrom(lastGoal.quaternion, spin);
    copyPose(lastGoal, goal);
    pace.addGoal(travel.length() + spin.length() * this.body.shape.outerRadius, length);
    travel.scale(1 / pace.span);
    spin.scale(1 / pace.span);
    this.dueIn = steps + (pace.count > 1 ? overhang : 0);
  }

  /** Covers an even share of the remaining way in the coming step, or all of it unless the step is a frame's own. */
  step(isOfFrame: boolean): void {
    const { body, simulated } = this;
    this.hasHalted = !this.isUnderWay;
    if (this.hasHalted) return;
    if (this.isParked) this.place(simulated);
    this.isParked = false;
    const share = isOfFrame ? 1 / Math.max(this.dueIn--, 1) : 1;
    const lead = isOfFrame ? this.pace.lead : 0;
    this.isUnderWay = share <= WHOLE_WAY || lead !== 0;
    copyPose(next, this.goal);
    if (this.isUnderWay) {
      const { position, quaternion } = readPose(body, simulated);
      next.position.addScaled(this.travel, lead).sub(position).scale(share).add(position);
      turnBy(next.quaternion, way.copy(this.spin).scale(lead)).turnFrom(quaternion, way);
      // Normalising a rotation that has not changed would give the body a spin of rounding errors.
      if (!way.isZero()) turnBy(next.quaternion.copy(quaternion), way.scale(share));
    }
    body.moveTo(this.travels ? next.position : undefined, this.turns ? next.quaternion : undefined);
  }

  /** A body that follows its object stands at the goal between steps, so that queries find it where it is drawn. */
  park(): void {
    if (this.source !== 'object' || !this.isUnderWay) return;
    if (!this.isParked) readPose(this.body, this.simulated);
    this.isParked = true;
    this.place(this.goal);
  }

  teleport(): void {
    if (this.isUnderWay) this.place(this.goal);
  }

  /** Leaves the parts of the pose that a caller's pose or velocities name to them. */
  giveWay(motion: BodyMotion): void {
    this.travels &&= !motion.position && !motion.linearVelocity;
    this.turns &&= !motion.quaternion && !motion.angularVelocity;
    this.isUnderWay &&= this.travels || this.turns;
    this.isParked &&= this.isUnderWay;
    for (const pose of [this.goal, this.lastGoal, this.simulated]) copyPose(pose, motion);
  }

  /**
   * Adds to the motion that comes with a new type what the goals have left: the body's place and its throw. The
   * engine's own velocity would not do, as the last step may be frames ago, and parking takes it away.
   */
  handOver(motion: BodyMotion, isDynamic: boolean): void {
    const { body, goal, pace } = this;
    const isCalled = this.source === 'call';
    // A single new pose of a component only puts it somewhere.
    const isThrown = isDynamic && !pace.hasStopped && pace.count > (isCalled ? 0 : 1);
    const rate = isThrown ? 1 / worldOf(body).settings.timeStep : 0;
    // A component is drawn at its goal. A body thrown by `moveTo` is drawn where it is, and flies on from there.
    const goesToGoal = !(isThrown && isCalled);
    if (this.turns) {
      if (goesToGoal) motion.quaternion ??= goal.quaternion;
      motion.angularVelocity ??= new Vec3().copy(this.spin).scale(rate);
    }
    if (this.travels) {
      if (goesToGoal) motion.position ??= goal.position;
      // Goals are for the origin, and a velocity is that of the centre of mass.
      const arm = body.getQuaternion(turn).rotate(new Vec3().copy(body.spread.center));
      arm.cross(this.turns ? way.copy(this.spin).scale(rate) : body.getAngularVelocity(way), arm);
      motion.linearVelocity ??= arm.addScaled(this.travel, rate);
    }
  }

  private place({ position, quaternion }: Pose): void {
    if (this.travels && this.turns) this.body.set({ position, quaternion });
    else if (this.travels) this.body.setPosition(position);
    else if (this.turns) this.body.setQuaternion(quaternion);
  }
}
