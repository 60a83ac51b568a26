import { CylinderGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import {
  type PhysicsWorld,
  type RigidBody,
  box,
  capsule,
  compound,
  createWorld,
  cylinder,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { Y, Z, energyOf, localPoint, peak, range } from '../joints/rigs.js';
import { about, ground, pointOn, positionOf, spinOf } from '../scenes.js';

/** A closed crate, 20 cm inside. */
const crate = (wall: number) =>
  compound(
    range(6).map((face) => ({
      shape: box(range(3).map((axis) => (axis === face >> 1 ? wall : 0.2 + 2 * wall))),
      position: range(3).map((axis) => (axis === face >> 1 ? ((face & 1) - 0.5) * (0.2 + wall) : 0)),
    })),
  );

/** A marble, a die, a coin, a card and a pin. */
const TRINKETS = [
  sphere(0.008),
  box([0.016, 0.016, 0.016]),
  cylinder(0.012, 0.002),
  box([0.04, 0.0005, 0.025]),
  capsule(0.002, 0.03),
];

const fill = (world: PhysicsWorld, density = 1) =>
  range(18).map((i) =>
    world.createBody({
      shape: TRINKETS[i % 5],
      position: [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((place) => 0.05 * (place - 1)),
      density,
    }),
  );

const farthest = (load: RigidBody[], from: RigidBody) => () =>
  Math.max(...load.map((body) => positionOf(body).distanceTo(positionOf(from))));

test.each([
  ['a crate', box([0.5, 0.5, 0.5]), 2, 1],
  ['a mug', cylinder(0.04, 0.1), 0.2, 3],
  ['a shoe', box([0.1, 0.1, 0.3]), 0.3, 0.3],
])('%s keeps its place on a turntable for a minute', (_, shape, radius, spin) => {
  const world = createWorld();
  const angularVelocity = [0, spin, 0];
  const table = world.createBody({
    type: 'kinematic',
    shape: cylinder(2 * radius, 0.2),
    position: [0, -0.1, 0],
    angularVelocity,
  });
  const { y } = shape.bounds.max;
  const load = world.createBody({
    shape,
    position: [radius, y, 0],
    linearVelocity: [0, 0, -spin * radius],
    angularVelocity,
  });
  world.step(3600);
  expect(positionOf(load).distanceTo(pointOn(table, [radius, y + 0.1, 0]))).toBeLessThan(0.01);
});

test.each([5, 20, 40])('nothing leaves a closed drum at %s rad/s', (spin) => {
  const staves = range(10).map((i) => {
    const quaternion = about(Z, (i * Math.PI) / 5);
    return {
      shape: box([0.03, 0.7, 1]),
      position: new Vector3(1, 0, 0).applyQuaternion(quaternion),
      quaternion,
    };
  });
  const lids = [-0.5, 0.5].map((z) => ({ shape: box([2.2, 2.2, 0.03]), position: [0, 0, z] }));
  const world = createWorld();
  world.createBody({
    type: 'kinematic',
    shape: compound([...staves, ...lids]),
    angularVelocity: [0, 0, spin],
  });
  const shapes = [sphere(0.08), box([0.15, 0.15, 0.15]), cylinder(0.06, 0.2)];
  const load = range(16).map((i) =>
    world.createBody({ shape: shapes[i % 3], position: [0.3 * (i % 4) - 0.45, 0.3 * (i >> 2) - 0.45, 0] }),
  );
  expect(peak(world, 240, () => Math.max(...load.map((body) => positionOf(body).length())))).toBeLessThan(
    1.2,
  );
});

test.each([1, 3])(
  'coins and dice stay in a mesh drum at %s rad/s',
  (spin) => {
    const { attributes, index } = new CylinderGeometry(0.25, 0.25, 0.3, 8).rotateX(Math.PI / 2);
    const world = createWorld();
    const shape = triangleMesh(attributes.position.array, index!.array);
    const drum = world.createBody({ type: 'kinematic', shape, angularVelocity: [0, 0, spin] });
    const load = range(40).map((i) =>
      world.createBody({
        shape: [sphere(0.02), TRINKETS[1], TRINKETS[2]][i % 3],
        position: [(i % 4) - 1.5, ((i >> 2) % 4) - 1.5, (i >> 4) - 1].map((place) => 0.06 * place),
      }),
    );
    expect(peak(world, 400, farthest(load, drum))).toBeLessThan(Math.hypot(0.25, 0.15));
  },
  30_000,
);

test.each([3, 9, 25])(
  'a thin drum that a motor turns at %s rad/s keeps its load and its speed',
  (velocity) => {
    const world = createWorld();
    const drum = world.createBody({ shape: crate(0.002) });
    const load = fill(world);
    world.createJoint({ type: 'hinge', a: drum, axis: Z, motor: { velocity } });
    expect(peak(world, 240, farthest(load, drum))).toBeLessThan(0.175);
    expect(Math.abs(spinOf(drum).z) / velocity).toBeCloseTo(1, 1);
  },
);

test.each([1, 1000])('a crate that is thrown down keeps a load of density %s', (density) => {
  const { world } = ground({}, { position: [0, -3, 0] });
  const thrown = world.createBody({
    shape: crate(0.002),
    linearVelocity: [3, 0, 0],
    angularVelocity: [4, 0, 8],
  });
  expect(peak(world, 180, farthest(fill(world, density), thrown))).toBeLessThan(0.175);
});

test.each([2, 5])('a free turntable with a heavy load turns on at %s rad/s, and no faster', (spin) => {
  const world = createWorld();
  const turning = { angularVelocity: [0, spin, 0], angularDamping: 0, friction: 1 };
  const table = world.createBody({
    shape: cylinder(0.3, 0.02),
    position: [0, -0.01, 0],
    mass: 1,
    ...turning,
  });
  world.createJoint({ type: 'hinge', a: table, axis: Y });
  const jar = { shape: cylinder(0.05, 0.04), mass: 1, ...turning };
  const jars = [-0.2, 0.2].map((x) =>
    world.createBody({ ...jar, position: [x, 0.02, 0], linearVelocity: [0, 0, -spin * x] }),
  );
  const bodies = [table, ...jars];
  const start = energyOf(bodies);
  expect(peak(world, 600, () => energyOf(bodies))).toBeLessThan(1.001 * start);
  // It loses less than half of what the default damping would take in these 10 s.
  expect(spinOf(table).y / spin).toBeGreaterThan(Math.exp(-0.25));
});

test('a product that outweighs its motor-driven turntable keeps its place for a minute', () => {
  const world = createWorld();
  const table = world.createBody({ shape: cylinder(0.5, 0.04), position: [0, -0.02, 0], mass: 5 });
  world.createJoint({ type: 'hinge', a: table, axis: Y, motor: { velocity: 1 } });
  const product = world.createBody({ shape: box([0.35, 0.35, 0.35]), position: [0.25, 0.175, 0], mass: 10 });
  world.step(120);
  const place = localPoint(table, positionOf(product));
  world.step(3600);
  expect(positionOf(product).distanceTo(pointOn(table, place))).toBeLessThan(0.005);
});
