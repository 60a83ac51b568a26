import { AabbTree } from '../broadphase/aabb-tree.js';
import { walkAlong } from '../broadphase/tree-walks.js';
import type { Aabb } from '../math/aabb.js';
import type { Vec3 } from '../math/vec3.js';
import type { Shape } from '../shapes/shape.js';
import { Solver } from '../solver/solver.js';
import { IntList } from '../storage/int-list.js';
import type { Store } from '../storage/store.js';
import { Table } from '../storage/table.js';
import type { RigidBody } from './bodies/body-types.js';
import type { MoveRouter } from './bodies/move-router.js';
import type { BodyHandle, Constraint, Controller, JointHandle } from './handles.js';
import { Events } from './events/events.js';
import { BodyInt, BodyReal, ContactInt, ContactReal } from './fields.js';
import { HandleList } from './handle-list.js';
import { Mechanisms } from './joints/mechanism.js';
import type { Settings } from './settings.js';
import { MapStore } from '../storage/map-store.js';
import { FilterList } from './contacts/filter-list.js';
import type { PartNames } from './events/part-names.js';

export const enum Stage {
  Broadphase,
  Narrowphase,
  Solve,
  Integrate,
  Count,
}

function isBusy({ body, isIdle }: Controller): boolean {
  return body.enabled && !isIdle;
}

/** All of a world's state. The functions in this folder change it; the layers above only read it. */
export class Simulation {
  readonly solver: Solver;
  readonly bodies = new Table(BodyReal.Size, BodyInt.Size);
  /** One for each pair whose fat boxes overlap. */
  readonly contacts = new Table(ContactReal.Size, ContactInt.Size);
  /** See `point-parts.ts`. */
  readonly pointParts = new IntList();
  /** By contact: the parts that its enter event named, for its exit. */
  readonly touchingParts = new MapStore<PartNames>();
  /** By contact: what its sensor parts overlap. See `sensor-parts.ts`. */
  readonly sensedParts = new MapStore<ReadonlyMap<string, PartNames>>();
  readonly fixedTree = new AabbTree();
  readonly movingTree = new AabbTree();
  /** By row. Row 0 is the world itself, which joints may hold on to; it and free rows have no handle. */
  readonly handles: BodyHandle[] = [];
  /** By row. For speed: fetching a shape through its handle would be another trip to memory. */
  readonly shapes: Shape[] = [];
  readonly allBodies = new HandleList<BodyHandle>();
  readonly allJoints = new HandleList<JointHandle>();
  readonly allGrabs = new HandleList<Constraint>();
  readonly allControllers = new HandleList<Controller>();
  readonly mechanisms = new Mechanisms();
  readonly events = new Events();
  readonly filters = new FilterList(this.events.errors);

  readonly awake = new IntList();
  /** The contacts with an awake body, in the order that they are solved. */
  readonly activeContacts = new IntList();
  /** Bodies changed from outside, whose contacts are out of date. */
  readonly changed = new IntList();
  /** Bodies with a new fat box, whose pairs are out of date. */
  readonly needingPairs = new IntList();
  /** Bodies that are not dynamic, and have begun or ceased to listen. */
  readonly relistening = new IntList();
  /** Bodies that are not awake but may stand elsewhere than they were last drawn. */
  readonly undrawn = new Set<BodyHandle>();

  stepCount = 0;
  touchingCount = 0;
  /** Grows whenever a body comes, goes, changes or moves. */
  revision = 0;
  /** Whether anything but the step has acted on the world since the last one. */
  isDisturbed = false;
  lastSerial = 0;
  lastStamp = 0;
  /** Inside `step`, which listeners and hooks run in. */
  isRunning = false;
  disposed = false;
  /** Milliseconds, by `Stage`. */
  readonly times = new Float64Array(Stage.Count);
  isTimed = true;
  /** Since `stats` was last read. */
  unreadSteps = 0;
  /** Called after each change made from outside the step, such as an impulse, a teleport or a new body. */
  onChange: (() => void) | null = null;
  /** Called round each step, but not by `step(0)`. Either may change anything. */
  beforeStep: (() => void) | null = null;
  afterStep: (() => void) | null = null;
  /** Whether those two have nothing to do while all is at rest, so that such steps may be skipped. */
  hooksAreIdle = (): boolean => !this.beforeStep && !this.afterStep;
  moveRouter: MoveRouter | null = null;

