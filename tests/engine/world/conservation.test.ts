/** Random shapes, 3 cm to 1 m across, with no motor or kinematic body. `SEEDS=20` runs twenty times as many. */
import { expect, test } from 'vitest';
import type { BodyOptions, PhysicsWorld } from 'react-three-bodies/engine';
import { type Random, randomIndex, seededRandom } from '../../../src/engine/math/random.js';
import { energyOf, range } from './joints/rigs.js';
import {
  G,
  angularMomentumOf,
  ground,
  momentumOf,
  randomShape,
  randomTurn,
  randomVector,
  space,
  velocityOf,
} from './scenes.js';

/** Energy never climbs above its lowest so far by more than would lift everything by this share of a body's size... */
const LIFT = 0.01;
/** ...and this share of what it has lost, since the solver may give a little of a hard blow back. */
const REGAINED = 0.2;

const seeds = range(40 * Number(process.env.SEEDS ?? 1));
const timeout = 1000 * seeds.length;

function forEachSeed(measure: (random: Random, size: number) => number, most: number) {
  const results = seeds.map((seed) => {
    const random = seededRandom(seed);
    return { seed, value: measure(random, 0.03 * 33 ** random()) };
  });
  expect(results.filter(({ value }) => !(value < most))).toEqual([]);
}

function addRandom(world: PhysicsWorld, random: Random, size: number, options: Partial<BodyOptions>) {
  return world.createBody({
    shape: randomShape(random, randomIndex(random, 7), size),
    quaternion: randomTurn(random),
    angularVelocity: randomVector(random, 6),
    density: 10 ** random(2, 3),
    friction: random(0, 1),
    restitution: random() < 0.5 ? 0 : random(0, 1),
    angularDamping: 0,
    ...options,
  });
}

function drop(random: Random, size: number, options: Partial<BodyOptions>) {
  const { world } = ground();
  const bodies = range(1 + randomIndex(random, 6)).map((i) => {
    const position = [random(-0.3, 0.3) * size, (2 * i + 1.5) * size, random(-0.3, 0.3) * size];
    return addRandom(world, random, size, { position, ...options });
  });
  return { world, bodies };
}

test('a heap with no damping gains no energy', { timeout }, () => {
  forEachSeed((random, size) => {
    const { world, bodies } = drop(random, size, {});
    const lift = G * size * bodies.reduce((sum, body) => sum + body.mass, 0);
    const start = energyOf(bodies);
    let [lowest, worst] = [start, 0];
    for (let i = 0; i < 400; i++) {
      world.step();
      const energy = energyOf(bodies);
      worst = Math.max(worst, energy - lowest - REGAINED * (start - lowest));
      lowest = Math.min(lowest, energy);
    }
    return worst / lift;
  }, LIFT);
});

test('a damped heap falls asleep', { timeout }, () => {
  forEachSeed((random, size) => {
    const { world } = drop(random, size, { linearDamping: 0.3, angularDamping: 0.5 });
    world.settle(3600);
    return world.stepCount;
  }, 3600);
});

test('a body in free flight keeps its momentum and its angular momentum', { timeout }, () => {
  forEachSeed((random, size) => {
    const world = space();
    const bodies = [addRandom(world, random, size, { angularVelocity: randomVector(random, 40) })];
    const start = angularMomentumOf(bodies);
    world.step(300);
    return momentumOf(bodies).length() + angularMomentumOf(bodies).distanceTo(start) / start.length();
  }, 0.001);
});

function collide(random: Random, size: number) {
  const world = space();
  const speed = random(1, 15) * size;
  const bodies = [-1, 1].map((side) =>
    addRandom(world, random, size, {
      position: [side * size, random(-0.1, 0.1) * size, random(-0.1, 0.1) * size],
      linearVelocity: [-side * speed, 0, 0],
    }),
  );
  const [linear, angular] = [momentumOf(bodies), angularMomentumOf(bodies)];
  const before = velocityOf(bodies[0]);
  world.step(Math.ceil((120 * size) / speed));
  expect(velocityOf(bodies[0]).equals(before), 'they miss').toBe(false);
  const scale = speed * (bodies[0].mass + bodies[1].mass);
  return {
    linear: momentumOf(bodies).distanceTo(linear) / scale,
    angular: angularMomentumOf(bodies).distanceTo(angular) / (scale * size + angular.length()),
  };
}

test('a collision keeps the momentum', { timeout }, () => {
  forEachSeed((random, size) => collide(random, size).linear, 1e-5);
});

// A step takes each body's inertia and contact points as they were when it began.
test('a collision keeps the angular momentum to 5%', { timeout }, () => {
  forEachSeed((random, size) => collide(random, size).angular, 0.05);
});
