/** Holds each convex kind's operations to its support function. A new kind needs only a line in `SAMPLES`. */
import {
  box,
  capsule,
  cone,
  convexHull,
  cylinder,
  sphere,
  type ConvexShape,
  type Shape,
} from 'react-three-bodies/engine';
import { describe, expect, it } from 'vitest';
import { Aabb } from '../../../src/engine/math/aabb.js';
import { Quat } from '../../../src/engine/math/quat.js';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { Transform } from '../../../src/engine/math/transform.js';
import { Vec3 } from '../../../src/engine/math/vec3.js';
import { Feature } from '../../../src/engine/shapes/feature.js';
import { operationsOf } from '../../../src/engine/shapes/operations.js';
import { Ray } from '../../../src/engine/shapes/ray.js';
import { ground, positionOf, randomTurn, randomVector } from '../world/scenes.js';

const SAMPLES: Record<ConvexShape['kind'], (random: Random) => ConvexShape> = {
  box: (random) => box([random(0.3, 1), random(0.3, 1), random(0.3, 1)]),
  sphere: (random) => sphere(random(0.2, 0.5)),
  capsule: (random) => capsule(random(0.1, 0.3), random(0.2, 0.6)),
  cylinder: (random) => cylinder(random(0.2, 0.5), random(0.3, 1), { radiusTop: random(0.2, 0.5) }),
  cone: (random) => cone(random(0.2, 0.5), random(0.3, 1)),
  roundedBox: (random) =>
    box([random(0.3, 1), random(0.3, 1), random(0.3, 1)], { radius: random(0.01, 0.15) }),
  roundedCylinder: (random) => cylinder(random(0.2, 0.5), random(0.3, 1), { edgeRadius: random(0.01, 0.15) }),
  hull: (random) => convexHull(Array.from({ length: 20 }, () => randomVector(random, 0.5))),
};

const vec = ([x, y, z]: number[]) => new Vec3().set(x, y, z);
const anyDirection = (random: Random) => vec(randomVector(random, 1)).normalize();

function farthest(shape: ConvexShape, direction: Vec3) {
  const point = new Vec3();
  operationsOf(shape).support(shape, direction, point, 0);
  return point.addScaled(direction, shape.convexRadius);
}

const reach = (shape: ConvexShape, direction: Vec3) => farthest(shape, direction).dot(direction);

describe.each(Object.entries(SAMPLES))('a %s', (kind, make) => {
  function forSamples(test: (shape: ConvexShape, random: Random) => void, count = 40) {
    const random = seededRandom(1);
    for (let i = 0; i < count; i++) test(make(random), random);
  }

  it('is plain data', () =>
    forSamples((shape) => {
      expect(shape.kind).toBe(kind);
      expect(structuredClone(shape).volume).toBe(shape.volume);
      expect(Object.getPrototypeOf(shape)).toBe(Object.prototype);
    }, 1));

  it('has support points that no other beats, between its two radii', () =>
    forSamples((shape, random) => {
      const [direction, other] = [anyDirection(random), anyDirection(random)];
      const width = reach(shape, direction) + reach(shape, new Vec3().sub(direction));
      expect(farthest(shape, other).dot(direction)).toBeLessThan(reach(shape, direction) + 1e-12);
      expect(width / 2).toBeGreaterThan(shape.innerRadius - 1e-12);
      expect(farthest(shape, direction).sub(shape.mass.center).length()).toBeLessThan(
        shape.outerRadius + 1e-12,
      );
    }));

  it('lies within its bounds, however it is placed', () =>
    forSamples((shape, random) => {
      const place = new Transform().setRotation(new Quat().load(randomTurn(random), 0).normalize());
      place.position.copy(vec(randomVector(random, 3)));
      const { min, max } = operationsOf(shape).bounds(shape, place, new Aabb());
      for (const axis of ['x', 'y', 'z'] as const) {
        const up = place.rotateInverse(new Vec3(), Object.assign(new Vec3(), { [axis]: 1 }));
        expect(max[axis] - place.position[axis]).toBeGreaterThan(reach(shape, up) - 1e-12);
        expect(place.position[axis] - min[axis]).toBeGreaterThan(reach(shape, up.negate()) - 1e-12);
      }
    }));

  it('is hit by a ray on its surface, with the normal there', () =>
    forSamples((shape, random) => {
      const ray = new Ray(1e-9);
      ray.direction.copy(anyDirection(random));
      ray.origin.copy(shape.mass.center).addScaled(ray.direction, -5);
      ray.distance = Infinity;
      operationsOf(shape).castRay(shape, ray);
      const normal = ray.hitNormal.normalize();
      expect(ray.isHit).toBe(true);
      expect(normal.dot(ray.direction)).toBeLessThan(0);
      expect(ray.origin.addScaled(ray.direction, ray.distance).dot(normal)).toBeCloseTo(
        reach(shape, normal),
        9,
      );
    }));

  it('offers corners of which one is its farthest point', () =>
    forSamples((shape, random) => {
      const feature = new Feature(0);
      const direction = feature.direction.copy(anyDirection(random));
      operationsOf(shape).chooseFace?.(shape, feature, 0);
      operationsOf(shape).addCorners(shape, feature);
      const corners = feature.corners.items.slice(0, feature.corners.count);
      const heights = corners.map((corner) => new Vec3().copy(corner).dot(direction));
      expect(Math.max(...heights) + shape.convexRadius).toBeCloseTo(reach(shape, direction), 9);
      expect(new Set(corners.map(({ id }) => id)).size).toBe(corners.length);
    }));

  it('has an outline that stays inside it and nearly fills it', () =>
    forSamples((shape, random) => {
      const lines: number[] = [];
      operationsOf(shape).outline(shape, lines);
      const direction = anyDirection(random);
      const heights = Array.from({ length: lines.length / 3 }, (_, i) =>
        new Vec3().load(lines, 3 * i).dot(direction),
      );
      expect(Math.max(...heights)).toBeLessThan(reach(shape, direction) + 1e-12);
      expect(Math.max(...heights)).toBeGreaterThan(reach(shape, direction) - 0.2 * shape.outerRadius);
    }));

  it('lands on a floor and stays on its surface', () =>
    forSamples((shape, random) => {
      const { world } = ground();
      const options = { position: [0, 2, 0], quaternion: randomTurn(random), angularDamping: 2 };
      const body = world.createBody({ shape: shape as Shape, ...options });
      world.step(300);
      const down = body.readTransform(new Transform()).rotateInverse(new Vec3(), vec([0, -1, 0]));
      expect(Math.abs(positionOf(body).y - reach(shape, down))).toBeLessThan(0.005);
      world.dispose();
    }, 3));
});
