/**
 * A body that rocks or wobbles comes down on a point that its manifold lacks, and sinks in by a depth d before that is
 * found. It is then pushed out at no cost, which gives it the work N d under a load N: enough to keep a coin stirring
 * for ever. Had the point been known, that work would have come out of the body's turning. So the next manifold takes
 * it from there, as rolling friction with the arm d / θ, where θ is the angle through which that manifold will last.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold } from '../../solver/layout.js';
import { BodyFlag, BodyReal, ContactReal } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/**
 * The arm is made this many times longer, because a pair is collided anew after less turning than its recycle distance
 * would allow: travel counts too, and so does the other body's turning. In a heap much of the work also goes unseen.
 */
const OVERCHARGE = 8;
const ANCHORED_OVERCHARGE = 3;
/** As shares of the body's radius. A shorter arm is not worth solving, and a longer one comes from a blow. */
const LEAST_ARM = 0.004;
const LEAST_ANCHORED_ARM = 0.0001;
const MOST_ARM = 0.1;

const vector = new Vec3();
const other = new Vec3();
/** How deep the manifold that is being replaced was, or −∞ if it bore no load. */
const replaced = { separation: 0 };

/** Takes note of the manifold at `at`, before it is given new points. */
export function noteOverlap({ solver: { manifolds } }: Simulation, at: number): void {
  const isLoaded = manifolds[at + SolverManifold.TotalImpulse] > 0;
  replaced.separation = isLoaded ? Math.min(0, manifolds[at + SolverManifold.LeastSeparation]) : -Infinity;
}

/** Gives it the rolling friction that makes up for what its old points missed. */
export function chargeMissedOverlap(sim: Simulation, contact: number, at: number): void {
  const { manifolds, manifoldInts, bodies } = sim.solver;
  const { reals } = sim.bodies;
  const contacts = sim.contacts.reals;
  const row = contact * ContactReal.Size;
  // A pair has one of the two.
  const lifetime = contacts[row + ContactReal.RecycleDistance] + contacts[row + ContactReal.TurningDistance];
  const isAnchored = manifolds[at + SolverManifold.Anchored] !== 0;
  const missed = replaced.separation - manifolds[at + SolverManifold.LeastSeparation];
  const depth = missed * (isAnchored ? ANCHORED_OVERCHARGE : OVERCHARGE);
  const least = isAnchored ? LEAST_ANCHORED_ARM : LEAST_ARM;
  if (depth <= least * lifetime) return;
  const a = manifoldInts[at + SolverManifold.BodyA];
  const b = manifoldInts[at + SolverManifold.BodyB];
  const radius = Math.min(
    flagsOf(sim, a) & BodyFlag.Dynamic ? reals[a * BodyReal.Size + BodyReal.Radius] : Infinity,
    flagsOf(sim, b) & BodyFlag.Dynamic ? reals[b * BodyReal.Size + BodyReal.Radius] : Infinity,
  );
  vector.load(bodies, a * SolverBody.Size + SolverBody.Spin);
  vector.sub(other.load(bodies, b * SolverBody.Size + SolverBody.Spin));
  const arc = Math.max(lifetime, vector.length() * sim.settings.timeStep * radius);
  if (arc > 0 && depth > least * arc)
    manifolds[at + SolverManifold.RollingArm] += radius * Math.min(depth / arc, MOST_ARM);
}
