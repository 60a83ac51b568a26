/** Applies callers' changes to a body's row. Input has been checked by now. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import type { BodyMotion, BodySettings } from './body-settings.js';
import type { BodyHandle } from '../handles.js';
import { PAIR_EVENTS } from '../events/events.js';
import { forgetParts } from '../contacts/manifolds.js';
import { markForPairing, removeBounds, resetBounds, updateBounds } from './fat-bounds.js';
import { storeExtent } from '../contacts/extent-gap.js';
import { BodyFlag, BodyInt, BodyReal, NONE } from '../fields.js';
import { alignInertia, storeMass } from './inertia.js';
import { destroyContact, expireContacts } from '../contacts/pairs.js';
import { endMove, handOver, overrideMoveTarget } from './move-target.js';
import { rememberPose, storeOrigin } from './pose.js';
import { firstEdge, flagsOf, levelOf, markChanged, setFlag } from '../rows.js';
import { setLevel } from '../islands/levels.js';
import type { Simulation } from '../simulation.js';
import { setAwake, wake } from '../islands/sleep.js';
import { clearForces, keepAxes, loadVelocity, storeVelocity } from './velocity.js';
import { isConvex } from '../../shapes/convex-shape.js';
import { operationsOf } from '../../shapes/operations.js';
import { hasPartOptions, isAllSensors, sensorsOf } from '../../shapes/part-options.js';
import { eccentricityOf } from './mass-spread.js';

/** Principal moments that differ by less than this share count as equal. */
const EVEN_INERTIA = 1e-6;

/** A force waiting for the step outlasts a change of any setting but these, which decide how it acts. */
const FORCE_SETTINGS = [
  'type',
  'enabled',
  'gravityScale',
  'enabledTranslations',
  'enabledRotations',
  'lockRotations',
] as const;

const position = new Vec3();
const quaternion = new Quat();
const linear = new Vec3();
const angular = new Vec3();
const shift = new Vec3();

export function addRow(sim: Simulation): number {
  sim.solver.reserve(sim.bodies.end + 1, 0, 0, 0);
  const id = sim.bodies.add();
  const { reals, ints } = sim.bodies;
  reals.fill(0, id * BodyReal.Size, (id + 1) * BodyReal.Size);
  ints.fill(0, id * BodyInt.Size, (id + 1) * BodyInt.Size);
  sim.solver.bodies.fill(0, id * SolverBody.Size, (id + 1) * SolverBody.Size);
  reals[id * BodyReal.Size + BodyReal.Quaternion + 3] = 1;
  ints[id * BodyInt.Size + BodyInt.Serial] = ++sim.lastSerial;
  ints[id * BodyInt.Size + BodyInt.Leaf] = ints[id * BodyInt.Size + BodyInt.FirstEdge] = NONE;
  return id;
}

function dropContacts(sim: Simulation, id: number): void {
  while (firstEdge(sim, id) !== NONE) destroyContact(sim, firstEdge(sim, id) >> 1);
}

export function removeRow(sim: Simulation, id: number): void {
  wake(sim, id);
  dropContacts(sim, id);
  setAwake(sim, id, false);
  removeBounds(sim, id);
  sim.undrawn.delete(sim.handles[id]);
  sim.bodies.ints[id * BodyInt.Size + BodyInt.Flags] = 0;
  sim.bodies.remove(id);
}

/** Has it look for pairs again too, because the rules for whom it meets have changed. */
export function recheckPairs(sim: Simulation, id: number): void {
  markForPairing(sim, id);
  markChanged(sim, id);
}

/** A body that is not dynamic has pairs with others like it only while it listens. */
export function syncListening(sim: Simulation, { id, listeners }: BodyHandle): void {
  const isListening = PAIR_EVENTS.some((name) => listeners[name]);
  if (isListening === ((flagsOf(sim, id) & BodyFlag.Listening) !== 0)) return;
  setFlag(sim, id, BodyFlag.Listening, isListening);
  if (flagsOf(sim, id) & BodyFlag.Dynamic) return;
  sim.relistening.push(id);
  sim.notifyWatchers();
}

