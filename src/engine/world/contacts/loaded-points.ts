/**
 * What a pair's old manifolds tell its new ones, so that finding them anew does not feed a resting body energy.
 *
 * A body that rocks or wobbles comes down on a point that its manifold lacks, and sinks in by a depth d before that is
 * found. It is then pushed out at no cost, which gives it the work N d under a load N: enough to keep a coin stirring
 * for ever. Had the point been known, that work would have come out of the body's turning. So the next manifold takes
 * it from there, as rolling friction with the arm d / θ, where θ is the angle through which that manifold will last.
 */
import { type Collision, MAX_POINTS } from '../../collision/collision.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, SolverPoint } from '../../solver/layout.js';
import { BodyFlag, BodyReal, ContactReal, NONE } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { firstManifold, nextManifold } from './manifolds.js';

/**
 * Only the deepest point is measured, and a pair is collided anew after about a quarter of the turning that its recycle
 * distance would allow, since travel counts too. So the arm is made this many times longer.
 */
const OVERCHARGE = 8;
/** As shares of the body's radius. A shorter arm is not worth solving, and a longer one comes from a blow. */
const LEAST_ARM = 0.004;
const MOST_ARM = 0.1;

const vector = new Vec3();
const other = new Vec3();
/** The least separation among the points that were last listed. */
const loaded = { separation: 0 };

/** Tells a collision where the contact's manifolds bore a load in the last step. */
export function listLoadedPoints(sim: Simulation, contact: number, b: number, collision: Collision): void {
  const { manifolds, manifoldInts } = sim.solver;
  collision.loadedCount = loaded.separation = 0;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const at = row * SolverManifold.Size;
    if (manifolds[at + SolverManifold.TotalImpulse] === 0) continue;
    loaded.separation = Math.min(loaded.separation, manifolds[at + SolverManifold.LeastSeparation]);
    vector.load(sim.bodies.reals, b * BodyReal.Size + BodyReal.Center);
    for (let i = 0; i < manifoldInts[at + SolverManifold.PointCount]; i++) {
      const point = at + SolverManifold.Points + i * SolverPoint.Size;
      if (manifolds[point + SolverPoint.TotalImpulse] > 0 && collision.loadedCount < MAX_POINTS)
        collision.loaded[collision.loadedCount++].load(manifolds, point + SolverPoint.AnchorB).add(vector);
    }
  }
}

/** Gives the new manifolds of a pair that bore a load the rolling friction that makes up for what the old ones missed. */
export function chargeMissedOverlap(sim: Simulation, contact: number, a: number, b: number): void {
  const { manifolds, bodies } = sim.solver;
  const { reals } = sim.bodies;
  const lifetime = sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance];
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const at = row * SolverManifold.Size;
    const depth = OVERCHARGE * (loaded.separation - manifolds[at + SolverManifold.LeastSeparation]);
    if (depth <= LEAST_ARM * lifetime) continue;
    const radius = Math.min(
      flagsOf(sim, a) & BodyFlag.Dynamic ? reals[a * BodyReal.Size + BodyReal.Radius] : Infinity,
      flagsOf(sim, b) & BodyFlag.Dynamic ? reals[b * BodyReal.Size + BodyReal.Radius] : Infinity,
    );
    vector.load(bodies, a * SolverBody.Size + SolverBody.Spin);
    vector.sub(other.load(bodies, b * SolverBody.Size + SolverBody.Spin));
    const arc = Math.max(lifetime, vector.length() * sim.settings.timeStep * radius);
    if (arc > 0 && depth > LEAST_ARM * arc)
      manifolds[at + SolverManifold.RollingArm] += radius * Math.min(depth / arc, MOST_ARM);
  }
}
