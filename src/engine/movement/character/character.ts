import { readNonNegative, readVector, refuse } from '../../math/input.js';
import { Vec3, type Vector, type VectorInput } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { Body } from '../../world/bodies/body.js';
import { readBody } from '../../world/bodies/read-body.js';
import { limit, loadVelocity, storeVelocity } from '../../world/bodies/velocity.js';
import { addController, removeController } from '../../world/controllers.js';
import type { Controller } from '../../world/handles.js';
import type { Simulation } from '../../world/simulation.js';
import { CharacterSettings, CharacterState } from './character-state.js';
import type { Character, CharacterGround, CharacterOptions } from './character-types.js';
import { canWalk } from './figure.js';
import { Stages } from './stages.js';

const vector = new Vec3();
const spin = new Vec3();
/** The working memory that a world's characters share. It refers to bodies, so it must not outlive the world. */
const stagesByWorld = new WeakMap<Simulation, Stages>();

/** @internal Checks callers' input and holds a character's state. `Stages` does the work. */
export class CharacterController implements Character, Controller {
  listSlot = 0;
  readonly state = new CharacterState();
  /** The shape that its last step had. */
  shape: Shape;
  settings: CharacterSettings;
  removed = false;
  private readonly sim: Simulation;
  private readonly stages: Stages;

  constructor(
    readonly body: Body,
    options: CharacterOptions,
  ) {
    const sim = (this.sim = body.world);
    this.settings = new CharacterSettings(options, sim.unitsPerMeter);
    this.shape = body.shape;
    this.stages = stagesByWorld.get(sim) ?? new Stages(sim);
    stagesByWorld.set(sim, this.stages);
    addController(sim, this);
  }

  get grounded(): boolean {
    return this.isActive && this.state.ground.body?.removed === false;
  }

  get ground(): CharacterGround | null {
    const { body, point, normal } = this.state.ground;
    // Adding 0 turns -0, which tests tell from 0, into 0.
    const plain = vector.set(0, 0, 0).add(normal).export();
    return this.grounded ? { body: body!, point: point.export(), normal: plain } : null;
  }

  get isIdle(): boolean {
    return !this.isActive || (this.state.isResting && !this.sim.isDisturbed);
  }

  /** A body that has been made dynamic, say, is left alone until it is kinematic again. */
  private get isActive(): boolean {
    const { type, shape, enabled, isAnchor } = this.body;
    return !this.removed && enabled && type === 'kinematic' && !isAnchor && canWalk(shape);
  }

  move(velocity: VectorInput): void {
    const { wish } = this.state;
    limit(readVector('velocity', velocity, vector), this.sim.settings.maxSpeed);
    // The same wish in every frame must not keep the world awake.
    if (spin.difference(vector, wish).isZero()) return;
    wish.copy(vector);
    this.stir();
  }

  jump(speed: number): boolean {
    readNonNegative('speed', speed);
    if (!this.grounded) return false;
    this.state.leaveGround(Math.min(speed, this.sim.settings.maxSpeed));
    this.stir();
    return true;
  }

  getVelocity<T extends Vector = Vector>(target?: T): T {
    return vector.set(0, 0, 0).add(this.state.velocity).export(target);
  }

  set(options: CharacterOptions): void {
    this.settings = new CharacterSettings(options, this.sim.unitsPerMeter, this.settings);
    this.state.borne = 0;
    this.stir();
  }

  remove(): void {
    if (this.removed) return;
    const { sim, body } = this;
    loadVelocity(sim, body.id, vector, spin);
    if (this.isActive) storeVelocity(sim, body.id, vector.set(0, 0, 0), spin);
    this.removed = true;
    this.restart();
    removeController(sim, this);
  }

  beforeSolve(): void {
    if (this.isActive) this.stages.prepare(this);
    else this.state.place();
  }

  beforeContacts(): void {
    if (this.isActive) this.stages.move(this);
  }

  afterMove(): void {
    if (this.isActive) this.stages.finish(this);
  }

  save(): () => void {
    const { settings, shape } = this;
    const state = new CharacterState().copy(this.state);
    return () => {
      Object.assign(this, { settings, shape, removed: false });
      this.state.copy(state);
    };
  }

  restart(): void {
    this.state.copy(new CharacterState());
  }

  private stir(): void {
    if (this.removed) return;
    this.state.isResting = false;
    this.sim.notifyChange();
  }
}

/**
 * Makes a kinematic body with a convex shape walk: it falls, slides along walls, takes stairs and slopes, rides what
 * moves and pushes what is light. The world's step moves it.
 */
export function createCharacter(body: RigidBody, options: CharacterOptions = {}): Character {
  if (!(body instanceof Body)) return refuse('body', 'a body', body);
  if (body.type !== 'kinematic') refuse("A character's body type", "'kinematic'", body.type);
  if (body.isAnchor || !canWalk(body.shape))
    refuse(
      "A character's shape",
      'convex, such as a capsule, or one convex part with sensors',
      body.isAnchor ? null : body.shape.kind,
    );
  return new CharacterController(body, options);
}

/** The character that walks this body, as after `loadWorld`, or null. */
export function characterOf(body: RigidBody): Character | null {
  const { controller } = readBody('body', body) as Body;
  return controller instanceof CharacterController ? controller : null;
}
