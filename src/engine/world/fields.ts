/** The rows of the world's tables. Velocities, masses and manifolds are in the solver's records. */
export { NONE } from '../broadphase/tree-nodes.js';

export const enum BodyReal {
  Position = 0,
  /** How far it may move against a neighbour before their contact is found anew. Smaller for small bodies. */
  Tolerance = 3,
  Quaternion = 4,
  /** Of mass, in world space. */
  Center = 8,
  /** An odometer: turning has moved no point of the surface farther than this in all. */
  Arc = 11,
  /** `Center` and `Arc` after another step at the present velocity. */
  CenterAhead = 12,
  ArcAhead = 15,
  PreviousCenter = 16,
  /** What the last step added to `Arc`. */
  Swing = 19,
  PreviousQuaternion = 20,
  LocalCenter = 24,
  /** Contacts look this far ahead; a longer move in one step is swept. 0 for a fixed body. */
  FastDistance = 27,
  /** From the centre to the farthest point. */
  Radius = 28,
  /** How far one radian of turning can move its surface: the radius, but 0 for a sphere. */
  Leverage = 29,
  RestTime = 30,
  /** How far it may move from `BoundedCenter` and `BoundedArc` before it can have left its fat box. */
  Slack = 31,
  BoundedCenter = 32,
  BoundedArc = 35,
  Friction = 36,
  Restitution = 37,
  /** The least moment of inertia at which the pull of its joints cannot make it flutter. */
  LeastInertia = 38,
  /** The principal moments of inertia, and the rotation of their axes in the body's frame. */
  Moments = 39,
  Axes = 42,
  /** Where `moveTo` is taking it. */
  TargetPosition = 46,
  TargetQuaternion = 49,
  Size = 53,
}

export const enum BodyInt {
  Flags,
  Serial,
  AwakeIndex,
  Leaf,
  /** The head of its list of contacts. An edge is 2 × contact + side. */
  FirstEdge,
  /** Marks it as seen by the search in progress. */
  Stamp,
  Size,
}

export const enum BodyFlag {
  Dynamic = 1 << 0,
  Kinematic = 1 << 1,
  Awake = 1 << 2,
  AwakeDynamic = Awake | Dynamic,
  Sensor = 1 << 3,
  /** Has a listener for an event between two bodies. */
  Listening = 1 << 4,
  /** Has a `collidesWith`. */
  Filtered = 1 << 5,
  Sleepless = 1 << 6,
  /** Its inertia depends on how it is turned. */
  Lopsided = 1 << 7,
  TurnLocked = 1 << 8,
  /** The same however it is turned about its own y axis. */
  Round = 1 << 9,
  Forced = 1 << 10,
  /** On its way to the target of `moveTo`, or there since the last step. */
  Steered = 1 << 11,
  Arrived = 1 << 12,
  /** In the list of changed bodies, or of those whose pairs are to be found. */
  Changed = 1 << 13,
  Unpaired = 1 << 14,
  Jointed = 1 << 15,
  /** Thin, and stopped so hard in the last step that it may have slipped through what stopped it. */
  Jolted = 1 << 16,
}

/** The pair as it stood at its last real collision. */
export const enum ContactReal {
  /** B's centre less A's. */
  Offset = 0,
  /** Both bodies' `Arc` added. */
  Arc = 3,
  /** How much relative motion that collision holds good for. −∞ once it is out of date. */
  Allowance = 4,
  Size = 5,
}

/** Side 0 is the older body, A. */
export const enum ContactInt {
  Body = 0,
  Flags = 2,
  Manifold = 3,
  NextEdge = 4,
  PreviousEdge = 6,
  /** The narrowphase's `CACHE_SIZE` numbers. */
  Cache = 8,
  Size = 16,
}

export const enum ContactFlag {
  /** The solver keeps the two apart. */
  Solid = 1 << 0,
  /** One is a sensor. */
  Sensing = 1 << 1,
  /** Neither is dynamic, but one is listening. */
  Watched = 1 << 2,
  /** A row in use has one of those three. */
  Kind = 7,
  /** In the active list. It stays set in a freed row until the list drops it. */
  Listed = 1 << 3,
  Touching = 1 << 4,
  Solved = 1 << 5,
  /** A fast body passed through the sensor in this step. */
  Crossed = 1 << 6,
  /** It may have more than one manifold. Knowing that it has not saves fetching the first. */
  Several = 1 << 7,
}
