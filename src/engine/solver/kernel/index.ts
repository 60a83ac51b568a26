/** The solver: Erin Catto's soft step. A step calls `plan`, makes the room that it asks for, then calls `solve`. */
import { Header } from '../layout';
import { endOf } from './contacts/block';
import { colourManifolds, fillBlocks } from './contacts/colouring';
import { bounceBlock, storeBlock } from './contacts/finish';
import { prepareBlock } from './contacts/prepare';
import { Pass, measureBlock, solveBlock } from './contacts/solve';
import { beginMotion, integratePositions, integrateVelocities } from './integrate';
import { jointRowBytes, layOutJoints, linearizeJoints } from './joints/prepare';
import { solveJoints } from './joints/solve';
import { headerInt } from './records';

/** Returns how many bytes `solve` needs for its blocks and rows. */
export function plan(): i32 {
  return colourManifolds() + jointRowBytes() + 8;
}

export function solve(): void {
  const first: usize = headerInt(Header.Blocks),
    end = fillBlocks();
  beginMotion();
  for (let block = first; block < end; block = endOf(block)) prepareBlock(block);
  // JavaScript reads doubles only at multiples of eight.
  const rows = (end + 7) & ~7;
  const rowsEnd = layOutJoints(rows);
  linearizeJoints(rows, rowsEnd, true);

  for (let substep = headerInt(Header.Substeps); substep > 0; substep--) {
    integrateVelocities();
    solveJoints(rows, rowsEnd, true);
    for (let block = first; block < end; block = endOf(block)) solveBlock(block, Pass.Push, substep);
    integratePositions();
    linearizeJoints(rows, rowsEnd, false);
    solveJoints(rows, rowsEnd, false);
    for (let block = first; block < end; block = endOf(block)) {
      measureBlock(block);
      solveBlock(block, Pass.Relax, substep);
    }
  }

  for (let block = first; block < end; block = endOf(block)) {
    bounceBlock(block);
    storeBlock(block);
  }
}
