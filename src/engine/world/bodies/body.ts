import { readQuaternion, readVector, refuse } from '../../math/input.js';
import { Quat, type Rotation, type RotationInput } from '../../math/quat.js';
import type { Transform } from '../../math/transform.js';
import { Vec3, type Vector, type VectorInput } from '../../math/vec3.js';
import { isAllSensors } from '../../shapes/part-options.js';
import type { MassProperties, Shape } from '../../shapes/shape.js';
import { SolverBody } from '../../solver/layout.js';
import { addRow, changeBody, removeRow, syncListening } from './body-changes.js';
import {
  type BodyMotion,
  type BodySettings,
  optionsOf,
  readBodyMotion,
  readBodySettings,
} from './body-settings.js';
import type { BodyType } from './body-options.js';
import type { BodyOptions, RigidBody, PhysicsEventName, PhysicsListener } from './body-types.js';
import type { Listeners } from '../events/events.js';
import { BodyFlag, BodyInt, BodyReal } from '../fields.js';
import type { BodyHandle, Constraint, Controller } from '../handles.js';
import { isJoinedApart, switchConstraints } from '../joints/attach.js';
import type { GrabOptions, Hold } from '../joints/grab-types.js';
import { Grab } from '../joints/grab.js';
import { applyLoad } from './loads.js';
import { massOf } from './mass-spread.js';
import { setMoveTarget } from './move-target.js';
import { blendPose } from './pose.js';
import { flagsOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { forceSleep, wake } from '../islands/sleep.js';
import { updateChangedBodies } from '../step.js';

/** Far more than runs in real time, and few enough that the solver's memory fits its 32-bit addresses. */
const MAX_BODIES = 250_000;

const vector = new Vec3();
const arm = new Vec3();
const rotation = new Quat();
const moveTarget: BodyMotion = {};

/** What the getters of a removed body keep returning. It is one array of numbers, so that a removal makes little garbage. */
const enum LastState {
  Position = 0,
  Quaternion = 3,
  Velocity = 7,
  Spin = 10,
  Sleeping = 13,
}

/** Not by `load`, which would slow down everywhere if it saw plain arrays too. */
function lastVector(state: readonly number[], at: LastState): Vec3 {
  return vector.set(state[at], state[at + 1], state[at + 2]);
}

/** The simulation that a body belongs to, for the layers above the world. */
export function worldOf(body: RigidBody): Simulation {
  return (body as Body).world;
}

/** Checks callers' input and holds a body's settings, listeners and joints. Its motion is in row `id` of the tables. */
export class Body implements BodyHandle {
  id: number;
  serial: number;
  listSlot = 0;
  readonly listeners: Listeners = {};
  constraints: Constraint[] = [];
  controller: Controller | null = null;
  wheelLinks: BodyHandle[] | null = null;
  settings!: BodySettings;
  /** For speed, copies of what hot loops would otherwise read through `settings`. */
  shape!: Shape;
  mass = NaN;
  name = '';
  userData: unknown;
  view: unknown;
  key: string | number | undefined;
  private lastState: readonly number[] | null = null;

  constructor(
    readonly world: Simulation,
    options: BodyOptions,
  ) {
    const settings = this.readSettings(options);
    const motion = readBodyMotion(options);
    if (world.allBodies.size >= MAX_BODIES)
      refuse('The number of bodies', `${MAX_BODIES} at most`, MAX_BODIES + 1);
    this.id = addRow(world);
    this.serial = world.lastSerial;
    this.label(options);
    this.adopt(settings);
    world.handles[this.id] = this;
    world.allBodies.add(this);
    changeBody(world, this, motion);
  }

  get type(): BodyType {
    return this.settings.type;
  }

  get sensor(): boolean {
    return this.settings.sensor || isAllSensors(this.shape);
  }

  get enabled(): boolean {
    return this.settings.enabled;
  }

  get spread(): MassProperties {
    return this.settings.spread;
  }

  get isAnchor(): boolean {
    return this.settings.isAnchor;
  }

  get removed(): boolean {
    return this.lastState !== null;
  }

  get sleeping(): boolean {
    if (this.lastState) return this.lastState[LastState.Sleeping] === 1;
    return this.type !== 'fixed' && !(flagsOf(this.world, this.id) & BodyFlag.Awake);
  }

  getPosition<T extends Vector = Vector>(target?: T): T {
    return this.position().export(target);
  }

  getQuaternion<T extends Rotation = Rotation>(target?: T): T {
    return this.quaternion().export(target);
  }

  getLinearVelocity<T extends Vector = Vector>(target?: T): T {
    return this.velocity(SolverBody.Velocity, LastState.Velocity).export(target);
  }

  getAngularVelocity<T extends Vector = Vector>(target?: T): T {
    return this.velocity(SolverBody.Spin, LastState.Spin).export(target);
  }

  getVelocityAt<T extends Vector = Vector>(point: VectorInput, target?: T): T {
    readVector('point', point, arm).sub(this.position());
    arm.sub(this.quaternion().rotate(vector.copy(this.spread.center)));
    arm.cross(this.velocity(SolverBody.Spin, LastState.Spin), arm);
    return arm.add(this.velocity(SolverBody.Velocity, LastState.Velocity)).export(target);
  }

  getOptions(): BodyOptions {
    return {
      ...optionsOf(this.settings),
      position: this.getPosition(),
      quaternion: this.getQuaternion(),
      linearVelocity: this.getLinearVelocity(),
      angularVelocity: this.getAngularVelocity(),
      name: this.name,
      userData: this.userData,
    };
  }

  setPosition(position: VectorInput): void {
    if (this.canChange()) this.change({ position: readVector('position', position, vector) });
  }

  setQuaternion(quaternion: RotationInput): void {
    if (this.canChange()) this.change({ quaternion: readQuaternion('quaternion', quaternion, rotation) });
  }

  setLinearVelocity(velocity: VectorInput): void {
    if (this.canChange()) this.change({ linearVelocity: readVector('linearVelocity', velocity, vector) });
  }

  setAngularVelocity(velocity: VectorInput): void {
    if (this.canChange()) this.change({ angularVelocity: readVector('angularVelocity', velocity, vector) });
  }

  set(options: Partial<BodyOptions>): void {
    if (!this.canChange()) return;
    const previous = this.settings;
    const settings = this.readSettings(options, previous);
    const motion = readBodyMotion(options);
    this.label(options);
    if (settings === previous && !Object.values(motion).some(Boolean)) return;
    this.world.moveRouter?.giveWay(this, motion, settings.type);
    this.adopt(settings);
    changeBody(this.world, this, motion, previous);
    if (settings.enabled !== previous.enabled) switchConstraints(this.world, this);
  }

  moveTo(position: VectorInput | undefined, quaternion?: RotationInput): void {
    if (!this.canChange()) return;
    const onlyTurns = position === undefined && quaternion !== undefined;
    moveTarget.position = onlyTurns ? undefined : readVector('position', position, vector);
    moveTarget.quaternion =
      quaternion === undefined ? undefined : readQuaternion('quaternion', quaternion, rotation);
    if (this.type !== 'kinematic' || !this.enabled) this.change(moveTarget);
    else if (!this.world.moveRouter?.take(this, moveTarget)) setMoveTarget(this.world, this.id, moveTarget);
  }

  applyImpulse(impulse: VectorInput, point?: VectorInput): void {
    applyLoad(this.world, this, 'impulse', impulse, point);
  }

  applyForce(force: VectorInput, point?: VectorInput): void {
    applyLoad(this.world, this, 'force', force, point);
  }

  applyTorque(torque: VectorInput): void {
    applyLoad(this.world, this, 'torque', torque);
  }

  applyTorqueImpulse(impulse: VectorInput): void {
    applyLoad(this.world, this, 'torque impulse', impulse);
  }

  grab(point: VectorInput, options: GrabOptions = {}): Hold {
    return new Grab(this.world, this, point, options);
  }

  wake(): void {
    if (!this.canChange()) return;
    wake(this.world, this.id);
    this.world.notifyChange();
  }

  sleep(): void {
    if (!this.canChange() || this.type !== 'dynamic') return;
    updateChangedBodies(this.world);
    if (!this.sleeping) forceSleep(this.world, this.id);
    this.world.notifyChange();
  }

  remove(): void {
    if (!this.canChange()) return;
    const { world, id } = this;
    this.controller?.remove();
    while (this.constraints.length > 0) this.constraints.at(-1)!.remove();
    this.detach();
    removeRow(world, id);
    while (this.wheelLinks?.length) this.wheelLinks[0].controller!.letGoOf!(this);
    // For speed, no `delete`: V8 turns an array with many holes into a hash table.
    world.handles[id] = world.shapes[id] = undefined as never;
    world.allBodies.delete(this);
    world.notifyChange();
  }

  on<E extends PhysicsEventName>(event: E, listener: PhysicsListener<E>): () => void {
    const unsubscribe = this.world.events.subscribe(this.listeners, event, listener);
    if (!this.lastState) syncListening(this.world, this);
    return () => {
      unsubscribe();
      if (!this.lastState) syncListening(this.world, this);
    };
  }

  readTransform(out: Transform): Transform {
    out.position.copy(this.position());
    return out.setRotation(this.quaternion());
  }

  readDrawnPose(alpha: number, position: Vector, quaternion: Rotation): void {
    if (this.lastState) {
      vector.copy(this.position());
      rotation.copy(this.quaternion());
    } else blendPose(this.world.bodies.reals, this.id * BodyReal.Size, alpha, vector, rotation);
    vector.export(position);
    rotation.export(quaternion);
  }

  meets(other: RigidBody): boolean {
    return !isJoinedApart(this, other as Body) && this.accepts(other) && (other as Body).accepts(this);
  }

  isInAny(groups: readonly string[]): boolean {
    return this.settings.collisionGroups.some((group) => groups.includes(group));
  }

  adopt(settings: BodySettings): void {
    this.settings = settings;
    this.shape = this.world.shapes[this.id] = settings.shape;
    this.mass = massOf(settings, this.world.unitsPerMeter);
  }

  detach(): void {
    // `position` and `velocity` return the same scratch vector, so each is read before the next call.
    const { x, y, z } = this.position();
    const q = this.quaternion();
    const { x: vx, y: vy, z: vz } = this.velocity(SolverBody.Velocity, LastState.Velocity);
    const w = this.velocity(SolverBody.Spin, LastState.Spin);
    this.lastState = [x, y, z, q.x, q.y, q.z, q.w, vx, vy, vz, w.x, w.y, w.z, +this.sleeping];
  }

  attach(id: number): void {
    this.id = id;
    this.serial = this.world.bodies.ints[id * BodyInt.Size + BodyInt.Serial];
    this.world.handles[id] = this;
    this.lastState = null;
  }

  change(motion: BodyMotion): void {
    this.world.moveRouter?.giveWay(this, motion, this.type);
    changeBody(this.world, this, motion, this.settings);
  }

  /** False once it has been removed. */
  private canChange(): boolean {
    this.world.filters.checkIdle();
    return !this.lastState;
  }

  private readSettings(options: Partial<BodyOptions>, previous?: BodySettings): BodySettings {
    const settings = readBodySettings(options, this.world.unitsPerMeter, previous);
    const stranger = settings.ignore.find((body) => worldOf(body) !== this.world);
    return stranger ? refuse('ignore', 'a list of bodies in the same world', stranger.name) : settings;
  }

  private accepts(other: RigidBody): boolean {
    const { collidesWith, isAnchor, enabled, ignore } = this.settings;
    if (isAnchor || !enabled || ignore.includes(other)) return false;
    return collidesWith === undefined || other.isInAny(collidesWith);
  }

  private label(options: Partial<BodyOptions>): void {
    if ('name' in options) this.name = options.name ?? '';
    if ('userData' in options) this.userData = options.userData;
  }

  private position(): Vec3 {
    const { lastState } = this;
    return lastState
      ? lastVector(lastState, LastState.Position)
      : vector.load(this.world.bodies.reals, this.id * BodyReal.Size + BodyReal.Position);
  }

  private quaternion(): Quat {
    const { lastState } = this;
    const at = LastState.Quaternion;
    if (lastState)
      return rotation.set(lastState[at], lastState[at + 1], lastState[at + 2], lastState[at + 3]);
    return rotation.load(this.world.bodies.reals, this.id * BodyReal.Size + BodyReal.Quaternion);
  }

  /** Adding 0 turns −0, on which the solver's two builds may differ, into 0. */
  private velocity(field: SolverBody, last: LastState): Vec3 {
    if (this.lastState) return lastVector(this.lastState, last);
    const { x, y, z } = vector.load(this.world.solver.bodies, this.id * SolverBody.Size + field);
    return vector.set(x + 0, y + 0, z + 0);
  }
}
