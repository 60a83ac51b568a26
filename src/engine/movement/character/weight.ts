/**
 * What a character does to dynamic ground. A mass M on ground that gains upward speed at the rate a presses on it with
 * M (g + a). But the load N changes that rate, by at most w N, where w is the inverse mass of the ground as a free body.
 * So each step takes only the share of the correction that would be exact for a free one:
 *
 *   N ← N + (M (g + a) − N) / (1 + M w)
 *
 * It acts as a damper between the two, so it adds no energy however light the ground is.
 */
import { Vec3 } from '../../math/vec3.js';
import type { BodyHandle } from '../../world/handles.js';
import { wake } from '../../world/islands/sleep.js';
import { addForce, inverseMassAt } from './forces.js';
import type { Surroundings } from './surroundings.js';
import type { Figure } from './figure.js';
import { depthOf } from './treads.js';

/** Its weight is shared among so many points, this share of its radius from its axis along each of two directions. */
const POINTS = 4;
const SPREAD = 0.35;
/** A light thing bears at most this many times its own mass, which the solver can hold up. */
const MAX_RATIO = 100;
/** The ground stays awake until this share of the weight has come to bear. */
const FULLY_BORNE = 0.98;

const sole = new Vec3();
const across = new Vec3();
const along = new Vec3();
const point = new Vec3();
const vector = new Vec3();

/** A body under some of the points. */
class Support {
  body!: BodyHandle;
  /** The mean of those points, and their share of all. */
  readonly point = new Vec3();
  share = 0;
}

export class Weight {
  private readonly supports = Array.from({ length: POINTS }, () => new Support());
  private count = 0;

  constructor(
    private readonly figure: Figure,
    private readonly surroundings: Surroundings,
  ) {}

  /** Whether a body is its ground, or one of those that `press` found. */
  restsOn(body: BodyHandle): boolean {
    for (let i = 0; i < this.count; i++) if (this.supports[i].body === body) return true;
    return body === this.figure.state.ground.body;
  }

  /** Loads the ground for the coming step. Ground that sleeps under a resting character is left to sleep. */
  press(): void {
    const { figure, supports } = this;
    const { state, up, sim } = figure;
    this.findSupports();
    let inverseMass = 0;
    let rise = 0;
    for (let i = 0; i < this.count; i++) {
      const { body, point, share } = supports[i];
      rise += share * body.getVelocityAt(point, vector).dot(up);
      if (body.type === 'dynamic') inverseMass += share * share * inverseMassAt(sim, body, point, up);
    }
    const acceleration = (rise - state.groundRise) / sim.settings.timeStep;
    state.groundRise = rise;
    if (inverseMass === 0) return void (state.load = 0);

    if (!state.wish.isZero()) state.borne = 0;
    const mustWake = state.borne < FULLY_BORNE;
    let isAwake = false;
    for (let i = 0; i < this.count; i++) {
      const { body } = supports[i];
      if (body.type !== 'dynamic') continue;
      if (mustWake) wake(sim, body.id);
      isAwake ||= !body.sleeping;
    }
    if (!isAwake) return;
    const mass = Math.min(figure.settings.mass, MAX_RATIO / inverseMass);
    const gain = 1 / (1 + mass * inverseMass);
    state.load = Math.max(0, state.load + (mass * (figure.gravity + acceleration) - state.load) * gain);
    state.borne += (1 - state.borne) * gain;
    for (let i = 0; i < this.count; i++) {
      const { body, point, share } = supports[i];
      if (body.type === 'dynamic' && !body.sleeping)
        addForce(sim, body, point, vector.copy(up).scale(-state.load * share));
    }
  }

  /**
   * Looks down from points round its axis. Loading only what it touches would not do: across two planks, the loaded one
   * would sink and hand all the weight to the other, for ever.
   */
  private findSupports(): void {
    const { figure, supports } = this;
    const { up, radius } = figure;
    const { ground } = figure.state;
    this.count = 0;
    if (!ground.body) return;
    this.surroundings.reach
      .clear()
      .include(vector.set(0, 0, 0))
      .sweep(vector.addScaled(up, -radius));
    this.surroundings.findBodies();
    figure.sole(sole).addScaled(up, radius / 2);
    along.cross(up, across.perpendicular(up).scale(SPREAD * radius));
    let found = 0;
    let isOnDynamic = false;
    for (let i = 0; i < POINTS; i++) {
      point.copy(sole).addScaled(across, i & 1 ? 1 : -1);
      const body = this.lookDown(point.addScaled(along, i & 2 ? 1 : -1));
      if (!body) continue;
      this.addPoint(body, point);
      found++;
      isOnDynamic ||= body.type === 'dynamic';
    }
    if (!isOnDynamic && ground.body.type === 'dynamic') {
      this.count = 0;
      this.addPoint(ground.body, ground.point);
      found = 1;
    }
    for (let i = 0; i < this.count; i++) {
      supports[i].point.scale(1 / supports[i].share);
      supports[i].share /= found;
    }
  }

  /** Returns the nearest body below a point, and moves the point on to it. */
  private lookDown(point: Vec3): BodyHandle | null {
    const { figure } = this;
    const { near } = this.surroundings;
    let nearest: BodyHandle | null = null;
    let reach = 1.5 * figure.radius;
    for (let i = 0; i < near.length; i++) {
      const body = figure.sim.handles[near.items[i]];
      const depth = figure.meets(body) ? depthOf(figure, body, point, reach, vector) : Infinity;
      if (depth === Infinity) continue;
      nearest = body;
      reach = depth;
    }
    point.addScaled(figure.up, -reach);
    return nearest;
  }

  private addPoint(body: BodyHandle, point: Vec3): void {
    let i = 0;
    while (i < this.count && this.supports[i].body !== body) i++;
    const support = this.supports[i];
    if (i === this.count) {
      this.count++;
      support.body = body;
      support.point.set(0, 0, 0);
      support.share = 0;
    }
    support.point.add(point);
    support.share++;
  }
}
