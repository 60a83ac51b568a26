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
 * joints so that they have the last word.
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
import { Header } from '../layout';
import { endOf } from './contacts/block';
import { colourManifolds, fillBlocks } from './contacts/colouring';
import { hasTumbler, updateMasses } from './contacts/masses';
import { prepareBlock } from './contacts/prepare';
import { canRoll, resistRolling, warmStartRolling } from './contacts/rolling';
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

export function solve(): void {
  const first: usize = headerInt(Header.Blocks),
    end = fillBlocks();
  resetFreeVelocities();
  for (let block = first; block < end; block = endOf(block)) {
    prepareBlock(block);
    warmStartBlock(block);
    if (canRoll(block)) warmStartRolling(block);
  }
  const jointsEnd = fillBatches(end);
  for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) startBatch(batch);

  for (let substep = 0; substep < headerInt(Header.Substeps); substep++) {
    integrateVelocities();
    for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) pushBatch(batch);
    for (let block = first; block < end; block = endOf(block)) solveBlock(block, Pass.Push, substep);
    integratePositions();
    if (headerInt(Header.TumblerCount) > 0) {
      tumbleBodies();
      for (let block = first; block < end; block = endOf(block)) if (hasTumbler(block)) updateMasses(block);
    }
    for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) relaxBatch(batch);
    for (let block = first; block < end; block = endOf(block)) {
      updateSeparations(block, substep);
      if (canRoll(block)) resistRolling(block);
      solveBlock(block, Pass.Relax, substep);
    }
  }

  for (let block = first; block < end; block = endOf(block)) storeBlock(block);
  for (let batch = end; batch < jointsEnd; batch = batchEnd(batch)) storeBatch(batch);
}
