import { BoxGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  createWorld,
  cylinder,
  sphere,
  triangleMesh,
  type PhysicsWorld,
} from '../../../src/engine/index.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { cornersOf, randomTurn } from '../shapes/samples.js';
import { place, terrain, turned, type Placed } from './placed.js';

function worldOf(grounds: Placed[], narrowPhase: 'auto' | 'gjk' = 'auto'): PhysicsWorld {
  const world = createWorld({ canSleep: false, narrowPhase });
  for (const ground of grounds) world.createBody({ ...ground, type: 'fixed' });
  return world;
}

const tileCorners = cornersOf(new BoxGeometry(1, 1, 4));
const tiles = (shape: Placed['shape']) =>
  Array.from({ length: 12 }, (_, i) => place(shape, (i % 6) - 0.5, -0.5, i < 6 ? 2 : -2));
const floor = place(box([20, 1, 20]), 0, -0.5);
const mesh = place(terrain(12, 30));
const lying = turned(Math.PI / 2, 0, 0);

describe.each<[string, Placed[]]>([
  ['flush boxes', tiles(box([1, 1, 4]))],
  ['flush hulls', tiles(convexHull(tileCorners))],
  ['flush meshes', tiles(triangleMesh(tileCorners))],
  ['flush parts', [place(compound(tiles(box([1, 1, 4]))))]],
  ['one mesh', [mesh]],
])('over %s', (_, grounds) => {
  it.each<[string, Placed, boolean]>([
    ['a box slides', place(box([0.5, 0.5, 0.5])), false],
    ['a turned box slides', place(box([0.5, 0.5, 0.5]), 0, 0, 0, turned(0, 0.4, 0)), false],
    ['a can slides', place(cylinder(0.25, 0.5)), false],
    ['a ball rolls', place(sphere(0.25)), true],
    ['a cylinder rolls', place(cylinder(0.25, 1), 0, 0, 0, lying), true],
    ['a capsule rolls', place(capsule(0.25, 1), 0, 0, 0, lying), true],
  ])('%s on at any speed', (_, rider, rolls) => {
    for (const [speed, start, steps] of [
      [0.02, rolls ? -0.02 : -0.27, 150],
      [0.5, -0.4, 100],
      [10, -0.4, 28],
    ]) {
      const world = worldOf(grounds);
      const body = world.createBody({
        ...rider,
        position: [start, 0.25, 0.1],
        friction: rolls ? 0.5 : 0,
        angularDamping: 0,
      });
      world.step(10);
      body.setLinearVelocity([speed, 0, 0]);
      if (rolls) body.setAngularVelocity([0, 0, -speed / 0.25]);
      let hop = 0;
      for (let step = 0; step < steps; step++) {
        world.step();
        hop = Math.max(hop, Math.abs(body.getPosition().y - 0.25));
      }
      expect(hop).toBeLessThan(0.001);
      // Contacts are springs, so a body rises some microns while two tiles carry it, which shows at a crawl.
      expect(new Vector3(speed, 0, 0).distanceTo(body.getLinearVelocity() as Vector3)).toBeLessThan(
        0.006 + 0.005 * speed,
      );
      world.dispose();
    }
  });
});

describe.each([
  ['a box', floor],
  ['a mesh', mesh],
])('on %s', (_, ground) => {
  it.each<[string, Placed, number]>([
    ['a tilted can', place(cylinder(0.25, 0.5), 0.13, 0.35, 0.1, turned(0.25, 0, 0.1)), 0.25],
    ['a coin', place(cylinder(0.3, 0.03), 0.13, 0.3, 0.1, turned(0.6, 0, 0.1)), 0.015],
    ['a cone', place(cone(0.3, 1), 0.13, 0.6, 0.1), 0.5],
    ['S7: a flat hull from 3 m', place(convexHull([0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1.2]), 0.13, 3, 0.1), 0],
  ])('%s lands flat and does not creep', (_, dropped, height) => {
    const world = worldOf([ground]);
    const body = world.createBody(dropped);
    world.step(400);
    const rest = body.getPosition(new Vector3());
    world.step(300);
    expect(Math.abs(rest.y - height)).toBeLessThan(0.003);
    expect(rest.distanceTo(body.getPosition(new Vector3()))).toBeLessThan(1e-5);
  });
});

describe('stacks', () => {
  it.each([
    ['cubes', box([1, 1, 1]), 20],
    ['cubic hulls', convexHull(cornersOf(new BoxGeometry())), 20],
    ['cans', cylinder(0.5, 1), 8],
  ])('of %s stand by GJK and EPA alone', (_, shape, count) => {
    const world = worldOf([floor], 'gjk');
    const bodies = Array.from({ length: count }, (_, i) =>
      world.createBody({ shape, position: [0, i + 0.5, 0] }),
    );
    world.step(600);
    const { x, y, z } = bodies[count - 1].getPosition();
    expect(Math.hypot(x, z)).toBeLessThan(0.01);
    expect(y).toBeGreaterThan(count - 0.65);
  });
});

it('keeps every kind of shape that is thrown into a bumpy bowl above its surface', () => {
  const random = seededRandom(50);
  const height = (x: number, z: number) => 0.4 * (x * x + z * z) + 0.03 * Math.sin(9 * x) * Math.sin(7 * z);
  const world = worldOf([place(terrain(6, 60, height))]);
  const shapes = [
    sphere(0.03),
    box([0.2, 0.05, 0.1]),
    capsule(0.04, 0.2),
    cylinder(0.08, 0.05),
    cone(0.05, 0.3),
  ];
  const bodies = Array.from({ length: 20 }, (_, i) =>
    world.createBody({
      ...place(shapes[i % 5], random(-0.5, 0.5), 1 + 0.4 * i, random(-0.5, 0.5), randomTurn(random)),
      linearVelocity: [0, -15, 0],
      linearDamping: 0.5,
    }),
  );
  world.step(240);
  for (const { x, y, z } of bodies.map((body) => body.getPosition())) expect(y).toBeGreaterThan(height(x, z));
});

it('keeps the contact of a ball that rolls off an edge until it has left', () => {
  const world = worldOf([place(box([6, 1, 6]), 0, -0.5)]);
  world.createBody({ shape: sphere(1), position: [0, 1.2, 0], linearVelocity: [4, 0, 0] });
  const counts = Array.from({ length: 80 }, () => {
    world.step();
    return world.getContacts().length;
  });
  expect(counts.join('')).toMatch(/^0+1+0+$/);
});
