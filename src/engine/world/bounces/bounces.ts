/**
 * Bounces are resolved before the solver runs, pair by pair in the order in which they come, for as long as any pair
 * still closes (Guendelman, Bridson and Fedkiw). The solver would share a blow out among all that touch, and a row of
 * balls could not pass it on. Whatever is still closing afterwards, the solver stops without a bounce.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, SolverPoint } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyInt, BodyReal, ContactFlag, ContactInt, ContactReal, NONE } from '../fields.js';
import { contactField, firstEdge, flagsOf, nextEdge } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { mayBeBlow } from './blows.js';
import { ContactPoint, forgetWhatFalls, pointsEnd } from './contact-point.js';
import { bounceInSolver, isHeld } from './held-bounce.js';
import { bounce, impact } from './impact.js';
import { forgetSearches } from './in-the-way.js';

/** A contact bounces no more often in one step. Bodies that are squeezed together would do so without end. */
const MAX_BOUNCES = 8;
/** Where nothing presses a pair together, it bounces down to this share of the speed at which bodies sleep. */
const SLOWEST = 0.1;
/** Points within this share of the slop meet at the same time. */
const TOGETHER = 0.1;
/** The solver brakes a point that is within a substep of touching. Bounces are looked for this many past the step. */
const SUBSTEPS_AHEAD = 2;
/** Times are sorted as whole numbers, of this many to the step. */
const TICKS = 2 ** 20;

/** What a contact in this round has in `due`. */
const enum Due {
  Contact,
  Tick,
  Size,
}

const due = new IntList();
const order = new IntList();
/** The contacts that have taken part in a bounce, and those whose bounce comes just after this step. */
const involved = new IntList();
const late = new IntList();
/** The contacts whose bodies have changed course in this round. */
const turned = new IntList();
const point = new ContactPoint();
const vector = new Vec3();
const anchor = new Vec3();
/** The closing speed at `impact.time`, and how far past the step it was looked for. */
const found = { speed: 0, ahead: 0 };

/** Finds when a contact next bounces, as `impact.time`. It is infinite if that is not in this step or just after it. */
function findBounce(sim: Simulation, contact: number): void {
  const { bodies, manifolds } = sim.solver;
  const { reals } = sim.bodies;
  const { gravity, timeStep, slopShare, restShare } = sim.settings;
  const a = contactField(sim, contact, ContactInt.Body);
  const b = contactField(sim, contact, ContactInt.Body + 1);
  const tolerance = Math.min(
    reals[a * BodyReal.Size + BodyReal.Tolerance],
    reals[b * BodyReal.Size + BodyReal.Tolerance],
  );
  const slowest = (SLOWEST * restShare * tolerance) / timeStep;
  found.ahead =
    SUBSTEPS_AHEAD *
    Math.max(reals[a * BodyReal.Size + BodyReal.Substep], reals[b * BodyReal.Size + BodyReal.Substep]);
  impact.slop = TOGETHER * slopShare * tolerance;
  impact.time = Infinity;
  const isBlow = mayBeBlow(sim, contact);
  point.time = Math.max(
    bodies[a * SolverBody.Size + SolverBody.BounceTime],
    bodies[b * SolverBody.Size + SolverBody.BounceTime],
  );
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const manifold = row * SolverManifold.Size;
    point.setManifold(sim, manifold);
    // A bounce that could not rise above the slop is left out, and so bouncing ends.
    const least = Math.max(
      slowest,
      Math.sqrt(2 * Math.abs(point.direction.dot(gravity)) * slopShare * tolerance),
    );
    const share = isBlow ? 1 : Math.min(1, manifolds[manifold + SolverManifold.Restitution]);
    for (let at = manifold + SolverManifold.Points; at < pointsEnd(sim, manifold); at += SolverPoint.Size) {
      const { speed, acceleration } = point.setPoint(sim, at).measure(sim);
      const gap = Math.max(0, point.gap);
      const closing = Math.sqrt(speed * speed - 2 * acceleration * gap);
      if (!(share * closing > least && closing > speed)) continue;
      const time = point.time + (2 * gap) / (closing - speed);
      if (time >= Math.min(impact.time, timeStep + found.ahead)) continue;
      impact.time = time;
      found.speed = closing;
    }
  }
}

/**
 * Queues the other contacts of a contact's bodies that may bounce, since their courses have changed. With the stamp, a
 * body is gone through once a round, however many things have struck it.
 */
function queueNeighbours(sim: Simulation, contact: number, stamp: number, queue: IntList): void {
  const { ints } = sim.contacts;
  for (let side = 0; side < 2; side++) {
    const id = contactField(sim, contact, ContactInt.Body + side);
    const seen = id * BodyInt.Size + BodyInt.Stamp;
    if (!(flagsOf(sim, id) & BodyFlag.Dynamic) || sim.bodies.ints[seen] === stamp) continue;
    sim.bodies.ints[seen] = stamp;
    for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
      const at = (edge >> 1) * ContactInt.Size + ContactInt.Flags;
      if ((ints[at] & (ContactFlag.Solved | ContactFlag.Queued)) !== ContactFlag.Solved) continue;
      if (!(ints[at] & ContactFlag.Bouncy || mayBeBlow(sim, edge >> 1))) continue;
      ints[at] |= ContactFlag.Queued;
      queue.push(edge >> 1);
    }
  }
}

