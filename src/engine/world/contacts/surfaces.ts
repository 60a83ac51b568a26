/** What a manifold takes from its two bodies: friction, rolling friction, restitution and a belt's speed. */
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { CombineRule } from '../bodies/body-options.js';
import { COMBINE_RULES } from '../bodies/body-settings.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt } from '../fields.js';
import { contactField, flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { optionsOfPart } from '../../shapes/part-options.js';
import { beltVelocityOf } from './belts.js';
import { partUnder } from './point-parts.js';

type Coefficient = 'friction' | 'restitution';

export const COMBINE: Record<CombineRule, (a: number, b: number) => number> = {
  average: (a, b) => (a + b) / 2,
  min: Math.min,
  multiply: (a, b) => a * b,
  max: Math.max,
};

const normal = new Vec3();
const vector = new Vec3();

/** A body's friction or restitution on one of its parts. */
export function coefficientOf(sim: Simulation, id: number, part: number, name: Coefficient): number {
  return optionsOfPart(sim.shapes[id], part)[name] ?? sim.handles[id].settings[name];
}

function combine(sim: Simulation, row: number, a: number, b: number, name: Coefficient): number {
  const first = coefficientOf(sim, a, partUnder(sim, row, 0, 0), name);
  const second = coefficientOf(sim, b, partUnder(sim, row, 0, 1), name);
  const key = name === 'friction' ? 'frictionRule' : 'restitutionRule';
  const rank = Math.max(
    COMBINE_RULES.indexOf(sim.handles[a].settings[key]!),
    COMBINE_RULES.indexOf(sim.handles[b].settings[key]!),
  );
  if (rank >= 0) return COMBINE[COMBINE_RULES[rank]](first, second);
  return name === 'friction' ? Math.sqrt(first * second) : Math.max(first, second);
}

function writeSpecial(sim: Simulation, at: number, a: number, b: number): void {
  const { manifolds } = sim.solver;
  const row = at / SolverManifold.Size;
  manifolds[at + SolverManifold.Friction] = combine(sim, row, a, b, 'friction');
  manifolds[at + SolverManifold.Restitution] = combine(sim, row, a, b, 'restitution');
  beltVelocityOf(sim, a, vector)
    .sub(beltVelocityOf(sim, b, normal))
    .store(manifolds, at + SolverManifold.Belt);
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

/** `at` is a manifold of the contact, whose points and parts have been written. Most pairs need no rule or rolling. */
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
  if ((flagsOf(sim, a) | flagsOf(sim, b)) & BodyFlag.SpecialSurface) writeSpecial(sim, at, a, b);
  else for (let axis = 0; axis < 3; axis++) manifolds[at + SolverManifold.Belt + axis] = 0;
  const flags = contact * ContactInt.Size + ContactInt.Flags;
  if (manifolds[at + SolverManifold.Restitution] > 0) sim.contacts.ints[flags] |= ContactFlag.Bouncy;

  if (reals[atA + BodyReal.RollingFriction] + reals[atB + BodyReal.RollingFriction] > 0)
    writeRolling(sim, at, a, b);
  else if (manifolds[at + SolverManifold.RollingArm] > 0) {
    manifolds[at + SolverManifold.RollingArm] = 0;
    vector.set(0, 0, 0).store(manifolds, at + SolverManifold.RollImpulse);
  }
}
