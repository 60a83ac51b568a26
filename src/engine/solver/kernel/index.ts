/** The solver: Erin Catto's soft step. A step calls `colourManifolds`, makes room for the blocks, then calls `solve`. */
import { Header } from '../layout';
import { endOf } from './block';
import { fillBlocks } from './colouring';
import { bounceBlock, storeBlock } from './contact-finish';
import { prepareBlock, tuneContacts } from './contact-prepare';
import { Pass, measureBlock, solveBlock } from './contact-solve';
import { beginMotion, integratePositions, integrateVelocities } from './integrate';
import { headerInt } from './records';

export { colourManifolds } from './colouring';

export function solve(): void {
  const first: usize = headerInt(Header.Blocks),
    end = fillBlocks();
  tuneContacts();
  beginMotion();
  for (let block = first; block < end; block = endOf(block)) prepareBlock(block);

  for (let substep = headerInt(Header.Substeps); substep > 0; substep--) {
    integrateVelocities();
    for (let block = first; block < end; block = endOf(block)) solveBlock(block, Pass.Push);
    integratePositions();
    for (let block = first; block < end; block = endOf(block)) {
      measureBlock(block);
      solveBlock(block, Pass.Relax);
    }
  }

  for (let block = first; block < end; block = endOf(block)) {
    bounceBlock(block);
    storeBlock(block);
  }
}
