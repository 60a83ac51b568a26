/**
 * A body that rocks or wobbles comes down on a point that its manifold lacks, and sinks in by a depth d before that is
 * found. It is then pushed out at no cost, which gives it the work N d under a load N: enough to keep a coin stirring
 * for ever. Had the point been known, that work would have come out of the body's turning. So the next manifold takes
 * it from there, as rolling friction with the arm d / θ, where θ is the angle through which the old one lasted.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold } from '../../solver/layout.js';
import { BodyFlag, BodyReal, ContactReal, NONE } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { firstManifold, nextManifold } from './manifolds.js';

/** Only the deepest point is measured, and only in the steps when it is found, so about half of the work goes unseen. */
const OVERCHARGE = 2;
/** As shares of the body's radius. A shorter arm is not worth solving, and a longer one comes from a blow. */
const LEAST_ARM = 0.001;
const MOST_ARM = 0.1;

const vector = new Vec3();
const other = new Vec3();
/** The pair in hand before it was collided anew: its least separation under load, and how far it had moved since the last time. */
const before = { separation: 0, motion: 0 };

export function noteOldManifolds(sim: Simulation, contact: number, a: number, b: number): void {
  const { manifolds } = sim.solver;
  before.separation = Infinity;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const at = row * SolverManifold.Size;
    if (manifolds[at + SolverManifold.TotalImpulse] > 0)
      before.separation = Math.min(before.separation, manifolds[at + SolverManifold.LeastSeparation]);
  }
  if (before.separation === Infinity) return;
  const bodies = sim.bodies.reals;
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  vector.load(bodies, atB + BodyReal.Center).sub(other.load(bodies, atA + BodyReal.Center));
  before.motion = Math.max(
    vector.sub(other.load(reals, at + ContactReal.Offset)).length(),
    bodies[atA + BodyReal.TotalArc] + bodies[atB + BodyReal.TotalArc] - reals[at + ContactReal.TotalArc],
  );
}

export function chargeMissedOverlap(sim: Simulation, contact: number, a: number, b: number): void {
  if (before.separation === Infinity) return;
  const { manifolds, bodies } = sim.solver;
  const { reals } = sim.bodies;
  const radius = Math.min(
    flagsOf(sim, a) & BodyFlag.Dynamic ? reals[a * BodyReal.Size + BodyReal.Radius] : Infinity,
    flagsOf(sim, b) & BodyFlag.Dynamic ? reals[b * BodyReal.Size + BodyReal.Radius] : Infinity,
  );
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const at = row * SolverManifold.Size;
    const depth = Math.min(before.separation, 0) - manifolds[at + SolverManifold.LeastSeparation];
    if (depth <= 0) continue;
    vector.load(bodies, a * SolverBody.Size + SolverBody.Spin);
    vector.sub(other.load(bodies, b * SolverBody.Size + SolverBody.Spin));
    const angle = Math.max(before.motion / radius, vector.length() * sim.settings.timeStep);
    const arm = Math.min((OVERCHARGE * depth) / angle, MOST_ARM * radius);
    if (angle > 0 && arm > LEAST_ARM * radius) manifolds[at + SolverManifold.RollingArm] += arm;
  }
}
