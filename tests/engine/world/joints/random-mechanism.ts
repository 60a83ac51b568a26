import { Vector3 } from 'three';
import type { JointOptions, PhysicsWorld, RigidBody } from 'react-three-bodies/engine';
import { type Random, randomIndex } from '../../../../src/engine/math/random.js';
import { positionOf, randomShape, randomTurn, randomVector } from '../scenes.js';
import { localPoint } from './rigs.js';

export function randomJoint(
  random: Random,
  a: RigidBody,
  b: RigidBody | undefined,
  size: number,
): JointOptions {
  const from = positionOf(a);
  const to = b ? positionOf(b) : from.clone().add(new Vector3(0, size, 0));
  const point = from
    .clone()
    .lerp(to, random(0.2, 0.8))
    .add(new Vector3(...randomVector(random, size / 5)));
  const pinned = { a, b, anchor: localPoint(a, point), axis: randomVector(random, 1) };
  const tied = { a, b, anchor: randomVector(random, size / 4), anchorB: localPoint(b, to) };
  const span = (most: number) => [-random(0, most), random(0, most)];
  const kinds: JointOptions[] = [
    { type: 'ball', ...pinned },
    { type: 'ball', ...pinned, swing: random(0.2, 1.5), twist: span(1) },
    { type: 'hinge', ...pinned },
    { type: 'hinge', ...pinned, limits: span(1.5) },
    { type: 'slider', ...pinned, limits: span(size) },
    { type: 'fixed', a, b },
    { type: 'rope', ...tied },
    { type: 'rod', ...tied },
  ];
  return kinds[randomIndex(random, kinds.length)];
}

/** A tree of bodies that differ in mass by up to 1,000 times, with some joints doubled and some that close loops. */
export function randomMechanism(world: PhysicsWorld, random: Random, size: number, isHeld: boolean) {
  const bodies: RigidBody[] = [];
  const join = (a: RigidBody, b: RigidBody | undefined) => {
    const options = randomJoint(random, a, b, size);
    world.createJoint(options);
    if (random() < 0.15) world.createJoint(options);
  };
  for (let i = 0, count = 2 + randomIndex(random, 11); i < count; i++) {
    const parent: RigidBody | undefined = bodies[Math.max(0, i - 1 - randomIndex(random, 3))];
    const offset = new Vector3(...randomVector(random, 1)).setLength(1.2 * size);
    const body = world.createBody({
      shape: randomShape(random, randomIndex(random, 7), size),
      position: parent ? offset.add(positionOf(parent)) : [0, 8 * size, 0],
      quaternion: randomTurn(random),
      mass: 1000 ** random(),
      angularDamping: 0,
      // Bodies that start inside one another would be pushed apart.
      collidesWith: ['floor'],
    });
    bodies.push(body);
    if (parent || isHeld) join(body, parent);
  }
  for (let loops = randomIndex(random, 4); loops > 0; loops--) {
    const [a, b] = [0, 1].map(() => bodies[randomIndex(random, bodies.length)]);
    if (a !== b || isHeld) join(a, a === b ? undefined : b);
  }
  return bodies;
}
