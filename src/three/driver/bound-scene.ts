import type { Object3D } from 'three';
import type { JointBreakEvent, PhysicsJoint, PhysicsWorld, RigidBody } from '../../engine/index.js';
import type {
  BodyView,
  MeshReader,
  SceneBinding,
  SceneJoint,
  SceneLink,
  SceneReports,
} from './binding-host.js';
import { ChangePoller } from './change-poller.js';
import { type ParentTracker, ParentTrackers } from './parent-transform.js';
import type { ReplayedScene } from './timeline.js';

/** How many bindings have their pose, and their meshes, polled in one frame. In a larger scene they take turns. */
const POSES_PER_FRAME = 1000;
const MESHES_PER_FRAME = 100;

/** All the bindings of one world. It polls them for changes, draws them and restarts them. */
export class BoundScene implements SceneReports, ReplayedScene {
  private readonly poses = new ChangePoller<SceneBinding>(POSES_PER_FRAME, (it) => it.syncPose(false));
  private readonly meshes = new ChangePoller<MeshReader>(MESHES_PER_FRAME, (it) => it.syncMeshes());
  private readonly links = new Set<SceneLink>();
  private readonly joints = new Set<SceneJoint>();
  private readonly jointOwners = new WeakMap<PhysicsJoint, SceneJoint>();
  private readonly trackers = new ParentTrackers();
  /** Whether an object with bodies nested in it has been written. */
  private wroteParent = false;
  /** What `draw` was given, for `drawBody`. */
  private alpha = 1;

  add(binding: SceneBinding): void {
    this.poses.add(binding);
  }

  stopPollingMeshes(binding: MeshReader): void {
    this.meshes.delete(binding);
  }

  pollMeshes(binding: MeshReader): void {
    this.meshes.add(binding);
  }

  pollPoseSoon(binding: SceneBinding): void {
    this.poses.markActive(binding);
  }

  stopPollingPose(binding: SceneBinding): void {
    this.poses.delete(binding);
  }

  remove(binding: SceneBinding): void {
    this.poses.delete(binding);
    this.meshes.delete(binding);
  }

  addLink(link: SceneLink): void {
    this.links.add(link);
  }

  removeLink(link: SceneLink): void {
    this.links.delete(link);
  }

  addJoint(joint: SceneJoint): void {
    this.joints.add(joint);
  }

  jointCreated(joint: SceneJoint, created: PhysicsJoint): void {
    this.jointOwners.set(created, joint);
    // Moves it to the end of the set.
    this.joints.delete(joint);
    this.joints.add(joint);
  }

  removeJoint(joint: SceneJoint): void {
    this.joints.delete(joint);
  }

  track(parent: Object3D): ParentTracker {
    return this.trackers.track(parent);
  }

  objectsMayHaveMoved(): void {
    this.trackers.invalidate();
  }

  objectWritten(object: Object3D): void {
    this.wroteParent ||= this.trackers.hasBodiesBelow(object);
  }

  /** Polls this frame's share of the meshes, or all. */
  readMeshes(all: boolean): void {
    this.meshes.poll(all);
  }

  /** Polls this frame's share of the poses, or all. */
  readPoses(all: boolean): void {
    this.trackers.invalidate();
    this.poses.poll(all);
  }

  connectLinks(): void {
    for (const link of this.links) link.connect();
  }

  connect(): void {
    this.connectLinks();
    for (const joint of this.joints) joint.connect();
  }

  /** Tells the binding of the joint that broke, if it has one. */
  reportBreak(event: JointBreakEvent): void {
    this.jointOwners.get(event.joint)?.reportBreak(event);
  }

  hasRiders({ bodies }: PhysicsWorld): boolean {
    const carriers = new Set(bodies.filter(({ type }) => type !== 'fixed').map(({ object }) => object));
    const isCarried = (object: Object3D | null): boolean =>
      !!object?.parent && (carriers.has(object.parent) || isCarried(object.parent));
    return bodies.some(({ type, object }) => type !== 'dynamic' && isCarried(object));
  }

  /** Writes the bodies that moved to their objects, `alpha` of the way through the last step. */
  draw(world: PhysicsWorld, alpha: number): void {
    this.alpha = alpha;
    this.wroteParent = false;
    world.internals.drainMoved(this.drawBody);
    // Drawing a body moves those nested in it, which may have others nested in them.
    while (this.wroteParent) {
      this.wroteParent = false;
      this.trackers.invalidate();
      for (const binding of this.poses.items) binding.syncPose(true);
    }
  }

  /** Puts every declared body and joint back as it started. */
  restart(): void {
    for (const joint of this.joints) joint.disconnect();
    for (const binding of this.poses.items) binding.resetPose();
    this.trackers.invalidate();
    for (const binding of this.poses.items) binding.resetBody();
    this.connect();
  }

  /** A field, so that a frame allocates no closure. */
  private readonly drawBody = (body: RigidBody): void => (body.view as BodyView | null)?.draw(this.alpha);
}
