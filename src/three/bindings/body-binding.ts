import { Matrix4, type Object3D, Vector3 } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { type BodyOwner, bodyObjects } from '../fit/body-objects.js';
import type { Collider, ColliderSource, FitMemory } from '../fit/collider-source.js';
import { DeclaredBody, type DeclaredProps } from './declared-body.js';
import { composeMatrix, pivotShift, worldScaleOf } from '../transforms.js';
import { LocalPose } from './local-pose.js';
import { RefSlot, type RefTarget } from './ref-slot.js';
import { countUser, type Resources } from './resources.js';
import { sameValue } from '../same-value.js';
import { MeshChangeDetector } from '../fit/mesh-change-detector.js';
import type { ParentTracker } from '../driver/parent-transform.js';
import type { BindingHost, SceneBinding } from '../driver/binding-host.js';
import { partsBelow } from './declared-parts.js';

/** Told of each body that appears below a wrapper. Returns what to do when that body goes. */
export type BodyWatcher = (binding: BodyBinding) => () => void;

export interface BindingProps extends DeclaredProps {
  bodyRef?: RefTarget<RigidBody>;
}

/** How long a body waits for its first mesh before it warns, in seconds. */
const LOADING_TIME = 3;
/** A change of size that has paused for this many seconds is over. */
const RESIZE_PAUSE = 0.5;

const composed = new Matrix4();
const shift = new Vector3();

/** Whether an object is or holds one of drei's `<Instance>`s. */
function hasInstance(object: Object3D): boolean {
  return 'instanceKey' in object || object.children.some(hasInstance);
}

/** Ties one body to one Object3D. */
export class BodyBinding extends DeclaredBody implements SceneBinding, BodyOwner {
  readonly objectRef: { current: Object3D | null } = { current: null };
  readonly bodyRef: { current: RigidBody | null } = { current: null };
  object: Object3D | null = null;
  declare props: BindingProps;

  private tracker: ParentTracker | null = null;
  private collider: ColliderSource | null = null;
  private readonly meshChanges = new MeshChangeDetector();
  private readonly memory: FitMemory = {};
  /** In the host's time. */
  private fittedAt = 0;
  /** Since when it has had no object or no mesh, in the host's time. Infinity while it has them. */
  private emptySince = Infinity;
  private drawsInstance = false;
  private readonly slot = new RefSlot<RigidBody>();
  private resources: Resources = [];
  private watcher: BodyWatcher | null = null;
  private unwatch: (() => void) | undefined;

  constructor(
    host: BindingHost,
    private readonly component: string,
  ) {
    super(host);
  }

  get label(): string {
    return this.props.name ? `${this.component} '${this.props.name}'` : this.component;
  }

  /** Takes a render's props. It runs in a layout effect and creates the body at once, so that refs are filled in time. */
  update(
    props: BindingProps,
    collider: ColliderSource,
    watcher: BodyWatcher | null,
    resources: Resources,
  ): void {
    const { host } = this;
    this.holdResources(resources);
    if (!sameValue(collider.inputs, this.collider?.inputs)) this.fitAfresh();
    this.collider = collider;
    if (watcher !== this.watcher) this.stopWatcher();
    this.watcher = watcher;
    host.scene.add(this);
    if (collider.readMeshState || !this.objectRef.current) host.scene.pollMeshes(this);
    this.updateObject();
    this.detectMeshChange();
    // With a bad pose, no body is better than one in the wrong place.
    if (!this.setProps(props) && !this.body) return host.scene.stopPollingPose(this);
    this.followObject();
  }

  syncPose(parentWasDrawn = false): boolean {
    const { object, host } = this;
    if (!object?.parent) return false;
    if (object.parent !== this.tracker?.object) this.tracker = host.scene.track(object.parent);
    if (!object.matrixAutoUpdate) this.readOwnMatrix(object);
    const parent = this.tracker.read();
    if (parent === this.parent && !this.pose!.hasOutsideChange()) return false;
    this.poseChanged(parent, parentWasDrawn);
    return true;
  }

  syncMeshes(): boolean {
    const lastObject = this.object;
    this.updateObject();
    const changed = this.detectMeshChange() || this.object !== lastObject || this.endResize();
    // While a body keeps its object, its props have nothing new to say.
    if (changed && this.body && this.object === lastObject) this.followObject();
    else if (changed) this.update(this.props, this.collider!, this.watcher, this.resources);
    const isOverdue = this.host.time - this.emptySince >= (this.collider!.mayLoad ? LOADING_TIME : 0);
    if (isOverdue && (!this.body || (partsBelow.get(this.object!)?.isEmpty ?? true))) {
      const outcome = this.body ? 'keeps its last collider' : 'has no body until one arrives';
      this.host.log.warn(
        `${this.label} has no mesh to fit a collider to, so it ${outcome}. Give it a mesh or a shape, or collider={false} if it is only an anchor.`,
      );
    }
    return changed;
  }

