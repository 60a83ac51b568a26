/**
 * The records that TypeScript and the kernel share, as offsets in 32-bit words. Both languages compile this file.
 * The kernel moves up to four neighbouring words at a time, so the order of the fields matters.
 */

/** Where things lie in the kernel's memory, in bytes. The first kilobyte is unused so that offsets fold into loads. */
export const enum Address {
  Header = 1024,
  /** The colouring's count of manifolds for each phase, colour and number of points. */
  Buckets = 1280,
  /** Shared out in `kernel/scratch.ts`. */
  Scratch = 2304,
  Bodies = 6912,
}

/** What the kernel needs to know for a step. */
export const enum Header {
  // Addresses.
  Manifolds,
  Joints,
  Tumblers,
  AwakeList,
  ManifoldList,
  /** See `Group` in `joint-layout.ts`. */
  JointPlan,
  /** Room for the colouring to sort the manifolds. */
  SortedList,
  /** Room for the contacts' blocks, and after them the joints' batches. */
  Blocks,
  // Counts.
  AwakeCount,
  ManifoldCount,
  GroupCount,
  TumblerCount,
  /** The body record of the first `StandIn`. */
  FirstStandIn,
  StandInCount,
  Substeps,
  // Floats.
  /** Its length h, in seconds. */
  Substep,
  Slop,
}

/** A body as the solver sees it. Each vector is padded to four words, and each angular one follows its linear one. */
export const enum SolverBody {
  Velocity = 0,
  Spin = 4,
  /** How far the centre has moved in this step. */
  Travel = 8,
  /** When in the coming step it last bounces. The kernel does not use it. */
  BounceTime = 11,
  /** The step's rotation as axis times angle. */
  Turn = 12,
  /** What the last substep would have left without constraints. The warm start uses it: see `kernel/integrate.ts`. */
  FreeVelocity = 16,
  FreeSpin = 20,
  Acceleration = 24,
  AngularAcceleration = 28,
  /** One for each axis, so that an axis can be locked. */
  InverseMass = 32,
  /** Whole number: a bit for each colour taken. */
  Colours = 35,
  /** The inverse inertia in world space: xx yy zz. */
  InertiaDiagonal = 36,
  /** Σ |λ| |r| over its joints, with r = 1 for a torque, in the substep under way. See `kernel/tumble.ts`. */
  Pull = 39,
  /** Its entries off the diagonal: xy xz yz. */
  InertiaSkew = 40,
  /** The floor that `Pull` has put under its moments of inertia. */
  MinInertia = 43,
  /** The share of its velocity, and of its spin, that is left after a substep. */
  LinearDamping = 44,
  AngularDamping = 45,
  /** Whole number: 1 if constraints move it. */
  Dynamic = 46,
  /** Whole number: 1 if the kernel turns its inertia in every substep. See `kernel/tumble.ts`. */
  Tumbles = 47,
  Size = 48,
}

/** A `SolverBody` that stands in for a share of another, and has these in place of damping. See `contacts/stand-ins.ts`. */
export const enum StandIn {
  Share = SolverBody.LinearDamping,
  /** Whole number. */
  Tray = SolverBody.AngularDamping,
}

/** A manifold. It outlives the step, and the kernel keeps its separations up to date. */
export const enum SolverManifold {
  // Whole numbers.
  BodyA = 0,
  BodyB = 1,
  PointCount = 2,
  /** The pair's next manifold. The kernel does not use it. */
  Next = 3,
  /** The normal impulse over the last step and all points. */
  TotalImpulse = 4,
  LeastSeparation = 5,
  /** How fast the bodies were closing before the last step. */
  ClosingSpeed = 6,
  /** The coefficient of rolling friction times the radius. */
  RollingArm = 7,
  /** From A to B. */
  Normal = 8,
  Friction = 11,
  /** Of the last substep. A world vector, so that it survives a change of normal. */
  SlideImpulse = 12,
  TwistImpulse = 15,
  /** 1 if one body is not dynamic, otherwise 0. */
  Anchored = 16,
  /** The top speed at which overlap is pushed out. */
  PushSpeed = 17,
  /** Whole number: last step's colour, or -1. For speed it is here, so that colouring fetches this cache line early. */
  Colour = 18,
  /** How fast the velocity changes that B must have to keep its place on A, as one of them carries the other round. */
  Drift = 20,
  /** The kernel does not use it. */
  Restitution = 23,
  /** The angular impulse of rolling friction on B, in the last substep. */
  RollImpulse = 24,
  /** The velocity against A that friction gives B, where either is a conveyor. */
  Belt = 28,
  Points = 32,
  /** For speed, a whole number of cache lines. */
  Size = 80,
}

export const enum SolverPoint {
  /** From A's centre of mass to the point on its surface, along the world's axes. */
  AnchorA = 0,
  /** Whole number: names the features that touch, to find the point again in the next step. */
  Id = 3,
  AnchorB = 4,
  /** The impulse of this step's bounces. The kernel does not use it. */
  BounceImpulse = 7,
  /** Along the normal, and negative in an overlap. */
  Separation = 8,
  /** Of the last substep, for warm starting. */
  Impulse = 9,
  /** Over the last step. */
  TotalImpulse = 10,
  Size = 12,
}

/** A body whose inertia turns in every substep. See `kernel/tumble.ts`. */
export const enum Tumbler {
  /** Its principal moments, with the middle one second. */
  Moments = 0,
  /** Whole number. */
  Body = 3,
  /** The rotation of their axes in world space. */
  Axes = 4,
  /** For each of the world's axes: 1, or 0 if turning about it is locked. */
  CanTurn = 8,
  /** The `Turn` that bounces have given it. The kernel does not use it. */
  StartTurn = 12,
  Size = 16,
}
