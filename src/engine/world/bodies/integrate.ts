/** Takes the solver's result, a change of pose in single precision, into the bodies' poses in doubles. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import type { IntList } from '../../storage/int-list.js';
import { expireContacts } from '../contacts/pairs.js';
import { updateBounds } from './fat-bounds.js';
import { BodyFlag, BodyReal } from '../fields.js';
import { alignInertia } from './inertia.js';
import { arrive } from './move-target.js';
import { motionOf, rememberPose, storeCenter } from './pose.js';
import { flagsOf, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { addRest, addStay } from '../islands/rest.js';
import { clearForces, loadVelocity, storeVelocity } from './velocity.js';
import { tiltOf } from './axial-motion.js';
import { endTumble } from './tumblers.js';
import { turnWithInertia } from './free-rotation.js';

/** A body that moves faster than this many times the speed of rest is doing more than trembling. */
const TREMBLING_SPEED = 16;

const travel = new Vec3();
const turn = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const point = new Vec3();
const change = new Quat();
const quaternion = new Quat();

function takeMotion(sim: Simulation, id: number): void {
  const { bodies } = sim.solver;
  const at = id * SolverBody.Size;
  travel.load(bodies, at + SolverBody.Travel);
  turn.load(bodies, at + SolverBody.Turn);
  for (let word = SolverBody.Travel; word < SolverBody.FreeVelocity; word++) bodies[at + word] = 0;
  // Should the solver ever overflow, the body stays where it was.
  const size = travel.x + travel.y + travel.z + turn.x + turn.y + turn.z;
  if (!(Math.abs(size) < Infinity)) travel.copy(turn.set(0, 0, 0));
}

/** Applies `travel`, and `turn` as the rotation `change`. A body that has neither is not touched, so that rounding cannot make it drift. */
function move(reals: Float64Array, at: number): void {
  const isTurning = !turn.isZero();
  if (!isTurning && travel.isZero()) return;
  quaternion.load(reals, at + BodyReal.Quaternion);
  if (isTurning) quaternion.product(change, quaternion).normalize();
  storeCenter(reals, at, point.load(reals, at + BodyReal.Center).add(travel), quaternion);
}

/**
 * Adds this step to `TotalArc`, and counts the time for which no point of the body has moved, or is about to move,
 * noticeably. Returns whether it moved so far that it must be swept.
 */
function measureMotion(sim: Simulation, id: number): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const { timeStep, restShare, canSleep } = sim.settings;
  const tilt = tiltOf(sim, id, turn, point);
  const swing =
    Math.sqrt(tilt.x * tilt.x + tilt.y * tilt.y + tilt.z * tilt.z) * reals[at + BodyReal.ArcRadius];
  reals[at + BodyReal.StepArc] = swing;
  reals[at + BodyReal.TotalArc] += swing;

  const radius = reals[at + BodyReal.Radius];
  const distance = Math.sqrt(travel.x * travel.x + travel.y * travel.y + travel.z * travel.z);
  const angle = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
  const speed = Math.sqrt(linear.x * linear.x + linear.y * linear.y + linear.z * linear.z);
  const spin = Math.sqrt(angular.x * angular.x + angular.y * angular.y + angular.z * angular.z);
  const allowed = flagsOf(sim, id) & BodyFlag.Dynamic ? restShare * reals[at + BodyReal.Tolerance] : 0;
  const motion = Math.max(distance + angle * radius, (speed + spin * radius) * timeStep);
  if (motion > allowed) reals[at + BodyReal.RestTime] = 0;
  // Its recycled contacts are found anew once, so that it rests on its true shape.
  else if (addRest(sim, id, linear, angular)) expireContacts(sim, id, false);
  if (canSleep && motion <= TREMBLING_SPEED * allowed) addStay(sim, id);
  else reals[at + BodyReal.StayTime] = 0;
  return distance + swing > reals[at + BodyReal.LookAhead];
}

/**
 * Whether the body was stopped so hard in this step that it must be swept. A soft contact gives a little under a blow,
 * which can take a card through a floor although it travelled too little to count as fast. A body whose look-ahead is
 * more than the tolerance has the depth to take that.
 */
function isHardStop(reals: Float64Array, at: number): boolean {
  const tolerance = reals[at + BodyReal.Tolerance];
  if (reals[at + BodyReal.LookAhead] > tolerance) return false;
  const { x, y, z } = motionOf(reals, at, point).sub(travel);
  return x * x + y * y + z * z > tolerance * tolerance;
}

function integrateBody(sim: Simulation, id: number): boolean {
  const { reals } = sim.bodies;
  const flags = flagsOf(sim, id);
  rememberPose(reals, id * BodyReal.Size);
  takeMotion(sim, id);
  const hadHardStop = isHardStop(reals, id * BodyReal.Size);
  setFlag(sim, id, BodyFlag.HardStop, hadHardStop);
  loadVelocity(sim, id, linear, angular);
  const isUneven = (flags & BodyFlag.UnevenInertia) !== 0;
  // The kernel has turned a tumbler's inertia, and a lock takes the gyroscopic torque.
  const hasTumbled = (flags & (BodyFlag.Jointed | BodyFlag.Whirling)) !== 0 && endTumble(sim, id);
  if (isUneven && !hasTumbled && !(flags & BodyFlag.RotationLocked))
    turnWithInertia(sim, id, turn, angular, change);
  else change.setRotationVector(turn);
  if (flags & BodyFlag.HasTarget) arrive(sim, id);
  else move(reals, id * BodyReal.Size);
  if (isUneven && !(flags & BodyFlag.Jointed)) alignInertia(sim, id);
  const isFast = measureMotion(sim, id);
  if (flags & BodyFlag.HasForce) clearForces(sim, id);
  storeVelocity(sim, id, linear, angular);
  reals[id * BodyReal.Size + BodyReal.OffCourse] = 0;
  return isFast || hadHardStop;
}

/** Moves the awake bodies and their fat boxes, and lists the fast ones. */
export function integrateBodies(sim: Simulation, fast: IntList): void {
  const { items, length } = sim.awake;
  fast.length = 0;
  for (let i = 0; i < length; i++) {
    const isFast = integrateBody(sim, items[i]);
    if (isFast) fast.push(items[i]);
    updateBounds(sim, items[i], isFast);
  }
}
