/** The narrowphase's loop: keeps each pair's manifolds and its touching state up to date. */
import { SolverManifold } from '../../solver/layout.js';
import { collideSensor, collideSolid, collideReportOnly, staysApart } from './contact-collide.js';
import { reportForce, setTouching } from '../events/contact-reports.js';
import { BodyFlag, BodyInt, BodyReal, ContactFlag, ContactInt, ContactReal, NONE } from '../fields.js';
import { firstManifold, nextManifold } from './manifolds.js';
import { pairBody } from './pairs.js';
import { isOutdated } from './recycling.js';
import { contactField, firstEdge, flagsOf, leafOf, nextEdge, otherBody, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { IntList } from '../../storage/int-list.js';
import { joinIslands, keepUpWithCarrier, watchSqueeze } from '../islands/levels.js';
import { wake } from '../islands/sleep.js';
import { leaveSensorParts, updateSensorParts } from './sensor-parts.js';
import { turnManifolds } from './turning-together.js';

const due = new IntList();

function hasPushed(sim: Simulation, contact: number): boolean {
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    if (sim.solver.manifolds[row * SolverManifold.Size + SolverManifold.TotalImpulse] > 0) return true;
  }
  return false;
}

/** Whether the pair counts as touching. Parting takes a wider gap than meeting, so that events do not flicker. */
function isNear(sim: Simulation, contact: number, a: number, b: number): boolean {
  const { reals } = sim.bodies;
  const { touch, slopShare } = sim.settings;
  const tolerance = Math.min(
    reals[a * BodyReal.Size + BodyReal.Tolerance],
    reals[b * BodyReal.Size + BodyReal.Tolerance],
  );
  const isTouching = contactField(sim, contact, ContactInt.Flags) & ContactFlag.Touching;
  const gap = isTouching ? Math.max(touch, tolerance * slopShare) : touch;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    if (sim.solver.manifolds[row * SolverManifold.Size + SolverManifold.LeastSeparation] <= gap) return true;
  }
  return false;
}

function updateSolid(sim: Simulation, contact: number, a: number, b: number, hasMoved: boolean): void {
  const { ints } = sim.contacts;
  const at = contact * ContactInt.Size;
  const flags = ints[at + ContactInt.Flags];
  const hadManifold = ints[at + ContactInt.Manifold] !== NONE;
  const mustCollide = isOutdated(sim, contact, a, b, BodyReal.CenterAhead);

  // What the solver did is reported first, while the manifolds that it used are still there.
  const pushed = (flags & ContactFlag.Solved) !== 0 && hasPushed(sim, contact);
  if (pushed) setTouching(sim, contact, true);
  if (pushed && sim.events.forceListeners > 0) reportForce(sim, contact);
  ints[at + ContactInt.Flags] &= ~ContactFlag.Solved;
  if (mustCollide && !(hasMoved && turnManifolds(sim, contact, a, b))) collideSolid(sim, contact, a, b);
  const hasManifold = ints[at + ContactInt.Manifold] !== NONE;
  // A pair that touches stays so while it pushes, and for as long as its manifolds are recycled.
  if (!hasManifold) setTouching(sim, contact, false);
  else if (!pushed && (mustCollide || !(flags & ContactFlag.Touching)))
    setTouching(sim, contact, isNear(sim, contact, a, b));

  const flagsA = flagsOf(sim, a);
  const flagsB = flagsOf(sim, b);
  if (hasManifold && (!hadManifold || (flagsA | flagsB) & BodyFlag.Awake)) {
    if ((flagsA & BodyFlag.AwakeDynamic) === BodyFlag.Dynamic) wake(sim, a);
    if ((flagsB & BodyFlag.AwakeDynamic) === BodyFlag.Dynamic) wake(sim, b);
  }
  if (!hasManifold) return;
  if (!hadManifold) joinIslands(sim, a, b);
  if (pushed && mustCollide && flagsA & flagsB & BodyFlag.Dynamic) watchSqueeze(sim, contact, a, b);
  if (flagsA & BodyFlag.Kinematic) keepUpWithCarrier(sim, b, a);
  if (flagsB & BodyFlag.Kinematic) keepUpWithCarrier(sim, a, b);
}

function updateUnsolved(sim: Simulation, contact: number, a: number, b: number): void {
  const { ints, reals } = sim.contacts;
  const at = contact * ContactInt.Size;
  const flags = ints[at + ContactInt.Flags];
  if (flags & ContactFlag.SweptThrough) {
    ints[at + ContactInt.Flags] &= ~ContactFlag.SweptThrough;
    reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = -Infinity;
    setTouching(sim, contact, true);
  }
  if (!isOutdated(sim, contact, a, b, BodyReal.Center)) return;
  if (flags & ContactFlag.Sensor) setTouching(sim, contact, collideSensor(sim, contact, a, b));
  else {
    collideReportOnly(sim, contact, a, b);
    setTouching(sim, contact, ints[at + ContactInt.Manifold] !== NONE);
  }
}

