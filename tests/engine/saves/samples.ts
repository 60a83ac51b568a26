/** One of every kind of thing that a save can hold. */
import { BoxGeometry, TorusGeometry } from 'three';
import {
  type PhysicsWorld,
  type Shape,
  type WorldOptions,
  box,
  capsule,
  compound,
  cone,
  convexHull,
  createCharacter,
  createVehicle,
  createWorld,
  cylinder,
  halfSpace,
  heightField,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { about } from '../world/scenes.js';

const torus = new TorusGeometry(0.4, 0.15, 4, 6);
const cube = new BoxGeometry();
const hull = convexHull([0, 0, 0, 0.6, 0, 0, 0, 0.5, 0, 0, 0, 0.7, 0.4, 0.4, 0.4]);
const hammer = compound([
  { shape: cylinder(0.05, 0.6), name: 'handle', friction: 0.9 },
  {
    shape: hull,
    position: [0, 0.3, 0],
    quaternion: about([1, 2, 3], 1),
    name: 'head',
    density: 8,
    restitution: 0.1,
  },
  { shape: sphere(0.9), name: 'reach', sensor: true },
]);

export const DYNAMIC_SHAPES: Record<string, Shape> = {
  box: box([0.3, 0.4, 0.5]),
  roundedBox: box([0.3, 0.4, 0.5], { radius: 0.07 }),
  sphere: sphere(0.3),
  capsule: capsule(0.1, 0.3),
  cylinder: cylinder(0.2, 0.3),
  taper: cylinder(0, 0.3, { radiusTop: 0.2 }),
  roundedCylinder: cylinder(0.2, 0.3, { edgeRadius: 0.03 }),
  cone: cone(0.2, 0.4),
  hull,
  flatHull: convexHull([0, 0, 0, 0.5, 0, 0, 0, 0, 0.5]),
  hammer,
  nested: compound([{ shape: hammer }, { shape: hull, position: [0.4, 0, 0] }]),
};

export const FIXED_SHAPES: Record<string, Shape> = {
  mesh: triangleMesh(torus.attributes.position.array, torus.index!.array),
  hollow: triangleMesh(cube.attributes.position.array, cube.index!.array, { hollow: true }),
  lidded: triangleMesh(cube.attributes.position.array, cube.index!.array.slice(6), { solid: true }),
  field: heightField([0, 0.1, 0, 0.2, 0.3, 0.1, 0, 0.1, NaN], { columns: 3, size: [2, 3] }),
};

export const SHAPES: Record<string, Shape> = { ...DYNAMIC_SHAPES, ...FIXED_SHAPES, halfSpace: halfSpace() };

function addShapes(world: PhysicsWorld) {
  world.createBody({
    name: 'ground',
    type: 'fixed',
    shape: SHAPES.halfSpace,
    quaternion: about([1, 0, 0], -Math.PI / 2),
  });
  Object.entries(FIXED_SHAPES).forEach(([name, shape], i) =>
    world.createBody({ name, type: 'fixed', shape, position: [3 * i, 0.3, 0] }),
  );
  Object.entries(DYNAMIC_SHAPES).forEach(([name, shape], i) =>
    world.createBody({ name, shape, position: [0.9 * i, 1.5, 0.1], quaternion: about([1, 1, i], i) }),
  );
}

function addOptions(world: PhysicsWorld) {
  const shape = DYNAMIC_SHAPES.box;
  const slab = { type: 'fixed', shape: box([2, 0.1, 2]) } as const;
  const belt = world.createBody({
    ...slab,
    name: 'belt',
    position: [0, 0.1, 5],
    surfaceVelocity: [0.2, 0, 0],
  });
  world.createBody({ ...slab, name: 'shelf', position: [3, 1, 5], oneWay: [0.1, 1, 0.2] });
  world.createBody({
    ...slab,
    name: 'table',
    type: 'kinematic',
    position: [6, 0.1, 5],
    angularVelocity: [0, 1, 0],
  });
  for (const x of [0, 3, 6]) world.createBody({ shape, position: [x, 1.4, 5] });
  world.createBody({ name: 'sleeper', shape, position: [9, 0.2, 5] }).sleep();
  world.createBody({ name: 'off', shape, position: [9, 3, 5], linearVelocity: [1, 0, 0], enabled: false });
  world.createBody({ name: 'zone', type: 'fixed', shape: sphere(1), position: [0, 0, 5], sensor: true });
  world.createBody({
    name: 'odd',
    userData: { price: 12.5, tags: ['ü', '\u{1f9f1}'], $: 'number' },
    shape,
    position: [0.5, 2, 5.6],
    mass: 3,
    centerOfMass: [0, -0.1, 0],
    inertia: [0.1, 0.2, 0.15],
    friction: 0.2,
    frictionRule: 'min',
    restitution: 0.3,
    restitutionRule: 'average',
    rollingFriction: 0.01,
    linearDamping: 0.1,
    angularDamping: 0.2,
    gravityScale: 0.5,
    enabledTranslations: [true, true, false],
    enabledRotations: [false, true, true],
    canSleep: false,
    collisionGroups: ['goods'],
    ignore: [belt],
    connectors: [
      { type: 'peg', fits: ['hole'], position: [0, 0.2, 0], repeat: { step: [0.1, 0, 0], count: 2 } },
    ],
  });
}

function addJoints(world: PhysicsWorld) {
  const kinds = [
    { type: 'fixed', breakForce: 1e6 },
    { type: 'ball', axis: [1, 2, 3], swing: 0.8, twist: [-0.3, 0.3], friction: 0.01 },
    { type: 'hinge', axis: [0.3, 1, 0.1], motor: { velocity: 20, maxForce: Infinity } },
    { type: 'slider', limits: [-0.2, Infinity], motor: { target: 0.1 } },
    { type: 'spring', frequency: 3, dampingRatio: 0.4 },
    { type: 'rope', length: 0.8, collide: true },
    { type: 'rod' },
  ] as const;
  kinds.forEach((options, i) => {
    const b = world.createBody({ type: 'fixed', shape: null, position: [2 * i, 3, 10] });
    const a = world.createBody({
      name: `on ${options.type}`,
      shape: DYNAMIC_SHAPES.box,
      position: [2 * i + 0.3, 2.5, 10],
      quaternion: about([1, 0, 1], 0.3),
    });
    world.createJoint({ ...options, a, b: i === 2 ? undefined : b, anchor: [0, 0.1, 0] });
  });
}

function addControllers(world: PhysicsWorld) {
  const chassis = world.createBody({
    name: 'car',
    shape: box([1.6, 0.4, 4]),
    mass: 900,
    position: [0, 0.7, 20],
  });
  const wheels = [-1.3, 1.3].flatMap((z) =>
    [-0.8, 0.8].map((x) => ({
      position: [x, -0.35, z],
      radius: 0.35,
      friction: 1.2,
      steered: z < 0,
      driven: z > 0,
    })),
  );
  createVehicle(chassis, { wheels }).drive({ torque: 200, steer: 0.2, brake: [0, 0, 5, 5] });
  const walker = { type: 'kinematic', shape: capsule(0.3, 1.2) } as const;
  createCharacter(world.createBody({ ...walker, name: 'rider', position: [0, 1.8, 20] }));
  const body = world.createBody({ ...walker, name: 'walker', position: [5, 0.9, 20] });
  createCharacter(body, { stepHeight: 0.2, mass: 60 }).move([1, 0, 0.5]);
}

export function sampleWorld(options?: WorldOptions) {
  const world = createWorld({ gravity: [0, -9, 0], ...options });
  addShapes(world);
  addOptions(world);
  addJoints(world);
  addControllers(world);
  return world;
}

export const named = (world: PhysicsWorld, name: string) => world.bodies.find((body) => body.name === name)!;
