/** One step of a character, in the manner of Jolt's `CharacterVirtual`: ride, walk, try a step up, and snap down or fall. */
import { Vec3 } from '../../math/vec3.js';
import { beltVelocityOf } from '../../world/contacts/belts.js';
import { Footing } from './character-state.js';
import type { Figure } from './figure.js';
import { Move, Slider } from './slider.js';
import { TREAD } from './treads.js';

/** A long walk is cut into legs of the character's radius, so that it follows the ground, but into no more than these. */
const MAX_LEGS = 16;
// As shares of the distance within which surfaces touch.
/** A move too short to make. */
const NEGLIGIBLE = 0.01;
/** Even with no `snap`, it looks this far for the ground. */
const LEAST_SNAP = 4;
/** How often a step is tried, each time under a lower lintel. */
const STEP_TRIES = 3;
/** As a multiple of gravity: the most that dynamic ground accelerates it by. */
const GRIP = 1.25;

const carry = new Vec3();
const passive = new Vec3();
const leg = new Vec3();
const travel = new Vec3();
const start = new Vec3();
const trial = new Vec3();
const raised = new Vec3();
const gain = new Vec3();

export class Walker {
  /** How far the step takes it. */
  readonly offset = new Vec3();
  /** The velocity that it would have had with nothing in its way. */
  readonly intent = new Vec3();
  readonly slider: Slider;
  private readonly landing = new Footing();

  constructor(readonly figure: Figure) {
    this.slider = new Slider(figure);
  }

  /** Works out where it would go, and finds the bodies near that way. */
  plan(): void {
    const { figure, intent } = this;
    const { state, settings, up, sim } = figure;
    const { timeStep, touch } = sim.settings;
    const { surroundings } = this.slider;
    const ground = state.ground.body;
    if (ground) {
      const { normal } = state.ground;
      beltVelocityOf(sim, ground.id, travel).addScaled(normal, -travel.dot(normal));
      figure.carryOf(ground, figure.sole(start), carry).addScaled(travel, timeStep);
      if (ground.type === 'dynamic') this.slip();
    } else carry.set(0, 0, 0);
    passive.copy(carry).addScaled(state.drift, timeStep);
    figure.flatten(leg.copy(state.wish)).scale(timeStep);
    travel.copy(passive).add(leg);
    if (!ground) travel.addScaled(up, (state.rise - (figure.gravity * timeStep) / 2) * timeStep);
    intent.copy(travel).scale(1 / timeStep);

    const stride = leg.length();
    const { reach } = surroundings;
    reach.min.copy(reach.max.set(0, 0, 0));
    reach.include(passive).include(travel);
    reach.grow(stride / 2 + 2 * LEAST_SNAP * touch);
    if (ground) reach.sweep(travel.copy(up).scale(-settings.snap - stride));
    if (ground && stride > 0) reach.sweep(travel.copy(up).scale(settings.stepHeight + stride));
    surroundings.findBodies();
  }

  /** Fills `offset`, and brings the state up to date but for its position and velocity. Call `plan` first. */
  advance(): void {
    const { figure, offset } = this;
    const { state } = figure;
    const { timeStep, touch } = figure.sim.settings;
    const lastGround = state.ground.body;
    this.slider.surroundings.findPieces();
    this.ride();
    const legs = Math.min(Math.ceil(leg.length() / figure.radius), MAX_LEGS) || 1;
    leg.scale(1 / legs);
    for (let i = 0; i < legs; i++) {
      if (state.ground.body) this.walk();
      else if (!leg.isZero()) this.slider.slide(offset, leg, Move.Walk);
    }
    if (!lastGround && figure.gravity > 0) this.fly();
    else if (lastGround && !state.ground.body) state.leaveGround(0);
    if (offset.length() < NEGLIGIBLE * touch && leg.isZero() && passive.isZero()) offset.set(0, 0, 0);
    state.velocity.copy(offset).scale(1 / timeStep);
    const isHeld = (lastGround !== null && state.ground.body === lastGround) || figure.gravity === 0;
    state.isResting = isHeld && offset.isZero() && leg.isZero() && passive.isZero();
  }

  /** Limits the change of `carry` to what feet can grip, so that a pebble which shoots away does not take it along. */
  private slip(): void {
    const { state, gravity, sim } = this.figure;
    const { timeStep } = sim.settings;
    const change = travel.copy(carry).addScaled(state.carried, -timeStep).length();
    const most = GRIP * gravity * timeStep * timeStep;
    if (change <= most) return;
    carry.addScaled(travel, most / change - 1);
    // Its weight would drive such a thing ever faster.
    if (this.figure.flatten(travel).length() > most) state.load = state.borne = 0;
  }

