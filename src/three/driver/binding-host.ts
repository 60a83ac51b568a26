import type { Object3D } from 'three';
import type {
  JointBreakEvent,
  PhysicsJoint,
  PhysicsWorld,
  RigidBody,
  Rotation,
  Vector,
} from '../../engine/index.js';
import type { Log } from './log.js';
import type { ParentTracker } from './parent-transform.js';

/** All that a binding may ask of the driver that runs its world. */
export interface BindingHost {
  readonly world: PhysicsWorld;
  /** Whether time passes: the world is not paused, held at a step or at a time scale of 0. */
  readonly running: boolean;
  /** Whether `atStep` decides which step is shown. */
  readonly scrubbing: boolean;
  /** How far through the last step bodies are drawn, from 0 to 1. */
  readonly alpha: number;
  /** The length of all frames so far, in seconds. */
  readonly time: number;
  readonly scene: SceneReports;
  readonly moves: MoveQueue;
  readonly log: Log;
  /** Reports that a body or joint is now declared differently, so that `atStep` must replay from step 0. */
  sceneChanged(): void;
  /** Reports that a body is about to be removed, while what draws it is still whole. */
  bodyLeaves(view: BodyView): void;
  requestFrame(): void;
}

/** How bindings join and leave the scene, and report what they did to its objects. */
export interface SceneReports {
  /** Has its `syncPose` polled, and includes it in restarts. Adding it again changes nothing. */
  add(binding: SceneBinding): void;
  /** Has its `syncMeshes` polled. */
  pollMeshes(binding: MeshReader): void;
  stopPollingMeshes(binding: MeshReader): void;
  /** Has its `syncPose` called on the next frame, even in a scene so large that bindings take turns. */
  pollPoseSoon(binding: SceneBinding): void;
  /** Undoes `add`, but not `pollMeshes`. */
  stopPollingPose(binding: SceneBinding): void;
  /** Undoes both. */
  remove(binding: SceneBinding): void;

  /** Has its `connect` called before each frame's steps. */
  addLink(link: SceneLink): void;
  removeLink(link: SceneLink): void;

  addJoint(joint: SceneJoint): void;
  /** The order in which joints are created affects the motion, so a restart repeats it. */
  jointCreated(joint: SceneJoint, created: PhysicsJoint): void;
  removeJoint(joint: SceneJoint): void;

  /** The tracker of an object that has bodies below it. */
  track(parent: Object3D): ParentTracker;
  /** Trackers cache their transforms until this is called. */
  objectsMayHaveMoved(): void;
  /** Reports that a body's object was given a new pose, which moves any bodies nested in it. */
  objectWritten(object: Object3D): void;
}

/** Moves of kinematic bodies, which wait for the next steps. */
export interface MoveQueue {
  /**
   * Sends a body to `goal`. Without a rotation, it keeps its own spin. With `waitsAtGoal`, the body stands there
   * between steps, so that queries find it where its object is drawn.
   */
  queue(body: RigidBody, goal: { position: Vector; quaternion?: Rotation }, waitsAtGoal: boolean): void;
  /** Whether it is on its way to a goal that was queued. */
  has(body: RigidBody): boolean;
  /** Whether its last goals had no rotation. */
  onlyTravels(body: RigidBody): boolean;
  cancel(body: RigidBody): void;
}

export interface MeshReader {
  /** Refits if its meshes have changed, and returns whether they had. It costs more than `syncPose`. */
  syncMeshes(): boolean;
}

/** What the driver asks of a binding that puts bodies in the scene. */
export interface SceneBinding extends MeshReader {
  /**
   * Passes a move of its object, or of an ancestor, on to its bodies. Returns whether there was one.
   * `parentWasDrawn` means that the move came from the simulation: an ancestor is a body that was just drawn.
   */
  syncPose(parentWasDrawn: boolean): boolean;
  /** The first half of a restart: puts its objects back where they started. */
  resetPose(): void;
  /** The second half, once all ancestors are back too: puts its bodies there, at their starting velocities. */
  resetBody(): void;
}

/** Something that waits for other components, as a body does for those that it ignores. */
export interface SceneLink {
  connect(): void;
}

/** What the driver asks of a joint's binding. */
export interface SceneJoint {
  /** Creates the joint if both its bodies now exist, or creates it anew if either has been replaced, unless it broke. */
  connect(): void;
  /** Removes the joint, and forgets that it broke. */
  disconnect(): void;
  reportBreak(event: JointBreakEvent): void;
}

/** What a binding puts in `body.view`. */
export interface BodyView {
  /** Writes the body's pose, `alpha` of the way through the last step, to what draws it. */
  draw(alpha: number): void;
}
