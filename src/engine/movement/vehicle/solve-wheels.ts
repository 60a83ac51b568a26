/**
 * Solves one vehicle's wheels for the coming step, and hands the result to the main solver as forces. They act in all of
 * its substeps, so at rest they cancel gravity exactly, and a load or a trailer feels no kicks.
 */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { divideByMass } from '../../world/bodies/inertia.js';
import { accelerate, loadVelocity, storeVelocity } from '../../world/bodies/velocity.js';
import { BodyFlag } from '../../world/fields.js';
import { flagsOf, setFlag, transformOf } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';
import { armTo } from './point-motion.js';
import { Forecast, type Row } from './row.js';
import { Suspension } from './suspension.js';
import type { Touch } from './touch.js';
import { Tyre } from './tyre.js';
import { WallRows } from './wall-rows.js';
import type { Controls } from './wheel-settings.js';
import type { Wheel } from './wheel.js';

const MAX_PASSES = 24;
/** A pass that changes the rows' speeds by less than this many wheel radii a second is the last. */
const CONVERGED = 2e-4;
/** How fast a wheel in the air slows, per second. */
const AIR_DRAG = 1;

class WheelRows {
  readonly suspension = new Suspension();
  readonly tyre = new Tyre();
  readonly wall = new WallRows();
}

const rows: WheelRows[] = [];
const others: Forecast[] = [];
let otherCount = 0;
const place = new Transform();
const up = new Vec3();
const forward = new Vec3();
const total = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const velocity = new Vec3();
const spin = new Vec3();

function forecastOf(sim: Simulation, id: number): Forecast {
  for (let i = 0; i < otherCount; i++) if (others[i].id === id) return others[i];
  const forecast = (others[otherCount++] ??= new Forecast());
  loadVelocity(sim, (forecast.id = id), forecast.linear, forecast.angular);
  return forecast;
}

/** Leaves in `linear` and `angular` what `factor` times the impulse `total` at a point does to a body. */
function divideTotal(sim: Simulation, id: number, point: Vec3, factor: number): void {
  angular.cross(armTo(sim, id, point, angular), linear.copy(total).scale(factor));
  divideByMass(sim, id, linear, angular);
}

/** Spreads the impulse `total`, times `sign`, over the step. */
function addForce(sim: Simulation, id: number, point: Vec3, sign: number): void {
  if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) return;
  divideTotal(sim, id, point, sign / sim.settings.timeStep);
  accelerate(sim, id, SolverBody.Acceleration, linear);
  accelerate(sim, id, SolverBody.AngularAcceleration, angular);
  setFlag(sim, id, BodyFlag.HasForce, true);
}

/**
 * Hands over a touch's rows. What a rigid row has gained on its last impulse is a blow. It acts on the chassis at once, as
 * a force would stop it too late.
 */
function handOver(sim: Simulation, chassis: number, touch: Touch, rigid: Row, last: number): void {
  const blow = Math.max(0, rigid.impulse - last);
  addForce(sim, touch.body!.id, touch.point, -1);
  total.addScaled(rigid.direction, -blow);
  addForce(sim, chassis, touch.point, 1);
  if (blow === 0) return;
  total.copy(rigid.direction);
  divideTotal(sim, chassis, touch.point, blow);
  loadVelocity(sim, chassis, velocity, spin);
  storeVelocity(sim, chassis, velocity.add(linear), spin.add(angular));
}

function addRow({ direction, impulse }: Row): void {
  total.addScaled(direction, impulse);
}

function prepare(sim: Simulation, chassis: Forecast, wheel: Wheel, i: number, controls: Controls): void {
  const { suspension, tyre, wall } = (rows[i] ??= new WheelRows());
  if (wheel.wall.body) wall.prepare(sim, wheel, chassis, forecastOf(sim, wheel.wall.body.id));
  if (!wheel.ground.body) return tyre.drive(sim, wheel, controls, i, chassis.linear.dot(forward));
  const ground = forecastOf(sim, wheel.ground.body.id);
  suspension.prepare(sim, wheel, chassis, ground, up);
  tyre.prepare(sim, wheel, chassis, ground, up);
  tyre.drive(sim, wheel, controls, i, tyre.along.speed());
}

function solvePass(wheels: readonly Wheel[], isBackwards: boolean): boolean {
  let hasConverged = true;
  for (let turn = 0; turn < wheels.length; turn++) {
    const i = isBackwards ? wheels.length - 1 - turn : turn;
    const { suspension, tyre, wall } = rows[i];
    let change = wheels[i].wall.body ? wall.solve() : 0;
    if (wheels[i].ground.body) change += suspension.solve() + tyre.solve(suspension);
    hasConverged &&= change < CONVERGED * wheels[i].settings.radius;
  }
  return hasConverged;
}

function store(sim: Simulation, chassis: number, wheel: Wheel, { suspension, tyre, wall }: WheelRows): void {
  const { motion } = wheel;
  if (wheel.ground.body) {
    total.set(0, 0, 0);
    addRow(suspension.spring);
    addRow(suspension.stop);
    addRow(tyre.along);
    addRow(tyre.across);
    handOver(sim, chassis, wheel.ground, suspension.stop, motion.stop);
    motion.spring = suspension.spring.impulse;
    motion.stop = suspension.stop.impulse;
    motion.along = tyre.along.impulse;
    motion.across = tyre.across.impulse;
    motion.slip = tyre.slip;
    motion.grip = tyre.grip;
  } else motion.spring = motion.stop = motion.along = motion.across = motion.slip = motion.grip = 0;
  motion.rimSpeed = tyre.rimSpeedAfter(motion.along);
  if (motion.spring + motion.stop === 0) motion.rimSpeed /= 1 + AIR_DRAG * sim.settings.timeStep;
  if (wheel.wall.body) {
    total.set(0, 0, 0);
    addRow(wall.push);
    addRow(wall.rubs[0]);
    addRow(wall.rubs[1]);
    handOver(sim, chassis, wheel.wall, wall.push, motion.wall);
  }
  motion.wall = wheel.wall.body ? wall.push.impulse : 0;
}

/** `chassis` holds its velocities as they would be without wheels, and is left with them as they will be. */
export function solveWheels(
  sim: Simulation,
  chassis: Forecast,
  wheels: readonly Wheel[],
  controls: Controls,
): void {
  const { xy, yy, zy, xz, yz, zz } = transformOf(sim, chassis.id, place);
  up.set(xy, yy, zy);
  forward.set(-xz, -yz, -zz);
  otherCount = 0;
  for (let i = 0; i < wheels.length; i++) prepare(sim, chassis, wheels[i], i, controls);
  // Every other pass goes backwards, so that no wheel is always first.
  for (let pass = 0; pass < MAX_PASSES; pass++) if (solvePass(wheels, pass % 2 === 1)) break;
  for (let i = 0; i < wheels.length; i++) store(sim, chassis.id, wheels[i], rows[i]);
}
