/**
 * One bounce of one pair. It finds the impulses that would just stop the points that meet, and gives 1 + e times them.
 * What a body lies on takes part, so that a ball bounces off a light crate on the floor as it does off the floor.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { IntList } from '../../storage/int-list.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { contactField, flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { ContactPoint, isLoaded, pointsEnd } from './contact-point.js';
import { IN_THE_WAY, edgesInTheWay } from './in-the-way.js';

/** No more supports are taken in once a bounce has this many points. */
const MAX_POINTS = 16;
/** Enough for a box that lands flat to leave without spin. */
const ITERATIONS = 12;

/** When in the step the bounce comes, and how near a point must then be to take part. */
export const impact = { time: 0, slop: 0 };

const points: ContactPoint[] = [];
let count = 0;
const friction = new ContactPoint();
const vector = new Vec3();
const down = new Vec3();

function addPoints(sim: Simulation, manifold: number): void {
  for (let i = 0; i < count; i++) if (points[i].manifold === manifold) return;
  for (let at = manifold + SolverManifold.Points; at < pointsEnd(sim, manifold); at += SolverPoint.Size) {
    const point = (points[count] ??= new ContactPoint());
    point.time = impact.time;
    if (point.setManifold(sim, manifold).setPoint(sim, at).measure(sim).gap > impact.slop) continue;
    if (point.prepare(sim).response > 0) count++;
  }
}

/** A bouncy surface passes a blow on in a bounce of its own, as in a Newton's cradle, unless it bears weight. */
function isSupport(sim: Simulation, manifold: number): boolean {
  if (sim.solver.manifolds[manifold + SolverManifold.Restitution] === 0) return true;
  return Math.abs(vector.dot(down)) > IN_THE_WAY && isLoaded(sim, manifold);
}

/** Adds what a point pushes one of its bodies into. `side` is 0 for A and 1 for B. */
function addSupports(sim: Simulation, point: ContactPoint, side: number, involved: IntList): void {
  const { id } = side ? point.b : point.a;
  if (!(flagsOf(sim, id) & BodyFlag.Dynamic) || count >= MAX_POINTS) return;
  const edges = edgesInTheWay(sim, id, vector.copy(point.direction).scale(side ? 1 : -1));
  for (let i = 0; i < edges.length && count < MAX_POINTS; i++) {
    const edge = edges.items[i];
    if (!(contactField(sim, edge >> 1, ContactInt.Flags) & ContactFlag.Solved)) continue;
    const before = count;
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row)) {
      const manifold = row * SolverManifold.Size;
      const along = vector.load(sim.solver.manifolds, manifold + SolverManifold.Normal).dot(point.direction);
      if (((edge & 1) === side ? -along : along) > IN_THE_WAY && isSupport(sim, manifold))
        addPoints(sim, manifold);
    }
    if (count > before) involved.push(edge >> 1);
  }
}

/** Projected Gauss-Seidel over the points from `first` on. */
function stopPoints(sim: Simulation, first: number): void {
  for (let left = count - first > 1 ? ITERATIONS : 1; left > 0; left--) {
    for (let i = first; i < count; i++) {
      const point = points[i].measure(sim);
      point.change = Math.max(-point.impulse, -point.speed / point.response);
      point.apply(sim);
    }
  }
}

/**
 * Scales the impulses to 1 + e times the size that takes the most energy out. That is their size already, once they
 * have converged. Where they have not, as under a far heavier body, it still cannot add energy.
 */
function rebound(sim: Simulation): void {
  let closing = 0;
  let stopped = 0;
  for (let i = 0; i < count; i++) {
    const { impulse, before, speed } = points[i].measure(sim);
    closing -= impulse * before;
    stopped += impulse * (speed - before);
  }
  const restitution = sim.solver.manifolds[points[0].manifold + SolverManifold.Restitution];
  const factor = closing > 0 && stopped > 0 ? ((1 + restitution) * closing) / stopped : 1;
  for (let i = 0; i < count; i++) {
    points[i].change = (factor - 1) * points[i].impulse;
    points[i].apply(sim);
  }
}

/** Friction for the points from `first` to `end`, which are of one manifold, at their centre of pressure. */
function rub(sim: Simulation, first: number, end: number): void {
  const { manifold, at, direction } = points[first];
  const { a, b } = friction.setManifold(sim, manifold).setPoint(sim, at);
  let pressure = 0;
  for (let i = first; i < end; i++) {
    const { impulse } = points[i];
    if (impulse <= 0) continue;
    pressure += impulse;
    a.anchor.addScaled(vector.difference(points[i].a.anchor, a.anchor), impulse / pressure);
    b.anchor.addScaled(vector.difference(points[i].b.anchor, b.anchor), impulse / pressure);
  }
  // On a whole face the pressure shifts so that friction does not tip the body, as if that acted level with its centre.
  if (end - first > 2) {
    const { reals } = sim.bodies;
    const isSmaller =
      reals[a.id * BodyReal.Size + BodyReal.Radius] < reals[b.id * BodyReal.Size + BodyReal.Radius];
    vector.copy(direction).scale(direction.dot(isSmaller ? a.anchor : b.anchor));
    a.anchor.sub(vector);
    b.anchor.sub(vector);
  }
  friction.time = impact.time;
  friction.measure(sim, vector);
  const slip = vector.addScaled(direction, -friction.speed).length();
  friction.direction.copy(vector).normalize();
  if (!(friction.prepare(sim).response > 0)) return;
  friction.change = -Math.min(
    slip / friction.response,
    pressure * sim.solver.manifolds[manifold + SolverManifold.Friction],
  );
  friction.apply(sim);
}

function rubManifolds(sim: Simulation, first: number, last: number): void {
  for (let end = first + 1; end <= last; end++) {
    if (end < last && points[end].manifold === points[first].manifold) continue;
    rub(sim, first, end);
    first = end;
  }
}

/** Bounces a contact at `impact.time`, and adds it and the contacts that support it to `involved`. */
export function bounce(sim: Simulation, contact: number, involved: IntList): void {
  count = 0;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row))
    addPoints(sim, row * SolverManifold.Size);
  if (count === 0) return;
  involved.push(contact);
  const own = count;
  down.copy(sim.settings.gravity).normalize();
  for (let i = 0; i < count; i++) {
    if (i > 0 && points[i].manifold === points[i - 1].manifold) continue;
    for (let side = 0; side < 2; side++) addSupports(sim, points[i], side, involved);
  }
  stopPoints(sim, 0);
  stopPoints(sim, own);
  rebound(sim);
  rubManifolds(sim, 0, own);
  // Friction may have taken a load off the supports, as when a pool ball climbs a cushion. They must not throw it up.
  stopPoints(sim, own);
  rubManifolds(sim, own, count);
  for (let i = 0; i < count; i++)
    sim.solver.manifolds[points[i].at + SolverPoint.BounceImpulse] += points[i].impulse;
}
