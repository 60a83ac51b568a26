import { type Object3D, Quaternion, Vector3 } from 'three';
import type { BodyOptions, RigidBody, Shape } from '../../engine/index.js';
import { KinematicMove, type WorldPose } from '../driver/kinematic-move.js';
import { type BodyHandlers, type BodySettings, HANDLER_EVENTS, MOTION_SETTINGS } from './body-props.js';
import type { LocalPose, PoseProps } from './local-pose.js';
import { changesIn, sameShape, sameValue } from '../same-value.js';
import { warnOfSkew } from './skew.js';
import type { ParentTransform } from '../driver/parent-transform.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { worldOf } from '../../engine/world/bodies/body.js';

export type DeclaredProps = BodySettings & BodyHandlers & PoseProps;
type HandlerName = keyof BodyHandlers;

/** Poses this close, relative to their size, differ only by rounding. */
const SAME_POSE = 1e-12;
/** Scales this close, relative to their size, differ only by the rounding of a turn. */
const SAME_SCALE = 1e-9;

const position = new Vector3();
const quaternion = new Quaternion();

/** A body kept in step with its props and with the pose at which it is drawn: a component's, or one instance. */
export abstract class DeclaredBody {
  body: RigidBody | null = null;
  props: DeclaredProps = {};
  protected pose: LocalPose | null = null;
  /** The parent's frame as it was when the pose was last taken up or drawn. */
  protected parent: ParentTransform | null = null;
  protected readonly worldScale = new Vector3(1, 1, 1);
  protected needsFit = true;
  private readonly fittedScale = new Vector3();

  /** Where props or other code last put it, in world space. While the body is there, nothing is drawn over that. */
  private readonly goal: WorldPose = { position: new Vector3(), quaternion: new Quaternion() };
  private hasGoal = false;
  private madeAt = 0;
  private applied: Record<string, unknown> = {};
  private listening: Partial<Record<HandlerName, () => void>> | null = null;

  constructor(readonly driver: WorldDriver) {}

  /** What draws it. */
  abstract readonly object: Object3D | null;
  /** Names it in messages. */
  abstract get label(): string;
  /** Reads `worldScale` in the present `parent`. */
  protected abstract updateWorldScale(): void;
  /** The shape at `worldScale`, or null if there is nothing to fit yet. */
  protected abstract fit(): Shape | null;
  /** Called when `pose` has been written. */
  protected abstract poseWritten(): void;

  /** Writes the body's pose, `alpha` of the way through the last step, to what draws it. */
  draw(alpha: number): void {
    const { body, parent } = this;
    if (!body || !parent || this.keepsGoal()) return;
    this.hasGoal = false;
    body.readDrawnPose(alpha, position, quaternion);
    this.write(parent, position, quaternion);
  }

  /** Teleports it to its goal. */
  arrive(): void {
    this.driver.approaches.delete(this);
    this.body!.set(this.goal);
  }

  /** The first half of starting again: what is drawn goes back to where props put it. */
  resetPose(): void {
    this.pose?.resetPose();
  }

  /** The second half, once all parents are back too: the body goes there, at its starting velocity. */
  resetBodyIn(parent: ParentTransform): void {
    const { linearVelocity, angularVelocity } = this.applied as BodySettings;
    this.driver.approaches.delete(this);
    this.readGoal(parent);
    this.body?.set({ ...this.goal, linearVelocity, angularVelocity });
  }

  /** Goes along with a change of its pose, or of its parent's frame, which is now `parent`. */
  poseChanged(parent: ParentTransform, parentWasDrawn: boolean): void {
    const { x, y, z } = this.pose!.target.scale;
    // A flattened frame has no pose to read, so the body stays as it is.
    if (x * y * z === 0 || parent.isFlat) {
      this.driver.warn(`${this.label} has a scale of 0, so its collider is not fitted until that grows.`);
      return this.poseWritten();
    }
    // A dynamic body inside another body falls by itself, and is only drawn in the other's frame.
    if (parentWasDrawn && this.body?.type === 'dynamic') {
      this.parent = parent;
      this.hasGoal = false;
      return this.draw(this.driver.alpha);
    }
    try {
      this.moveBodyToPose(parent);
    } catch (error) {
      this.driver.report(this.label, error);
    }
    if (!parentWasDrawn) this.driver.timeline.sceneChanged();
    this.updateBody();
  }

  /** Draws it at a pose in world space. */
  protected write(parent: ParentTransform, at: Vector3, turn: Quaternion): void {
    this.pose!.draw(parent, at, turn, this.worldScale);
    if (parent.isUneven) warnOfSkew(parent, this.pose!.target.quaternion, this.driver);
    this.poseWritten();
  }