  constructor(public settings: Settings) {
    this.solver = new Solver(settings.simd, this.bodies);
    this.bodies.add();
    this.bodies.reals[BodyReal.Quaternion + 3] = 1;
    this.handles.length = this.shapes.length = 1;
  }

  get unitsPerMeter(): number {
    return this.settings.unitsPerMeter;
  }

  get awakeCount(): number {
    return this.awake.length;
  }

  /** Whether a step could move anything. */
  get isMoving(): boolean {
    return this.awake.length > 0 || this.allControllers.list.some(isBusy);
  }

  /** Whether anything has changed since the last step that `step(0)` would take up or report. */
  get stale(): boolean {
    return this.changed.length + this.relistening.length > 0 || this.filters.isStale || this.events.pending;
  }

  /** While true, events are dropped rather than delivered. */
  get muted(): boolean {
    return this.events.muted;
  }

  set muted(muted: boolean) {
    this.events.muted = muted;
  }

  /** All that holds the state of the motion. */
  stores(): Store[] {
    const tables = [
      this.solver,
      this.bodies,
      this.contacts,
      this.pointParts,
      this.touchingParts,
      this.sensedParts,
      this.fixedTree,
      this.movingTree,
    ];
    return [...tables, this.awake, this.activeContacts, this.changed, this.needingPairs, this.relistening];
  }

  /** A number that no body's `Stamp` holds yet. */
  newStamp(): number {
    if (this.lastStamp === 2 ** 30) {
      for (let id = 0; id < this.bodies.end; id++) this.bodies.ints[id * BodyInt.Size + BodyInt.Stamp] = 0;
      this.lastStamp = 0;
    }
    return ++this.lastStamp;
  }

  /** Ends every change made from outside the step. */
  notifyChange(): void {
    this.isDisturbed = true;
    this.notifyWatchers();
  }

  /** Ends a change that must have no effect on the motion. */
  notifyWatchers(): void {
    this.revision++;
    this.onChange?.();
  }

  /** The bodies whose fat boxes meet `bounds`, oldest first. */
  bodiesNear(bounds: Aabb): BodyHandle[] {
    const found = new IntList();
    this.fixedTree.query(bounds, found);
    this.movingTree.query(bounds, found);
    found.sort(this.bodies.ints, BodyInt.Size, BodyInt.Serial);
    const near: BodyHandle[] = [];
    for (let i = 0; i < found.length; i++) near.push(this.handles[found.items[i]]);
    return near;
  }

  /**
   * Visits the bodies whose fat boxes `bounds` meets as it moves along the unit `direction`, roughly nearest
   * first. A ray's bounds are a point. `visit` returns how far to keep looking.
   */
  bodiesAlong(bounds: Aabb, direction: Vec3, reach: number, visit: (body: RigidBody) => number): void {
    // A visit may have removed a body that is still to come.
    const visitRow = (id: number): number => (this.handles[id] ? visit(this.handles[id]) : reach);
    reach = walkAlong(this.fixedTree, bounds, direction, reach, visitRow);
    walkAlong(this.movingTree, bounds, direction, reach, visitRow);
  }

  /** Visits each body that is awake, or has moved, woken or slept since the last call. */
  drainMoved(visit: (body: RigidBody) => void): void {
    const { awake, handles, undrawn } = this;
    for (let i = 0; i < awake.length; i++) visit(handles[awake.items[i]]);
    if (undrawn.size === 0) return;
    for (const body of undrawn) visit(body);
    undrawn.clear();
  }
}
