/**
 * A one-way body keeps a manifold only if that pushes the other body out on its solid side, and is shallow. A deep one is
 * of something that is on its way through.
 */
import { collide } from '../../collision/collide.js';
import { Collision, type Manifold } from '../../collision/collision.js';
import type { Sweep } from '../../collision/sweep/sweep.js';
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverManifold } from '../../solver/layout.js';
import { BodyFlag, BodyReal, ContactInt, NONE } from '../fields.js';
import { contactField, flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { firstManifold, nextManifold } from './manifolds.js';
import { motionOf } from '../bodies/pose.js';

/** The cosine of the steepest surface, against the direction, that still counts as the solid side: 60°. */
const SOLID_SIDE = 0.5;

const quaternion = new Quat();
const direction = new Vec3();
const outwards = new Vec3();
/** B's against A, in the coming step. */
const motion = new Vec3();
const probe = new Collision();
probe.cache = null;
probe.screen = screenOneWay;
/** The pair that `screenOneWay` is asked about. */
const pair = { sim: null as Simulation | null, a: 0, b: 0, deepest: 0, mostParting: 0, hasLetThrough: false };

export function isOneWay(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.SpecialSurface) !== 0 && !!sim.handles[id].settings.oneWay;
}

/** Whether a body is solid where its surface has this outward normal, in world space. */
export function isSolidSide(sim: Simulation, id: number, normal: Vec3): boolean {
  const { oneWay } = sim.handles[id].settings;
  if (!oneWay) return true;
  quaternion.load(sim.bodies.reals, id * BodyReal.Size + BodyReal.Quaternion).rotate(direction.copy(oneWay));
  return direction.dot(normal) > SOLID_SIDE;
}

/** Prepares `screenOneWay` for a contact. A load that has been held may stay as deep as it has sunk. */
export function beginOneWay(sim: Simulation, contact: number): void {
  const { reals } = sim.bodies;
  const a = contactField(sim, contact, ContactInt.Body);
  const b = contactField(sim, contact, ContactInt.Body + 1);
  let sunk = 0;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row))
    sunk = Math.max(sunk, -sim.solver.manifolds[row * SolverManifold.Size + SolverManifold.LeastSeparation]);
  pair.sim = sim;
  pair.a = a;
  pair.b = b;
  pair.hasLetThrough = false;
  // What is still coming out has not arrived, however shallow it is.
  pair.mostParting = firstManifold(sim, contact) === NONE ? sim.settings.fall + sim.settings.touch : Infinity;
  motionOf(reals, b * BodyReal.Size, motion).sub(motionOf(reals, a * BodyReal.Size, outwards));
  pair.deepest =
    sunk +
    Math.min(reals[a * BodyReal.Size + BodyReal.Tolerance], reals[b * BodyReal.Size + BodyReal.Tolerance]);
}

/** Empties a manifold that must not hold. */
export function screenOneWay(manifold: Manifold): void {
  const { normal, points, pointCount } = manifold;
  let holds =
    isSolidSide(pair.sim!, pair.a, normal) && isSolidSide(pair.sim!, pair.b, outwards.copy(normal).negate());
  holds &&= motion.dot(normal) <= pair.mostParting;
  for (let i = 0; i < pointCount; i++) holds &&= points[i].separation >= -pair.deepest;
  if (holds) return;
  manifold.pointCount = 0;
  pair.hasLetThrough = true;
}

/** Screens a collision's answer, and says whether anything has been let through since `beginOneWay`. */
export function endOneWay({ manifolds, manifoldCount }: Collision): boolean {
  for (let i = 0; i < manifoldCount; i++) screenOneWay(manifolds[i]);
  pair.sim = null;
  return pair.hasLetThrough;
}

/** Whether a swept pair meets on the solid side, at a `time` of impact. */
export function holdsAt(
  sim: Simulation,
  contact: number,
  sweepA: Sweep,
  sweepB: Sweep,
  time: number,
): boolean {
  beginOneWay(sim, contact);
  sweepA.transformAt(time, probe.transformA);
  sweepB.transformAt(time, probe.transformB);
  probe.margin = probe.slop =
    sim.bodies.reals[pair.a * BodyReal.Size + BodyReal.Tolerance] * sim.settings.slopShare;
  collide(sim.shapes[pair.a], sim.shapes[pair.b], probe);
  endOneWay(probe);
  for (let i = 0; i < probe.manifoldCount; i++) if (probe.manifolds[i].pointCount > 0) return true;
  return false;
}
