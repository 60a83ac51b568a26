/** Long random sequences of calls on two worlds, one for each back end. `SOAK=50 npm test` runs fifty times as many. */
import { expect, test } from 'vitest';
import {
  type Hold,
  type PairEvent,
  type PhysicsWorld,
  type RigidBody,
  type Snapshot,
  box,
  compound,
  cylinder,
  distanceBetween,
  heightField,
  sphere,
} from 'react-three-bodies/engine';
import { Aabb } from '../../../src/engine/math/aabb.js';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { Transform } from '../../../src/engine/math/transform.js';
import { boundsOf } from '../../../src/engine/shapes/operations.js';
import { readFatBounds, visitPairs } from '../../../src/engine/world/inspect.js';
import { validateWorld } from '../../../src/engine/world/validate.js';
import { randomJoint } from './joints/random-mechanism.js';
import {
  G,
  ground,
  heap,
  positionOf,
  randomShape,
  randomTurn,
  randomVector,
  spinOf,
  velocityOf,
} from './scenes.js';

const seeds = Array.from({ length: 4 * Number(process.env.SOAK ?? 1) }, (_, i) => i + 1);
const AXES = ['x', 'y', 'z'] as const;
const keyOf = (a: RigidBody, b: RigidBody) => `${a.serial} ${b.serial}`;
const isAllowed = (a: RigidBody, b: RigidBody) => (a.serial + b.serial) % 5 > 0;

function anyShape(random: Random, size: number) {
  const kind = Math.floor(random(0, 9));
  if (kind < 7) return randomShape(random, kind, size);
  const radius = size * Math.min(random(0.01, 0.4), 0.3);
  return kind === 7
    ? box([size, 0.6 * size, 0.8 * size], { radius })
    : cylinder(size / 2, 0.6 * size, { edgeRadius: radius });
}

/** Bumps with a hole here and there, half in the floor. */
function bumps(random: Random) {
  const heights = Array.from({ length: 9 * 7 }, () => (random() < 0.05 ? NaN : random(-0.2, 0.5)));
  return heightField(heights, { columns: 9, size: [4, 3] });
}

class Player {
  readonly world: PhysicsWorld;
  readonly random: Random;
  readonly terrain: RigidBody;
  /** The pairs that have entered and not left. */
  open = new Set<string>();
  readonly holds: Hold[] = [];
  removeFilter?: () => void;
  saved?: { snapshot: Snapshot; hash: string; open: Set<string> };

  constructor(seed: number, simd: boolean) {
    this.world = ground({ simd }).world;
    this.random = seededRandom(seed);
    this.terrain = this.world.createBody({ type: 'kinematic', shape: bumps(this.random) });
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

  pick<T>(items: readonly T[]) {
    return items[Math.floor(this.random(0, items.length))];
  }

  play() {
    const { world, random } = this;
    const place = () => [random(-2, 2), random(0.3, 4), random(-2, 2)];
    const shape = () => anyShape(random, this.pick([0.2, 1, 1.5]));
    const type = () => this.pick(['dynamic', 'dynamic', 'dynamic', 'dynamic', 'fixed', 'kinematic'] as const);
    const [body, other] = [0, 1].map(() => this.pick(world.bodies.slice(2)) as RigidBody | undefined);
    const create = () =>
      world.bodies.length < 30 &&
      world.createBody({ shape: shape(), type: type(), position: place(), quaternion: randomTurn(random) });
    const step = () => world.step(Math.floor(random(0, 12)));
    const sometimes = (size: number) => (random() < 0.3 ? randomVector(random, size) : undefined);
    const comingAndGoing = [
      create,
      create,
      create,
      () => body?.remove(),
      () =>
        body &&
        body !== other &&
        world.createJoint({
          ...this.pick([randomJoint(random, body, other, 1), { type: 'spring' as const, a: body, b: other }]),
          breakForce: this.pick([undefined, 500 * body.mass]),
        }),
      () => body?.type === 'dynamic' && this.holds.push(body.grab(place())),
      () => this.holds.shift()?.release(),
      () => this.pick(world.joints)?.remove(),
    ];
    const others = [
      step,
      step,
      step,
      step,
      step,
      () => body?.set({ shape: random() < 0.1 ? null : shape() }),
      () => body?.set({ type: type() }),
      () => body?.set({ enabled: random() < 0.7, ignore: other && random() < 0.3 ? [other] : [] }),
      () =>
        body?.set({
          oneWay: sometimes(1),
          surfaceVelocity: sometimes(2),
          centerOfMass: sometimes(0.05),
        }),
      () =>
        body?.set({
          shape: compound(
            ['a', 'b', 'c'].map((name) => {
              const sensor = random() < 0.4;
              const position = randomVector(random, 0.5);
              return {
                shape: shape(),
                position,
                sensor,
                name: name + sensor,
                friction: random(),
                density: random(1, 3),
              };
            }),
          ),
        }),
      () => this.terrain.set({ shape: bumps(random) }),
      () => this.terrain.moveTo(randomVector(random, 0.3)),
      () => this.switchFilter(),
      () =>
        body?.set({
          sensor: random() < 0.3,
          restitution: random(),
          collisionGroups: [this.pick(['a', 'b'])],
        }),
      () => body?.set({ collidesWith: random() < 0.2 ? ['a'] : undefined, lockRotations: random() < 0.2 }),
      () => body?.setPosition(place()),
      () => body?.moveTo(place(), randomTurn(random)),
      () => body?.applyImpulse(randomVector(random, 30 * body.mass), place()),
      () => body?.applyForce(randomVector(random, 100 * body.mass)),
      () => body?.sleep(),
      () => this.pick(world.joints)?.set({ enabled: random() < 0.7, collide: random() < 0.5 }),
      () => this.pick(this.holds)?.moveTo(place(), this.pick([undefined, randomTurn(random)])),
      () => body?.on('collisionEnter', () => {}),
      () => world.overlapShape(sphere(1), { position: place() }),
      () => this.save(),
      () => this.restore(),
    ];
    if (random() < 0.25) {
      this.saved = undefined;
      this.pick(comingAndGoing)();
    } else this.pick(others)();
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
