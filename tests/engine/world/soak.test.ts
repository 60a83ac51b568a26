/** Long random sequences of calls on two worlds, one for each back end. `SOAK=50 npm test` runs fifty times as many. */
import { expect, test } from 'vitest';
import {
  type Hold,
  type PairEvent,
  type PhysicsWorld,
  type RigidBody,
  type Snapshot,
  distanceBetween,
} from 'react-three-bodies/engine';
import { Aabb } from '../../../src/engine/math/aabb.js';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { Transform } from '../../../src/engine/math/transform.js';
import { boundsOf } from '../../../src/engine/shapes/operations.js';
import { readFatBounds, visitPairs } from '../../../src/engine/world/inspect.js';
import { validateWorld } from '../../../src/engine/world/validate.js';
import { arena, pickFrom, randomCalls, randomPlace } from './random-calls.js';
import { G, heap, positionOf, randomTurn, spinOf, velocityOf } from './scenes.js';

const seeds = Array.from({ length: 4 * Number(process.env.SOAK ?? 1) }, (_, i) => i + 1);
const AXES = ['x', 'y', 'z'] as const;
const keyOf = (a: RigidBody, b: RigidBody) => `${a.serial} ${b.serial}`;
const isAllowed = (a: RigidBody, b: RigidBody) => (a.serial + b.serial) % 5 > 0;

class Player {
  readonly world: PhysicsWorld;
  readonly random: Random;
  /** The pairs that have entered and not left. */
  open = new Set<string>();
  readonly holds: Hold[] = [];
  removeFilter?: () => void;
  saved?: { snapshot: Snapshot; hash: string; open: Set<string> };

  constructor(seed: number, simd: boolean) {
    this.random = seededRandom(seed);
    this.world = arena(this.random, simd);
    // A snapshot cannot bring a joint back.
    this.world.on('jointBreak', () => (this.saved = undefined));
    for (const kind of ['collision', 'intersection'] as const) {
      const meeting = ({ target, other, part, otherPart }: PairEvent) =>
        [kind, keyOf(target, other), part, otherPart].join();
      this.world.on(`${kind}Enter`, (event) => {
        expect(this.open.has(meeting(event))).toBe(false);
        this.open.add(meeting(event));
      });
      this.world.on(`${kind}Exit`, (event) => expect(this.open.delete(meeting(event))).toBe(true));
    }
  }

  play() {
    const { world, random, holds } = this;
    const pick = <T>(items: readonly T[]) => pickFrom(random, items);
    const { comingAndGoing, others } = randomCalls(world, random);
    const body = pick(world.bodies);
    if (random() < 0.25) {
      this.saved = undefined;
      pick([
        ...comingAndGoing,
        () => body.type === 'dynamic' && holds.push(body.grab(randomPlace(random))),
        () => holds.shift()?.release(),
      ])();
    } else
      pick([
        ...others,
        () => pick(holds)?.moveTo(randomPlace(random), pick([undefined, randomTurn(random)])),
        () => body.on('collisionEnter', () => {}),
        () => this.switchFilter(),
        () => this.save(),
        () => this.restore(),
      ])();
  }

  switchFilter() {
    const remove = this.removeFilter;
    remove?.();
    this.removeFilter = remove ? undefined : this.world.filterContacts(isAllowed);
  }

  save() {
    this.world.step(0);
    this.saved = { snapshot: this.world.snapshot(), hash: this.world.hash(), open: new Set(this.open) };
  }

  restore() {
    if (!this.saved) return;
    this.world.restore(this.saved.snapshot);
    this.open = new Set(this.saved.open);
    expect(this.world.hash()).toBe(this.saved.hash);
  }
}

