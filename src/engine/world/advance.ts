/** Takes the solver's result, a change of pose in single precision, into the bodies' poses in doubles. */
import { Quat } from '../math/quat.js';
import { Vec3 } from '../math/vec3.js';
import { SolverBody } from '../solver/layout.js';
import type { IntList } from '../storage/int-list.js';
import { updateBounds } from './fat-bounds.js';
import { BodyFlag, BodyReal } from './fields.js';
import { tumble } from './inertia.js';
import { expireContacts } from './pairs.js';
import { rememberPose, storeCenter, storeOrigin } from './pose.js';
import { flagsOf, setFlag } from './rows.js';
import type { Simulation } from './simulation.js';
import { TIME_TO_SLEEP } from './sleep.js';
import { clearForces, loadVelocity, stop, storeVelocity, tiltOf } from './velocity.js';

/** After this long at rest a body's recycled contacts are found anew once, so that it rests on its true shape. */
const TIME_TO_SETTLE = TIME_TO_SLEEP / 4;

const travel = /* @__PURE__ */ new Vec3();
const turn = /* @__PURE__ */ new Vec3();
const linear = /* @__PURE__ */ new Vec3();
const angular = /* @__PURE__ */ new Vec3();
const point = /* @__PURE__ */ new Vec3();
const change = /* @__PURE__ */ new Quat();
const quaternion = /* @__PURE__ */ new Quat();

/** A kinematic body keeps the velocity of a `moveTo` until the next step, and then stops unless it has another. */
export function stopArrivedBodies(sim: Simulation): void {
  const { items, length } = sim.awake;
  for (let i = 0; i < length; i++) {
    if (!(flagsOf(sim, items[i]) & BodyFlag.Arrived)) continue;
    setFlag(sim, items[i], BodyFlag.Arrived, false);
    stop(sim, items[i]);
  }
}

function takeMotion(sim: Simulation, id: number): void {
  const { bodies } = sim.solver;
  const at = id * SolverBody.Size;
  travel.load(bodies, at + SolverBody.Travel);
  turn.load(bodies, at + SolverBody.Turn);
  for (let word = SolverBody.Travel; word < SolverBody.FreeVelocity; word++) bodies[at + word] = 0;
  // Should the solver ever overflow, the body stays where it was.
  if (!(travel.lengthSquared() + turn.lengthSquared() < Infinity)) travel.copy(turn.set(0, 0, 0));
}

function move(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  if (flagsOf(sim, id) & BodyFlag.Steered) {
    quaternion.load(reals, at + BodyReal.TargetQuaternion);
    storeOrigin(reals, at, point.load(reals, at + BodyReal.TargetPosition), quaternion);
    setFlag(sim, id, BodyFlag.Steered, false);
    setFlag(sim, id, BodyFlag.Arrived, true);
    return;
  }
  const isTurning = turn.lengthSquared() > 0;
  if (!isTurning && travel.lengthSquared() === 0) return;
  quaternion.load(reals, at + BodyReal.Quaternion);
  if (isTurning) quaternion.product(change.setRotationVector(turn), quaternion).normalize();
  storeCenter(reals, at, point.load(reals, at + BodyReal.Center).add(travel), quaternion);
}

/** Counts the time for which no point of the body has moved, or is about to move, noticeably. */
function timeRest(sim: Simulation, id: number): void {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const { timeStep, restShare } = sim.settings;
  const isDynamic = flagsOf(sim, id) & BodyFlag.Dynamic;
  const allowed = isDynamic ? restShare * reals[at + BodyReal.Tolerance] : 0;
  const before = reals[at + BodyReal.RestTime];
  reals[at + BodyReal.RestTime] = 0;
  if (travel.lengthSquared() > allowed * allowed) return;
  const radius = sim.handles[id].shape.outerRadius;
  if (travel.length() + turn.length() * radius > allowed) return;
  if ((linear.length() + angular.length() * radius) * timeStep > allowed) return;
  reals[at + BodyReal.RestTime] = before + timeStep;
  if (before < TIME_TO_SETTLE && before + timeStep >= TIME_TO_SETTLE) expireContacts(sim, id, false);
}

/** Returns whether the body moved so far that it must be swept. */
function advanceBody(sim: Simulation, id: number): boolean {
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const flags = flagsOf(sim, id);
  rememberPose(reals, at);
  takeMotion(sim, id);
  move(sim, id);
  const swing = tiltOf(sim, id, turn).length() * reals[at + BodyReal.Leverage];
  reals[at + BodyReal.Swing] = swing;
  reals[at + BodyReal.Arc] += swing;

  loadVelocity(sim, id, linear, angular);
  if (flags & BodyFlag.Lopsided) tumble(sim, id, angular);
  if (flags & BodyFlag.Forced) clearForces(sim, id);
  storeVelocity(sim, id, linear, angular);
  timeRest(sim, id);
  return travel.length() + swing > reals[at + BodyReal.FastDistance];
}

/** Moves the awake bodies and their fat boxes, and lists the fast ones. */
export function advanceBodies(sim: Simulation, fast: IntList): void {
  const { items, length } = sim.awake;
  fast.length = 0;
  for (let i = 0; i < length; i++) {
    const isFast = advanceBody(sim, items[i]);
    if (isFast) fast.push(items[i]);
    updateBounds(sim, items[i], isFast);
  }
}
