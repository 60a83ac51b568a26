/** A vehicle: it solves its wheels before the world's solver runs, and finds their ground once the bodies have moved. */
import { readOptions, refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import { travelOf } from '../../world/bodies/pose.js';
import { readBody } from '../../world/bodies/read-body.js';
import { addController, removeController } from '../../world/controllers.js';
import { BodyReal } from '../../world/fields.js';
import type { BodyHandle, Controller } from '../../world/handles.js';
import { wake } from '../../world/islands/sleep.js';
import { restartRest } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';
import { ChassisMotion } from './chassis-motion.js';
import { findGround, isStruck, mayTouch } from './find-ground.js';
import { shareMass, steerAxle } from './layout.js';
import { ballastGround, removeBallast } from './light-ground.js';
import { beltAlong, velocityAt } from './point-motion.js';
import { solveWheels } from './solve-wheels.js';
import type { Touch, TouchState } from './touch.js';
import { stretchTyre } from './tyre.js';
import type { Vehicle, VehicleControls, VehicleOptions } from './vehicle-types.js';
import { type Controls, NO_CONTROLS, readControls, readWheels } from './wheel-settings.js';
import { WheelView } from './wheel-view.js';
import { Wheel, WheelMotion } from './wheel.js';

const forward = new Vec3();
const vector = new Vec3();
const turn = new Quat();

/** @internal All that steps leave behind in a vehicle, as plain data. */
export interface VehicleState<Name> {
  readonly chassis: readonly Vector[];
  readonly hasLostGround: boolean;
  readonly wheels: readonly { motion: WheelMotion; ground: TouchState<Name>; wall: TouchState<Name> }[];
}

/** @internal Holds a vehicle's state, and takes its wheels through the step. */
export class WheeledBody implements Vehicle, Controller {
  listSlot = 0;
  /** What callers see of `parts`. */
  wheels: readonly WheelView[] = [];
  removed = false;
  controls: Controls = NO_CONTROLS;
  /** Whatever gives it work wakes its chassis. */
  readonly isIdle = true;
  parts: readonly Wheel[] = [];
  private readonly sim: Simulation;
  private readonly motion = new ChassisMotion();
  private hasLostGround = false;
  /** Within a step: whether its wheels were solved, and the ground that they made heavier. */
  private isSolved = false;
  private readonly ballasted: BodyHandle[] = [];

  constructor(
    readonly body: BodyHandle,
    options: VehicleOptions,
  ) {
    this.sim = worldOf(body);
    this.fit(readOptions('vehicle options', options, ['wheels']).wheels);
    addController(this.sim, this);
  }

  get speed(): number {
    const { sim, body } = this;
    body.getQuaternion(turn).rotate(forward.set(0, 0, -1));
    let carried = 0;
    let count = 0;
    for (const { ground } of this.parts) {
      if (!ground.body) continue;
      carried += velocityAt(sim, ground.body.id, ground.point, vector).dot(forward);
      carried += beltAlong(sim, ground.body.id, ground.normal, vector).dot(forward);
      count++;
    }
    return body.getLinearVelocity(vector).dot(forward) - carried / (count || 1) + 0;
  }

  drive(given: VehicleControls): void {
    const controls = readControls(given, this.controls);
    if (controls === this.controls || this.removed) return;
    this.body.wake();
    this.controls = controls;
  }

  set(options: Partial<VehicleOptions>): void {
    const { wheels } = readOptions('vehicle options', options, ['wheels']);
    if (wheels === undefined || this.removed) return;
    this.fit(wheels);
    this.body.wake();
  }

  remove(): void {
    if (this.removed) return;
    // While they still join it to its ground, which must wake with it.
    removeController(this.sim, this);
    this.removed = true;
    this.letGo();
  }

  beforeSolve(): void {
    const { sim, body, parts, motion } = this;
    if (body.type !== 'dynamic') return this.letGo();
    let isStale = this.hasLostGround || (body.sleeping && isStruck(sim, body, parts));
    this.hasLostGround = false;
    for (let i = 0; i < parts.length; i++)
      isStale ||= this.isLost(parts[i].ground) || this.isLost(parts[i].wall);
    if (body.sleeping && !isStale) return;
    if (isStale) wake(sim, body.id);
    // Loading a save may give the chassis another row.
    motion.id = body.id;

    // A new velocity from outside is the wheels' too, so that a car that is placed at speed, or stopped, does not skid.
    body.getQuaternion(turn).rotate(forward.set(0, 0, -1));
    const added = motion.addedVelocity(sim, vector).dot(forward);
    for (let i = 0; i < parts.length; i++) {
      const state = parts[i].motion;
      state.rimSpeed += added;
      state.lastSteer = state.steer;
      state.steer = this.controls.steer;
    }
    this.alignWheels();
    // A teleport leaves no travel behind, and nor does sleep.
    if (isStale || travelOf(sim.bodies.reals, body.id * BodyReal.Size, vector).isZero())
      findGround(sim, body, parts);
    ballastGround(sim, parts, this.ballasted);
    motion.foresee(sim);
    solveWheels(sim, motion, parts, this.controls);
    this.isSolved = true;
  }

  afterMove(): void {
    const { sim, body, parts } = this;
    if (!this.isSolved) return;
    this.isSolved = false;
    this.motion.learn(sim);
    for (let i = 0; i < parts.length; i++) stretchTyre(sim, body.id, parts[i]);
    this.findGround();
    removeBallast(sim, parts, this.ballasted);
    const { timeStep, restShare } = sim.settings;
    const restingWay = restShare * sim.bodies.reals[body.id * BodyReal.Size + BodyReal.Tolerance];
    for (let i = 0; i < parts.length; i++) {
      parts[i].advance(timeStep);
      if (Math.abs(parts[i].motion.rimSpeed) * timeStep > restingWay) restartRest(sim, body.id);
    }
  }

  /** Finds what the wheels touch now, without waiting for a step. */
  findGround(): void {
    this.alignWheels();
    findGround(this.sim, this.body, this.parts);
  }

  letGoOf(body: BodyHandle): void {
    this.hasLostGround = true;
    for (const { ground, wall } of this.parts)
      for (const touch of [ground, wall]) if (touch.body === body) touch.moveTo(this.body, null);
  }

  getState<Name>(nameOf: (body: BodyHandle) => Name): VehicleState<Name> {
    return {
      chassis: this.motion.getState(),
      hasLostGround: this.hasLostGround,
      wheels: this.parts.map(({ motion, ground, wall }) => ({
        motion: { ...motion },
        ground: ground.getState(nameOf),
        wall: wall.getState(nameOf),
      })),
    };
  }

  setState<Name>(state: VehicleState<Name>, bodyOf: (name: Name) => BodyHandle): void {
    const { chassis, wheels } = state;
    this.letGo();
    this.hasLostGround = state.hasLostGround;
    this.motion.setState(chassis);
    this.parts.forEach(({ motion, ground, wall }, i) => {
      Object.assign(motion, wheels[i].motion);
      ground.setState(this.body, wheels[i].ground, bodyOf);
      wall.setState(this.body, wheels[i].wall, bodyOf);
    });
    this.alignWheels();
  }

  save(): () => void {
    const { parts, wheels, controls } = this;
    const settings = parts.map((wheel) => wheel.settings);
    const state = this.getState((body) => body);
    return () => {
      this.letGo();
      Object.assign(this, { parts, wheels, controls, removed: false });
      parts.forEach((wheel, i) => (wheel.settings = settings[i]));
      this.setState(state, (body) => body);
    };
  }

  /** It keeps its controls, as a body keeps its velocity. */
  restart(): void {
    this.letGo();
    this.hasLostGround = false;
    this.motion.setState(new ChassisMotion().getState());
    for (const wheel of this.parts) wheel.motion = new WheelMotion();
  }

  private fit(options: VehicleOptions['wheels']): void {
    const parts = readWheels(options, this.sim.unitsPerMeter).map((settings, i) =>
      Object.assign(this.parts[i] ?? new Wheel(settings), { settings }),
    );
    for (const wheel of this.parts.slice(parts.length)) wheel.letGo(this.body);
    this.parts = parts;
    this.alignWheels();
    this.wheels = Object.freeze(parts.map((wheel) => new WheelView(this.body, parts, wheel)));
  }

  private letGo(): void {
    for (let i = 0; i < this.parts.length; i++) this.parts[i].letGo(this.body);
  }

  private isLost({ body }: Touch): boolean {
    return !!body && !mayTouch(this.sim, this.body, body);
  }

  private alignWheels(): void {
    const { body, parts } = this;
    shareMass(body, parts);
    body.getQuaternion(turn);
    for (let i = 0; i < parts.length; i++)
      turn.rotate(steerAxle(parts, parts[i], parts[i].motion.steer, parts[i].axle));
  }
}

/** Puts a dynamic body on wheels. Its forward is its −Z and its up its +Y. */
export function createVehicle(body: RigidBody, options: VehicleOptions): Vehicle {
  const { type } = readBody('body', body);
  if (type !== 'dynamic') refuse("The type of a vehicle's chassis", "'dynamic'", type);
  return new WheeledBody(body as BodyHandle, options);
}

/** The vehicle whose chassis this body is, as after `loadWorld`, or null. */
export function vehicleOf(body: RigidBody): Vehicle | null {
  const { controller } = readBody('body', body) as BodyHandle;
  return controller instanceof WheeledBody ? controller : null;
}