function updateContact(sim: Simulation, contact: number, hasMoved: boolean): void {
  const { ints } = sim.contacts;
  const at = contact * ContactInt.Size;
  const a = ints[at + ContactInt.Body];
  const b = ints[at + ContactInt.Body + 1];
  if (ints[at + ContactInt.Flags] & ContactFlag.Solid) updateSolid(sim, contact, a, b, hasMoved);
  else updateUnsolved(sim, contact, a, b);
  if ((flagsOf(sim, a) | flagsOf(sim, b)) & BodyFlag.HasSensorParts)
    updateSensorParts(sim, contact, hasMoved);
  else if (!hasMoved) leaveSensorParts(sim, contact);
}

/** The flags that either body of the contact at `at` has. */
function eitherFlags(contacts: Int32Array, at: number, bodies: Int32Array): number {
  return (
    bodies[contacts[at + ContactInt.Body] * BodyInt.Size + BodyInt.Flags] |
    bodies[contacts[at + ContactInt.Body + 1] * BodyInt.Size + BodyInt.Flags]
  );
}

/**
 * Goes through the active contacts from `start` on. Drops those that are gone or asleep, and lists in `due` those that
 * may have changed. Most solid pairs stay as they were, apart or touching, which shows without fetching their manifolds.
 */
function siftContacts(sim: Simulation, start: number): void {
  const { items, length } = sim.activeContacts;
  const { ints } = sim.contacts;
  const bodies = sim.bodies.ints;
  const reportsForces = +(sim.events.forceListeners > 0);
  const dueItems = due.reserve(length - start);
  let dueCount = 0;
  let kept = start;
  for (let i = start; i < length; i++) {
    const contact = items[i];
    const at = contact * ContactInt.Size;
    const flags = ints[at + ContactInt.Flags];
    const either = eitherFlags(ints, at, bodies);
    if (!(flags & ContactFlag.Kind && either & BodyFlag.Awake)) {
      ints[at + ContactInt.Flags] = flags & ~ContactFlag.Active;
      continue;
    }
    const a = ints[at + ContactInt.Body];
    const b = ints[at + ContactInt.Body + 1];
    // For speed the answer is a 0 or a 1 to count with: a branch on it would go either way.
    const hasManifold = +(ints[at + ContactInt.Manifold] !== NONE);
    const isDue =
      +isOutdated(sim, contact, a, b, BodyReal.CenterAhead) |
      (hasManifold ^ +((flags & ContactFlag.Touching) !== 0)) |
      (hasManifold & reportsForces) |
      +((either & BodyFlag.HasSensorParts) !== 0) |
      +((flags & ContactFlag.Solid) === 0);
    ints[at + ContactInt.Flags] = flags & ~((isDue ^ 1) * ContactFlag.Solved);
    items[kept++] = dueItems[dueCount] = contact;
    dueCount += isDue;
  }
  sim.activeContacts.length = kept;
  due.length = dueCount;
}

/** Takes out of `due` the solid pairs that were apart and still are. For speed they have this loop to themselves. */
function dismissApart(sim: Simulation): void {
  const { items, length } = due;
  const { ints } = sim.contacts;
  const bodies = sim.bodies.ints;
  let kept = 0;
  for (let i = 0; i < length; i++) {
    const contact = items[i];
    const at = contact * ContactInt.Size;
    const wasApart =
      ints[at + ContactInt.Manifold] === NONE &&
      (ints[at + ContactInt.Flags] & (ContactFlag.Solid | ContactFlag.Touching)) === ContactFlag.Solid &&
      !(eitherFlags(ints, at, bodies) & BodyFlag.HasSensorParts);
    items[kept] = contact;
    kept += +!(
      wasApart && staysApart(sim, contact, ints[at + ContactInt.Body], ints[at + ContactInt.Body + 1])
    );
  }
  due.length = kept;
}

/** Updates the active contacts. Waking adds more to the list, and those get another round. */
export function updateContacts(sim: Simulation): void {
  for (let start = 0; start < sim.activeContacts.length;) {
    siftContacts(sim, start);
    dismissApart(sim);
    start = sim.activeContacts.length;
    for (let i = 0; i < due.length; i++) updateContact(sim, due.items[i], true);
  }
}

/** Updates the contacts of the bodies that were changed from outside. */
export function updateChangedContacts(sim: Simulation): void {
  const { changed } = sim;
  for (let i = 0; i < changed.length; i++) {
    const id = changed.items[i];
    if (!(flagsOf(sim, id) & BodyFlag.Changed)) continue;
    setFlag(sim, id, BodyFlag.Changed, false);
    for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
      // A pair of two changed bodies waits for the second.
      const isWaiting =
        eitherFlags(sim.contacts.ints, (edge >> 1) * ContactInt.Size, sim.bodies.ints) & BodyFlag.Changed;
      if (!isWaiting) updateContact(sim, edge >> 1, false);
    }
  }
  changed.length = 0;
}

/** Makes and drops the pairs that are only listened to. Refreshing the others would change the motion. */
export function updateListenedContacts(sim: Simulation): void {
  const { relistening } = sim;
  for (let i = 0; i < relistening.length; i++) {
    const id = relistening.items[i];
    if (leafOf(sim, id) === NONE || flagsOf(sim, id) & BodyFlag.Dynamic) continue;
    pairBody(sim, id, true);
    for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
      if (!(flagsOf(sim, otherBody(sim, edge)) & BodyFlag.Dynamic)) updateContact(sim, edge >> 1, false);
  }
  relistening.length = 0;
}
