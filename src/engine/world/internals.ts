import type { Aabb } from '../math/aabb.js';
import type { Vec3 } from '../math/vec3.js';
import type { RigidBody } from './bodies/body-types.js';
import type { Contact } from './events/event-types.js';
import type { Settings } from './settings.js';

/** What queries, placement and drawing need from a world. Reading through it never changes the motion. */
export interface WorldInternals {
  readonly settings: Settings;
  readonly unitsPerMeter: number;
  readonly awakeCount: number;
  /** Whether anything has changed since the last step that `step(0)` would take up or report. */
  readonly stale: boolean;
  /** Grows whenever a body comes, goes, changes or moves. */
  readonly revision: number;
  /** Called after each change made from outside the step, such as an impulse, a teleport or a new body. */
  onChange: (() => void) | null;
  /** Called round each step, but not by `step(0)`. Either may change anything. */
  beforeStep: (() => void) | null;
  afterStep: (() => void) | null;
  /** While true, events are dropped rather than delivered. */
  muted: boolean;

  /** The bodies whose fat boxes meet `bounds`, oldest first. */
  bodiesNear(bounds: Aabb): RigidBody[];
  /**
   * Visits the bodies whose fat boxes `bounds` meets as it moves along the unit `direction`, roughly nearest
   * first. A ray's bounds are a point. `visit` returns how far to keep looking.
   */
  bodiesAlong(bounds: Aabb, direction: Vec3, reach: number, visit: (body: RigidBody) => number): void;
  /** Visits each body that is awake, or has moved, woken or slept since the last call. */
  drainMoved(visit: (body: RigidBody) => void): void;
  /** The contacts as the last step left them: all, or one body's. */
  readContacts(body?: RigidBody): Contact[];
  /**
   * Goes back to step 0 with the bodies as they now stand: all awake, with no contacts or stored impulses. It then
   * runs as a new world would, to the bit.
   */
  restart(): void;
}
