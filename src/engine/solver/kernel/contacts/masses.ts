/**
 * What a block takes from its bodies' masses: the spin that each unit of impulse adds, and the effective masses.
 *
 * For speed that is worked out once a step. But a tumbler's inertia changes in every substep (see
 * `tumble.ts`), and a contact that went by the old one would not balance the joints' pull, and would add energy.
 */
import { SolverBody } from '../../layout';
import { LANES, gather, plus } from '../lane';
import { intAt } from '../records';
import { Scratch } from '../scratch';
import { LANE_BYTES, add, at, clear, inverseOrZero, scatterVector, subtract, write } from '../vectors';
import { Block, POINT_BYTES, Point, endOf, firstPoint } from './block';
import { writeFrictionMasses } from './friction';
import { InverseMasses, angularResponse, linearResponse, writeResponses } from './jacobian';
import { Pair } from './pair';
import { subtractImpulses } from './warm-start';

const INVERSE_MASSES: usize = Scratch.ContactMasses;
/** Two `Pair`s: what the block's impulses take from the free velocities, by the old inertia and by the new. */
const BEFORE: usize = INVERSE_MASSES + InverseMasses.Size * LANE_BYTES;
const AFTER: usize = BEFORE + Pair.Size * LANE_BYTES;

function gatherMass(block: usize, side: Block, inverseMass: Block, inertia: InverseMasses): void {
  gather(at(block, inverseMass), at(block, side), SolverBody.InverseMass);
  gather(at(INVERSE_MASSES, inertia), at(block, side), SolverBody.InertiaDiagonal);
  gather(at(INVERSE_MASSES, inertia + 3), at(block, side), SolverBody.InertiaSkew);
}

export function writeMasses(block: usize): void {
  const normal = at(block, Block.Normal);
  gatherMass(block, Block.BodyA, Block.InverseMassA, InverseMasses.AngularA);
  gatherMass(block, Block.BodyB, Block.InverseMassB, InverseMasses.AngularB);
  add(
    at(INVERSE_MASSES, InverseMasses.LinearSum),
    at(block, Block.InverseMassA),
    at(block, Block.InverseMassB),
  );
  const linear = linearResponse(INVERSE_MASSES, normal, normal);
  write(block, Block.NormalResponse, linear);
  for (let point = firstPoint(block), end = endOf(block); point < end; point += POINT_BYTES) {
    writeResponses(point, INVERSE_MASSES);
    write(point, Point.EffectiveMass, inverseOrZero(plus(linear, angularResponse(point, point))));
  }
  writeFrictionMasses(block, INVERSE_MASSES);
}

export function hasTumbler(block: usize): bool {
  let tumbles = 0;
  // The addresses of the B bodies follow those of the A bodies.
  for (let i = 0; i < 2 * LANES; i++) tumbles |= intAt(intAt(at(block, Block.BodyA), i), SolverBody.Tumbles);
  return tumbles != 0;
}

function measureWarmStart(pair: usize, block: usize): void {
  clear(at(pair, Pair.AngularA));
  clear(at(pair, Pair.AngularB));
  subtractImpulses(pair, block);
}

function correctFreeSpin(block: usize, source: Block, target: Block, spin: Pair): void {
  subtract(at(AFTER, spin), at(AFTER, spin), at(BEFORE, spin));
  gather(BEFORE, at(block, source), SolverBody.FreeSpin);
  add(BEFORE, BEFORE, at(AFTER, spin));
  scatterVector(at(block, target), SolverBody.FreeSpin, BEFORE);
}

/** Takes in the bodies' new inertia, in the warm start too. A lane whose bodies have the same keeps its very bits. */
export function updateMasses(block: usize): void {
  measureWarmStart(BEFORE, block);
  writeMasses(block);
  measureWarmStart(AFTER, block);
  correctFreeSpin(block, Block.BodyA, Block.TargetA, Pair.AngularA);
  correctFreeSpin(block, Block.BodyB, Block.TargetB, Pair.AngularB);
}