  override draw(alpha: number): void {
    if (!this.pose?.hasOutsideChange()) return super.draw(alpha);
    // Other code has moved it since it was last polled, and drawing would undo that.
    this.host.scene.pollPoseSoon(this);
    this.host.requestFrame();
  }

  bodyAt(): RigidBody | null {
    return this.body;
  }

  partsChanged(): void {
    this.needsFit = true;
    this.connectSoon();
  }

  resetBody(): void {
    if (this.tracker) this.resetBodyIn(this.tracker.read());
  }

  release(): void {
    this.host.scene.remove(this);
    this.bind(null);
    this.holdResources([]);
  }

  protected updateWorldScale(): void {
    worldScaleOf(this.object!, this.worldScale);
  }

  protected fit(): Collider | null {
    // What `atStep` shows must not depend on how the meshes came to their places.
    if (this.host.scrubbing) this.memory.meshes = undefined;
    this.fittedAt = this.host.time;
    const { object, worldScale, props } = this;
    const own =
      this.emptySince < Infinity ? null : this.collider!.fit(object!, worldScale, props.type, this.memory);
    const parts = partsBelow.get(object!);
    return parts ? parts.join(own, worldScale, props.type) : own;
  }

  protected override updateBody(): void {
    super.updateBody();
    this.fillRefs();
  }

  protected poseWritten(): void {
    const object = this.object!;
    if (this.drawsInstance) this.redrawInstance(object);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    this.host.scene.objectWritten(object);
  }

  /** Brings the body up to date with the object's pose and meshes. */
  private followObject(): void {
    this.drawsInstance = !!this.object && hasInstance(this.object);
    this.host.scene.objectsMayHaveMoved();
    if (!this.syncPose()) this.updateBody();
  }

  /** drei copies an instance's world matrix before a frame is drawn, so on demand the last move would never show. */
  private redrawInstance(object: Object3D): void {
    if (composeMatrix(object, composed).equals(object.matrix)) return;
    object.updateMatrix();
    object.updateWorldMatrix(true, true);
    this.host.requestFrame();
  }

  private holdResources(resources: Resources): void {
    countUser(resources, 1);
    countUser(this.resources, -1);
    this.resources = resources;
  }

  /** React empties the ref while Suspense hides the object, but leaves the object in the scene. */
  private updateObject(): void {
    const object = this.objectRef.current ?? (this.object?.parent ? this.object : null);
    if (object !== this.object) this.bind(object);
  }

  private bind(object: Object3D | null): void {
    if (this.object && bodyObjects.get(this.object) === this) bodyObjects.delete(this.object);
    this.object = object;
    this.pose = object && (this.pose?.passTo(object) ?? new LocalPose(object));
    this.fitAfresh();
    if (object) bodyObjects.set(object, this);
    else {
      this.parent = this.tracker = null;
      this.removeBody();
      this.fillRefs();
    }
  }

  /** Has the next fit read the meshes, bones and morph weights as they then are. */
  private fitAfresh(): void {
    this.needsFit = true;
    this.memory.pose = this.memory.model = undefined;
  }

  /** Returns whether the meshes changed. */
  private detectMeshChange(): boolean {
    const { object, meshChanges } = this;
    const read = this.memory.model ? undefined : this.collider!.readMeshState;
    const changed = Boolean(object && read && meshChanges.update(object, read));
    this.needsFit ||= changed;
    const isEmpty = !object || (read && meshChanges.isEmpty);
    this.emptySince = isEmpty ? Math.min(this.emptySince, this.host.time) : Infinity;
    return changed;
  }

  /**
   * Asks for a fresh fit once an animation of scale is over, and returns whether it did. Clones of one size then share a
   * shape again, which is how overlap tests know a product from its copy.
   */
  private endResize(): boolean {
    if (this.host.time - this.fittedAt < RESIZE_PAUSE || !this.memory.meshes?.isResized) return false;
    this.memory.meshes = undefined;
    return (this.needsFit = true);
  }

  /** Other code may move an object with `matrixAutoUpdate` off by its matrix alone. */
  private readOwnMatrix(object: Object3D): void {
    const { matrix, position, quaternion, scale } = object;
    if (this.pose!.hasOutsideChange() || composeMatrix(object, composed).equals(matrix)) return;
    matrix.decompose(position, quaternion, scale);
    position.sub(pivotShift(object, quaternion, shift));
    composeMatrix(object, matrix);
  }

  private fillRefs(): void {
    const { body } = this;
    this.bodyRef.current = body;
    this.slot.set(this.props.bodyRef, body);
    partsBelow.get(this.object!)?.attach(body);
    if (body) this.unwatch ??= this.watcher?.(this);
    else this.stopWatcher();
  }

  private stopWatcher(): void {
    this.unwatch?.();
    this.unwatch = undefined;
  }
}
