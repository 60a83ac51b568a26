/** What a manifold takes from its two bodies: friction, rolling friction and restitution. */
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { CombineRule } from '../bodies/body-options.js';
import { COMBINE_RULES } from '../bodies/body-settings.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt } from '../fields.js';
import { contactField, flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

const COMBINE: Record<CombineRule, (a: number, b: number) => number> = {
  average: (a, b) => (a + b) / 2,
  min: Math.min,
  multiply: (a, b) => a * b,
  max: Math.max,
};

const normal = new Vec3();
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
    rolling * Math.abs(vector.dot(normal.load(manifolds, at + SolverManifold.Normal)));
}

/** `at` is a manifold of the contact, whose points have been written. Most pairs need no rule or rolling. */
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

  if (reals[atA + BodyReal.RollingFriction] + reals[atB + BodyReal.RollingFriction] > 0)
    writeRolling(sim, at, a, b);
  else if (manifolds[at + SolverManifold.RollingArm] > 0) {
    manifolds[at + SolverManifold.RollingArm] = 0;
    vector.set(0, 0, 0).store(manifolds, at + SolverManifold.RollImpulse);
  }
}
