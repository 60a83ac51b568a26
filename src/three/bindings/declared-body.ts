import { type Object3D, Quaternion, Vector3 } from 'three';
import type { BodyOptions, RigidBody } from '../../engine/index.js';
import type { BindingHost, BodyView, SceneLink } from '../driver/binding-host.js';
import type { ParentTransform } from '../driver/parent-transform.js';
import { isBodyAt, isOriginAt, spinsByItself, walksByItself, type WorldPose } from '../driver/world-pose.js';
import type { Collider } from '../fit/collider-source.js';
import {
  type HandlerName,
  type HandlerOwner,
  type Subscriptions,
  updateSubscriptions,
} from './body-events.js';
import type { BodyHandlers, BodySettings } from './body-props.js';
import { applyNameAndUserData, changedSettings, type SettingValues } from './body-settings.js';
import type { LocalPose } from './local-pose.js';
import type { PoseProps } from './pose-props.js';
import { warnOfSkew } from './skew.js';
import { warnOfRunawayBounce } from './foreign-props.js';

export type DeclaredProps = BodySettings & BodyHandlers & PoseProps;

/** Scales this close, relative to their size, differ only by the rounding of a rotation. */
const SAME_SCALE = 1e-9;

const position = new Vector3();
const quaternion = new Quaternion();

/**
 * A body declared by props: a component's, or one instance's. Its pose flows both ways. `draw` writes the
 * simulated pose to what draws it, and `poseChanged` takes a pose set by props or other code to the body.
 */
export abstract class DeclaredBody implements BodyView, HandlerOwner, SceneLink {
  body: RigidBody | null = null;
  props: DeclaredProps = {};
  readonly worldScale = new Vector3(1, 1, 1);
  protected pose: LocalPose | null = null;
  /** The parent's transform as it was when the pose was last read or drawn. */
  protected parent: ParentTransform | null = null;
  protected needsFit = true;
  private readonly fittedScale = new Vector3();

  /** Where props or other code last put it. */
  private readonly goal: WorldPose = { position: new Vector3(), quaternion: new Quaternion() };
  /** Whether the object still shows `goal`, and not a simulated pose. */
  private showsGoal = false;
  private createdAtStep = 0;
  private applied: SettingValues = {};
  private subscriptions: Subscriptions | null = null;
  private isHidden = false;
  /** Whether it is out of play only because it is hidden. */
  private isPutAway = false;

  constructor(readonly host: BindingHost) {}

  /** What draws it. */
  abstract readonly object: Object3D | null;
  /** Names it in messages. */
  abstract get label(): string;
  /** Sets `worldScale` from `pose` and `parent`. */
  protected abstract updateWorldScale(): void;
  /** The shape at `worldScale`, or null if there is nothing to fit yet. */
  protected abstract fit(): Collider | null;
  /** Passes a new value of `pose` on to the matrix that three renders. */
  protected abstract poseWritten(): void;

  draw(alpha: number): void {
    const { body, parent } = this;
    if (!body || !parent) return;
    // Its spin is the simulation's, while its position stays the one that it was given.
    const onlySpins = this.showsGoal && this.host.moves.onlyTravels(body);
    if (!onlySpins && this.keepsShowingGoal(body)) return;
    this.showsGoal = onlySpins;
    body.readDrawnPose(alpha, position, quaternion);
    if (onlySpins) position.copy(this.goal.position);
    this.write(parent, position, quaternion);
  }

  /** Handles a change of its local pose, or of its parent's transform, which is now `parent`. */
  poseChanged(parent: ParentTransform, parentWasDrawn: boolean): void {
    const { host } = this;
    const { x, y, z } = this.pose!.target.scale;
    // No rotation can be read from a flattened matrix, so the body stays as it is.
    if (x * y * z === 0 || parent.isFlat) {
      host.log.warn(`${this.label} has a scale of 0, so its collider is not fitted until that grows.`);
      return this.poseWritten();
    }
    // A dynamic body is not carried by a body that it is nested in. It only needs drawing relative to that.
    if (parentWasDrawn && this.body?.type === 'dynamic') {
      this.parent = parent;
      this.showsGoal = false;
      return this.draw(host.alpha);
    }
    try {
      this.moveBodyToPose(parent);
    } catch (error) {
      host.log.error(this.label, error);
    }
    if (!parentWasDrawn) host.sceneChanged();
    this.updateBody();
  }

  /** The first half of a restart: what draws it goes back to where it started. */
  resetPose(): void {
    this.pose?.resetPose();
  }

  /** The second half, once all ancestors are back too: the body goes there, at its starting velocity. */
  resetBodyIn(parent: ParentTransform): void {
    const { linearVelocity, angularVelocity } = this.applied as BodySettings;
    if (this.body) this.host.moves.cancel(this.body);
    this.readGoal(parent);
    this.body?.set({ ...this.goal, linearVelocity, angularVelocity });
  }

