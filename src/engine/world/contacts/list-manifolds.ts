import { IntList } from '../../storage/int-list.js';
import { mayBeBlow } from '../bounces/blows.js';
import { BodyFlag, BodyInt, ContactFlag, ContactInt, NONE } from '../fields.js';
import type { Simulation } from '../simulation.js';
import { nextManifold } from './manifolds.js';

const near = new IntList();

/** Fills `near` with the active contacts that have a manifold. For speed it counts them, in place of a branch. */
function findNearContacts(sim: Simulation): void {
  const { items, length } = sim.activeContacts;
  const { ints } = sim.contacts;
  const nearItems = near.reserve(length);
  let count = 0;
  for (let i = 0; i < length; i++) {
    nearItems[count] = items[i];
    count += +(ints[items[i] * ContactInt.Size + ContactInt.Manifold] !== NONE);
  }
  near.length = count;
}

/**
 * Lists for the solver the manifolds of awake dynamic bodies, by their islands' levels. Also lists the contacts that can
 * bounce, and the manifolds on dynamic carriers.
 */
export function listManifolds(
  sim: Simulation,
  levels: readonly IntList[],
  bouncy: IntList,
  carried: IntList,
): void {
  findNearContacts(sim);
  const { items, length } = near;
  const { ints } = sim.contacts;
  const bodies = sim.bodies.ints;
  for (let i = 0; i < length; i++) {
    const at = items[i] * ContactInt.Size;
    const flags = ints[at + ContactInt.Flags];
    if (!(flags & ContactFlag.Solid)) continue;
    const atA = ints[at + ContactInt.Body] * BodyInt.Size;
    const atB = ints[at + ContactInt.Body + 1] * BodyInt.Size;
    const flagsA = bodies[atA + BodyInt.Flags] & BodyFlag.AwakeDynamic;
    const flagsB = bodies[atB + BodyInt.Flags] & BodyFlag.AwakeDynamic;
    if (flagsA === BodyFlag.Dynamic || flagsB === BodyFlag.Dynamic) continue;
    ints[at + ContactInt.Flags] = flags | ContactFlag.Solved;
    const isOutweighed = (bodies[atA + BodyInt.Flags] | bodies[atB + BodyInt.Flags]) & BodyFlag.Outweighed;
    if (flags & ContactFlag.Bouncy || (isOutweighed && mayBeBlow(sim, items[i]))) bouncy.push(items[i]);
    const manifoldList = levels[bodies[(flagsA & BodyFlag.Dynamic ? atA : atB) + BodyInt.Level]];
    let row = ints[at + ContactInt.Manifold];
    for (; row !== NONE; row = flags & ContactFlag.ManyManifolds ? nextManifold(sim, row) : NONE) {
      manifoldList.push(row);
      if (flags & ContactFlag.OnDynamicCarrier) carried.push(row);
    }
  }
}
