/** The joints' share of `layout.ts`: their records, and the plan by which the kernel solves them. */

/** What a row measures of a joint's second frame, B, against its first, A. `kernel/joints/frames.ts` defines each. */
export const enum Freedom {
  /** The gap between the anchors, along the world's axes. */
  GapX,
  GapY,
  GapZ,
  /** The same gap along A's axes. A slider travels along x. */
  AlongX,
  AlongY,
  AlongZ,
  /** The gap's length, and motion in two directions square to it. */
  Distance,
  AcrossU,
  AcrossV,
  /** From here on they are angular. The turn about x, which is a hinge's angle. */
  Twist,
  /** How B's x leans from A's: about A's y, about A's z, and as one angle. */
  TiltY,
  TiltZ,
  Swing,
  /** The difference in spin, about the world's axes. */
  SpinX,
  SpinY,
  SpinZ,
}

/** What a row does about its freedom. `kernel/joints/rows.ts` has the equations. */
export const enum Role {
  /** Holds it at `Low`, which equals `High`. */
  Lock,
  /** Keeps it between `Low` and `High`. */
  Limit,
  /** A motor, servo, spring or friction. */
  Drive,
  /** Keeps a light body on a taut rope or rod from shaking sideways. The joint's first row is its `Distance`. */
  Damper,
}

/** A joint, as offsets in words. Vectors and rotations are in world space as the step begins. */
export const enum SolverJoint {
  /** From A's anchor to B's. */
  Gap = 0,
  /** The length over which the joint's motion is roughly straight: the size of its smaller body, or its own. */
  Reach = 3,
  /** From each centre of mass to its anchor. */
  ArmA = 4,
  /** How a joint in a closed loop yields: its compliance at an error of `Reach`. */
  Give = 7,
  ArmB = 8,
  /** Of its whole mechanism. */
  Mass = 11,
  FrameA = 12,
  FrameB = 16,
  /** The linear and the angular impulse on B over the last step. */
  Impulse = 20,
  AngularImpulse = 24,
  /** `Twist` is measured within half a turn of this. For a hinge it follows the twist. */
  Angle = 27,
  /** Whole number: the turns of a hinge that `Angle` leaves out. The kernel does not use it. */
  Turns = 28,
  Rows = 32,
  /** Room for nine rows. */
  Size = 140,
}

/** One scalar constraint of a joint. */
export const enum SolverRow {
  Low = 0,
  High = 1,
  Target = 2,
  /** The speed that it gives up for each unit of impulse. */
  Compliance = 3,
  /** Of the last substep. */
  Impulse = 4,
  /** What a drive aims for. In each substep it becomes `Keep × Speed + Rate × (Target − value)`. */
  Speed = 5,
  Keep = 6,
  Rate = 7,
  /** Its freedom's value after the last step. */
  Value = 8,
  /** The largest impulse of a substep, in either direction. */
  MaxImpulse = 9,
  /** The running average of the speed at which contacts press a lock or limit open. */
  SteadyPressure = 10,
  Size = 12,
}

/**
 * The plan is a run of groups. A system is joints that are solved as one, and a group is systems that have the same
 * pattern and share no dynamic body. After these words come its `Pattern`, and then for each system the rows of its
 * bodies and of its joints, in the pattern's order.
 */
export const enum Group {
  SystemCount,
  /** Its length in words, with all that follows. */
  Length,
  Pattern,
}

/** How a system is connected. After these words come its joints, each followed by its rows, each by its entries. */
export const enum Pattern {
  BodyCount,
  JointCount,
  RowCount,
  EntryCount,
  /** 1 if any impulse has a bound. */
  IsBounded,
  Size,
}

export const enum PatternJoint {
  /** Counted among the system's bodies. */
  BodyA,
  BodyB,
  RowCount,
  Flags,
  Size,
}

export const enum JointFlag {
  /** A row needs the frames' axes, or the gap's direction. For speed, these are not worked out otherwise. */
  UsesAxes = 1 << 0,
  UsesDistance = 1 << 1,
  CountsTurns = 1 << 2,
}

export const enum PatternRow {
  Freedom,
  Role,
  EntryCount,
  Size,
}

/** A place left of the diagonal where the system's matrix, or its factor, may be other than 0. */
export const enum PatternEntry {
  Column,
  /** Bit 2i + j is set if body i of the row's joint is body j of the column's, and is dynamic. A is 0 and B is 1. */
  SharedBodies,
  Size,
}