  /** Takes a render's props, and sets the parts of the pose that they change. Says whether those were sound. */
  protected setProps(props: DeclaredProps): boolean {
    this.needsFit ||= props.type !== this.props.type;
    this.props = props;
    try {
      this.pose?.apply(props);
      return true;
    } catch (error) {
      this.driver.report(this.label, error);
      return false;
    }
  }

  /** Makes the body, or brings it up to date. Bad input is reported, and leaves it as it was. */
  protected updateBody(): void {
    if (!this.parent) return;
    const { worldScale, fittedScale, driver } = this;
    this.needsFit ||= !(worldScale.distanceTo(fittedScale) <= SAME_SCALE * worldScale.length());
    if (this.needsFit) fittedScale.copy(worldScale);
    try {
      this.createOrUpdateBody(this.needsFit ? this.fit() : null);
      this.needsFit = false;
    } catch (error) {
      driver.report(this.label, error);
    }
  }

  private moveBodyToPose(parent: ParentTransform): void {
    const { body, pose, driver } = this;
    if (body && this.parent && !this.keepsGoal()) {
      pose!.mergeBodyPose(
        this.parent,
        body.getPosition(position),
        body.getQuaternion(quaternion),
        this.worldScale,
      );
    }
    // A parent that places its children as they mount, as drei's <Center> does, is not moving them.
    const isPlacing = parent !== this.parent && driver.world.stepCount === this.madeAt;
    const isByProps = pose!.acceptChange();
    this.readGoal(parent);
    if (!body || body.removed) return;
    let approach = driver.approaches.get(this);
    if (!approach && this.isAtGoal()) return;
    if (body.type !== 'kinematic' || !driver.running || isPlacing) return this.arrive();
    if (!approach) driver.approaches.set(this, (approach = new KinematicMove(body, this.goal)));
    approach.aim(driver.time, !isByProps);
    driver.requestFrame();
  }

  /** One call on the engine takes all changes, as a new type and a new shape may each need the other. */
  private createOrUpdateBody(shape: Shape | null): void {
    const { props, applied, driver } = this;
    let changes = changesIn(props, applied, MOTION_SETTINGS);
    // A density on its own would take the place of the mass.
    if (changes?.density) changes.mass = props.mass;
    if (shape && !(this.body && sameShape(this.body.shape, shape))) (changes ??= {}).shape = shape;

    if (this.body) {
      if (changes) this.body.set(changes);
    } else if (shape) {
      const options = { name: props.name, ...this.goal, ...changes };
      this.body = driver.world.createBody(options as unknown as BodyOptions);
      this.body.view = this;
      this.madeAt = driver.world.stepCount;
    } else return;
    if (changes) {
      Object.assign(applied, changes);
      driver.timeline.sceneChanged();
    }

    const { body } = this;
    (body as { object: Object3D }).object = this.object!;
    if (props.name !== applied.name) body.name = (applied.name = props.name) ?? '';
    if (!sameValue(props.userData, applied.userData)) body.userData = applied.userData = props.userData;
    this.listen(body);
  }

  protected removeBody(): void {
    if (!this.body) return;
    this.driver.approaches.delete(this);
    this.body.remove();
    this.body = this.listening = null;
    this.applied = {};
    this.driver.timeline.sceneChanged();
  }

  /** What a handler is given for an event. */
  protected payload(event: object): object {
    return event;
  }

  /** Listens only while a handler is given, since a listener makes work for the engine. */
  private listen(body: RigidBody): void {
    for (const key in HANDLER_EVENTS) {
      const name = key as HandlerName;
      const stop = this.listening?.[name];
      if (!this.props[name] === !stop) continue;
      stop?.();
      (this.listening ??= {})[name] = stop ? undefined : this.subscribe(body, name);
    }
  }

  private subscribe(body: RigidBody, name: HandlerName): () => void {
    return body.on(HANDLER_EVENTS[name], (event) =>
      this.driver.guard(`${name} of ${this.label}`, () => this.props[name]?.(this.payload(event) as never)),
    );
  }

  private readGoal(parent: ParentTransform): void {
    this.parent = parent;
    this.poseWritten();
    this.updateWorldScale();
    this.pose!.read(parent, this.goal.position, this.goal.quaternion, this.worldScale);
    this.hasGoal = true;
    if (parent.isUneven) warnOfSkew(parent, this.pose!.target.quaternion, this.driver);
  }

  private keepsGoal(): boolean {
    return this.hasGoal && (this.driver.approaches.has(this) || this.isAtGoal());
  }

  private isAtGoal(): boolean {
    const { body, goal } = this;
    const reach = SAME_POSE * (worldOf(body!).unitsPerMeter + goal.position.length());
    if (!(body!.getPosition(position).distanceTo(goal.position) <= reach)) return false;
    const { x, y, z } = body!.getQuaternion(quaternion).invert().multiply(goal.quaternion);
    return x * x + y * y + z * z <= SAME_POSE * SAME_POSE;
  }
}
