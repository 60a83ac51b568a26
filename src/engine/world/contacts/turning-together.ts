/**
 * Recycling for a pair that turns as one, as the boxes of a heap do in a drum. Seen from outside, it soon moves too far
 * for its manifolds. But seen from the larger body it moves little, so they are recycled in that body's frame: after each
 * step they turn with it. Such a pair has a `RecycleDistance` of 0, which brings it up in every step, and its
 * `TurningDistance` runs down instead.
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

/** How a pair moves. For speed it is one object that is filled in, so that no double is boxed. */
const pair = {
  large: 0,
  small: 0,
  /** From the larger body's centre to the smaller's. */
  offset: new Vec3(),
  /** How far turning moves the two surfaces in the next step, seen from outside. */
  swing: 0,
  /** How far the smaller body's surface moves as the larger sees it, in the next step and in the last. */
  nextSlip: 0,
  lastSlip: 0,
  /** In the last step: the larger body's turn, and the smaller's beyond that, as axis times angle. */
  frame: new Transform(),
  roll: new Vec3(),
};

const largeTurn = new Quat();
const smallTurn = new Quat();
const previous = new Quat();
const slide = new Vec3();
const spin = new Vec3();
const normal = new Vec3();
const lever = new Vec3();
const point = new Vec3();
const vector = new Vec3();

function measureSwing(reals: Float64Array, a: number, b: number): void {
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  const ahead = reals[atA + BodyReal.TotalArcAhead] + reals[atB + BodyReal.TotalArcAhead];
  pair.swing = ahead - (reals[atA + BodyReal.TotalArc] + reals[atB + BodyReal.TotalArc]);
}

/** From the velocities. */
function measureNextStep(sim: Simulation, a: number, b: number): void {
  const { reals } = sim.bodies;
  const { bodies } = sim.solver;
  const isLargeA = reals[a * BodyReal.Size + BodyReal.Radius] >= reals[b * BodyReal.Size + BodyReal.Radius];
  const large = (pair.large = isLargeA ? a : b);
  const small = (pair.small = isLargeA ? b : a);
  const { offset } = pair;
  offset.load(reals, small * BodyReal.Size + BodyReal.Center);
  offset.sub(vector.load(reals, large * BodyReal.Size + BodyReal.Center));
  slide.cross(spin.load(bodies, large * SolverBody.Size + SolverBody.Spin), offset);
  slide.add(vector.load(bodies, large * SolverBody.Size + SolverBody.Velocity));
  const { x, y, z } = slide.sub(vector.load(bodies, small * SolverBody.Size + SolverBody.Velocity));
  spin.sub(vector.load(bodies, small * SolverBody.Size + SolverBody.Spin));
  const rate = Math.sqrt(spin.x * spin.x + spin.y * spin.y + spin.z * spin.z);
  const speed = Math.sqrt(x * x + y * y + z * z) + rate * reals[small * BodyReal.Size + BodyReal.Radius];
  pair.nextSlip = speed * sim.settings.timeStep;
}

function loadLastTurn(reals: Float64Array, id: number, out: Quat): Quat {
  previous.load(reals, id * BodyReal.Size + BodyReal.PreviousQuaternion).invert();
  return out.product(out.load(reals, id * BodyReal.Size + BodyReal.Quaternion), previous);
}

/** From the poses, which also show what pushing out an overlap has done. It follows `measureNextStep`. */
function measureLastStep(reals: Float64Array): void {
  const { large, small, frame, roll } = pair;
  frame.setRotation(loadLastTurn(reals, large, largeTurn));
  const turn = smallTurn.product(loadLastTurn(reals, small, smallTurn), largeTurn.invert());
  // For a small turn, a quaternion's vector is half the axis times the angle.
  roll.x = 2 * turn.w * turn.x;
  roll.y = 2 * turn.w * turn.y;
  roll.z = 2 * turn.w * turn.z;
  const angle = 2 * Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
  slide.load(reals, small * BodyReal.Size + BodyReal.PreviousCenter);
  slide.sub(vector.load(reals, large * BodyReal.Size + BodyReal.PreviousCenter));
  const { x, y, z } = frame.rotate(slide, slide).sub(pair.offset);
  pair.lastSlip = Math.sqrt(x * x + y * y + z * z) + angle * reals[small * BodyReal.Size + BodyReal.Radius];
}