  /** Goes with the ground and the drift, and out of the way of what has moved. */
  private ride(): void {
    const { figure, offset, slider } = this;
    const { state } = figure;
    const { drift } = state;
    slider.slide(offset.set(0, 0, 0), passive, Move.Carry);
    const free = drift.lengthSquared();
    const { list, count } = slider.planes;
    for (let i = 0; i < count; i++) drift.addScaled(list[i].normal, -Math.min(0, drift.dot(list[i].normal)));
    state.isPinned = drift.lengthSquared() < free / 4;
    const isHeldBack = count > 0 && offset.lengthSquared() < carry.lengthSquared();
    state.carried.copy(isHeldBack ? offset : carry).scale(1 / figure.sim.settings.timeStep);
  }

  /** One leg on the ground. */
  private walk(): void {
    const { figure, offset, slider } = this;
    const { up, settings } = figure;
    const { ground } = figure.state;
    const { touch } = figure.sim.settings;
    start.copy(offset);
    // Gravity or the limit may have changed since it came to stand there.
    const climb = figure.isLevel(ground.normal) ? -leg.dot(ground.normal) / ground.normal.dot(up) : 0;
    if (!leg.isZero()) slider.slide(offset, travel.copy(leg).addScaled(up, climb), Move.Walk);
    const isBlocked = this.progressTo(offset) < leg.length() - NEGLIGIBLE * touch;
    if (isBlocked && settings.stepHeight > 0 && this.stepUp()) return;

    const depth = settings.snap + Math.max(0, offset.dot(up) - start.dot(up)) + LEAST_SNAP * touch;
    const hasLanded = figure.gravity > 0 && slider.descend(trial.copy(offset), depth, ground);
    // Ground that it would have to slide far to is reached by falling.
    const slide = figure.flatten(gain.difference(trial, offset)).length();
    if (hasLanded && slide <= leg.length() + LEAST_SNAP * touch) offset.copy(trial);
    else ground.body = null;
  }

  /** How far an offset is from `start`, along the leg. */
  private progressTo(offset: Vec3): number {
    return (offset.dot(leg) - start.dot(leg)) / leg.length();
  }

  /** Walks the leg again from higher up, and takes that way if it gets farther and ends on a step. */
  private stepUp(): boolean {
    const { figure, offset, slider, landing } = this;
    const { up, cursor } = figure;
    const { ground } = figure.state;
    const { touch } = figure.sim.settings;
    const { stepHeight } = figure.settings;
    const toBeat = this.progressTo(offset) + NEGLIGIBLE * touch;
    cursor.span(up);
    slider.head = cursor.high + start.dot(up) + touch;
    let lift = stepHeight + touch;
    for (let tries = 0; tries < STEP_TRIES && lift < Infinity; tries++) {
      slider.slide(raised.copy(start), travel.copy(up).scale(lift), Move.Free);
      slider.lintel = slider.head + lift - touch;
      slider.slide(raised, leg, Move.Walk);
      lift = slider.lintel < slider.head + lift - touch ? slider.lintel - slider.head : Infinity;
    }
    slider.lintel = -Infinity;
    if (this.progressTo(raised) <= toBeat) return false;

    const depth = raised.dot(up) - start.dot(up) + figure.settings.snap + LEAST_SNAP * touch;
    if (!slider.descend(trial.copy(raised), depth, landing) || this.progressTo(trial) <= toBeat) return false;
    if (landing.body !== ground.body && figure.kicks(landing.body!)) return false;
    const rise = trial.dot(up) + landing.height - start.dot(up) - ground.height;
    if (rise > stepHeight + touch || (rise > touch && !this.hasTread())) return false;
    offset.copy(trial);
    ground.copy(landing);
    return true;
  }

  /** Whether there is room to go on from the step, as there is not from a skirting board. */
  private hasTread(): boolean {
    const { figure } = this;
    const depth = TREAD * figure.radius;
    const gained = figure.flatten(gain.difference(trial, this.offset)).length();
    if (gained >= depth) return true;
    const before = raised.dot(gain.scale(1 / gained));
    this.slider.slide(raised, travel.copy(gain).scale(depth), Move.Walk);
    return raised.dot(gain) - before + gained > depth / 2;
  }

  /** Rises or falls. */
  private fly(): void {
    const { figure, offset, slider } = this;
    const { state, up } = figure;
    const { timeStep, maxSpeed } = figure.sim.settings;
    const change = figure.gravity * timeStep;
    const height = (state.rise - change / 2) * timeStep;
    state.rise = Math.max(state.rise - change, -maxSpeed);
    if (height > 0) {
      const before = offset.dot(up);
      slider.slide(offset, travel.copy(up).scale(height), Move.Free);
      if (slider.planes.count > 0) state.rise *= Math.min(Math.max(0, offset.dot(up) - before) / height, 1);
    } else if (slider.descend(offset, -height, state.ground)) state.land(up);
  }
}
