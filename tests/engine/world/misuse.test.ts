import { expect, test, vi } from 'vitest';
import {
  type PhysicsWorld,
  type RigidBody,
  createWorld,
  halfSpace,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { cube, ground, heap, positionOf } from './scenes.js';

const triangle = triangleMesh([0, 0, 0, 1, 0, 0, 0, 1, 0], [0, 1, 2]);
const wrong = (value: unknown) => value as never;

test.each<[RegExp, (world: PhysicsWorld, body: RigidBody) => unknown]>([
  [/shape must be a shape.*undefined/, (world) => world.createBody(wrong({}))],
  [/body options must be an object/, (world) => world.createBody(wrong(undefined))],
  [
    /type must be one of .*'fixed'.*'static'/,
    (world) => world.createBody({ shape: cube, type: wrong('static') }),
  ],
  [/position must be .*\[0, NaN, 0\]/, (world) => world.createBody({ shape: cube, position: [0, NaN, 0] })],
  [/triangle mesh.*'parts'/, (world) => world.createBody({ shape: triangle })],
  [/'fixed' for a half space/, (world) => world.createBody({ shape: halfSpace(), type: 'kinematic' })],
  [/mass.*1e\+30/, (world) => world.createBody({ shape: cube, mass: 1e30 })],
  [/friction must be/, (_, body) => body.set({ position: [5, 5, 5], friction: -1 })],
  [/quaternion must be/, (_, body) => body.set({ shape: sphere(1), quaternion: [0, 0, 0, 0] })],
  [/triangle mesh/, (_, body) => body.set({ shape: triangle })],
  [/collidesWith must be a list of names/, (_, body) => body.set({ collidesWith: wrong(0xffff) })],
  [/enabledRotations must be three booleans/, (_, body) => body.set({ enabledRotations: [true] })],
  [/point must be/, (_, body) => body.applyImpulse([1, 0, 0], [1])],
  [/event must be one of .*'collide'/, (_, body) => body.on(wrong('collide'), () => {})],
  [/count must be a whole number.*0\.016/, (world) => world.step(0.016)],
  [/substeps must be/, (world) => world.set({ gravity: [0, 0, 0], substeps: 0 })],
  [/unitsPerMeter must be 1/, (world) => world.set(wrong({ unitsPerMeter: 1000 }))],
  [/a must be a body/, (world) => world.createJoint({ type: 'ball', a: wrong({ current: null }) })],
  [/same body/, (world, a) => world.createJoint({ type: 'ball', a, b: a })],
  [
    /another world/,
    (world, a) => world.createJoint({ type: 'ball', a, b: createWorld().createBody({ shape: cube }) }),
  ],
  [/limits must be \[min, max\]/, (world, a) => world.createJoint({ type: 'hinge', a, limits: [1, 0] })],
  [
    /limits must be left out of a ball joint/,
    (world, a) => world.createJoint({ type: 'ball', a, limits: [0, 1] }),
  ],
  [/axis must be longer than 0/, (world, a) => world.createJoint({ type: 'slider', a, axis: [0, 0, 0] })],
  [
    /motor must be given a velocity or else a target/,
    (world, a) => world.createJoint({ type: 'hinge', a, motor: {} }),
  ],
  [
    /swing must be in radians, from 0 to π, but got 45/,
    (world, a) => world.createJoint({ type: 'ball', a, swing: 45 }),
  ],
  [/twist must be in radians/, (world, a) => world.createJoint({ type: 'ball', a, twist: [-30, 30] })],
  [
    /swing must be left out of a hinge joint/,
    (world, a) => world.createJoint({ type: 'hinge', a, swing: 1 }),
  ],
  [/friction must be/, (world, a) => world.createJoint({ type: 'hinge', a, friction: -1 })],
  [/breakForce must be/, (world, a) => world.createJoint({ type: 'fixed', a, breakForce: NaN })],
  [/rod's length must be above 0/, (world, a) => world.createJoint({ type: 'rod', a })],
  [/point must be/, (_, a) => a.grab([0, NaN, 0])],
  [/frequency must be/, (_, a) => a.grab([0, 0, 0], { frequency: 0 })],
  [/grabbed must be 'dynamic'/, (world) => world.bodies[0].grab([0, 0, 0])],
])('refuses with %s and changes nothing', (message, act) => {
  const [world, untouched] = [heap({}, 2), heap({}, 2)];
  expect(() => act(world, world.bodies[1])).toThrow(message);
  world.step(40);
  untouched.step(40);
  expect([world.hash(), world.joints]).toEqual([untouched.hash(), []]);
});

test('a misspelt option warns once', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (let i = 0; i < 2; i++) createWorld().createBody(wrong({ shape: cube, postion: [0, 1, 0] }));
  expect(warn.mock.calls).toEqual([[expect.stringContaining("'postion' is ignored")]]);
  warn.mockRestore();
});

test.each(['removed', 'disposed of'])('a body that is %s keeps its last values and ignores calls', (how) => {
  const world = createWorld();
  const body = world.createBody({ name: 'old', shape: cube, position: [1, 2, 3], linearVelocity: [4, 0, 0] });
  if (how === 'removed') body.remove();
  else world.dispose();
  const heir = world.disposed ? undefined : world.createBody({ shape: cube });
  const hash = world.hash();
  body.set({ position: [9, 9, 9], mass: 5 });
  body.setLinearVelocity([1, 1, 1]);
  body.moveTo([1, 1, 1]);
  body.applyImpulse([1, 0, 0]);
  body.applyTorque([1, 0, 0]);
  body.sleep();
  body.wake();
  body.on('collisionEnter', () => {})();
  body.remove();
  expect([body.getPosition(), body.getLinearVelocity().x, body.mass]).toEqual([{ x: 1, y: 2, z: 3 }, 4, 1]);
  expect([world.hash(), world.bodies]).toEqual([hash, heir ? [heir] : []]);
  expect(() => world.createJoint({ type: 'ball', a: body })).toThrow(
    heir ? /a \('old'\) has been removed/ : /disposed/,
  );
});

test('a disposed world holds no arrays, and still answers', () => {
  const world = heap();
  world.step(60);
  world.dispose();
  const { solver, bodies, contacts } = world.internals as never as Record<string, Record<string, unknown>>;
  const arrays = [solver, bodies, contacts]
    .flatMap(Object.values)
    .filter((value) => ArrayBuffer.isView(value));
  expect(arrays.map((array) => array.buffer.byteLength)).toEqual(Array(14).fill(0));
  world.step();
  expect([world.raycast([0, 5, 0], [0, -1, 0]), world.getContacts(), world.stats.pairs]).toEqual([
    null,
    [],
    0,
  ]);
});

test.each<[string, (body: RigidBody) => void]>([
  ['speed', (body) => body.setLinearVelocity([0, 1e300, 1e300])],
  ['spin', (body) => body.setAngularVelocity([1e308, 1e308, 0])],
  ['impulse', (body) => body.applyImpulse([0, -1e308, 0], [1e10, 0, 0])],
  ['force', (body) => body.applyForce([1e308, 1e308, 0], [0, 0, 5])],
  ['position', (body) => body.setPosition([1e308, -1e308, 0])],
  ['gravity', (body) => body.set({ gravityScale: -1e308 })],
  ['restitution', (body) => body.set({ restitution: 1e300, friction: 1e300, linearVelocity: [0, -5, 0] })],
])('a body with an absurd %s stays finite and spoils no other', (_, abuse) => {
  const { world } = ground();
  const bystander = world.createBody({ shape: cube, position: [-80, 0.5, -80], canSleep: false });
  const body = world.createBody({ shape: cube, position: [0, 0.5, 0] });
  world.step();
  abuse(body);
  world.step(10);
  expect([...positionOf(body), ...Object.values(body.getQuaternion())].every(Number.isFinite)).toBe(true);
  expect(positionOf(bystander).y).toBeCloseTo(0.5, 3);
  expect(world.raycast([-80, 5, -80], [0, -1, 0])?.body).toBe(bystander);
});