  /** StrictMode hides and shows at once, which must change nothing. So hiding waits for the next frame. */
  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    if (isHidden) this.connectSoon();
    else this.applyHidden();
  }

  connect(): void {
    if (!this.props.ignore) this.host.scene.removeLink(this);
    this.updateBody();
  }

  callHandler(name: HandlerName, event: object): void {
    this.host.log.guard(`${name} of ${this.label}`, () => this.props[name]?.(this.payload(event) as never));
  }

  protected connectSoon(): void {
    this.host.scene.addLink(this);
    this.host.requestFrame();
  }

  /** What a handler is given for an event. */
  protected payload(event: object): object {
    return event;
  }

  /** Draws it at a pose in world space. */
  protected write(parent: ParentTransform, at: Vector3, rotation: Quaternion): void {
    this.pose!.draw(parent, at, rotation, this.worldScale);
    if (parent.isUneven) warnOfSkew(parent, this.pose!.target.quaternion, this.host.log);
    this.poseWritten();
  }

  /** Takes a render's props, and sets the parts of the pose that they change. Returns false for a bad pose. */
  protected setProps(props: DeclaredProps): boolean {
    this.needsFit ||= props.type !== this.props.type;
    this.props = props;
    if (props.ignore) this.host.scene.addLink(this);
    try {
      this.pose?.apply(props);
      return true;
    } catch (error) {
      this.host.log.error(this.label, error);
      return false;
    }
  }

  /** Creates the body, or updates its shape and settings. Bad input is logged, and leaves it as it was. */
  protected updateBody(): void {
    if (!this.parent) return;
    const { worldScale, fittedScale } = this;
    this.needsFit ||= !(worldScale.distanceTo(fittedScale) <= SAME_SCALE * worldScale.length());
    if (this.needsFit) fittedScale.copy(worldScale);
    try {
      this.createOrUpdateBody(this.needsFit ? this.fit() : null);
      this.needsFit = false;
    } catch (error) {
      this.host.log.error(this.label, error);
    }
  }

  protected removeBody(): void {
    this.host.scene.removeLink(this);
    this.isPutAway = false;
    if (!this.body) return;
    this.host.bodyLeaves(this);
    this.host.moves.cancel(this.body);
    this.body.remove();
    this.body = this.subscriptions = null;
    this.applied = {};
    this.host.sceneChanged();
  }

  /** All changes go to the engine in one call, as a new type and a new shape may each be invalid without the other. */
  private createOrUpdateBody(shape: Collider | null): void {
    const { props, applied, host } = this;
    if (!this.body && shape === null) return;
    const changes = changedSettings(this.body, props, applied, shape);
    if (!this.body) {
      const options = { name: props.name, ...this.goal, ...changes };
      this.body = host.world.createBody(options as unknown as BodyOptions);
      this.body.view = this;
      this.body.key = (props as { key?: string | number }).key;
      this.createdAtStep = host.world.stepCount;
    } else if (changes) this.body.set(changes);
    if (changes) {
      Object.assign(applied, changes);
      host.sceneChanged();
      warnOfRunawayBounce(this.label, props, host.log);
    }
    this.applyHidden();

    const { body } = this;
    (body as { object: Object3D }).object = this.object!;
    applyNameAndUserData(body, props, applied);
    this.subscriptions = updateSubscriptions(body, this, this.subscriptions);
  }

  private applyHidden(): void {
    const { body, isHidden } = this;
    if (!body || !(isHidden ? body.enabled : this.isPutAway)) return;
    this.isPutAway = isHidden;
    this.host.moves.cancel(body);
    body.set({ enabled: !isHidden });
    this.host.sceneChanged();
  }

  /** Teleports the body to the changed pose, or queues a move there if it is kinematic and time is running. */
  private moveBodyToPose(parent: ParentTransform): void {
    const { body, goal, host } = this;
    const pose = this.pose!;
    if (body && this.parent && !this.keepsShowingGoal(body)) {
      body.getPosition(position);
      body.getQuaternion(quaternion);
      pose.mergeBodyPose(this.parent, position, quaternion, this.worldScale);
    }
    // A parent that lays out its children before their first step, as drei's <Center> does, gives them no speed.
    const isLayout = parent !== this.parent && host.world.stepCount === this.createdAtStep;
    const isTurned = parent !== this.parent || pose.isTurned();
    const isByProps = pose.acceptChange();
    this.readGoal(parent);
    if (!body || body.removed) return;
    if (!host.moves.has(body) && isBodyAt(body, goal)) return;
    const glides = body.type === 'kinematic' && host.running && !isLayout;
    if (glides && walksByItself(body) && isOriginAt(body, goal.position)) {
      // A goal with a position would hold a character where it is.
      this.showsGoal = false;
      body.moveTo(undefined, goal.quaternion);
    } else if (glides && !walksByItself(body)) {
      host.moves.queue(
        body,
        isTurned || !spinsByItself(body) ? goal : { position: goal.position },
        !isByProps,
      );
      host.requestFrame();
    } else {
      host.moves.cancel(body);
      body.set(goal);
    }
  }

  /** Makes the local pose, under `parent`, the goal. */
  private readGoal(parent: ParentTransform): void {
    this.parent = parent;
    this.poseWritten();
    this.updateWorldScale();
    this.pose!.read(parent, this.goal.position, this.goal.quaternion, this.worldScale);
    this.showsGoal = true;
    if (parent.isUneven) warnOfSkew(parent, this.pose!.target.quaternion, this.host.log);
  }

  /** While the body is at its goal or on its way there, the object keeps the exact values that it was given. */
  private keepsShowingGoal(body: RigidBody): boolean {
    return this.showsGoal && (this.host.moves.has(body) || isBodyAt(body, this.goal));
  }
}
