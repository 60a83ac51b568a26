/** What an app might do to a world, at random. Nothing is kept between calls, so they also work on a loaded copy. */
import {
  type PhysicsWorld,
  type RigidBody,
  box,
  capsule,
  characterOf,
  compound,
  createCharacter,
  createVehicle,
  cylinder,
  heightField,
  sphere,
  vehicleOf,
} from 'react-three-bodies/engine';
import { type Random, randomIndex } from '../../../src/engine/math/random.js';
import { randomJoint } from './joints/random-mechanism.js';
import { ground, randomShape, randomTurn, randomVector } from './scenes.js';

export const pickFrom = <T>(random: Random, items: readonly T[]) => items[randomIndex(random, items.length)];
export const randomPlace = (random: Random) => [random(-2, 2), random(0.3, 4), random(-2, 2)];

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

function randomWheels(random: Random) {
  const radius = random(0.1, 0.3);
  return [-0.5, 0.5].flatMap((z) =>
    [-0.4, 0.4].map((x) => ({ position: [x, -0.2, z], radius, steered: z < 0, driven: random() < 0.7 })),
  );
}

/** A floor and a moving terrain, which stay. */
export function arena(random: Random, simd: boolean) {
  const { world } = ground({ simd });
  world.createBody({ type: 'kinematic', shape: bumps(random) });
  return world;
}

function controllerCalls(world: PhysicsWorld, random: Random) {
  const pick = <T>(items: readonly T[]) => pickFrom(random, items) as T | undefined;
  const walker = pick(world.bodies.filter(characterOf));
  const character = walker && characterOf(walker);
  const vehicle = pick(world.bodies.flatMap((body) => vehicleOf(body) ?? []));
  const figure = () => pick([capsule(0.2, random(0.2, 1)), box([0.4, 1, 0.4]), cylinder(0.2, 1)])!;
  const position = randomPlace(random);
  const hasRoom = world.bodies.length < 30;
  return {
    comingAndGoing: [
      () => hasRoom && createCharacter(world.createBody({ type: 'kinematic', shape: figure(), position })),
      () =>
        hasRoom &&
        createVehicle(world.createBody({ shape: box([0.8, 0.2, 1.2]), mass: 100, position }), {
          wheels: randomWheels(random),
        }),
      () => random() < 0.3 && pick([character, vehicle])?.remove(),
    ],
    others: [
      () => character?.move([random(-1, 1), 0, random(-1, 1)]),
      () => character?.jump(random(1, 5)),
      () => character?.set({ stepHeight: random(0, 0.5), mass: random(10, 100) }),
      () => walker?.set({ shape: figure() }),
      () =>
        vehicle?.drive({ torque: random(-10, 10), steer: random(-0.6, 0.6), brake: pick([0, 20, Infinity]) }),
      () => vehicle?.set({ wheels: randomWheels(random).slice(pick([0, 0, 1])) }),
    ],
  };
}

/** A call to choose from each list. Only the first makes or removes anything. */
export function randomCalls(world: PhysicsWorld, random: Random) {
  const pick = <T>(items: readonly T[]) => pickFrom(random, items);
  const place = () => randomPlace(random);
  const shape = () => anyShape(random, pick([0.2, 1, 1.5]));
  const type = () => pick(['dynamic', 'dynamic', 'dynamic', 'dynamic', 'fixed', 'kinematic'] as const);
  const [, terrain, ...bodies] = world.bodies;
  const [body, other] = [0, 1].map(() => pick(bodies) as RigidBody | undefined);
  const create = () =>
    world.bodies.length < 30 &&
    world.createBody({ shape: shape(), type: type(), position: place(), quaternion: randomTurn(random) });
  const join = () =>
    body &&
    body !== other &&
    world.createJoint({
      ...pick([randomJoint(random, body, other, 1), { type: 'spring' as const, a: body, b: other }]),
      breakForce: pick([undefined, 500 * body.mass]),
    });
  const step = () => world.step(Math.floor(random(0, 12)));
  const sometimes = (size: number) => (random() < 0.3 ? randomVector(random, size) : undefined);
  const controllers = controllerCalls(world, random);
  const comingAndGoing = [
    create,
    create,
    create,
    () => body?.remove(),
    join,
    () => pick(world.joints)?.remove(),
    ...controllers.comingAndGoing,
  ];
  const others = [
    ...Array<typeof step>(7).fill(step),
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
    () => terrain.set({ shape: bumps(random) }),
    () => terrain.moveTo(randomVector(random, 0.3)),
    () => body?.set({ sensor: random() < 0.3, restitution: random(), collisionGroups: [pick(['a', 'b'])] }),
    () => body?.set({ collidesWith: random() < 0.2 ? ['a'] : undefined, lockRotations: random() < 0.2 }),
    () => body?.setPosition(place()),
    () => body?.moveTo(place(), randomTurn(random)),
    () => body?.applyImpulse(randomVector(random, 30 * body.mass), place()),
    () => body?.applyForce(randomVector(random, 100 * body.mass)),
    () => body?.sleep(),
    () => pick(world.joints)?.set({ enabled: random() < 0.7, collide: random() < 0.5 }),
    () => world.overlapShape(sphere(1), { position: place() }),
    ...controllers.others,
  ];
  return { comingAndGoing, others };
}
