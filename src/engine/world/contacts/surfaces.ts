/** What a manifold takes from its two bodies: friction, restitution, and the way that one carries the other. */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { CombineRule } from '../bodies/body-options.js';
import { COMBINE_RULES } from '../bodies/body-settings.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, ContactReal, NONE } from '../fields.js';
import { contactField, flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** In radians a second. On a support that turns more slowly, a load creeps by under 6 mm a minute with no help. */
const LEAST_CARRYING_SPIN = 0.01;
/** A dynamic body carries one that is this many times smaller. */
const CARRIER_SIZE = 2;

const COMBINE: Record<CombineRule, (a: number, b: number) => number> = {
  average: (a, b) => (a + b) / 2,
  min: Math.min,
  multiply: (a, b) => a * b,
  max: Math.max,
};

const spin = new Vec3();
const drift = new Vec3();
const vector = new Vec3();

function applyRule(
  sim: Simulation,
  a: number,
  b: number,
  name: 'friction' | 'restitution',
  at: number,
): void {
  const first = sim.handles[a].settings;
  const second = sim.handles[b].settings;
  const key = name === 'friction' ? 'frictionRule' : 'restitutionRule';
  const rank = Math.max(COMBINE_RULES.indexOf(first[key]!), COMBINE_RULES.indexOf(second[key]!));
  if (rank >= 0) sim.solver.manifolds[at] = COMBINE[COMBINE_RULES[rank]](first[name], second[name]);
}

/** The radius in rolling friction is how far the surface is from the centre of the smaller dynamic body. */
function writeRolling(sim: Simulation, at: number, a: number, b: number): void {
  const { manifolds } = sim.solver;
  const { reals } = sim.bodies;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  const rolling = Math.max(reals[atA + BodyReal.RollingFriction], reals[atB + BodyReal.RollingFriction]);
  const isSmaller = reals[atA + BodyReal.Radius] < reals[atB + BodyReal.Radius];
  const isA = flagsOf(sim, a) & BodyFlag.Dynamic && (isSmaller || !(flagsOf(sim, b) & BodyFlag.Dynamic));
  vector.load(manifolds, at + SolverManifold.Points + (isA ? SolverPoint.AnchorA : SolverPoint.AnchorB));
  manifolds[at + SolverManifold.RollingArm] =
    rolling * Math.abs(vector.dot(spin.load(manifolds, at + SolverManifold.Normal)));
}

/** Which of a pair carries the other: a kinematic body, or a far larger one that touches it. Otherwise `NONE`. */
function carrierOf(sim: Simulation, contact: number, a: number, b: number): number {
  const flagsA = flagsOf(sim, a);
  const flagsB = flagsOf(sim, b);
  if (!(flagsA & flagsB & BodyFlag.Dynamic))
    return flagsA & BodyFlag.Kinematic ? a : flagsB & BodyFlag.Kinematic ? b : NONE;
  if (!(contactField(sim, contact, ContactInt.Flags) & ContactFlag.Touching)) return NONE;
  const radiusA = sim.bodies.reals[a * BodyReal.Size + BodyReal.Radius];
  const radiusB = sim.bodies.reals[b * BodyReal.Size + BodyReal.Radius];
  return radiusA > CARRIER_SIZE * radiusB ? a : radiusB > CARRIER_SIZE * radiusA ? b : NONE;
}

/**
 * A load that moves at v against a carrier's centre comes to places where the carrier's own velocity differs, at the
 * rate ω × v. Its manifold is not recycled, since old anchors would point to the velocity of an old place.
 */
function writeDrift(sim: Simulation, contact: number, at: number, carrier: number): void {
  const { bodies, manifolds, manifoldInts } = sim.solver;
  spin.load(bodies, carrier * SolverBody.Size + SolverBody.Spin);
  if (spin.lengthSquared() <= LEAST_CARRYING_SPIN * LEAST_CARRYING_SPIN) return;
  const a = manifoldInts[at + SolverManifold.BodyA];
  const b = manifoldInts[at + SolverManifold.BodyB];
  drift.load(bodies, b * SolverBody.Size + SolverBody.Velocity);
  drift.cross(spin, drift.sub(vector.load(bodies, a * SolverBody.Size + SolverBody.Velocity)));
  // That rate turns too. Taken a third of the way through the step, it brings the load to the right place.
  const halfSubstep = sim.bodies.reals[(a + b - carrier) * BodyReal.Size + BodyReal.Substep] / 2;
  drift.addScaled(vector.cross(spin, drift), sim.settings.timeStep / 3 + halfSubstep);
  drift.store(manifolds, at + SolverManifold.Drift);
  sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = 0;
}

/** `at` is a manifold of the contact, whose points have been written. Most pairs need no rule, rolling or drift. */
export function writeSurfaces(sim: Simulation, contact: number, at: number): void {
  const { manifolds, manifoldInts } = sim.solver;
  const { reals } = sim.bodies;
  const a = (manifoldInts[at + SolverManifold.BodyA] = contactField(sim, contact, ContactInt.Body));
  const b = (manifoldInts[at + SolverManifold.BodyB] = contactField(sim, contact, ContactInt.Body + 1));
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  manifolds[at + SolverManifold.Anchored] = flagsOf(sim, a) & flagsOf(sim, b) & BodyFlag.Dynamic ? 0 : 1;
  manifolds[at + SolverManifold.Friction] = Math.sqrt(
    reals[atA + BodyReal.Friction] * reals[atB + BodyReal.Friction],
  );
  manifolds[at + SolverManifold.Restitution] = Math.max(
    reals[atA + BodyReal.Restitution],
    reals[atB + BodyReal.Restitution],
  );
  if ((flagsOf(sim, a) | flagsOf(sim, b)) & BodyFlag.HasRule) {
    applyRule(sim, a, b, 'friction', at + SolverManifold.Friction);
    applyRule(sim, a, b, 'restitution', at + SolverManifold.Restitution);
  }
  const flags = contact * ContactInt.Size + ContactInt.Flags;
  sim.contacts.ints[flags] &= ~ContactFlag.Bouncy;
  if (manifolds[at + SolverManifold.Restitution] > 0) sim.contacts.ints[flags] |= ContactFlag.Bouncy;

  for (let axis = 0; axis < 3; axis++) manifolds[at + SolverManifold.Drift + axis] = 0;
  if (reals[atA + BodyReal.RollingFriction] + reals[atB + BodyReal.RollingFriction] > 0)
    writeRolling(sim, at, a, b);
  else if (manifolds[at + SolverManifold.RollingArm] > 0) {
    manifolds[at + SolverManifold.RollingArm] = 0;
    vector.set(0, 0, 0).store(manifolds, at + SolverManifold.RollImpulse);
  }
  const carrier = carrierOf(sim, contact, a, b);
  if (carrier !== NONE) writeDrift(sim, contact, at, carrier);
}
