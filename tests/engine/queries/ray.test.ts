import fc from 'fast-check';
import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  cylinder,
  halfSpace,
  sphere,
  type Shape,
} from 'react-three-bodies/engine';
import { BoxGeometry, PlaneGeometry, Ray as ThreeRay, TorusGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readPose } from '../../../src/engine/math/input.js';
import { Transform, type Pose } from '../../../src/engine/math/transform.js';
import { Ray } from '../../../src/engine/shapes/ray.js';
import {
  anyPlace,
  anySize,
  anyVector,
  BOUNDED,
  firstZero,
  gradient,
  meshOf,
  placed,
  SOLIDS,
  trianglesOf,
} from './solids.js';
import { castRay } from '../../../src/engine/queries/cast-ray.js';

const REACH = 30;

const v = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);

function cast(shape: Shape, origin: Vector3, direction: Vector3, pose: Pose = {}, reach = REACH) {
  const ray = new Ray(1e-9);
  ray.origin.copy(origin);
  ray.direction.copy(direction).normalize();
  if (!castRay(ray, shape, readPose('pose', pose, new Transform()), reach)) return null;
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
    expect(hits).toBeGreaterThan(30);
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

describe('a ray and a flat hull', () => {
  const card = convexHull([-1, 0, -1, 1, 0, -1, 1, 0, 1, 0, 0, 2, -1, 0, 1]);

  it('meet from either side, within its outline only', () => {
    expectHit(cast(card, v(0.4, 3, 1.5), v(0, -1, 0)), 3, v(0, 1, 0));
    expectHit(cast(card, v(0.4, -3, 1.5), v(0, 1, 0)), 3, v(0, -1, 0));
    expect(cast(card, v(0.6, 3, 1.5), v(0, -1, 0))).toBeNull();
  });
});

describe('a ray and a mesh', () => {
  it.each([
    ['closed', new TorusGeometry(1, 0.4, 8, 14), true],
    ['open', new TorusGeometry(1, 0.4, 8, 14, 4), false],
  ])('that is %s agree with a test of every triangle', (_, geometry, closed) => {
    const [shape, triangles] = [meshOf(geometry), trianglesOf(geometry)];
    let hits = 0;
    const agrees = fc.property(
      anyPlace(1),
      anyVector(2),
      anyVector(1),
      ({ position, quaternion }, from, aim) => {
        const ray = new ThreeRay(from, aim.clone().sub(from).normalize());
        const [right] = triangles
          .flatMap((triangle) => {
            const point = ray.intersectTriangle(triangle.a, triangle.b, triangle.c, closed, new Vector3());
            return point
              ? [{ distance: point.distanceTo(from), normal: triangle.getNormal(new Vector3()) }]
              : [];
          })
          .sort((a, b) => a.distance - b.distance);
        const origin = from.clone().applyQuaternion(quaternion).add(position);
        const hit = cast(shape, origin, ray.direction.clone().applyQuaternion(quaternion), {
          position,
          quaternion,
        });
        if (!right) return void expect(hit).toBeNull();
        hits++;
        const facing = right.normal.multiplyScalar(-Math.sign(right.normal.dot(ray.direction)));
        expectHit(hit, right.distance, facing.applyQuaternion(quaternion));
      },
    );
    fc.assert(agrees, { seed: 2, numRuns: 400 });
    expect(hits).toBeGreaterThan(100);
  });

  it.each([0, 1e5])('never part at a vertex or an edge, %d m from the origin', (far) => {
    const geometry = new PlaneGeometry(3, 3, 7, 7);
    const shape = meshOf(geometry);
    const seams = trianglesOf(geometry).flatMap(({ a, b, c }) => [
      a,
      a.clone().lerp(b, 0.3),
      b.clone().lerp(c, 0.5),
    ]);
    const holds = fc.property(anyPlace(1), anyVector(1), (place, lean) => {
      const position = place.position.clone().addScalar(far);
      const direction = lean.clone().setZ(-1).normalize().applyQuaternion(place.quaternion);
      const misses = seams.filter((seam) => {
        const origin = seam
          .clone()
          .applyQuaternion(place.quaternion)
          .add(position)
          .addScaledVector(direction, -2);
        return !(
          Math.abs((cast(shape, origin, direction, { ...place, position })?.distance ?? 0) - 2) < 1e-9
        );
      });
      expect(misses).toEqual([]);
    });
    fc.assert(holds, { seed: 3, numRuns: 20 });
  });

  it('part when the ray starts inside it, or leaves its surface', () => {
    expect(cast(meshOf(new BoxGeometry()), v(0, 0, 0), v(1, 2, 3))).toBeNull();
    const sheet = meshOf(new PlaneGeometry());
    expect(cast(sheet, v(0.1, 0.2, 0), v(0, 0, 1))).toBeNull();
    expectHit(cast(sheet, v(0.1, 0.2, 0), v(0, 0, -1)), 0, v(0, 0, 1));
  });
});

describe('a ray and a compound', () => {
  it('meet where the first of its parts is met', () => {
    const anyPart = fc.tuple(fc.oneof(...BOUNDED.map(anySize)), anyPlace(1.5));
    const anyParts = fc.array(anyPart, { minLength: 5, maxLength: 8 });
    const agrees = fc.property(
      anyParts,
      anyPlace(0.5),
      anyVector(1),
      anyVector(1),
      (parts, place, from, aim) => {
        const shape = compound(parts.map(([part, at]) => ({ shape: part.shape, ...at })));
        const origin = from.clone().setLength(6);
        const direction = aim.clone().sub(origin).normalize();
        const at = (distance: number): Vector3 => origin.clone().addScaledVector(direction, distance);
        const [right] = parts
          .map(([part, within]) => placed(placed(part, within), place))
          .map((solid) => ({ solid, distance: firstZero((t) => solid.field(at(t)), REACH) ?? Infinity }))
          .sort((a, b) => a.distance - b.distance);
        const hit = cast(shape, origin, direction, place);
        if (right.distance === Infinity) expect(hit).toBeNull();
        else expectHit(hit, right.distance, gradient(right.solid, at(right.distance)));
      },
    );
    fc.assert(agrees, { seed: 4, numRuns: 200 });
  });

  it('meet on a mesh among its parts', () => {
    const quaternion = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const shape = compound([
      { shape: sphere(1) },
      { shape: meshOf(new PlaneGeometry()), position: [3, 0, 0], quaternion },
    ]);
    expectHit(cast(shape, v(5, 0, 0), v(-1, 0, 0)), 2, v(1, 0, 0));
  });

  it('meet on the nearest of many turned meshes', () => {
    const ring = meshOf(new TorusGeometry(0.6, 0.2, 5, 8));
    let hits = 0;
    const anyPlaces = fc.array(anyPlace(1), { minLength: 6, maxLength: 9 });
    const agrees = fc.property(anyPlaces, anyVector(1), anyVector(1), (places, from, aim) => {
      const origin = from.clone().setLength(6);
      const direction = aim.clone().sub(origin);
      const right = Math.min(...places.map((at) => cast(ring, origin, direction, at)?.distance ?? Infinity));
      const hit = cast(compound(places.map((at) => ({ shape: ring, ...at }))), origin, direction);
      if (hit) hits++;
      expect(hit?.distance ?? Infinity).toBeCloseTo(right, 8);
    });
    fc.assert(agrees, { seed: 5, numRuns: 200 });
    expect(hits).toBeGreaterThan(50);
  });

  it('do not meet on the faces between parts, when the ray starts inside', () => {
    const row = compound([0, 1, 1.5, 4].map((x) => ({ shape: box([1, 1, 1]), position: [x, 0, 0] })));
    expectHit(cast(row, v(0, 0, 0), v(1, 0, 0)), 3.5, v(-1, 0, 0));
    expect(cast(row, v(1.6, 0, 0), v(-1, 0, 0))).toBeNull();
  });
});
