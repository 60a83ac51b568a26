/** Manifolds and hits name the parts that they lie on. Each is checked by measuring to that part alone. */
import { box, compound, createWorld, type Shape, signedDistance, sphere } from 'react-three-bodies/engine';
import { Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { collide } from '../../../src/engine/collision/collide.js';
import { Collision } from '../../../src/engine/collision/collision.js';
import { shapeDistance } from '../../../src/engine/collision/distance/shape-distance.js';
import { Separation } from '../../../src/engine/collision/separation.js';
import { LinearCast } from '../../../src/engine/collision/sweep/linear-cast.js';
import { readPose } from '../../../src/engine/math/input.js';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { Transform } from '../../../src/engine/math/transform.js';
import { Vec3, type Vector } from '../../../src/engine/math/vec3.js';
import { castRay } from '../../../src/engine/queries/cast-ray.js';
import { BoxFilter, PartWalk } from '../../../src/engine/shapes/part-walk.js';
import { Ray } from '../../../src/engine/shapes/ray.js';
import { firstManifold, nextManifold } from '../../../src/engine/world/contacts/manifolds.js';
import { partUnder } from '../../../src/engine/world/contacts/point-parts.js';
import { NONE } from '../../../src/engine/world/fields.js';
import { randomShape, randomTurn, randomVector } from '../world/scenes.js';

const DOT = 1e-6;

/** A compound whose middle parts are nested in another, and its parts as a flat list in the order given. */
function cluster(random: Random, position: number[]) {
  const parts = Array.from({ length: 9 }, (_, i) => ({
    shape: randomShape(random, i % 6, 0.5) as Shape,
    position: randomVector(random, 0.7),
    quaternion: new Quaternion(...randomTurn(random)).normalize(),
  }));
  const shape = compound([...parts.slice(0, 2), { shape: compound(parts.slice(2, 6)) }, ...parts.slice(6)]);
  const transform = readPose('pose', { position, quaternion: randomTurn(random) }, new Transform());
  const distanceTo = (part: number, point: Vector) => {
    const local = transform.applyInverse(new Vec3(), new Vec3().copy(point));
    return signedDistance(parts[part].shape, parts[part], sphere(DOT), { position: local }).distance + DOT;
  };
  return { shape, parts, transform, distanceTo };
}

function forPairs(
  apart: number,
  test: (a: ReturnType<typeof cluster>, b: ReturnType<typeof cluster>) => boolean,
) {
  const random = seededRandom(1);
  const tested = Array.from({ length: 60 }, () =>
    test(cluster(random, [0, 0, 0]), cluster(random, [apart, 0, 0])),
  );
  expect(tested.filter(Boolean).length).toBeGreaterThan(10);
}

it('walks every part that meets a box, once', () => {
  const random = seededRandom(2);
  const centres = Array.from({ length: 200 }, () => randomVector(random, 5));
  const shape = compound(centres.map((position) => ({ shape: box([1, 1, 1]), position })));
  const [walk, filter] = [new PartWalk(), new BoxFilter()];
  for (let i = 0; i < 50; i++) {
    const middle = randomVector(random, 5);
    filter.bounds.clear().include(new Vec3().load(middle, 0)).grow(1.5);
    const found: number[] = [];
    for (walk.start(shape, filter); walk.next();) found.push(walk.leaf.index);
    const near = [...centres.keys()].filter((j) =>
      centres[j].every((x, axis) => Math.abs(x - middle[axis]) <= 2),
    );
    expect(found.sort((a, b) => a - b)).toEqual(near);
  }
});

it('keeps the parts of each contact point through merging', () =>
  forPairs(1.2, (a, b) => {
    const collision = Object.assign(new Collision(), { margin: 0.02, slop: 0.005 });
    collision.transformA.copy(a.transform);
    collision.transformB.copy(b.transform);
    collide(a.shape, b.shape, collision);
    for (const { points, pointCount } of collision.manifolds.slice(0, collision.manifoldCount)) {
      for (const { position, separation, partA, partB } of points.slice(0, pointCount)) {
        // A point is midway between the two surfaces.
        const most = Math.abs(separation) / 2 + collision.slop;
        expect(a.distanceTo(partA, position)).toBeLessThan(most);
        expect(b.distanceTo(partB, position)).toBeLessThan(most);
      }
    }
    return collision.manifoldCount > 0;
  }));

it('names the nearest parts', () =>
  forPairs(3, (a, b) => {
    const found = new Separation();
    shapeDistance(a.shape, a.transform, b.shape, b.transform, found);
    expect(a.distanceTo(found.partA, found.pointA)).toBeCloseTo(0, 5);
    expect(b.distanceTo(found.partB, found.pointB)).toBeCloseTo(0, 5);
    return true;
  }));

it('names the parts that meet in a cast', () =>
  forPairs(4, (a, b) => {
    const cast = new LinearCast();
    cast.parts.direction.set(1, 0, 0);
    cast.parts.touch = cast.parts.tolerance = 1e-4;
    if (!cast.run(a.shape, a.transform, b.shape, b.transform, 10)) return false;
    a.transform.position.x += cast.travel;
    expect(a.distanceTo(cast.hit.partA, cast.hit.pointA)).toBeCloseTo(0, 3);
    expect(b.distanceTo(cast.hit.partB, cast.hit.pointB)).toBeCloseTo(0, 3);
    return true;
  }));

it('names the part that a ray hits', () =>
  forPairs(0, (a) => {
    const ray = new Ray(1e-9);
    ray.origin.set(-5, 0, 0);
    ray.direction.set(1, 0, 0);
    if (!castRay(ray, a.shape, a.transform, Infinity)) return false;
    expect(a.distanceTo(ray.part, new Vector3(ray.distance - 5, 0, 0))).toBeCloseTo(0, 5);
    return true;
  }));

it("stores a table's four feet in one manifold, each with its own leg and tile, also across a restore", () => {
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x, z]));
  const world = createWorld();
  const tiles = corners.map(([x, z]) => ({ shape: box([2, 1, 2]), position: [-x, -0.5, -z] }));
  const legs = corners.map(([x, z]) => ({ shape: sphere(0.1), position: [x / 2, 0.1, z / 2] }));
  world.createBody({ type: 'fixed', shape: compound(tiles) });
  const table = world.createBody({
    shape: compound([{ shape: box([1, 0.1, 1]), position: [0, 0.5, 0] }, ...legs]),
  });
  world.step(10);
  const snapshot = world.snapshot();
  table.setQuaternion([0, 1, 0, 0]);
  world.step(10);
  world.restore(snapshot);

  const sim = world.internals;
  const row = firstManifold(sim, 0);
  const pairs = [0, 1, 2, 3].map(
    (point) => `tile ${partUnder(sim, row, point, 0)} leg ${partUnder(sim, row, point, 1)}`,
  );
  expect(nextManifold(sim, row)).toBe(NONE);
  expect(pairs.sort()).toEqual(['tile 0 leg 4', 'tile 1 leg 3', 'tile 2 leg 2', 'tile 3 leg 1']);
});
