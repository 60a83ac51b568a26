/** The broadphase's result: a contact for each pair of bodies whose fat boxes overlap, linked into both bodies' lists. */
import { Box, countMeeting } from '../../broadphase/tree-nodes.js';
import { Aabb } from '../../math/aabb.js';
import { IntList } from '../../storage/int-list.js';
import { setTouching } from '../events/contact-reports.js';
import { BodyFlag, BodyInt, ContactFlag, ContactInt, ContactReal, NONE } from '../fields.js';
import { MANY_NEIGHBOURS, isCrowded, joinsCrowd, passesThrough, releaseChanged } from './crowds.js';
import { dropManifolds } from './manifolds.js';
import { otherBody, edgeField, firstEdge, flagsOf, leafOf, nextEdge, setFlag, treeOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { activate } from '../islands/sleep.js';
import { askFilters } from './filters.js';
import { leaveSensorParts } from './sensor-parts.js';

const fatBox = new Aabb();
const found = new IntList();

/** Which kind of contact two bodies have, or 0 for none. */
function kindOf(sim: Simulation, a: number, b: number): number {
  const either = flagsOf(sim, a) | flagsOf(sim, b);
  if (!(either & (BodyFlag.Dynamic | BodyFlag.Listening))) return 0;
  if (either & BodyFlag.Crowded && (passesThrough(sim, a, b) || passesThrough(sim, b, a))) return 0;
  if (either & (BodyFlag.Filtered | BodyFlag.Jointed) && !sim.handles[a].meets(sim.handles[b])) return 0;
  if (either & BodyFlag.Sensor) return ContactFlag.Sensor;
  return either & BodyFlag.Dynamic ? ContactFlag.Solid : ContactFlag.ReportOnly;
}

function link(sim: Simulation, edge: number, id: number): void {
  const { ints } = sim.contacts;
  const next = firstEdge(sim, id);
  ints[edgeField(edge, ContactInt.Body)] = id;
  ints[edgeField(edge, ContactInt.PreviousEdge)] = NONE;
  ints[edgeField(edge, ContactInt.NextEdge)] = next;
  if (next !== NONE) ints[edgeField(next, ContactInt.PreviousEdge)] = edge;
  sim.bodies.ints[id * BodyInt.Size + BodyInt.FirstEdge] = edge;
}

function unlink(sim: Simulation, edge: number): void {
  const { ints } = sim.contacts;
  const previous = ints[edgeField(edge, ContactInt.PreviousEdge)];
  const next = nextEdge(sim, edge);
  if (next !== NONE) ints[edgeField(next, ContactInt.PreviousEdge)] = previous;
  if (previous !== NONE) ints[edgeField(previous, ContactInt.NextEdge)] = next;
  else sim.bodies.ints[otherBody(sim, edge ^ 1) * BodyInt.Size + BodyInt.FirstEdge] = next;
}

/** Makes the next update collide a pair anew, and without the narrowphase's memory of it if the shapes are new. */
function expire(sim: Simulation, contact: number, isNew: boolean): void {
  const { reals, ints } = sim.contacts;
  reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = -Infinity;
  if (isNew) for (let i = ContactInt.Cache; i < ContactInt.Size; i++) ints[contact * ContactInt.Size + i] = 0;
}

export function expireContacts(sim: Simulation, id: number, isNewShape: boolean): void {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
    expire(sim, edge >> 1, isNewShape);
}

function createContact(sim: Simulation, first: number, second: number, kind: number): void {
  const contact = sim.contacts.add();
  const { ints } = sim.contacts;
  const at = contact * ContactInt.Size;
  const bodies = sim.bodies.ints;
  const isOlder =
    bodies[first * BodyInt.Size + BodyInt.Serial] < bodies[second * BodyInt.Size + BodyInt.Serial];
  link(sim, 2 * contact, isOlder ? first : second);
  link(sim, 2 * contact + 1, isOlder ? second : first);
  ints[at + ContactInt.Flags] |= kind;
  ints[at + ContactInt.Manifold] = NONE;
  expire(sim, contact, true);
  activate(sim, contact);
  if (!sim.filters.isEmpty) askFilters(sim, contact);
}

export function destroyContact(sim: Simulation, contact: number): void {
  setTouching(sim, contact, false);
  leaveSensorParts(sim, contact);
  dropManifolds(sim, contact);
  unlink(sim, 2 * contact);
  unlink(sim, 2 * contact + 1);
  sim.contacts.ints[contact * ContactInt.Size + ContactInt.Flags] &= ContactFlag.Active;
  sim.contacts.remove(contact);
}

/** After a change of type, groups or listeners. A pair that still collides keeps touching, with no new event. */
function keepsKind(sim: Simulation, edge: number, id: number): boolean {
  const { ints } = sim.contacts;
  const at = (edge >> 1) * ContactInt.Size + ContactInt.Flags;
  const kind = kindOf(sim, id, otherBody(sim, edge));
  if (kind === 0 || (kind ^ ints[at]) & ContactFlag.Sensor) return false;
  if (ints[at] & kind) return true;
  ints[at] = (ints[at] & ~(ContactFlag.Kind | ContactFlag.Refused)) | kind;
  askFilters(sim, edge >> 1);
  return true;
}

/** `isChanged` says that the rules for whom it meets may be new. */
export function pairBody(sim: Simulation, id: number, isChanged: boolean): void {
  const { ints } = sim.bodies;
  fatBox.load(treeOf(sim, id).nodes.reals, leafOf(sim, id) * Box.Size);

  // For speed there is no hash set of pairs: stamping the bodies that it already has a contact with does that job.
  const stamp = (ints[id * BodyInt.Size + BodyInt.Stamp] = sim.newStamp());
  for (let edge = firstEdge(sim, id), next; edge !== NONE; edge = next) {
    next = nextEdge(sim, edge);
    const other = otherBody(sim, edge);
    const overlaps = countMeeting(treeOf(sim, other).nodes.reals, leafOf(sim, other) * Box.Size, fatBox);
    if (overlaps && (!isChanged || keepsKind(sim, edge, id)))
      ints[other * BodyInt.Size + BodyInt.Stamp] = stamp;
    else destroyContact(sim, edge >> 1);
  }

  // A first look at a few is all there is for most bodies. In a crowd, a whole search for each would cost n².
  const most = isChanged && !isCrowded(sim, id) ? MANY_NEIGHBOURS : -1;
  found.length = 0;
  sim.movingTree.query(fatBox, found, isCrowded(sim, id), most);
  if (found.length === most) {
    // Its partners so far must be gone through again, as it now passes through some.
    if (joinsCrowd(sim, id, stamp)) return pairBody(sim, id, isChanged);
    found.length = 0;
    sim.movingTree.query(fatBox, found);
  }
  sim.fixedTree.query(fatBox, found);
  const { items } = found;
  let newCount = 0;
  for (let i = 0; i < found.length; i++) {
    const isNew = ints[items[i] * BodyInt.Size + BodyInt.Stamp] !== stamp;
    if (isNew && kindOf(sim, id, items[i]) !== 0) items[newCount++] = items[i];
  }
  // By age, so that the shape of the trees never affects the motion.
  found.length = newCount;
  found.sort(ints, BodyInt.Size, BodyInt.Serial);
  for (let i = 0; i < newCount; i++) createContact(sim, id, items[i], kindOf(sim, id, items[i]));
}

/** Only the bodies with a new fat box look for pairs. */
export function updatePairs(sim: Simulation): void {
  const { needingPairs } = sim;
  if (needingPairs.length === 0) return;
  releaseChanged(sim);
  for (let i = 0; i < needingPairs.length; i++) {
    const id = needingPairs.items[i];
    if (!(flagsOf(sim, id) & BodyFlag.NeedsPairs)) continue;
    setFlag(sim, id, BodyFlag.NeedsPairs, false);
    pairBody(sim, id, (flagsOf(sim, id) & BodyFlag.Changed) !== 0);
  }
  needingPairs.length = 0;
}
