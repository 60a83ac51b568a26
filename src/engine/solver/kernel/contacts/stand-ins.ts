/**
 * Mass splitting, from Tonge, Benevolenski and Voroshilov (2012), for a tray that carries many things.
 *
 * Solved one after another, each load would meet the tray as the last one had kicked it. With a warm start that lag
 * goes round and round, and the loads tremble for ever. So each load is solved against a stand-in of its own: a body
 * record with a share w of the tray's mass, where Σ w = 1. Then the tray takes the mean of what they gained, which
 * keeps momentum:
 *
 *   before the loads:   vᵢ ← v,   Mᵢ⁻¹ ← M⁻¹ / wᵢ            after them:   v ← v + Σ wᵢ (vᵢ − v)
 *
 * The tray's other contacts are solved afterwards, against its whole mass. `world/islands/trays.ts` makes the stand-ins.
 */
import { Header, SolverBody, StandIn } from '../../layout';
import { LANES, minus, over, plus, splat, times } from '../lane';
import { bodyAt, floatAt, headerInt, intAt, readWords, setFloat, standIn, writeWords } from '../records';
import { read, write } from '../vectors';
import { Block } from './block';

/** A linear vector and the angular one after it. */
const WORDS = 8;

function trayOf(record: usize): usize {
  return bodyAt(intAt(record, StandIn.Tray));
}

/** Gives each stand-in its tray's motion, and its share of the mass. */
export function splitTrays(): void {
  for (let i = 0, count = headerInt(Header.StandInCount); i < count; i++) {
    const record = standIn(i),
      tray = trayOf(record),
      share = floatAt(record, StandIn.Share);
    for (let word = 0; word < <i32>SolverBody.Acceleration; word += LANES)
      writeWords(record, word, readWords(tray, word));
    for (let vector: i32 = SolverBody.InverseMass; vector <= <i32>SolverBody.InertiaSkew; vector += 4)
      for (let word = vector; word < vector + 3; word++) setFloat(record, word, floatAt(tray, word) / share);
  }
}

/**
 * The points of one manifold all kick the same light stand-in, and together make a spring that is too stiff to settle.
 * So they share the stiffness of one point.
 */
export function softenPoints(block: usize): void {
  write(block, Block.BiasRate, over(read(block, Block.BiasRate), splat(<f32>intAt(block, Block.PointCount))));
}

/** Gives each tray what its stand-ins have gained in `Velocity` or `FreeVelocity`, and in the spin that follows it. */
export function joinTrays(start: i32): void {
  const count = headerInt(Header.StandInCount);
  for (let i = 0; i < count; i++) {
    const record = standIn(i),
      share = splat(floatAt(record, StandIn.Share));
    for (let word = start; word < start + WORDS; word += LANES)
      writeWords(record, word, times(share, minus(readWords(record, word), readWords(trayOf(record), word))));
  }
  for (let i = 0; i < count; i++) {
    const record = standIn(i),
      tray = trayOf(record);
    for (let word = start; word < start + WORDS; word += LANES)
      writeWords(tray, word, plus(readWords(tray, word), readWords(record, word)));
  }
}
