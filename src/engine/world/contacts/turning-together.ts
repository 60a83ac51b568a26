/**
 * Recycling for a pair that turns as one, as the boxes of a heap do in a drum. Seen from outside, it soon moves too far
 * for its manifolds. But while the smaller body has moved little as the larger sees it, those need only turn with the two.
 * Such a pair has no `RecycleDistance`, so it comes up in every step, and its `TurningDistance` runs down instead.
 */
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, SolverPoint } from '../../solver/layout.js';
import { BodyFlag, BodyReal, ContactReal, NONE } from '../fields.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { writeDrift } from './carriers.js';
import { firstManifold, nextManifold } from './manifolds.js';

/** Manifolds that would last this many steps as they are cost less to find anew than to turn in each. */
const LONG_LIFE = 5;

/** How each body turned in the last step. */
const largeTurn = new Quat();
const smallTurn = new Quat();
const largeFrame = new Transform();
const smallFrame = new Transform();
const previous = new Quat();
/** From the larger body's centre to the smaller's. */
const offset = new Vec3();
const slide = new Vec3();
const spin = new Vec3();
const normal = new Vec3();
const point = new Vec3();
const vector = new Vec3();
/** How far the smaller body's surface moves in a step, as the larger sees it. For speed they are fields, which V8 does not box. */
const slip = { last: 0, next: 0 };

function largerOf({ bodies: { reals } }: Simulation, a: number, b: number): number {
  return reals[a * BodyReal.Size + BodyReal.Radius] >= reals[b * BodyReal.Size + BodyReal.Radius] ? a : b;
}

/** A round body rolls out from under its contact points. A belt or a solid side must be looked at again as it turns. */
function keepsItsPoints(sim: Simulation, id: number): boolean {
  const isPlain = !(flagsOf(sim, id) & (BodyFlag.Axisymmetric | BodyFlag.SpecialSurface));
  return isPlain && sim.bodies.reals[id * BodyReal.Size + BodyReal.ArcRadius] > 0;
}

/** Fills `offset` and `slip.next`, from the velocities. */
function measureNextSlip(sim: Simulation, large: number, small: number): void {
  const { reals } = sim.bodies;
  const { bodies } = sim.solver;
  offset.load(reals, small * BodyReal.Size + BodyReal.Center);
  offset.sub(vector.load(reals, large * BodyReal.Size + BodyReal.Center));
  slide.cross(spin.load(bodies, large * SolverBody.Size + SolverBody.Spin), offset);
  slide.add(vector.load(bodies, large * SolverBody.Size + SolverBody.Velocity));
  const { x, y, z } = slide.sub(vector.load(bodies, small * SolverBody.Size + SolverBody.Velocity));
  spin.sub(vector.load(bodies, small * SolverBody.Size + SolverBody.Spin));
  const rate = Math.sqrt(spin.x * spin.x + spin.y * spin.y + spin.z * spin.z);
  const speed = Math.sqrt(x * x + y * y + z * z) + rate * reals[small * BodyReal.Size + BodyReal.Radius];
  slip.next = speed * sim.settings.timeStep;
}

function loadLastTurn(reals: Float64Array, id: number, out: Quat): void {
  previous.load(reals, id * BodyReal.Size + BodyReal.PreviousQuaternion).invert();
  out.product(out.load(reals, id * BodyReal.Size + BodyReal.Quaternion), previous);
}

/** Fills the two turns and `slip.last`, from the poses, which also show what pushing out an overlap has done. */
function measureLastSlip(reals: Float64Array, large: number, small: number): void {
  loadLastTurn(reals, large, largeTurn);
  loadLastTurn(reals, small, smallTurn);
  slide.load(reals, small * BodyReal.Size + BodyReal.PreviousCenter);
  slide.sub(vector.load(reals, large * BodyReal.Size + BodyReal.PreviousCenter));
  const { x, y, z } = largeTurn.rotate(slide).sub(offset);
  const between = previous.product(previous.copy(largeTurn).invert(), smallTurn);
  const angle = 2 * Math.sqrt(between.x * between.x + between.y * between.y + between.z * between.z);
  slip.last = Math.sqrt(x * x + y * y + z * z) + angle * reals[small * BodyReal.Size + BodyReal.Radius];
}