function storeFlags(sim: Simulation, id: number, settings: BodySettings): void {
  const { shape, spread, enabled, surfaceVelocity } = settings;
  const type = enabled ? settings.type : 'fixed';
  const { x, y, z } = spread.moments;
  const isUneven = Math.abs(x - y) + Math.abs(y - z) > EVEN_INERTIA * x;
  const isFiltered = settings.collidesWith !== undefined || settings.isAnchor || settings.ignore.length > 0;
  const special = settings.frictionRule ?? settings.restitutionRule ?? surfaceVelocity ?? settings.oneWay;
  setFlag(sim, id, BodyFlag.Disabled, !enabled);
  setFlag(sim, id, BodyFlag.Dynamic, type === 'dynamic');
  setFlag(sim, id, BodyFlag.Kinematic, type === 'kinematic');
  setFlag(sim, id, BodyFlag.Sensor, settings.sensor || isAllSensors(shape));
  setFlag(sim, id, BodyFlag.HasSensorParts, sensorsOf(shape) !== null);
  setFlag(sim, id, BodyFlag.Filtered, isFiltered);
  setFlag(
    sim,
    id,
    BodyFlag.SpecialSurface,
    special !== undefined || hasPartOptions(shape) || spread !== shape.mass,
  );
  setFlag(sim, id, BodyFlag.NeverSleeps, !settings.canSleep || surfaceVelocity !== undefined);
  setFlag(sim, id, BodyFlag.UnevenInertia, type === 'dynamic' && isUneven);
  setFlag(
    sim,
    id,
    BodyFlag.RotationLocked,
    settings.lockRotations || settings.enabledRotations.includes(false),
  );
  const isRound = isConvex(shape) && operationsOf(shape).isAxisymmetric;
  setFlag(sim, id, BodyFlag.Axisymmetric, isRound && spread === shape.mass);
}

function storeSurface(sim: Simulation, id: number, settings: BodySettings): void {
  const { shape, spread, type, friction, restitution, rollingFriction } = settings;
  const eccentricity = eccentricityOf(settings);
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const tolerance = sim.settings.tolerance * Math.min(1, shape.outerRadius / sim.settings.fullSize);
  spread.center.store(reals, at + BodyReal.LocalCenter);
  reals[at + BodyReal.Tolerance] = tolerance;
  reals[at + BodyReal.Radius] = shape.outerRadius + eccentricity;
  reals[at + BodyReal.LookAhead] = type === 'fixed' ? 0 : Math.max(shape.innerRadius / 2, tolerance);
  reals[at + BodyReal.ArcRadius] =
    type === 'fixed' ? 0 : eccentricity + (shape.kind === 'sphere' ? 0 : shape.outerRadius);
  const { x, y, z } = spread.moments;
  reals[at + BodyReal.Gyration] = type === 'dynamic' ? Math.sqrt(Math.min(x, y, z)) : Infinity;
  storeExtent(reals, at, shape, spread.center);
  reals[at + BodyReal.Friction] = friction;
  reals[at + BodyReal.Restitution] = restitution;
  reals[at + BodyReal.RollingFriction] = rollingFriction;
}

/** The solver's share of the settings. */
export function storeDynamics(sim: Simulation, { id, settings, mass }: BodyHandle): void {
  const { bodies, bodyInts } = sim.solver;
  const at = id * SolverBody.Size;
  const isDynamic = settings.type === 'dynamic';
  storeMass(sim, id, 1);
  if (isDynamic) alignInertia(sim, id);
  else bodies.fill(0, at + SolverBody.Colours, at + SolverBody.LinearDamping);
  bodyInts[at + SolverBody.Dynamic] = +isDynamic;
  setLevel(sim, id, isDynamic ? Math.min(levelOf(sim, id), sim.settings.levels.length - 1) : 0);
  sim.bodies.reals[id * BodyReal.Size + BodyReal.Burden] = mass;
  setFlag(sim, id, BodyFlag.Tray | BodyFlag.Outweighed, false);
  setFlag(sim, id, BodyFlag.NeedsLevel, true);
}

