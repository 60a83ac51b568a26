/**
 * A bounce of a body that joints hold, such as a door or a paddle. Its own mass says little about how it gives, so the
 * solver makes this bounce, with the joints at hand: the contact's `Drift` asks it for a parting speed that grows through
 * the step to e times the closing speed. The pair turns back up to a step's travel early.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { contactField, firstEdge, flagsOf, isInMechanism, nextEdge, otherBody } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { ContactPoint, pointsEnd } from './contact-point.js';
import { impact } from './impact.js';

/** The share of that speed which is asked for. The next step's warm start adds a little, and no bounce may gain energy. */
const KEPT = 0.97;

const point = new ContactPoint();
const drift = new Vec3();

/** A row of balls on strings must pass a blow on pair by pair, and its joints are not in the way of that. */
function passesBlowOn(sim: Simulation, contact: number, id: number): boolean {
  const wanted = ContactFlag.Solved | ContactFlag.Bouncy;
  if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) return false;
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    const isBouncy = (contactField(sim, edge >> 1, ContactInt.Flags) & wanted) === wanted;
    if (isBouncy && edge >> 1 !== contact && flagsOf(sim, otherBody(sim, edge)) & BodyFlag.Jointed)
      return true;
  }
  return false;
}

export function isHeld(sim: Simulation, contact: number): boolean {
  const a = contactField(sim, contact, ContactInt.Body);
  const b = contactField(sim, contact, ContactInt.Body + 1);
  if (!(isInMechanism(sim, a) || isInMechanism(sim, b))) return false;
  return !passesBlowOn(sim, contact, a) && !passesBlowOn(sim, contact, b);
}

/** Sets the solver to bounce the points that meet at `impact.time`. */
export function bounceInSolver(sim: Simulation, contact: number): void {
  const { manifolds } = sim.solver;
  const { reals } = sim.bodies;
  const { gravity, timeStep } = sim.settings;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const manifold = row * SolverManifold.Size;
    const { a, b } = point.setManifold(sim, manifold);
    let closing = 0;
    for (let at = manifold + SolverManifold.Points; at < pointsEnd(sim, manifold); at += SolverPoint.Size) {
      point.time = impact.time;
      if (point.setPoint(sim, at).measure(sim).gap > impact.slop) continue;
      closing = Math.max(closing, -point.speed);
      // Deep enough to stay in touch however the bodies move, and with no push speed that does nothing else.
      manifolds[at + SolverPoint.Separation] = Math.min(0, point.speed * timeStep);
    }
    const substep = Math.max(
      reals[a.id * BodyReal.Size + BodyReal.Substep],
      reals[b.id * BodyReal.Size + BodyReal.Substep],
    );
    // It rises against gravity while it gathers that speed, and pays for it.
    const fall = (Math.abs(point.direction.dot(gravity)) * timeStep) / 2;
    const speed = KEPT * manifolds[manifold + SolverManifold.Restitution] * closing;
    const rate = (Math.sqrt(fall * fall + speed * speed) - fall) / (timeStep - substep / 2);
    drift.load(manifolds, manifold + SolverManifold.Drift).addScaled(point.direction, rate);
    drift.store(manifolds, manifold + SolverManifold.Drift);
  }
}
