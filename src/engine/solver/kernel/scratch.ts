/**
 * The kernel has no heap and no stack in memory, so a temporary vector lives at a fixed address. Each region below is
 * private to one file, which passes an address in it to any function elsewhere that should read or write there. For
 * speed the addresses are constants: they fold into the loads and stores of an inlined function.
 *
 * A file that needs more room must grow its region here.
 */
import { Address, SolverBody } from '../layout';

/** Both builds leave room for four lanes. */
const LANE = 16;

/** Where each region starts, in bytes: the start of the one before, plus the size of that one. */
export const enum Scratch {
  Colouring = Address.Scratch,
  ContactPrepare = Colouring + SolverBody.Size * 4,
  ContactMasses = ContactPrepare + 45 * LANE,
  Friction = ContactMasses + 39 * LANE,
  WarmStart = Friction + 4 * LANE,
  ContactSolve = WarmStart + 15 * LANE,
  Rolling = ContactSolve + 12 * LANE,
  JointPrepare = Rolling + 27 * LANE,
  JointLinearize = JointPrepare + SolverBody.Size * 4 + LANE,
  JointFrames = JointLinearize + 26 * LANE,
  Members = JointFrames + 11 * LANE,
  Rotations = Members + 7 * LANE,
  JointMatrix = Rotations + 3 * LANE,
  Tumble = JointMatrix + 12 * LANE,
  End = Tumble + 47 * LANE,
}

// Decided while compiling, so it costs nothing in a step.
if (<i32>Scratch.End > <i32>Address.Bodies)
  ERROR('The scratch regions overlap the bodies. Raise Address.Bodies.');
