import { PlaneGeometry, Quaternion, Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { wayFromTriangle } from '../../../../src/engine/collision/mesh/nearest-point.js';
import {
  box,
  convexHull,
  createWorld,
  cylinder,
  signedDistance,
  triangleMesh,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { Vec3 } from '../../../../src/engine/math/vec3.js';
import type { MeshShape, Shape } from '../../../../src/engine/shapes/shape.js';
import { randomTurn, randomVector, vectorsOf } from '../../shapes/samples.js';
import { contactsOf, KINDS, place, randomShape, reachAlong, SLOP, terrain, turned } from '../placed.js';

const DOWN = new Vector3(0, -1, 0);
const fine = terrain(4, 60);

function worldOn(ground: Shape, gravity = DOWN.clone().multiplyScalar(9.81)) {
  const world = createWorld({ gravity });
  world.createBody({ type: 'fixed', shape: ground });
  return world;
}

it('finds the nearest point of a triangle as three does', () => {
  const random = seededRandom(1);
  for (let round = 0; round < 2000; round++) {
    const mesh = triangleMesh([0, 1, 2].flatMap(() => randomVector(random).toArray())) as MeshShape;
    const [a, b, c] = vectorsOf(mesh.vertices);
    const point = randomVector(random).multiplyScalar(random(0.1, 3));
    const way = new Vec3();
    wayFromTriangle(mesh, 0, new Vec3().copy(point), way);
    const nearest = new Triangle(a, b, c).closestPointToPoint(point, new Vector3());
    expect(nearest.add(way).distanceTo(point)).toBeLessThan(1e-9);
  }
});

describe('a finely cut flat face', () => {
  it.each(KINDS)('meets a %s at its lowest point, with the normal of the plane', (kind) => {
    const random = seededRandom(2);
    for (let round = 0; round < 40; round++) {
      const body = place(
        randomShape(kind, random),
        random(-0.5, 0.5),
        0,
        random(-0.5, 0.5),
        randomTurn(random),
      );
      const gap = random(-SLOP, 2 * SLOP);
      body.position.y = reachAlong(body, DOWN) + gap;
      const contacts = contactsOf(place(fine), body);
      expect(Math.abs(Math.min(...contacts.map(({ deepest }) => deepest)) - gap)).toBeLessThan(SLOP);
      for (const { normal } of contacts) expect(normal.y).toBeGreaterThan(0.9999);
    }
  });

  it.each<[string, Shape, number]>([
    ['a slab', box([2, 0.2, 2]), 0.1],
    ['a sheet of 1 mm', box([1, 0.001, 1]), 0.0005],
    ['a drum', cylinder(0.8, 0.4), 0.2],
    ['a flat hull', convexHull([-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1]), 0],
  ])('carries %s, slanted and in 32 bits', (_, shape, height) => {
    const slant = turned(0.7, 0.3, -1.1);
    const { attributes, index } = new PlaneGeometry(4, 4, 60, 60)
      .rotateX(-Math.PI / 2)
      .applyQuaternion(slant);
    const up = new Vector3(0, 1, 0).applyQuaternion(slant);
    const world = worldOn(
      triangleMesh(attributes.position.array, index!.array),
      up.clone().multiplyScalar(-9.81),
    );
    const quaternion = slant.clone().multiply(turned(0.1, 0.4, 0));
    const body = world.createBody({ shape, position: up.clone().multiplyScalar(1), quaternion });
    world.step(240);
    expect(Math.abs(up.dot(body.getPosition()) - height)).toBeLessThan(0.003);
    expect(body.sleeping).toBe(true);
  });

  it.each([
    [1.9, false],
    [2.1, true],
  ])('lets a slab whose centre is at %f fall from its border at 2: %s', (x, falls) => {
    const world = worldOn(fine);
    const body = world.createBody({ shape: box([2, 0.1, 2]), position: [x, 0.05, 0] });
    world.step(120);
    expect(body.getPosition().y < 0.045).toBe(falls);
  });

  it('carries a slab that hangs over it on every side', () => {
    const world = worldOn(fine);
    const body = world.createBody({ shape: box([6, 0.1, 6]), position: [0.3, 0.3, 0] });
    world.step(120);
    expect(body.getPosition().y).toBeCloseTo(0.05, 2);
  });

  it('does not hide a bump under the middle of a slab', () => {
    const world = worldOn(terrain(4, 60, (x, z) => (Math.abs(x) < 0.2 && Math.abs(z) < 0.2 ? 0.03 : 0)));
    const body = world.createBody({ shape: box([2, 0.1, 2]), position: [0, 0.3, 0] });
    world.step(120);
    expect(body.getPosition().y).toBeCloseTo(0.08, 2);
  });

  it('has no floor over a pit', () => {
    const world = worldOn(terrain(4, 60, (x, z) => (Math.abs(x) < 0.7 && Math.abs(z) < 0.7 ? -1 : 0)));
    const body = world.createBody({ shape: box([1, 0.2, 1]), position: [0, 0.3, 0] });
    world.step(120);
    expect(body.getPosition().y).toBeCloseTo(-0.9, 2);
  });

  it.each(KINDS)('stops a %s that is shot at either side', (kind) => {
    const random = seededRandom(3);
    const wide = terrain(12, 100);
    for (let round = 0; round < 8; round++) {
      const side = round % 2 ? 1 : -1;
      const world = worldOn(wide, new Vector3());
      const shape = randomShape(kind, random);
      const body = world.createBody({
        shape,
        position: [random(-1, 1), side * random(2, 4), random(-1, 1)],
        quaternion: new Quaternion().copy(randomTurn(random)),
        linearVelocity: [0, -side * random(30, 200), 0],
      });
      for (let step = 0; step < 8; step++) {
        world.step();
        const centre = new Vector3()
          .copy(shape.mass.center)
          .applyQuaternion(body.getQuaternion(new Quaternion()));
        expect(side * (centre.y + body.getPosition().y)).toBeGreaterThan(-SLOP);
      }
    }
  });
});

it.each(KINDS)('a %s that falls on hills has a contact at its true distance', (kind) => {
  const random = seededRandom(4);
  const hills = place(terrain(8, 20, (x, z) => 0.3 * Math.sin(1.5 * x) * Math.cos(z)));
  const motion = DOWN.clone().multiplyScalar(0.01);
  // A shape with no thickness has a skin.
  const skin = kind === 'flat' ? SLOP / 2 : 0;
  for (let round = 0; round < 40; round++) {
    const body = place(randomShape(kind, random), random(-2, 2), 3, random(-2, 2), randomTurn(random));
    const distance = () => signedDistance(hills.shape, hills, body.shape, body).distance;
    const aim = random(-0.002, 0.008);
    while (distance() > aim + 1e-4) body.position.y -= distance() - aim;
    const depths = contactsOf(hills, body, { motion }).map(({ deepest }) => deepest);
    expect(Math.min(...depths)).toBeCloseTo(distance() - skin, 3);
  }
});
