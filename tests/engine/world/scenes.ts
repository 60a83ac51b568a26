import { Quaternion, Vector3 } from 'three';
import {
  type BodyOptions,
  type PhysicsEventName,
  type PhysicsWorld,
  type RigidBody,
  type WorldOptions,
  box,
  capsule,
  compound,
  cone,
  convexHull,
  createWorld,
  cylinder,
  sphere,
} from 'react-three-bodies/engine';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';

export const G = 9.81;
export const cube = box([1, 1, 1]);

export const randomVector = (random: Random, size: number) => [0, 1, 2].map(() => random(-size, size));
export const randomTurn = (random: Random) => [...randomVector(random, 1), random(0.1, 1)];
export const about = (axis: number[], angle: number) =>
  new Quaternion().setFromAxisAngle(new Vector3(...axis).normalize(), angle);

export const positionOf = (body: RigidBody) => body.getPosition(new Vector3());
export const velocityOf = (body: RigidBody) => body.getLinearVelocity(new Vector3());
export const spinOf = (body: RigidBody) => body.getAngularVelocity(new Vector3());
export const turnOf = (body: RigidBody) => body.getQuaternion(new Quaternion());
export const pointOn = (body: RigidBody, local: number[]) =>
  new Vector3(...local).applyQuaternion(turnOf(body)).add(positionOf(body));

export const space = (options?: WorldOptions) =>
  createWorld({ gravity: [0, 0, 0], canSleep: false, ...options });

/** A world with a floor whose top is at y = 0. */
export function ground(options?: WorldOptions, floorOptions?: Partial<BodyOptions>) {
  const world = createWorld(options);
  const unit = options?.unitsPerMeter ?? 1;
  const shape = box([200 * unit, unit, 200 * unit]);
  const floor = world.createBody({
    name: 'floor',
    type: 'fixed',
    shape,
    position: [0, -unit / 2, 0],
    ...floorOptions,
  });
  return { world, floor };
}

/** One of every kind that a dynamic body can have, about `size` across. */
export function randomShape(random: Random, kind: number, size = 1) {
  const part = () => random(0.3, 0.5) * size;
  const makers = [
    () => box([2 * part(), 2 * part(), 2 * part()]),
    () => sphere(part()),
    () => convexHull(Array.from({ length: 14 }, () => randomVector(random, size / 2))),
    () => capsule(part() / 2, part()),
    () => cylinder(part(), 2 * part()),
    () => cone(part(), 2 * part()),
    () =>
      compound(
        [-1, 1].map((side) => ({
          shape: box([part(), part(), size / 2]),
          position: [(side * size) / 4, 0, 0],
        })),
      ),
  ];
  return makers[kind % makers.length]();
}

/** Bodies of every kind, about to fall into a heap. */
export function heap(options?: WorldOptions, count = 42, seed = 1) {
  const { world } = ground(options);
  const random = seededRandom(seed);
  for (let i = 0; i < count; i++) {
    const position = [
      (i % 3) * 1.2 + random(0, 0.2),
      1 + Math.floor(i / 6) * 1.5,
      (Math.floor(i / 3) % 2) * 1.3,
    ];
    const restitution = i % 4 === 0 ? 0.5 : 0;
    world.createBody({
      shape: randomShape(random, i),
      position,
      quaternion: randomTurn(random),
      restitution,
    });
  }
  return world;
}

/** Lists events as "name target other". */
export function record(source: PhysicsWorld | RigidBody, ...names: PhysicsEventName[]) {
  const log: string[] = [];
  for (const name of names) {
    source.on(name, (event) =>
      log.push(`${name} ${event.target.name}${'other' in event ? ` ${event.other.name}` : ''}`),
    );
  }
  return log;
}

export const momentumOf = (bodies: readonly RigidBody[]) =>
  bodies.reduce((sum, body) => sum.addScaledVector(velocityOf(body), body.mass), new Vector3());

/** About the origin. */
export function angularMomentumOf(bodies: readonly RigidBody[]) {
  return bodies.reduce((sum, body) => {
    const { center, moments, axes } = body.shape.mass;
    const principal = turnOf(body).multiply(new Quaternion(axes.x, axes.y, axes.z, axes.w));
    const own = spinOf(body).applyQuaternion(principal.clone().invert()).multiply(moments);
    const orbit = pointOn(body, [center.x, center.y, center.z]).cross(velocityOf(body));
    return sum.addScaledVector(own.applyQuaternion(principal).add(orbit), body.mass);
  }, new Vector3());
}
