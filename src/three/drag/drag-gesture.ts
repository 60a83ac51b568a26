import { Quaternion, Vector3 } from 'three';
import {
  findFreePosition,
  overlapsOf,
  slideTo,
  snapToNearby,
  turnTo,
  type RigidBody,
  type SlideOptions,
} from '../../engine/index.js';
import type { DragPlane } from './drag-plane.js';
import type { DragRules } from './drag-types.js';
import { Pusher } from './pusher.js';
import { worldOf } from '../../engine/world/bodies/body.js';

/** A pose within this many metres and radians of the start is the start. */
const UNMOVED = 1e-4;
/** In steps: a heading this near to a whole step is on it. */
const ON_STEP = 1e-6;
const AT_REST = [0, 0, 0];

/** The shorter way round to the same heading. */
const shorter = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

/** One gesture's work on a body, from picking it up to putting it down. It knows nothing of pointers or keys. */
export class DragGesture {
  blockedBy: readonly RigidBody[] = [];
  /** Where the gesture has put the body. */
  readonly position: Vector3;
  private readonly rotation: Quaternion;
  private readonly startPosition: Vector3;
  private readonly startRotation: Quaternion;
  private readonly options: SlideOptions;
  private readonly pusher = new Pusher();
  /** Where the user wants it, and whether it may snap there. */
  private aim: Vector3;
  private snaps = false;

  constructor(
    readonly body: RigidBody,
    readonly plane: DragPlane,
    private readonly rules: DragRules,
    filter: SlideOptions['filter'],
  ) {
    this.options = { gap: rules.gap, plane: rules.plane, filter };
    this.position = body.getPosition(new Vector3());
    this.rotation = body.getQuaternion(new Quaternion());
    this.aim = this.startPosition = this.position.clone();
    this.startRotation = this.rotation.clone();
  }

  /** Whether it stands in a new pose that it may keep. */
  get canCommit(): boolean {
    const moved =
      this.position.distanceTo(this.startPosition) > UNMOVED * worldOf(this.body).unitsPerMeter ||
      this.rotation.angleTo(this.startRotation) > UNMOVED;
    return moved && (this.rules.mode !== 'highlight' || overlapsOf(this.body, this.options).length === 0);
  }

  /** Heads for the start plus `offset`. With no offset it heads for the very start, on the grid or not. */
  dragBy(offset?: Vector3): void {
    this.snaps = !!offset;
    this.aim = offset ? this.onGrid(offset.add(this.startPosition)) : this.startPosition;
    this.moveToAim();
  }

  /** Heads for where it is plus `offset`. Snapping would undo a small step, so there is none. */
  stepBy(offset: Vector3): void {
    this.snaps = false;
    this.aim = this.onGrid(offset.add(this.position));
    this.moveToAim();
  }

  /** Turns to the whole step nearest to `angle` from the start. */
  turnBy(angle: number): void {
    const { turnStep } = this.rules;
    const start = this.plane.headingOf(this.startRotation);
    this.turn(Math.abs(angle) < turnStep / 2 ? start : Math.round((start + angle) / turnStep) * turnStep);
  }

  /** Turns to the next whole step, anticlockwise for 1 and clockwise for -1. */
  turnOneStep(direction: number): void {
    const step = this.rules.turnStep * direction;
    this.turn((Math.floor(this.plane.headingOf(this.rotation) / step + ON_STEP) + 1) * step);
  }

  /** Keeps a dynamic body where the gesture put it, against gravity and knocks. */
  hold(): void {
    if (this.body.type !== 'dynamic') return;
    this.place(this.position, this.rotation);
    this.body.setLinearVelocity(AT_REST);
    this.body.setAngularVelocity(AT_REST);
  }

  /** Puts the body, and all that it shoved, back to the bit. */
  revert(): void {
    this.place(this.startPosition, this.startRotation);
    this.pusher.revert();
  }

  private onGrid(point: Vector3): Vector3 {
    return this.rules.grid ? this.plane.onGrid(point, this.rules.grid) : point;
  }

  private place(position: Vector3, rotation: Quaternion): void {
    this.body.set({ position, quaternion: rotation });
  }

  private moveToAim(): void {
    const { body, aim, options } = this;
    const { mode } = this.rules;
    if (mode === 'highlight') body.setPosition(aim);
    else if (mode === 'push') this.blockedBy = this.pusher.slide(body, aim, options);
    else this.blockedBy = slideTo(body, aim, options).blockedBy;
    if (this.snaps && this.rules.snap) this.snap();
    body.getPosition(this.position);
    body.getQuaternion(this.rotation);
  }

  private snap(): void {
    const { body, aim, options } = this;
    const { mode, snap } = this.rules;
    // A body that can go through a surface snaps to it from either side.
    if (mode === 'highlight' && overlapsOf(body, options)[0]?.depth < snap) {
      const free = findFreePosition(body, options);
      if (free && aim.distanceTo(free) < snap * Math.SQRT2) body.setPosition(free);
    }
    snapToNearby(body, snap, options);
  }

  private turn(heading: number): void {
    const { body, plane, position, rotation } = this;
    const { mode, turnStep } = this.rules;
    const from = plane.headingOf(rotation);
    const angle = shorter(heading - from);
    if (Math.abs(angle) < UNMOVED) return;
    const turnedBy = (part: number): Quaternion =>
      new Quaternion().setFromAxisAngle(plane.normal, part).multiply(rotation);
    const attempt = (part: number): RigidBody[] =>
      turnTo(body, turnedBy(part), { ...this.options, nudge: true }).blockedBy;

    let blockedBy: RigidBody[] = [];
    if (mode === 'highlight') body.setQuaternion(turnedBy(angle));
    else blockedBy = attempt(angle);
    if (blockedBy.length > 0) {
      // There is no room for all of it, so settle for the last whole step that was passed.
      const step = turnStep * Math.sign(angle);
      const reached = from + shorter(plane.headingOf(body.getQuaternion(new Quaternion())) - from);
      const part = Math.floor(reached / step) * step - from;
      this.place(position, rotation);
      if (part / step > ON_STEP && attempt(part).length > 0) this.place(position, rotation);
    }
    // Give back as much of the nudge as the new heading allows.
    this.moveToAim();
    this.blockedBy = blockedBy;
  }
}
