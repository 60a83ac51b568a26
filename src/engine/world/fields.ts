/** The rows of the world's tables. Velocities, masses and manifolds are in the solver's records. */
export { NONE } from '../broadphase/tree-nodes.js';

/** A body's doubles. For speed, all that the narrowphase reads comes first, and what is seldom read last. */
export const enum BodyReal {
  Position = 0,
  /** The distance at which its contacts are made, and the unit of its other margins: 2 cm, or less for a small body. */
  Tolerance = 3,
  Quaternion = 4,
  /** Of mass, in world space. */
  Center = 8,
  /**
   * The sum of every step's `StepArc`. Two readings bound how far turning has moved any point of the surface in
   * between, which is cheaper than comparing rotations.
   */
  TotalArc = 11,
  /** `Center` and `TotalArc` after another step at the present velocity. */
  CenterAhead = 12,
  TotalArcAhead = 15,
  /** Speculative contacts look this far ahead; a longer move in one step is swept. 0 for a fixed body. */
  LookAhead = 16,
  /** From the centre to the farthest point. */
  Radius = 17,
  /** Its least radius of gyration, which is small for a needle. Infinite unless it is dynamic. */
  Gyration = 18,
  Friction = 19,
  Restitution = 20,
  RollingFriction = 21,
  /** How far one radian of turning can move its surface: the radius, but 0 for a sphere that is not weighted. */
  ArcRadius = 22,
  /** Seconds for which it has been at rest. */
  RestTime = 23,
  /** Half the sides of a box about its centre, along its own axes, that holds it. Infinite for a sphere. */
  Extent = 24,
  /** How far callers' changes of velocity since the last step have moved `CenterAhead` and `TotalArcAhead`. */
  OffCourse = 27,
  PreviousCenter = 28,
  /** The last step's angle times `ArcRadius`. */
  StepArc = 31,
  PreviousQuaternion = 32,
  LocalCenter = 36,
  /** Where its centre may go before it can have left its fat box: see `bodies/fat-bounds.ts`. */
  RoamLow = 39,
  RoamHigh = 42,
  /** Seconds for which it has stayed near one pose, and that pose. */
  StayTime = 45,
  StayCenter = 46,
  StayQuaternion = 49,
  /** The length of its substeps, in seconds, for which its damping and its warm starts are scaled. */
  Substep = 53,
  /** The principal moments of inertia with the middle one second, and the rotation of their axes in the body's frame. */
  Moments = 54,
  Axes = 57,
  /** Its velocity, and its spin times its radius, at the last check of whether it is coming to rest. */
  RestVelocity = 61,
  RestSpin = 64,
  /** The number of those checks in a row at which it had not slowed. */
  Unslowed = 67,
  /** Where `moveTo` is taking it. */
  TargetPosition = 68,
  TargetQuaternion = 71,
  /** Its mass and that of all that it carries, as last worked out. */
  Burden = 75,
  Size = 76,
}

/** A body's whole numbers. */
export const enum BodyInt {
  Flags,
  /** Grows with each body made. Sorting by it is sorting by age. */
  Serial,
  /** Its place in the list of awake bodies. */
  AwakeIndex,
  /** Its leaf in a broadphase tree. */
  Leaf,
  /**
   * The head of its doubly linked list of contacts. A contact is in two such lists, so links name an edge:
   * 2 × contact for body A's end of it, and one more for body B's.
   */
  FirstEdge,
  /** Marks it as seen by the search in progress. */
  Stamp,
  /** Which of `Settings.levels` its island is solved at. */
  Level,
  /** How many bodies its island had when its level was chosen. */
  IslandSize,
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
  /** Has an option that keeps it from meeting some bodies. */
  Filtered = 1 << 5,
  NeverSleeps = 1 << 6,
  /** Its inertia depends on how it is turned. */
  UnevenInertia = 1 << 7,
  RotationLocked = 1 << 8,
  /** The same however it is turned about its own y axis. */
  Axisymmetric = 1 << 9,
  /** A force or torque has been applied for the next step. */
  HasForce = 1 << 10,
  /** On its way to the target of `moveTo`, or there since the last step. */
  HasTarget = 1 << 11,
  ReachedTarget = 1 << 12,
  /** In the list of changed bodies, or of those whose pairs are to be found. */
  Changed = 1 << 13,
  NeedsPairs = 1 << 14,
  Jointed = 1 << 15,
  /** Stopped so hard in the last step that it may have slipped through what stopped it. */
  HardStop = 1 << 16,
  /** Its island's level is to be chosen anew before the next solve. */
  NeedsLevel = 1 << 17,
  /** Made heavier, because of what lies on it. */
  Ballasted = 1 << 18,
  /** Its contacts need more than its two coefficients: it has a rule, a belt, a solid side, a weight or parts' options. */
  SpecialSurface = 1 << 19,
  /** It spins too fast for contacts that take its inertia to stay as it is for a step. */
  Whirling = 1 << 20,
  /** At the last check it was coming to rest: see `islands/rest.ts`. */
  Steady = 1 << 21,
  /** A sweep has moved it off the way that its contacts allowed in this step. */
  PutBack = 1 << 22,
  /** It carries several heavy things: see `islands/trays.ts`. */
  Tray = 1 << 23,
  /** A caller gave it this velocity, which a `moveTo` that leaves out the position, or the rotation, does not stop. */
  OwnVelocity = 1 << 24,
  OwnSpin = 1 << 25,
  /** Waits for room in a crowd: see `contacts/crowds.ts`. */
  Crowded = 1 << 26,
  /** Bodies several times as heavy press on it, or are about to: see `bounces/blows.ts`. */
  Outweighed = 1 << 27,
  /** It has been swept against the dynamic bodies in this step. */
  Swept = 1 << 28,
  /** Not `enabled`. It is then neither `Dynamic` nor `Kinematic`, and has no leaf and no contacts. */
  Disabled = 1 << 29,
  HasSensorParts = 1 << 30,
}

/** The pair as it stood at its last real collision. */
export const enum ContactReal {
  /** B's centre less A's. */
  Offset = 0,
  /** Both bodies' `TotalArc` added. */
  TotalArc = 3,
  /** The relative motion through which its manifolds are recycled. −∞ once it is out of date. */
  RecycleDistance = 4,
  /** How fast it closes before this step's bounces. */
  BounceSpeed = 5,
  /** For a pair that turns as one, what is left of that motion: see `contacts/turning-together.ts`. Otherwise 0. */
  TurningDistance = 6,
  Size = 7,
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
  Sensor = 1 << 1,
  /** Neither is dynamic, but one is listening. */
  ReportOnly = 1 << 2,
  /** A row in use has one of those three. */
  Kind = 7,
  /** In the active list. It stays set in a freed row until the list drops it. */
  Active = 1 << 3,
  Touching = 1 << 4,
  /** The solver had its manifolds in this step. */
  Solved = 1 << 5,
  /** A fast body passed through the sensor in this step. */
  SweptThrough = 1 << 6,
  /** It may have more than one manifold. For speed: without this, listing it need not fetch the first to look. */
  ManyManifolds = 1 << 7,
  /** Its manifolds have restitution. */
  Bouncy = 1 << 8,
  /** Waiting to be looked at for a bounce. */
  Queued = 1 << 9,
  /** One of its bodies is a dynamic turntable or drum to the other: see `contacts/carriers.ts`. */
  OnDynamicCarrier = 1 << 10,
  /** A contact filter has said no. */
  Refused = 1 << 11,
  /** The bits from here up count its bounces in this step. */
  Bounce = 1 << 12,
}
