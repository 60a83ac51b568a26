import { readCount } from './math/input.js';
import type { Pose } from './math/transform.js';
import type { VectorInput } from './math/vec3.js';
import type { PhysicsWorld } from './physics-world.js';
import { castShape } from './queries/cast-shape.js';
import { overlapShape } from './queries/overlap-shape.js';
import type { QueryHit, QueryOptions } from './queries/query.js';
import { raycast, raycastAll } from './queries/raycast.js';
import type { Shape } from './shapes/shape.js';
import type {
  BodyOptions,
  RigidBody,
  Contact,
  ContactFilter,
  PhysicsEventName,
} from './world/bodies/body-types.js';
import { Body } from './world/bodies/body.js';
import { readContacts } from './world/events/contact-reports.js';
import { hashBodies } from './world/saving/hash.js';
import type { JointOptions, PhysicsJoint } from './world/joints/joint-types.js';
import { Joint } from './world/joints/joint.js';
import { changeSettings, dispose, restart } from './world/life-cycle.js';
import { runSteps } from './world/run.js';
import { Settings } from './world/settings.js';
import { Simulation } from './world/simulation.js';
import { restoreSnapshot, takeSnapshot } from './world/saving/snapshot.js';
import { readStats } from './world/stats.js';
import { updateChangedBodies } from './world/step.js';
import type {
  RestoreOptions,
  Snapshot,
  WorldOptions,
  WorldSettings,
  WorldStats,
} from './world/world-types.js';

class World implements PhysicsWorld {
  constructor(readonly internals: Simulation) {}

  get bodies(): readonly RigidBody[] {
    return this.internals.allBodies.read(this.stepCount);
  }

  get joints(): readonly PhysicsJoint[] {
    return this.internals.allJoints.read(this.stepCount);
  }

  get stepCount(): number {
    return this.internals.stepCount;
  }

  get stats(): WorldStats {
    return readStats(this.internals);
  }

  get disposed(): boolean {
    return this.internals.disposed;
  }

  createBody(options: BodyOptions): RigidBody {
    return new Body(this.living('createBody'), options);
  }

  createJoint(options: JointOptions): PhysicsJoint {
    return new Joint(this.living('createJoint'), options);
  }

  set(settings: WorldSettings): void {
    changeSettings(this.internals, settings);
  }

  step(count = 1): void {
    runSteps(this.internals, readCount('count', count), false);
  }

  settle(maxSteps = 3600): boolean {
    runSteps(this.internals, readCount('maxSteps', maxSteps), true);
    return !this.internals.isMoving;
  }

  getContacts(): Contact[] {
    updateChangedBodies(this.internals);
    return this.readContacts();
  }

  filterContacts(filter: ContactFilter): () => void {
    const sim = this.internals;
    const remove = sim.filters.add(filter);
    sim.notifyChange();
    return () => {
      remove();
      sim.notifyChange();
    };
  }

  raycast(origin: VectorInput, direction: VectorInput, options?: QueryOptions): QueryHit | null {
    return raycast(this.internals, origin, direction, options);
  }

  raycastAll(origin: VectorInput, direction: VectorInput, options?: QueryOptions): QueryHit[] {
    return raycastAll(this.internals, origin, direction, options);
  }

  castShape(shape: Shape, pose: Pose, direction: VectorInput, options?: QueryOptions): QueryHit | null {
    return castShape(this.internals, shape, pose, direction, options);
  }

  overlapShape(shape: Shape, pose: Pose, options?: QueryOptions): RigidBody[] {
    return overlapShape(this.internals, shape, pose, options);
  }

  snapshot(): Snapshot {
    return takeSnapshot(this.living('snapshot'));
  }

  restore(snapshot: Snapshot, options: RestoreOptions = {}): void {
    restoreSnapshot(this.living('restore'), snapshot, options);
  }

  hash(): string {
    return hashBodies(this.internals.allBodies.list);
  }

  on(event: PhysicsEventName | 'jointBreak', listener: (event: never) => void): () => void {
    const { events } = this.internals;
    return events.subscribe(events.listeners, event, listener);
  }

  dispose(): void {
    dispose(this.internals);
  }

  readContacts(body?: RigidBody): Contact[] {
    return readContacts(this.internals, body as Body | undefined);
  }

  restart(): void {
    restart(this.internals);
  }

  private living(call: string): Simulation {
    if (this.disposed) throw new Error(`Cannot call ${call}: this world has been disposed of.`);
    this.internals.filters.checkIdle();
    return this.internals;
  }
}

/** Makes an empty world, ready at once. */
export function createWorld(options: WorldOptions = {}): PhysicsWorld {
  return new World(new Simulation(new Settings(options)));
}
