/** `SOAK=50 npm test` runs fifty times as many. */
import { expect, test } from 'vitest';
import {
  type PhysicsWorld,
  type RigidBody,
  applySave,
  characterOf,
  loadWorld,
  saveWorld,
  vehicleOf,
} from 'react-three-bodies/engine';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { validateWorld } from '../../../src/engine/world/validate.js';
import { arena, pickFrom, randomCalls } from '../world/random-calls.js';

const seeds = Array.from({ length: 4 * Number(process.env.SOAK ?? 1) }, (_, i) => i + 1);

function play(world: PhysicsWorld, random: Random, shareComingAndGoing = 0.25) {
  const { comingAndGoing, others } = randomCalls(world, random);
  pickFrom<() => unknown>(random, random() < shareComingAndGoing ? comingAndGoing : others)();
}

const listening = new WeakSet<RigidBody>();

/** Listeners are not saved, so an app adds them again after a load. */
function listenToSome(world: PhysicsWorld) {
  for (const body of world.bodies.filter((each) => each.serial % 3 > 0 && !listening.has(each))) {
    listening.add(body);
    body.on('collisionEnter', () => {});
  }
}

/** Each leaves the run in the state in which it found it, and returns the world in which it goes on. */
const DETOURS = {
  load(world: PhysicsWorld, random: Random) {
    const bytes = saveWorld(world);
    world.dispose();
    return loadWorld(bytes, { simd: random() < 0.5 });
  },
  apply(world: PhysicsWorld, random: Random) {
    const bytes = saveWorld(world);
    for (let i = 0; i < 6; i++) play(world, random, 0);
    // A save brings back joints, characters and vehicles, but no bodies.
    const body = pickFrom(random, world.bodies);
    for (const part of [pickFrom(random, world.joints), characterOf(body), vehicleOf(body)]) part?.remove();
    expect(applySave(world, bytes)).toEqual({ missing: [], extra: [] });
    return world;
  },
  rewind(world: PhysicsWorld, random: Random) {
    const snapshot = world.snapshot();
    for (let i = 0; i < 8; i++) play(world, random, 0.4);
    world.restore(snapshot, { rewindBodies: true });
    return world;
  },
};

function stateOf(world: PhysicsWorld) {
  const characters = world.bodies.flatMap((body) => characterOf(body) ?? []);
  const vehicles = world.bodies.flatMap((body) => vehicleOf(body) ?? []);
  return {
    hash: world.hash(),
    joints: world.joints.map(({ value }) => value),
    characters: characters.map((character) => [character.grounded, character.getVelocity()]),
    vehicles: vehicles.map(({ wheels }) => wheels.map(({ position, spin }) => [position, spin])),
  };
}

test.each(seeds)(
  'a run that saves, loads and rewinds at random agrees with one that does not, seed %s',
  { timeout: 60_000 },
  (seed) => {
    const [plainRandom, sameRandom, chance] = [seed, seed, seed + 1e6].map((each) => seededRandom(each));
    const plain = arena(plainRandom, true);
    let world = arena(sameRandom, true);
    let lastDetour = 'none';
    for (let turn = 1; turn <= 400; turn++) {
      play(plain, plainRandom);
      play(world, sameRandom);
      for (const each of [plain, world]) listenToSome(each);
      if (chance() < 0.12) {
        const [name, detour] = pickFrom(chance, Object.entries(DETOURS));
        world = detour(world, chance);
        lastDetour = `${name} in turn ${turn}`;
        listenToSome(world);
      }
      validateWorld(world.internals);
      expect(stateOf(world), `turn ${turn}, after ${lastDetour}`).toEqual(stateOf(plain));
    }
  },
);