/** Every body lies in its fat box, and every pair with a dynamic body is listed just if its fat boxes overlap. */
function checkBroadphase(world: PhysicsWorld) {
  const listed = new Set<string>();
  visitPairs(world.internals, (a, b) => {
    if (a.type === 'dynamic' || b.type === 'dynamic') listed.add(keyOf(a, b));
  });
  const expected = new Set<string>();
  const fat = world.bodies.map((body) => readFatBounds(body, new Aabb()));
  world.bodies.forEach((a, i) => {
    const tight = boundsOf(a.shape, a.readTransform(new Transform()), new Aabb());
    const isHeld = AXES.every(
      (axis) => fat[i].min[axis] <= tight.min[axis] && fat[i].max[axis] >= tight.max[axis],
    );
    // A compound's box is itself loose, and may swell faster than the shape moves.
    expect(
      isHeld || a.shape.kind === 'compound' || !a.enabled,
      `${a.shape.kind} ${a.serial} is in its fat box`,
    ).toBe(true);
    world.bodies.forEach((b, j) => {
      const overlap = AXES.every(
        (axis) => fat[i].min[axis] <= fat[j].max[axis] && fat[j].min[axis] <= fat[i].max[axis],
      );
      if (j > i && overlap && a.meets(b) && (a.type === 'dynamic' || b.type === 'dynamic'))
        expected.add(keyOf(a, b));
    });
  });
  expect(listed).toEqual(expected);
}

/** No two bodies that should collide lie in each other unnoticed. */
function checkNarrowphase(world: PhysicsWorld) {
  const touching = new Set(world.getContacts().map(({ a, b }) => keyOf(a, b)));
  visitPairs(world.internals, (a, b) => {
    const isSolid = !a.sensor && !b.sensor && (a.type === 'dynamic' || b.type === 'dynamic');
    const isConvex = [a, b].every(({ shape }) => shape.kind !== 'compound' && shape.kind !== 'heightField');
    const mayPass = !isAllowed(a, b) || [a, b].some((body) => body.getOptions().oneWay);
    if (isSolid && isConvex && !mayPass && !touching.has(keyOf(a, b)))
      expect(distanceBetween(a, b).distance).toBeGreaterThan(-0.025);
  });
}

test.each(seeds)('random calls keep every invariant, seed %s', { timeout: 60_000 }, (seed) => {
  const players = [new Player(seed, true), new Player(seed, false)];
  const [{ world }, plain] = players;
  for (let turn = 1; turn <= 500; turn++) {
    for (const player of players) player.play();
    validateWorld(world.internals);
    expect(plain.world.hash(), `turn ${turn}`).toBe(world.hash());
    if (turn % 5 > 0) continue;
    for (const player of players) player.world.step(0);
    validateWorld(world.internals);
    checkBroadphase(world);
    checkNarrowphase(world);
    const state = world.bodies.flatMap((body) => [
      ...positionOf(body),
      ...velocityOf(body),
      ...spinOf(body),
      body.getQuaternion().w,
    ]);
    expect(state.every(Number.isFinite), `turn ${turn}`).toBe(true);
  }
  for (const body of world.bodies) body.remove();
  world.step(0);
  validateWorld(world.internals);
  expect(players[0].open).toEqual(new Set());
  expect(world.stats).toMatchObject({ bodies: 0, awakeBodies: 0, pairs: 0, contacts: 0, joints: 0 });
});

test.each(seeds)(
  'a heap comes to rest on its true shapes and gains no energy, seed %s',
  { timeout: 60_000 },
  (seed) => {
    const world = heap({ canSleep: false }, 28, seed);
    const bodies = world.bodies.slice(1);
    for (const body of bodies) body.set({ linearDamping: 0.3, angularDamping: 2 });
    const centreHeight = (body: RigidBody) =>
      body.readTransform(new Transform()).apply(new Aabb().min, body.shape.mass.center).y;
    const energy = () =>
      bodies.reduce(
        (sum, body) => sum + body.mass * (G * centreHeight(body) + velocityOf(body).lengthSq() / 2),
        0,
      );
    world.step(600);
    const resting = energy();
    for (let i = 0; i < 10; i++) {
      world.step(30);
      validateWorld(world.internals);
      expect(energy()).toBeLessThan(resting * 1.0005);
    }
    const depths = world.bodies.flatMap((a, i) =>
      world.bodies.slice(i + 1).map((b) => -distanceBetween(a, b).distance),
    );
    expect(Math.max(...depths)).toBeLessThan(0.005);
  },
);