function storeSettings(sim: Simulation, body: BodyHandle, previous?: BodySettings): void {
  const { id, settings } = body;
  const isRetyped = settings.type !== previous?.type;
  if (isRetyped) handOver(sim, id);
  if (!settings.enabled) {
    endMove(sim, id);
    dropContacts(sim, id);
    setFlag(sim, id, BodyFlag.NeedsPairs | BodyFlag.Crowded, false);
  }
  if (isRetyped || settings.enabled !== previous.enabled) {
    for (const constraint of body.constraints) sim.mechanisms.forget(constraint);
    removeBounds(sim, id);
    setAwake(sim, id, settings.enabled && settings.type === 'dynamic');
  }
  for (const constraint of body.constraints) {
    const mechanism = sim.mechanisms.of(constraint);
    if (mechanism) mechanism.isDescribed = false;
  }
  if (settings.shape.kind === 'compound' && settings.shape !== previous?.shape) forgetParts(sim, id);
  storeFlags(sim, id, settings);
  storeSurface(sim, id, settings);
  storeDynamics(sim, body);
  if (FORCE_SETTINGS.some((name) => settings[name] !== previous?.[name])) clearForces(sim, id);
}

/** Keeps velocities to what the body's type and locks allow. A kinematic body is awake while it has any. */
function storeAllowedVelocity(sim: Simulation, { id, settings }: BodyHandle): void {
  if (settings.type === 'fixed') linear.copy(angular.set(0, 0, 0));
  if (settings.type === 'dynamic') {
    keepAxes(linear, settings.enabledTranslations);
    keepAxes(angular, settings.enabledRotations).scale(settings.lockRotations ? 0 : 1);
  }
  storeVelocity(sim, id, linear, angular);
  if (settings.enabled && linear.lengthSquared() + angular.lengthSquared() > 0) setAwake(sim, id, true);
}

/**
 * Takes new velocities, and says whether they have turned the body off the course that its contacts and its box were made
 * for. Those leave a slop to spare, so a body that an app steers at every step is not collided twice in each.
 */
function changeCourse(sim: Simulation, body: BodyHandle, motion: BodyMotion): boolean {
  const { reals } = sim.bodies;
  const at = body.id * BodyReal.Size;
  const arc = reals[at + BodyReal.TotalArcAhead];
  shift.load(reals, at + BodyReal.CenterAhead);
  loadVelocity(sim, body.id, linear, angular);
  linear.copy(motion.linearVelocity ?? linear);
  angular.copy(motion.angularVelocity ?? angular);
  storeAllowedVelocity(sim, body);
  shift.sub(position.load(reals, at + BodyReal.CenterAhead));
  reals[at + BodyReal.OffCourse] += shift.length() + Math.abs(reals[at + BodyReal.TotalArcAhead] - arc);
  return reals[at + BodyReal.OffCourse] > sim.settings.slopShare * reals[at + BodyReal.Tolerance];
}

/** Applies any of new settings, a pose and velocities. `previous` is absent for a new body. */
export function changeBody(
  sim: Simulation,
  body: BodyHandle,
  motion: BodyMotion,
  previous?: BodySettings,
): void {
  const { id, settings } = body;
  const { reals } = sim.bodies;
  const at = id * BodyReal.Size;
  const isTeleported = motion.position !== undefined || motion.quaternion !== undefined;
  const isReshaped = settings.shape !== previous?.shape || settings.spread !== previous.spread;
  const isAltered = isTeleported || settings !== previous;
  const wasMoving = (flagsOf(sim, id) & BodyFlag.AwakeDynamic) === BodyFlag.AwakeDynamic;
  if (previous) wake(sim, id);
  if (settings !== previous) storeSettings(sim, body, previous);
  overrideMoveTarget(sim, id, motion);
  if (isTeleported || isReshaped) {
    position.load(reals, at + BodyReal.Position);
    quaternion.load(reals, at + BodyReal.Quaternion);
    storeOrigin(reals, at, motion.position ?? position, motion.quaternion ?? quaternion);
    rememberPose(reals, at);
    if (!(flagsOf(sim, id) & BodyFlag.Awake)) sim.undrawn.add(body);
  }
  if (isTeleported && settings.type === 'dynamic') alignInertia(sim, id);

  const isOffCourse = changeCourse(sim, body, motion);
  if (!settings.enabled || (wasMoving && !isAltered && !isOffCourse)) return sim.notifyChange();
  if (isAltered) {
    expireContacts(sim, id, isReshaped);
    resetBounds(sim, id);
  } else if (settings.type !== 'fixed') updateBounds(sim, id, false);
  markChanged(sim, id);
  sim.notifyChange();
}