/** Empties the queue into `due`, and puts that in `order`. */
function schedule(sim: Simulation, queue: IntList): void {
  const { timeStep } = sim.settings;
  due.length = order.length = 0;
  for (let i = 0; i < queue.length; i++) {
    const contact = queue.items[i];
    sim.contacts.ints[contact * ContactInt.Size + ContactInt.Flags] &= ~ContactFlag.Queued;
    findBounce(sim, contact);
    if (impact.time < timeStep) {
      order.push(order.length);
      due.push(contact);
      due.push((impact.time / timeStep) * TICKS);
    } else if (impact.time < Infinity) late.push(contact);
  }
  queue.length = 0;
  order.sort(due.items, Due.Size, Due.Tick);
}

function expire(sim: Simulation, contact: number): void {
  sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = -Infinity;
}

/** Widens a contact's gaps for this step, so that the solver leaves its speed for the next step's bounce. */
function hideFromSolver(sim: Simulation, contact: number): void {
  findBounce(sim, contact);
  if (impact.time === Infinity || impact.time < sim.settings.timeStep) return;
  expire(sim, contact);
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const manifold = row * SolverManifold.Size;
    for (let at = manifold + SolverManifold.Points; at < pointsEnd(sim, manifold); at += SolverPoint.Size) {
      if (!(sim.solver.manifolds[at + SolverPoint.Impulse] > 0))
        sim.solver.manifolds[at + SolverPoint.Separation] += found.speed * found.ahead;
    }
  }
}

function bounceIfDue(sim: Simulation, contact: number): void {
  const { ints, reals } = sim.contacts;
  findBounce(sim, contact);
  const flags = contact * ContactInt.Size + ContactInt.Flags;
  if (impact.time >= sim.settings.timeStep || ints[flags] >= MAX_BOUNCES * ContactFlag.Bounce) return;
  ints[flags] += ContactFlag.Bounce;
  const speed = contact * ContactReal.Size + ContactReal.BounceSpeed;
  reals[speed] = Math.max(reals[speed], found.speed);
  // The solver follows the new velocities from the start of the step, and that way leads out of an overlap.
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row))
    sim.solver.manifolds[row * SolverManifold.Size + SolverManifold.PushSpeed] = 0;
  if (isHeld(sim, contact)) {
    bounceInSolver(sim, contact);
    ints[flags] += MAX_BOUNCES * ContactFlag.Bounce;
    return involved.push(contact);
  }
  const first = involved.length;
  bounce(sim, contact, involved);
  if (involved.length === first) involved.push(contact);
  for (let i = first; i < involved.length; i++) turned.push(involved.items[i]);
}

/** Resolves the bounces of the coming step. `queue` starts as the contacts that have restitution or may be blows. */
export function resolveBounces(sim: Simulation, queue: IntList): void {
  involved.length = late.length = 0;
  forgetWhatFalls(sim);
  forgetSearches();
  while (queue.length > 0) {
    schedule(sim, queue);
    turned.length = 0;
    for (let i = 0; i < order.length; i++)
      bounceIfDue(sim, due.items[order.items[i] * Due.Size + Due.Contact]);
    const stamp = sim.newStamp();
    for (let i = 0; i < turned.length; i++) queueNeighbours(sim, turned.items[i], stamp, queue);
  }
  for (let i = 0; i < late.length; i++) hideFromSolver(sim, late.items[i]);
}

/** Puts a point's anchors back to where the bodies were when they bounced. */
function rewindPoint(sim: Simulation, manifold: number, at: number): void {
  const { bodies, manifolds, manifoldInts } = sim.solver;
  manifolds[at + SolverPoint.Separation] = 0;
  for (let side = 0; side < 2; side++) {
    const body = manifoldInts[manifold + SolverManifold.BodyA + side] * SolverBody.Size;
    const word = at + (side ? SolverPoint.AnchorB : SolverPoint.AnchorA);
    const time = bodies[body + SolverBody.BounceTime] - sim.settings.timeStep;
    anchor
      .load(manifolds, word)
      .addScaled(vector.load(bodies, body + SolverBody.Velocity), time)
      .store(manifolds, word);
  }
}

/** After the solver, adds the bounces to what it has left for events and `getContacts`. */
export function reportBounces(sim: Simulation): void {
  const { manifolds } = sim.solver;
  const { ints, reals } = sim.contacts;
  for (let i = 0; i < involved.length; i++) {
    const contact = involved.items[i];
    const speed = reals[contact * ContactReal.Size + ContactReal.BounceSpeed];
    reals[contact * ContactReal.Size + ContactReal.BounceSpeed] = 0;
    ints[contact * ContactInt.Size + ContactInt.Flags] &= ContactFlag.Bounce - 1;
    expire(sim, contact);
    for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
      const manifold = row * SolverManifold.Size;
      for (let at = manifold + SolverManifold.Points; at < pointsEnd(sim, manifold); at += SolverPoint.Size) {
        const impulse = manifolds[at + SolverPoint.BounceImpulse];
        if (impulse === 0) continue;
        manifolds[at + SolverPoint.BounceImpulse] = 0;
        manifolds[at + SolverPoint.TotalImpulse] += impulse;
        manifolds[manifold + SolverManifold.TotalImpulse] += impulse;
        if (speed === 0) continue;
        manifolds[manifold + SolverManifold.ClosingSpeed] = speed;
        rewindPoint(sim, manifold, at);
      }
    }
  }
}
