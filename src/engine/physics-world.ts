import type { Pose } from './math/transform.js';
import type { VectorInput } from './math/vec3.js';
import type { QueryHit, QueryOptions } from './queries/query.js';
import type { Shape } from './shapes/shape.js';
import type {
  BodyOptions,
  RigidBody,
  Contact,
  ContactFilter,
  PhysicsEventName,
  PhysicsListener,
} from './world/bodies/body-types.js';
import type { Simulation } from './world/simulation.js';
import type { JointBreakEvent, JointOptions, PhysicsJoint } from './world/joints/joint-types.js';
import type { RestoreOptions, Snapshot, WorldSettings, WorldStats } from './world/world-types.js';

/** Bodies, joints and the step that moves them. Every call is synchronous, and queries are current without a step. */
export interface PhysicsWorld {
  /** Oldest first. A list once read does not change. */
  readonly bodies: readonly RigidBody[];
  /** Oldest first. A list once read does not change. */
  readonly joints: readonly PhysicsJoint[];
  /** How many steps have run. */
  readonly stepCount: number;
  /** The back end, counts, and a step's time by stage. */
  readonly stats: WorldStats;
  /** Whether `dispose` has been called. */
  readonly disposed: boolean;

  /** Adds a body. */
  createBody(options: BodyOptions): RigidBody;
  /** Joins two bodies, or one body to the world. */
  createJoint(options: JointOptions): PhysicsJoint;
  /** Changes the settings given, keeps the rest, and wakes every body. */
  set(settings: WorldSettings): void;
  /**
   * Runs `count` steps (default 1), delivering events after each. `step(0)` brings contacts and their events up to
   * date and moves nothing. If a listener throws, the steps still finish, and then the error is thrown from here.
   */
  step(count?: number): void;
  /** Steps until every body sleeps, at most `maxSteps` times (default 3600), and says whether they did. */
  settle(maxSteps?: number): boolean;
  /** Where bodies touch, sleeping ones too. */
  getContacts(): Contact[];
  /**
   * Asks `filter` in each step about each near pair that is awake and would be solved. A pair that any filter refuses
   * passes through, with no events. Returns the function that removes the filter.
   */
  filterContacts(filter: ContactFilter): () => void;
  /** The nearest hit of a ray, or null. `direction` may have any length. */
  raycast(origin: VectorInput, direction: VectorInput, options?: QueryOptions): QueryHit | null;
  /** The first hit on each body along a ray, nearest first. */
  raycastAll(origin: VectorInput, direction: VectorInput, options?: QueryOptions): QueryHit[];
  /** The first body that a shape meets as it moves from a pose along a direction, or null. */
  castShape(shape: Shape, pose: Pose, direction: VectorInput, options?: QueryOptions): QueryHit | null;
  /** The bodies that a shape at a pose overlaps. */
  overlapShape(shape: Shape, pose: Pose, options?: QueryOptions): RigidBody[];
  /** Saves the state of the world, its bodies and its joints, but not names, user data or listeners. */
  snapshot(): Snapshot;
  /** Goes back to a snapshot, with no events. Without `rewindBodies`, it refuses if bodies or joints have come or gone since. */
  restore(snapshot: Snapshot, options?: RestoreOptions): void;
  /** A digest of every body's pose, velocities and sleep: equal for equal states, on any machine. */
  hash(): string;
  /** Listens to all bodies, once for each pair, with the older as `target`. Returns the function that unsubscribes. */
  on<E extends PhysicsEventName>(event: E, listener: PhysicsListener<E>): () => void;
  /** Listens for joints that carry more than their `breakForce` or `breakTorque`. */
  on(event: 'jointBreak', listener: (event: JointBreakEvent) => void): () => void;
  /** Removes everything, with no events, and frees the memory. The world is then empty for good. */
  dispose(): void;

  /** @internal */
  readonly internals: Simulation;
  /** @internal The contacts as the last step left them: all, or one body's. Reading them never affects the motion. */
  readContacts(body?: RigidBody): Contact[];
  /**
   * @internal Goes back to step 0 with the bodies as they now stand: all awake, with no contacts or stored impulses.
   * It then runs as a new world would, to the bit.
   */
  restart(): void;
}
