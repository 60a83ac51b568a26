/**
 * The solver: Erin Catto's soft step, from Box2D v3 and his article "Solver2D". It is sequential impulses with
 * soft constraints, and spends its time on several short substeps, not on several iterations of one long step.
 *
 *   Once:           colour the manifolds; work out Jacobians and effective masses; set up the warm start
 *   Each substep:   1. integrate velocities, and warm start
 *                   2. push pass: solve joints, then contacts, with the bias that corrects position errors
 *                   3. integrate positions; update tumblers' inertia, and their contacts' masses
 *                   4. relax pass: measure the errors anew, then solve without that bias and with friction
 *   Once:           store the impulses
 *
 * The bias in 2 moves the bodies in 3, and 4 takes the speed that it gave them out again. Contacts come after
 * joints so that they have the last word. Among them, the loads on a tray come first: see `contacts/stand-ins.ts`.
 *
 * Symbols, in all of the kernel:
 *
 *   h      the length of a substep
 *   v      both bodies' velocities and spins: (vA, ωA, vB, ωB)
 *   M⁻¹    their inverse masses m⁻¹ and inverse inertias I⁻¹, in world space
 *   J      a constraint's Jacobian: J v is the rate at which its value changes
 *   λ      its impulse, accumulated over one substep, which adds M⁻¹Jᵀλ to v
 *
 * A step calls `plan`, makes the room that it asks for, then calls `solve`.
 */
import { Header, SolverBody } from '../layout';
import { endOf } from './contacts/block';
import { colourManifolds, fillBlocks, sortByBucket } from './contacts/colouring';
import { hasTumbler, updateMasses } from './contacts/masses';
import { prepareBlock } from './contacts/prepare';
import { canRoll, resistRolling, warmStartRolling } from './contacts/rolling';
import { joinTrays, softenPoints, splitTrays } from './contacts/stand-ins';
import { Pass, solveBlock, updateSeparations } from './contacts/solve';
import { storeBlock } from './contacts/store';
import { warmStartBlock } from './contacts/warm-start';
import { integratePositions, integrateVelocities, resetFreeVelocities } from './integrate';
import { batchEnd } from './joints/batch';
import { batchBytes, fillBatches, storeBatch } from './joints/prepare';
import { pushBatch, relaxBatch, startBatch } from './joints/solve';
import { tumbleBodies } from './tumble';
import { headerInt } from './records';

/** Colours the manifolds, and returns how many bytes `solve` needs for their blocks and the joints' batches. */
export function plan(): i32 {
  return colourManifolds() + batchBytes();
}

/** What is done to every block in turn. */
const enum Sweep {
  Prepare,
  Push,
  UpdateMasses,
  Relax,
}

function visitBlocks(sweep: Sweep, first: usize, end: usize, substep: i32): void {
  for (let block = first; block < end; block = endOf(block)) {
    if (sweep == Sweep.Prepare) {
      prepareBlock(block);
      warmStartBlock(block);
      if (canRoll(block)) warmStartRolling(block);
    } else if (sweep == Sweep.Push) solveBlock(block, Pass.Push, substep);
    else if (sweep == Sweep.Relax) {
      updateSeparations(block, substep);
      if (canRoll(block)) resistRolling(block);
      solveBlock(block, Pass.Relax, substep);
    } else if (hasTumbler(block)) updateMasses(block);
  }
}

/** The blocks before `middle` are those with stand-ins for trays. */
function sweepBlocks(sweep: Sweep, middle: usize, end: usize, substep: i32): void {
  splitTrays();
  visitBlocks(sweep, headerInt(Header.Blocks), middle, substep);
  joinTrays(sweep == Sweep.Push || sweep == Sweep.Relax ? SolverBody.Velocity : SolverBody.FreeVelocity);
  visitBlocks(sweep, middle, end, substep);
}

export function solve(): void {
  sortByBucket();
  const first: usize = headerInt(Header.Blocks),
    middle = fillBlocks(first, 0),
    end = fillBlocks(middle, 1);
  resetFreeVelocities();
  sweepBlocks(Sweep.Prepare, middle, end, 0);
  for (let block = first; block < middle; block = endOf(block)) softenPoints(block);
  const jointsEnd = fillBatches(end);
  for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) startBatch(batch);

  for (let substep = 0; substep < headerInt(Header.Substeps); substep++) {
    integrateVelocities();
    for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) pushBatch(batch);
    sweepBlocks(Sweep.Push, middle, end, substep);
    integratePositions();
    if (headerInt(Header.TumblerCount) > 0) {
      tumbleBodies();
      sweepBlocks(Sweep.UpdateMasses, middle, end, substep);
    }
    for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) relaxBatch(batch);
    sweepBlocks(Sweep.Relax, middle, end, substep);
  }

  for (let block = first; block < end; block = endOf(block)) storeBlock(block);
  for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) storeBatch(batch);
}