/** Whether a pair swings too far to last long on its `distance`, and most of that swing is common to both bodies. */
function turnsAsOne(sim: Simulation, at: number, a: number, b: number, distance: ContactReal): boolean {
  const { reals } = sim.bodies;
  const swing =
    reals[a * BodyReal.Size + BodyReal.TotalArcAhead] -
    reals[a * BodyReal.Size + BodyReal.TotalArc] +
    (reals[b * BodyReal.Size + BodyReal.TotalArcAhead] - reals[b * BodyReal.Size + BodyReal.TotalArc]);
  if (LONG_LIFE * swing <= sim.contacts.reals[at + distance]) return false;
  const large = largerOf(sim, a, b);
  measureNextSlip(sim, large, a + b - large);
  return 2 * slip.next <= swing;
}

/** For a pair that has just been collided and given its `RecycleDistance`. */
export function startTurning(sim: Simulation, contact: number, a: number, b: number): void {
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const distance = reals[at + ContactReal.RecycleDistance];
  if (!keepsItsPoints(sim, a) || !keepsItsPoints(sim, b)) return;
  if (!turnsAsOne(sim, at, a, b, ContactReal.RecycleDistance) || 2 * slip.next > distance) return;
  reals[at + ContactReal.TurningDistance] = distance;
  reals[at + ContactReal.RecycleDistance] = 0;
}

/**
 * The normal turns with the larger body, and each point with the smaller. The larger's anchor is then put under the point
 * again: left on the old place, it would give a load that has slid the velocity of that place.
 */
function turnManifold(sim: Simulation, at: number, isLargeA: boolean): void {
  const { manifolds, manifoldInts } = sim.solver;
  const onLarge = isLargeA ? SolverPoint.AnchorA : SolverPoint.AnchorB;
  const onSmall = isLargeA ? SolverPoint.AnchorB : SolverPoint.AnchorA;
  largeFrame.rotate(normal, normal.load(manifolds, at + SolverManifold.Normal));
  normal.store(manifolds, at + SolverManifold.Normal);
  largeFrame.rotate(vector, vector.load(manifolds, at + SolverManifold.SlideImpulse));
  vector.store(manifolds, at + SolverManifold.SlideImpulse);
  if (!isLargeA) normal.negate();
  const end = at + SolverManifold.Points + manifoldInts[at + SolverManifold.PointCount] * SolverPoint.Size;
  let least = Infinity;
  for (let word = at + SolverManifold.Points; word < end; word += SolverPoint.Size) {
    smallFrame.rotate(point, point.load(manifolds, word + onSmall)).store(manifolds, word + onSmall);
    largeFrame.rotate(vector, vector.load(manifolds, word + onLarge));
    const separation = vector.difference(point.add(offset), vector).dot(normal);
    point.addScaled(normal, -separation).store(manifolds, word + onLarge);
    manifolds[word + SolverPoint.Separation] = separation;
    if (separation < least) least = separation;
  }
  manifolds[at + SolverManifold.LeastSeparation] = least;
}

/** Takes a pair's manifolds through the step just made. Returns false if it must be collided anew instead. */
export function turnManifolds(sim: Simulation, contact: number, a: number, b: number): boolean {
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const isTurning =
    reals[at + ContactReal.TurningDistance] > 0 && reals[at + ContactReal.RecycleDistance] === 0;
  if (!isTurning || !turnsAsOne(sim, at, a, b, ContactReal.TurningDistance)) return false;
  const large = largerOf(sim, a, b);
  measureLastSlip(sim.bodies.reals, large, a + b - large);
  if ((reals[at + ContactReal.TurningDistance] -= slip.last) <= slip.next) return false;
  largeFrame.setRotation(largeTurn);
  smallFrame.setRotation(smallTurn);
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    turnManifold(sim, row * SolverManifold.Size, large === a);
    writeDrift(sim, contact, row * SolverManifold.Size);
  }
  return true;
}
