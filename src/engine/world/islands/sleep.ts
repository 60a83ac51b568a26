/**
 * Sleep. An island is the dynamic bodies that contacts and joints connect. None is stored: a search finds it when
 * one of its bodies is ready to sleep, or is woken.
 */
import { IntList } from '../../storage/int-list.js';
import { BodyFlag, BodyInt, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { rememberPose } from '../bodies/pose.js';
import { contactField, firstEdge, flagsOf, nextEdge, setFlag, restartRest } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { findNeighbours } from './neighbours.js';
import { isReadyToSleep } from './rest.js';
import { clearForces, stop } from '../bodies/velocity.js';
import { isBelt } from '../contacts/belts.js';

const island = new IntList();
const neighbours = new IntList();

/** Puts a contact in the active list. */
export function activate(sim: Simulation, contact: number): void {
  if (contactField(sim, contact, ContactInt.Flags) & ContactFlag.Active) return;
  sim.contacts.ints[contact * ContactInt.Size + ContactInt.Flags] |= ContactFlag.Active;
  sim.activeContacts.push(contact);
}

function report(sim: Simulation, id: number, name: 'sleep' | 'wake'): void {
  const target = sim.handles[id];
  if (sim.events.wants(name, target)) sim.events.emit(name, { target });
}

/** Adds a body to the awake list, or takes it out, and does nothing else. */
export function setAwake(sim: Simulation, id: number, isAwake: boolean): void {
  if (((flagsOf(sim, id) & BodyFlag.Awake) !== 0) === isAwake) return;
  const { awake } = sim;
  const { ints, reals } = sim.bodies;
  setFlag(sim, id, BodyFlag.Awake, isAwake);
  if (isAwake) {
    restartRest(sim, id);
    ints[id * BodyInt.Size + BodyInt.AwakeIndex] = awake.length;
    awake.push(id);
    for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) activate(sim, edge >> 1);
  } else {
    const index = ints[id * BodyInt.Size + BodyInt.AwakeIndex];
    const last = (awake.items[index] = awake.pop());
    ints[last * BodyInt.Size + BodyInt.AwakeIndex] = index;
    rememberPose(reals, id * BodyReal.Size);
    sim.undrawn.add(sim.handles[id]);
  }
}

function wakeOne(sim: Simulation, id: number): void {
  if ((flagsOf(sim, id) & BodyFlag.AwakeDynamic) !== BodyFlag.Dynamic) return;
  setAwake(sim, id, true);
  report(sim, id, 'wake');
  island.push(id);
}

/** Wakes a dynamic body's island, or the islands that rest on a body of another type. */
export function wake(sim: Simulation, id: number): void {
  restartRest(sim, id);
  island.length = 0;
  if (flagsOf(sim, id) & BodyFlag.Dynamic) wakeOne(sim, id);
  else island.push(id);
  for (let i = 0; i < island.length; i++) {
    findNeighbours(sim, island.items[i], neighbours);
    for (let n = 0; n < neighbours.length; n++) wakeOne(sim, neighbours.items[n]);
  }
}

/**
 * Fills `island` from a seed, and says whether it may sleep. It gives up at the first body that is restless or
 * carries the stamp `restless`, so all of a step's searches together visit each body once.
 */
function findIsland(
  sim: Simulation,
  seed: number,
  stamp: number,
  restless: number,
  isForced: boolean,
): boolean {
  const { ints } = sim.bodies;
  island.length = 0;
  island.push(seed);
  ints[seed * BodyInt.Size + BodyInt.Stamp] = stamp;
  for (let i = 0; i < island.length; i++) {
    findNeighbours(sim, island.items[i], neighbours);
    for (let n = 0; n < neighbours.length; n++) {
      const id = neighbours.items[n];
      const seen = ints[id * BodyInt.Size + BodyInt.Stamp];
      if (!isForced && isBelt(sim, id)) return false;
      if (seen === stamp || !(flagsOf(sim, id) & BodyFlag.Awake)) continue;
      if (!isForced && (seen === restless || !isReadyToSleep(sim, id))) return false;
      if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) continue;
      ints[id * BodyInt.Size + BodyInt.Stamp] = stamp;
      island.push(id);
    }
  }
  return true;
}

function sleepIsland(sim: Simulation): void {
  for (let i = 0; i < island.length; i++) {
    const id = island.items[i];
    stop(sim, id);
    if (flagsOf(sim, id) & BodyFlag.HasForce) clearForces(sim, id);
    setAwake(sim, id, false);
    report(sim, id, 'sleep');
  }
}

/** Puts an awake dynamic body's island to sleep, however it is moving. */
export function forceSleep(sim: Simulation, id: number): void {
  findIsland(sim, id, sim.newStamp(), 0, true);
  sleepIsland(sim);
}

/** Puts to sleep each island that has come to rest, and each kinematic body that has stopped. */
export function updateSleep(sim: Simulation): void {
  const { awake } = sim;
  const { ints, reals } = sim.bodies;
  const { canSleep } = sim.settings;
  const stamp = sim.newStamp();
  const restless = sim.newStamp();
  // Backwards, since a sleeper's place goes to the last in the list.
  for (let i = awake.length - 1; i >= 0; i = Math.min(i, awake.length) - 1) {
    const id = awake.items[i];
    if (flagsOf(sim, id) & BodyFlag.Kinematic) {
      if (reals[id * BodyReal.Size + BodyReal.RestTime] > 0) setAwake(sim, id, false);
    } else if (canSleep && isReadyToSleep(sim, id) && ints[id * BodyInt.Size + BodyInt.Stamp] !== restless) {
      if (findIsland(sim, id, stamp, restless, false)) sleepIsland(sim);
      else
        for (let n = 0; n < island.length; n++)
          ints[island.items[n] * BodyInt.Size + BodyInt.Stamp] = restless;
    }
  }
}