/** For a pair that has just been collided and given its `RecycleDistance`. That must be likely to last for two steps. */
export function considerTurning(sim: Simulation, contact: number, a: number, b: number): void {
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const distance = reals[at + ContactReal.RecycleDistance];
  measureSwing(sim.bodies.reals, a, b);
  // A belt or a solid side has a direction of its own, which must be looked at again.
  if (LONG_LIFE * pair.swing <= distance || (flagsOf(sim, a) | flagsOf(sim, b)) & BodyFlag.SpecialSurface)
    return;
  measureNextStep(sim, a, b);
  if (2 * pair.nextSlip > Math.min(distance, pair.swing)) return;
  reals[at + ContactReal.TurningDistance] = distance;
  reals[at + ContactReal.RecycleDistance] = 0;
}

/**
 * As on a fixed floor, a point keeps its place beside the smaller body's centre, so that a ball can roll, and its
 * separation follows that body's roll to first order. The larger body's anchor is put under the point again: left on the
 * old place, it would give a load that has slid the velocity of that place.
 */
function turnManifold(sim: Simulation, at: number, isLargeA: boolean): void {
  const { manifolds, manifoldInts } = sim.solver;
  const { frame, offset, roll } = pair;
  const onLarge = isLargeA ? SolverPoint.AnchorA : SolverPoint.AnchorB;
  const onSmall = isLargeA ? SolverPoint.AnchorB : SolverPoint.AnchorA;
  frame.rotate(normal, normal.load(manifolds, at + SolverManifold.Normal));
  normal.store(manifolds, at + SolverManifold.Normal);
  frame.rotate(vector, vector.load(manifolds, at + SolverManifold.SlideImpulse));
  vector.store(manifolds, at + SolverManifold.SlideImpulse);
  if (!isLargeA) normal.negate();
  // A point at r rises by n · (roll × r), which is r · (n × roll).
  lever.cross(normal, roll);
  const end = at + SolverManifold.Points + manifoldInts[at + SolverManifold.PointCount] * SolverPoint.Size;
  let least = Infinity;
  for (let word = at + SolverManifold.Points; word < end; word += SolverPoint.Size) {
    frame.rotate(point, point.load(manifolds, word + onSmall)).store(manifolds, word + onSmall);
    frame.rotate(vector, vector.load(manifolds, word + onLarge));
    const rise = point.dot(lever);
    const separation = vector.difference(point.add(offset), vector).dot(normal) + rise;
    point.addScaled(normal, -separation).store(manifolds, word + onLarge);
    manifolds[word + SolverPoint.Separation] = separation;
    if (separation < least) least = separation;
  }
  manifolds[at + SolverManifold.LeastSeparation] = least;
}

/**
 * Takes the manifolds of a pair that comes up in every step through the one just made, and says whether they hold for
 * the next. Those that do not are turned all the same. The solver's separations leave out a carrier's turn within the
 * step, and `missed-overlap.ts` would take that error for an overlap, and brake a can that rolls on a turntable.
 */
export function turnManifolds(sim: Simulation, contact: number, a: number, b: number): boolean {
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const areBothMoving = flagsOf(sim, a) & flagsOf(sim, b) & BodyFlag.Awake;
  if (reals[at + ContactReal.RecycleDistance] !== 0 || !areBothMoving) return false;
  measureSwing(sim.bodies.reals, a, b);
  measureNextStep(sim, a, b);
  measureLastStep(sim.bodies.reals);
  const distance = reals[at + ContactReal.TurningDistance];
  const isWorthIt = LONG_LIFE * pair.swing > distance && 2 * pair.nextSlip <= pair.swing;
  const holds = isWorthIt && pair.lastSlip + pair.nextSlip < distance;
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    turnManifold(sim, row * SolverManifold.Size, pair.large === a);
    if (holds) writeDrift(sim, contact, row * SolverManifold.Size);
  }
  reals[at + ContactReal.TurningDistance] -= pair.lastSlip;
  return holds;
}
