/** A hold on a body: a critically damped spring from a point on it to a point in the world, of limited force. */
import { readOffset, readOptions, readQuaternion, refuse } from '../../math/input.js';
import { Quat, type RotationInput } from '../../math/quat.js';
import { Vec3, type VectorInput } from '../../math/vec3.js';
import { SolverJoint, SolverRow } from '../../solver/joint-layout.js';
import { loadVelocity } from '../bodies/velocity.js';
import { BodyReal } from '../fields.js';
import type { BodyHandle, Constraint } from '../handles.js';
import type { Simulation } from '../simulation.js';
import { link, unlink, wakeBodies } from './attach.js';
import { redescribe } from './describe.js';
import type { GrabOptions, Hold } from './grab-types.js';
import { type ConstraintSettings, GAP, SPIN, driveRow, structureOf } from './joint-rows.js';
import { readFrequency, readUpTo } from './kind-options.js';
import { shareBound } from './shared-bound.js';

/** The default greatest force, in weights of what is held: under the world's gravity, or the Earth's if that is more. */
const STRENGTH = 6;
const EARTH_GRAVITY = 9.81;
/** How fast a dangling body's swing dies away, per second. */
const DANGLE_DAMPING = 4;
/** In metres. A smaller body is turned as firmly as one of this radius, or its own weight would tip it. */
const LEAST_LEVER = 0.5;

interface GrabSettings extends ConstraintSettings {
  /** What the body is turned to, if anything. */
  readonly quaternion: Quat | undefined;
}

const error = new Vec3();
const arm = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const turn = new Quat();

export class Grab implements Hold, Constraint {
  listSlot = 0;
  readonly idA = 0;
  readonly idB: number;
  readonly row: number = -1;
  settings: GrabSettings;
  removed: boolean;
  private readonly maxForce: number | undefined;
  /** In radians a second. */
  private readonly omega: number;

  constructor(
    private readonly sim: Simulation,
    private readonly body: BodyHandle,
    point: VectorInput,
    options: GrabOptions,
  ) {
    const { maxForce, frequency = 5 } = readOptions('grab options', options, ['maxForce', 'frequency']);
    this.maxForce = maxForce === undefined ? undefined : readUpTo('maxForce', maxForce);
    this.omega = 2 * Math.PI * readFrequency('frequency', frequency);
    const position = readOffset('point', point, new Vec3());
    const local = new Vec3().difference(position, body.getPosition(arm));
    body.getQuaternion(turn).invert().rotate(local);
    this.settings = {
      frames: [
        { position, quaternion: new Quat() },
        { position: local, quaternion: new Quat() },
      ],
      structure: structureOf([...GAP, ...SPIN].map((freedom) => driveRow(freedom))),
      breakForce: Infinity,
      breakTorque: Infinity,
      collide: true,
      enabled: true,
      quaternion: undefined,
    };
    this.idB = body.id;
    this.removed = body.removed;
    if (this.removed) return;
    if (body.type !== 'dynamic')
      refuse('The type of a body that is grabbed', "'dynamic' (move others with moveTo)", body.type);
    this.row = sim.solver.addJoint();
    sim.allGrabs.add(this);
    link(sim, this);
    sim.notifyChange();
  }

  moveTo(position: VectorInput, quaternion?: RotationInput): void {
    if (this.removed) return;
    const [before, held] = this.settings.frames;
    const target = { ...before, position: readOffset('position', position, new Vec3()) };
    const turned =
      quaternion === undefined ? undefined : readQuaternion('quaternion', quaternion, new Quat());
    const turnedBefore = this.settings.quaternion;
    const isTurnedAlike =
      turned && turnedBefore ? turned.turnFrom(turnedBefore, error).isZero() : turned === turnedBefore;
    // A hand that holds still lets the body sleep.
    if (isTurnedAlike && error.difference(target.position, before.position).isZero()) return;
    this.settings = { ...this.settings, frames: [target, held], quaternion: turned };
    redescribe(this.sim, this);
    wakeBodies(this.sim, this);
    this.sim.notifyChange();
  }

  release(): void {
    this.remove();
  }

  remove(): void {
    if (this.removed) return;
    this.detach();
    this.sim.allGrabs.delete(this);
    unlink(this.sim, this);
    this.sim.notifyChange();
  }

  detach(): void {
    this.removed = true;
  }

  writeDrives({ mass }: { readonly mass: number }): void {
    const { gravity, unitsPerMeter } = this.sim.settings;
    const force =
      this.maxForce ?? STRENGTH * mass * Math.max(gravity.length(), EARTH_GRAVITY * unitsPerMeter);
    const at = this.row * SolverJoint.Size;
    arm.load(this.sim.solver.joints, at + SolverJoint.ArmB);
    this.writePull(at, mass, force);
    this.writeTurn(at + SolverJoint.Rows + 3 * SolverRow.Size, mass, force);
  }

  /** An implicit spring, as in `drives.ts`, for the mass of the whole mechanism. */
  private writePull(record: number, mass: number, force: number): void {
    const { sim, omega } = this;
    const { joints } = sim.solver;
    const h = sim.bodies.reals[this.idB * BodyReal.Size + BodyReal.Substep];
    const damping = omega * (2 + h * omega);
    const compliance = 1 / (mass * h * damping);
    error.load(joints, record + SolverJoint.Gap);
    // From far away it comes no faster than half its force can stop, so that it does not overshoot.
    const rate = Math.min((omega * omega) / damping, Math.sqrt(force / (mass * error.length())) || 0);
    const first = record + SolverJoint.Rows;
    for (let at = first; at < first + 3 * SolverRow.Size; at += SolverRow.Size) {
      joints[at + SolverRow.Rate] = rate;
      joints[at + SolverRow.Compliance] = compliance;
      joints[at + SolverRow.MaxImpulse] = force * h;
    }
    loadVelocity(sim, this.idB, linear, angular);
    linear.add(angular.cross(angular, arm)).addScaled(error, rate);
    const impulse = first + SolverRow.Impulse;
    error.set(joints[impulse], joints[impulse + SolverRow.Size], joints[impulse + 2 * SolverRow.Size]);
    linear.addScaled(error, compliance);
    shareBound(joints, first, linear.scale(-1 / (1 / mass + compliance)));
  }

  /** The rows measure only spin, so the way left to turn is taken once a step. */
  private writeTurn(first: number, mass: number, force: number): void {
    const { sim, omega, body } = this;
    const { joints } = sim.solver;
    const { timeStep, unitsPerMeter } = sim.settings;
    const h = sim.bodies.reals[this.idB * BodyReal.Size + BodyReal.Substep];
    const { quaternion } = this.settings;
    const { moments } = body.spread;
    const radius = body.shape.outerRadius;
    let damping =
      DANGLE_DAMPING * body.mass * (arm.lengthSquared() + (moments.x + moments.y + moments.z) / 3);
    error.set(0, 0, 0);
    if (quaternion) {
      const lever = Math.max(2 * radius, LEAST_LEVER * unitsPerMeter);
      damping = mass * lever * lever * omega * (2 + timeStep * omega);
      quaternion.turnFrom(body.getQuaternion(turn), error).scale(omega / (2 + timeStep * omega));
    }
    for (let i = 0, at = first; i < 3; i++, at += SolverRow.Size) {
      joints[at + SolverRow.Speed] = i === 0 ? error.x : i === 1 ? error.y : error.z;
      joints[at + SolverRow.Keep] = 1;
      joints[at + SolverRow.Compliance] = 1 / (h * damping);
      joints[at + SolverRow.MaxImpulse] = force * radius * h;
    }
  }
}
