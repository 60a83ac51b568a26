/**
 * A character's share of the world's step. Before the solver it loads and pushes dynamic bodies. It walks once all else
 * has moved, and so against true poses, not foreseen ones.
 */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import type { Shape } from '../../shapes/shape.js';
import { updateBounds } from '../../world/bodies/fat-bounds.js';
import { storeOrigin } from '../../world/bodies/pose.js';
import { loadVelocity, storeVelocity } from '../../world/bodies/velocity.js';
import { expireContacts } from '../../world/contacts/pairs.js';
import { BodyFlag, BodyReal, NONE } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { isReadyToSleep } from '../../world/islands/rest.js';
import { setAwake } from '../../world/islands/sleep.js';
import { firstEdge, flagsOf, nextEdge, otherBody, restartRest, setFlag } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';
import { type CharacterSettings, CharacterState } from './character-state.js';
import { escape } from './escape.js';
import { Figure } from './figure.js';
import { brake, meetBodies } from './pushing.js';
import { Walker } from './walker.js';
import { Weight } from './weight.js';

interface Subject {
  readonly body: BodyHandle;
  readonly state: CharacterState;
  readonly settings: CharacterSettings;
  shape: Shape;
}

/** Leaving one body may put it in the next. */
const MAX_ESCAPES = 4;

const vector = new Vec3();
const shown = new Vec3();
const spin = new Vec3();
const quaternion = new Quat();

export class Stages {
  private readonly figure: Figure;
  private readonly walker: Walker;
  private readonly weight: Weight;
  private readonly trial = new CharacterState();

  constructor(private readonly sim: Simulation) {
    this.figure = new Figure(sim);
    this.walker = new Walker(this.figure);
    this.weight = new Weight(this.figure, this.walker.slider.surroundings);
  }

  prepare(subject: Subject): void {
    const { sim, figure } = this;
    const { body, state, settings } = subject;
    this.takeChanges(subject);
    if (state.isResting && sim.isDisturbed) state.isResting = this.staysAtRest(subject);
    const isAmongBodies = this.isAmongBodies(body);
    shown.copy(state.carried);
    if (isAmongBodies || !state.drift.isZero()) {
      figure.begin(body, state, settings);
      brake(figure);
    }
    if (isAmongBodies) {
      this.weight.press();
      meetBodies(figure, this.weight, shown);
    } else state.load = state.borne = 0;
    state.isResting &&= state.drift.isZero();
    if (!state.isResting) setAwake(sim, body.id, true);
    this.show(body, body.sleeping ? shown.set(0, 0, 0) : shown);
  }

  move({ body, state, settings }: Subject): void {
    const { sim, figure, walker } = this;
    const { surroundings } = walker.slider;
    figure.begin(body, state, settings);
    for (let i = 0; state.isPlaced && i < MAX_ESCAPES && escape(figure, surroundings); i++)
      figure.begin(body, state, settings);
    state.isPlaced = false;
    walker.plan();
    if (state.isResting && !surroundings.isStirring) return;
    walker.advance();
    if (state.ground.body?.type !== 'dynamic' && state.load === 0)
      state.groundRise = state.carried.dot(figure.up);

    const { reals } = sim.bodies;
    const at = body.id * BodyReal.Size;
    state.position.add(walker.offset);
    // Contacts look ahead to where this velocity would have taken it, and report it as that of an impact.
    this.show(body, walker.intent);
    if (
      !vector
        .load(reals, at + BodyReal.Position)
        .sub(state.position)
        .isZero()
    ) {
      setAwake(sim, body.id, true);
      storeOrigin(reals, at, state.position, quaternion.load(reals, at + BodyReal.Quaternion));
      expireContacts(sim, body.id, false);
    }
    if (!body.sleeping) updateBounds(sim, body.id, false);
  }

  finish({ body, state }: Subject): void {
    const { sim } = this;
    const ground = state.ground.body;
    // It follows every tremor of dynamic ground, which cannot sleep while it is awake.
    if (ground && isReadyToSleep(sim, ground.id) && state.wish.isZero() && state.drift.isZero()) {
      state.isResting = true;
      state.velocity.copy(state.carried.set(0, 0, 0));
    }
    this.show(body, state.velocity);
    if (state.velocity.isZero() && spin.isZero()) setAwake(sim, body.id, false);
    else restartRest(sim, body.id);
  }

  /** Takes in what callers have done to the body and its ground. */
  private takeChanges(subject: Subject): void {
    const { sim, figure } = this;
    const { body, state, settings, shape } = subject;
    const flags = flagsOf(sim, body.id) & (BodyFlag.HasTarget | BodyFlag.OwnVelocity);
    const field = flags === BodyFlag.HasTarget ? BodyReal.TargetPosition : BodyReal.Position;
    setFlag(sim, body.id, BodyFlag.OwnVelocity, false);
    vector.load(sim.bodies.reals, body.id * BodyReal.Size + field);
    if (state.isPlaced || !spin.difference(vector, state.position).isZero()) state.place().copy(vector);
    if (state.ground.body?.removed) state.leaveGround(0);
    subject.shape = body.shape;
    if (shape === body.shape || !state.ground.body) return;
    // It crouches and stands up with its feet where they are.
    figure.begin(body, state, settings, shape);
    const { feet } = figure;
    figure.begin(body, state, settings);
    state.position.addScaled(figure.up, feet - figure.feet);
    state.isResting = false;
  }

  /** Tries a step on a copy. Waking up to look would wake all that it touches. */
  private staysAtRest({ body, state, settings }: Subject): boolean {
    const { trial, walker } = this;
    this.figure.begin(body, trial.copy(state), settings);
    walker.plan();
    // While something moves nearby, it takes the step in any case.
    if (walker.slider.surroundings.isStirring) return true;
    walker.advance();
    return trial.isResting && trial.ground.body === state.ground.body;
  }

  private isAmongBodies({ id }: BodyHandle): boolean {
    const { sim } = this;
    for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
      if (flagsOf(sim, otherBody(sim, edge)) & BodyFlag.Dynamic) return true;
    return false;
  }

  /** Gives the body a velocity. Its spin, which stays the caller's, is left in `spin`. */
  private show({ id }: BodyHandle, velocity: Vec3): void {
    loadVelocity(this.sim, id, vector, spin);
    storeVelocity(this.sim, id, vector.copy(velocity), spin);
  }
}
