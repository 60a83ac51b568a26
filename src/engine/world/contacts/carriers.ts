/** A turntable or a drum carries its load along a curve, which the solver follows by a manifold's `Drift`. */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, SolverPoint } from '../../solver/layout.js';
import type { IntList } from '../../storage/int-list.js';
import { divideByMass } from '../bodies/inertia.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, ContactReal, NONE } from '../fields.js';
import { contactField, flagsOf, levelOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** In radians a second. On a support that turns more slowly, a load creeps by under 6 mm a minute with no help. */
const LEAST_CARRYING_SPIN = 0.01;
/** A dynamic body carries one that is this many times smaller, while it turns by less than so many radians a step. */
const CARRIER_SIZE = 2;
const MOST_CARRYING_TURN = 0.5;
/** Two bodies turn as one if their spins are above this, in radians a second, and differ by less than a share. */
const LEAST_SHARED_SPIN = 0.1;
const MOST_SLIP = 0.1;

const spin = new Vec3();
const drift = new Vec3();
const vector = new Vec3();
const push = new Vec3();

/** Of two dynamic bodies, the one that is harder to turn. A pencil is longer than a marble, but does not carry it. */
function steadierOf({ bodies: { reals } }: Simulation, a: number, b: number): number {
  const ofA = vector.load(reals, a * BodyReal.Size + BodyReal.Moments);
  const ofB = drift.load(reals, b * BodyReal.Size + BodyReal.Moments);
  return Math.min(ofA.x, ofA.z) > Math.min(ofB.x, ofB.z) ? a : b;
}

/** Whether two bodies turn as one, as a stack does on a turntable. */
function turnAsOne({ solver: { bodies } }: Simulation, a: number, b: number): boolean {
  const { x, y, z } = spin.load(bodies, a * SolverBody.Size + SolverBody.Spin);
  const rate = Math.sqrt(x * x + y * y + z * z);
  const slip = vector.load(bodies, b * SolverBody.Size + SolverBody.Spin).sub(spin);
  return (
    Math.abs(slip.x) + Math.abs(slip.y) + Math.abs(slip.z) < MOST_SLIP * rate && rate > LEAST_SHARED_SPIN
  );
}

function dwarfs({ bodies: { reals } }: Simulation, a: number, b: number): boolean {
  return (
    reals[a * BodyReal.Size + BodyReal.Radius] > CARRIER_SIZE * reals[b * BodyReal.Size + BodyReal.Radius]
  );
}

/** The steadier of two dynamic bodies, if it is far larger or the two turn as one. Otherwise `NONE`. */
function dynamicCarrierOf(sim: Simulation, a: number, b: number): number {
  const areOne = turnAsOne(sim, a, b);
  if (!areOne && !dwarfs(sim, a, b) && !dwarfs(sim, b, a)) return NONE;
  const steadier = steadierOf(sim, a, b);
  const { x, y, z } = spin.load(sim.solver.bodies, steadier * SolverBody.Size + SolverBody.Spin);
  const isSlow = Math.sqrt(x * x + y * y + z * z) * sim.settings.timeStep <= MOST_CARRYING_TURN;
  return isSlow && (areOne || dwarfs(sim, steadier, a + b - steadier)) ? steadier : NONE;
}

/** Which of a pair carries the other: a kinematic body, or a dynamic one that touches it. Otherwise `NONE`. */
function carrierOf(sim: Simulation, contact: number, a: number, b: number): number {
  const flagsA = flagsOf(sim, a);
  const flagsB = flagsOf(sim, b);
  if (!(flagsA & flagsB & BodyFlag.Dynamic))
    return flagsA & BodyFlag.Kinematic ? a : flagsB & BodyFlag.Kinematic ? b : NONE;
  return contactField(sim, contact, ContactInt.Flags) & ContactFlag.Touching
    ? dynamicCarrierOf(sim, a, b)
    : NONE;
}

/**
 * A load that moves at v against a carrier's centre comes to places where the carrier's own velocity differs, at the
 * rate ω × v. Its manifold is not recycled as it stands, since old anchors would point to the velocity of an old place.
 */
export function writeDrift(sim: Simulation, contact: number, at: number): void {
  const { bodies, manifolds, manifoldInts } = sim.solver;
  const a = manifoldInts[at + SolverManifold.BodyA];
  const b = manifoldInts[at + SolverManifold.BodyB];
  const flags = contact * ContactInt.Size + ContactInt.Flags;
  sim.contacts.ints[flags] &= ~ContactFlag.OnDynamicCarrier;
  for (let axis = 0; axis < 3; axis++) manifolds[at + SolverManifold.Drift + axis] = 0;
  const carrier = carrierOf(sim, contact, a, b);
  if (carrier === NONE) return;
  spin.load(bodies, carrier * SolverBody.Size + SolverBody.Spin);
  if (spin.lengthSquared() <= LEAST_CARRYING_SPIN * LEAST_CARRYING_SPIN) return;
  drift.load(bodies, b * SolverBody.Size + SolverBody.Velocity);
  drift.cross(spin, drift.sub(vector.load(bodies, a * SolverBody.Size + SolverBody.Velocity)));
  // That rate turns too. Taken a third of the way through the step, it brings the load to the right place.
  const halfSubstep = sim.bodies.reals[(a + b - carrier) * BodyReal.Size + BodyReal.Substep] / 2;
  drift.addScaled(vector.cross(spin, drift), sim.settings.timeStep / 3 + halfSubstep);
  drift.store(manifolds, at + SolverManifold.Drift);
  sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = 0;
  if (flagsOf(sim, carrier) & BodyFlag.Dynamic) sim.contacts.ints[flags] |= ContactFlag.OnDynamicCarrier;
}

/** The lasting part of what a manifold has just given its body B: the last substep's impulse, for the whole step. */
function steadyImpulse(sim: Simulation, at: number, substeps: number, out: Vec3): Vec3 {
  const { manifolds, manifoldInts } = sim.solver;
  let last = 0;
  for (let i = 0; i < manifoldInts[at + SolverManifold.PointCount]; i++)
    last += manifolds[at + SolverManifold.Points + i * SolverPoint.Size + SolverPoint.Impulse];
  out.load(manifolds, at + SolverManifold.Normal).scale(last);
  out.add(vector.load(manifolds, at + SolverManifold.SlideImpulse));
  return out.scale(last > 0 ? Math.min(substeps, manifolds[at + SolverManifold.TotalImpulse] / last) : 0);
}

/**
 * The solver lets a load push its carrier at the place where it began the step, though on average it is half its travel
 * farther on. That would spin a free drum up without end, so the carrier is given the torque that was missed.
 */
export function brakeCarriers(sim: Simulation, rows: IntList): void {
  const { bodies, manifoldInts } = sim.solver;
  for (let i = 0; i < rows.length; i++) {
    const at = rows.items[i] * SolverManifold.Size;
    const a = manifoldInts[at + SolverManifold.BodyA];
    const b = manifoldInts[at + SolverManifold.BodyB];
    const carrier = steadierOf(sim, a, b);
    const { substeps } = sim.settings.levels[levelOf(sim, carrier)];
    steadyImpulse(sim, at, substeps, push);
    drift.load(bodies, b * SolverBody.Size + SolverBody.Travel);
    drift.sub(vector.load(bodies, a * SolverBody.Size + SolverBody.Travel));
    // Impulses come before a substep's travel, so the true share is 1 − 1/n, give or take θ². This errs towards a loss.
    const { x, y, z } = vector.load(bodies, carrier * SolverBody.Size + SolverBody.Turn);
    drift.scale((1 - 0.5 / substeps + x * x + y * y + z * z) / 2);
    divideByMass(sim, carrier, vector.set(0, 0, 0), spin.cross(push, drift));
    spin.add(vector.load(bodies, carrier * SolverBody.Size + SolverBody.Spin));
    spin.store(bodies, carrier * SolverBody.Size + SolverBody.Spin);
  }
}
