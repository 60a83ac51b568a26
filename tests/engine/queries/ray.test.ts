import fc from 'fast-check';
import { box, capsule, cone, cylinder, halfSpace, sphere, type Shape } from 'react-three-bodies/engine';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readPose } from '../../../src/engine/math/input.js';
import { Transform, type Pose } from '../../../src/engine/math/transform.js';
import { Ray } from '../../../src/engine/queries/ray.js';
import { anyPlace, anySize, anyVector, firstZero, gradient, placed, SOLIDS } from './solids.js';

const REACH = 30;

const v = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);

function cast(shape: Shape, origin: Vector3, direction: Vector3, pose: Pose = {}, reach = REACH) {
  const ray = new Ray(1e-9);
  ray.origin.copy(origin);
  ray.direction.copy(direction).normalize();
  if (!ray.cast(shape, readPose('pose', pose, new Transform()), reach)) return null;
  return { distance: ray.distance, normal: new Vector3().copy(ray.hitNormal).normalize() };
}

function expectHit(hit: ReturnType<typeof cast>, distance: number, normal: Vector3, digits = 11): void {
  expect(hit?.distance).toBeCloseTo(distance, digits);
  expect(hit?.normal.distanceTo(normal.clone().normalize())).toBeLessThan(1e-6);
}

describe.each(Object.entries(SOLIDS))('a ray and a %s', (_, make) => {
  it('agree with bisection, and a ray from inside passes out', () => {
    let hits = 0;
    const agrees = fc.property(
      anySize(make),
      anyPlace(0.5),
      anyVector(2.5),
      anyVector(1),
      (local, place, origin, aim) => {
        const solid = placed(local, place);
        const direction = aim.clone().sub(origin).normalize();
        const at = (distance: number): Vector3 => origin.clone().addScaledVector(direction, distance);
        const right =
          solid.field(origin) < 0 ? null : firstZero((distance) => solid.field(at(distance)), REACH);
        const hit = cast(solid.shape, origin, direction, place);
        if (right === null) return void expect(hit).toBeNull();
        hits++;
        expectHit(hit, right, gradient(solid, at(right)));
        // From the surface, the way in is met at once and the way out is free.
        expectHit(cast(solid.shape, at(right), direction, place), 0, hit!.normal);
        expect(cast(solid.shape, at(right), direction.clone().reflect(hit!.normal), place)).toBeNull();
      },
    );
    fc.assert(agrees, { seed: 1, numRuns: 400 });
    expect(hits).toBeGreaterThan(50);
  });
});

describe('rays that run along an axis or a surface', () => {
  const [down, up, right] = [v(0, -1, 0), v(0, 1, 0), v(1, 0, 0)];

  it.each([
    ['down a cylinder', cylinder(1, 2), v(0.5, 5, 0), down, 4, up],
    ["down a cylinder's axis", cylinder(1, 2), v(0, 5, 0), down, 4, up],
    ['across a cylinder', cylinder(1, 2), v(-5, 0, 0), right, 4, v(-1, 0, 0)],
    ["on to a cone's tip", cone(1, 2), v(0, 5, 0), down, 4, up],
    ["on to an upturned cone's tip", cylinder(0, 2, { radiusTop: 1 }), v(0, -5, 0), up, 4, down],
    ["down on to a cone's side", cone(1, 2), v(0.5, 5, 0), down, 5, v(2, 1, 0)],
    ["up into a cone's base", cone(1, 2), v(0.5, -5, 0), up, 4, down],
    ["parallel to a cone's far side", cone(1, 1), v(-1.5, 1, 0), v(1, -1, 0), Math.SQRT2, v(-1, 1, 0)],
    ["down a capsule's axis", capsule(1, 2), v(0, 5, 0), down, 3, up],
    ["aslant at a capsule's rim", capsule(1, 2), v(-4, 5, 0), v(3, -4, 0), 5, v(-1, 0, 0)],
    ["level with a box's top", box([2, 2, 2]), v(-5, 1, 0), right, 4, v(-1, 0, 0)],
  ])('%s', (_, shape, origin, direction, distance, normal) => {
    expectHit(cast(shape, origin, direction), distance, normal);
  });

  it.each([
    ['beside a cylinder', cylinder(1, 2), v(1.01, 5, 0), down],
    ["over a cone's tip, through its mirror image", cone(1, 2), v(-5, 1.5, 0), right],
    ["parallel to a cone's side, outside it", cone(1, 1), v(-0.5, 1.5, 0), v(1, -1, 0)],
    ['above a half space', halfSpace(), v(0, 0, 1), right],
    ['along the surface that it starts on', box([2, 2, 2]), v(0, 1, 0), right],
    ['from one end of a capsule through the other', capsule(0.2, 2), v(0, 1.1, 0), down],
  ])('miss %s', (_, shape, origin, direction) => {
    expect(cast(shape, origin, direction)).toBeNull();
  });
});

it('keeps its digits from 100 km away', () => {
  const hit = cast(sphere(0.005), v(-1e5, 0.003, 0), v(1, 0, 0), {}, Infinity);
  expectHit(hit, 1e5 - 0.004, v(-4, 3, 0), 10);
});
