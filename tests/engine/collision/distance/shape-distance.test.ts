import { CylinderGeometry, PlaneGeometry, Quaternion, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  compound,
  convexHull,
  halfSpace,
  type Shape,
  signedDistance,
  type SignedDistance,
  sphere,
} from '../../../../src/engine/index.js';
import { readPose } from '../../../../src/engine/math/input.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { Transform } from '../../../../src/engine/math/transform.js';
import { shapesWithin } from '../../../../src/engine/collision/distance/shape-distance.js';
import { block, everyKind, meshOf, openCabinet, type Triple } from '../../movement/placement/furniture.js';
import { randomTurn, randomVector } from '../../shapes/samples.js';

interface Placed {
  shape: Shape;
  position: Vector3;
  quaternion: Quaternion;
}

const at = (shape: Shape, position: Triple = [0, 0, 0], quaternion = new Quaternion()): Placed => ({
  shape,
  position: new Vector3(...position),
  quaternion,
});

const measure = (a: Placed, b: Placed): SignedDistance => signedDistance(a.shape, a, b.shape, b);

const within = (a: Placed, b: Placed, distance: number): boolean =>
  shapesWithin(
    a.shape,
    readPose('a', a, new Transform()),
    b.shape,
    readPose('b', b, new Transform()),
    distance,
  );

const partsByShape = new Map<Shape, Placed[]>();

/** A shape as a list of convex ones, with each triangle as a flat hull. */
function convexParts({ shape, position, quaternion }: Placed): Placed[] {
  if (shape.kind !== 'mesh' && shape.kind !== 'compound') return [{ shape, position, quaternion }];
  if (!partsByShape.has(shape)) {
    const corner = (i: number): Vector3 =>
      shape.kind === 'mesh' ? new Vector3().fromArray(shape.vertices, 3 * shape.triangles[i]) : new Vector3();
    partsByShape.set(
      shape,
      shape.kind === 'mesh'
        ? Array.from({ length: shape.triangles.length / 3 }, (_, i) =>
            at(convexHull([corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)])),
          )
        : shape.parts.flatMap(({ shape, position: p, quaternion: q }) =>
            convexParts(at(shape, [p.x, p.y, p.z], new Quaternion(q.x, q.y, q.z, q.w))),
          ),
    );
  }
  return partsByShape.get(shape)!.map((part) => ({
    shape: part.shape,
    position: part.position.clone().applyQuaternion(quaternion).add(position),
    quaternion: quaternion.clone().multiply(part.quaternion),
  }));
}

function bruteForce(a: Placed, b: Placed): number {
  const others = convexParts(b);
  let least = Infinity;
  for (const part of convexParts(a))
    for (const other of others) least = Math.min(least, measure(part, other).distance);
  return least;
}

describe.each([
  ['metres', 1, 0],
  ['millimetres', 1000, 0],
  ['metres 100 km out', 1, 1e5],
])('in %s', (_, unit, offset) => {
  test('every pair of kinds agrees with brute force when apart, and parts along the way out', () => {
    const random = seededRandom(unit + offset);
    const shapes = Object.entries({ ...everyKind(random, unit), 'half space': halfSpace() });
    const place = (shape: Shape): Placed =>
      at(
        shape,
        randomVector(random)
          .multiplyScalar(0.7 * unit)
          .addScalar(offset)
          .toArray(),
        randomTurn(random),
      );
    const counts = { apart: 0, overlapping: 0 };
    for (const [nameA, shapeA] of shapes) {
      for (const [nameB, shapeB] of shapes) {
        if (nameA === 'half space' && nameB === nameA) continue;
        const [a, b, pair] = [place(shapeA), place(shapeB), `${nameA} and ${nameB}`];
        const { distance, normal, pointA, pointB } = measure(a, b);
        const across = new Vector3()
          .copy(pointB)
          .sub(pointA)
          .addScaledVector(normal as Vector3, -distance);
        expect(across.length() / unit, pair).toBeLessThan(1e-6);
        expect(within(a, b, distance + 1e-4 * unit), pair).toBe(true);
        expect(within(a, b, distance - 1e-4 * unit), pair).toBe(false);
        counts[distance > 0 ? 'apart' : 'overlapping']++;
        if (distance < 0) b.position.addScaledVector(normal as Vector3, -distance);
        expect(bruteForce(a, b) / unit, pair).toBeCloseTo(Math.max(distance, 0) / unit, 5);
      }
    }
    expect(Math.min(counts.apart, counts.overlapping)).toBeGreaterThan(30);
  });
});

describe.each([
  ['closed', meshOf(block([1, 1, 1]))],
  ['finely cut', meshOf(block([1, 1, 1], [0, 0, 0], 10))],
  ['open', openCabinet()],
])('%s mesh cabinets', (_, cabinet) => {
  test('C4 touch when flush, with the normal of the faces', () => {
    const [a, b] = [at(cabinet), at(cabinet, [1, 0, 0])];
    expect(measure(a, b).distance).toBeCloseTo(0, 9);
    expect(measure(a, b).normal.x).toBeCloseTo(1, 6);
    expect([within(a, b, 0), within(a, b, -1e-4)]).toEqual([true, false]);
  });

  test.each([0.002, 0.1, 0.3])(
    'C4 overlap by %f when pushed together, though no triangles cross',
    (depth) => {
      const turn = randomTurn(seededRandom(3));
      const way = new Vector3(1, 0, 0).applyQuaternion(turn);
      const [a, b] = [
        at(cabinet, [0, 0, 0], turn),
        at(
          cabinet,
          way
            .clone()
            .multiplyScalar(1 - depth)
            .toArray(),
          turn,
        ),
      ];
      const { distance, normal } = measure(a, b);
      expect(distance).toBeCloseTo(-depth, 6);
      expect(way.dot(normal)).toBeCloseTo(1, 6);
      expect(within(a, b, -1e-4)).toBe(true);
    },
  );

  test('overlap when they coincide', () => {
    expect(measure(at(cabinet), at(cabinet)).distance).toBeCloseTo(-1, 5);
  });
});

test.each([
  ['mesh', meshOf(block([0.2, 0.2, 0.2]))],
  ['open mesh', openCabinet(0.2)],
  ['box', box([0.2, 0.2, 0.2])],
  ['compound', compound([{ shape: sphere(0.1) }])],
])('C12 a small %s inside a closed mesh overlaps it', (_, small) => {
  const large = at(meshOf(block([1, 1, 1])));
  for (const x of [0.1, 0.4]) {
    expect(measure(large, at(small, [x, 0, 0])).distance).toBeCloseTo(x - 0.6, 5);
    expect(measure(at(small, [x, 0, 0]), large).normal.x).toBeCloseTo(-1, 5);
    expect(within(at(small, [x, 0, 0]), large, -0.01)).toBe(true);
  }
  expect(measure(at(openCabinet()), at(small)).distance).toBeCloseTo(0.4, 6);
});

describe.each([
  ['box', box([1, 1, 1])],
  ['mesh', meshOf(block([1, 1, 1]))],
])('a %s in a room of one mesh', (_, cube) => {
  const floor = block([8, 1, 8], [0, -1, 0]);
  const left = block([1, 3, 8], [-1, 1, 0]);

  test('only touches a niche that it fits exactly', () => {
    const niche = at(
      meshOf(floor, left, block([1, 3, 8], [1, 1, 0]), block([8, 1, 8], [0, 1, 0]).translate(0, 0, 4.5)),
    );
    expect(measure(niche, at(cube)).distance).toBeCloseTo(0, 9);
    expect(within(niche, at(cube, [5e-5, 0, 0]), -1e-4)).toBe(false);
  });

  test('leaves a corner along both walls at once', () => {
    const corner = at(meshOf(floor, left, block([8, 3, 1], [0, 1, -1])));
    expect(measure(corner, at(cube, [-0.002, 0, 0])).distance).toBeCloseTo(-0.002, 6);
    expect(measure(corner, at(cube, [-0.003, 0, -0.004])).distance).toBeCloseTo(-0.005, 5);
  });

  test.each([1, -1])('only touches a plane, from side %i', (side) => {
    const wall = at(meshOf(new PlaneGeometry(4, 4, 3, 3)));
    expect(within(wall, at(cube, [0, 0, side * 0.5]), -1e-6)).toBe(false);
    expect(measure(wall, at(cube, [0, 0, side * 0.498])).distance).toBeCloseTo(-0.002, 6);
  });
});

test('a mesh sunk exactly to a ring of its edges overlaps a plane', () => {
  const floor = at(meshOf(new PlaneGeometry(4, 4).rotateX(-Math.PI / 2)));
  for (const geometry of [new CylinderGeometry(0.5, 0.5, 1, 8, 2), new SphereGeometry(0.5, 8, 4)]) {
    expect(measure(floor, at(meshOf(geometry))).distance).toBeCloseTo(-0.5, 5);
  }
});

test('finely curved meshes report a shallow overlap at its true depth', () => {
  const random = seededRandom(5);
  const ball = meshOf(new SphereGeometry(0.5, 64, 48));
  for (let i = 0; i < 10; i++) {
    const a = at(ball, [0, 0, 0], randomTurn(random));
    const b = at(ball, randomVector(random).setLength(1.01).toArray(), randomTurn(random));
    const apart = measure(a, b);
    b.position.addScaledVector(apart.normal as Vector3, -apart.distance - 0.002);
    expect(measure(a, b).distance).toBeCloseTo(-0.002, 4);
  }
});

test('unequal mesh boxes that are deep in each other report their true depth', () => {
  const random = seededRandom(8);
  for (let i = 0; i < 40; i++) {
    const depth = random(0.02, 0.3);
    const a = at(meshOf(block([1, 1, 1], [0, 0, 0], 1 + (i % 4))));
    const b = at(meshOf(block([1, 0.8, 0.9], [0, 0, 0], 1 + (i % 3))), [
      1 - depth,
      random(-0.3, 0.3),
      random(-0.3, 0.3),
    ]);
    expect(measure(a, b).distance).toBeCloseTo(-depth, 5);
  }
});

test('two half spaces are apart only when they face each other', () => {
  const facing = at(halfSpace(), [0, 0, 2], new Quaternion(1, 0, 0, 0));
  expect(measure(at(halfSpace()), facing).distance).toBe(2);
  expect(measure(at(halfSpace()), at(halfSpace(), [0, 0, 2])).distance).toBeLessThan(-1e20);
});

test('signedDistance names bad input', () => {
  const ball = sphere(1);
  expect(() => signedDistance({} as Shape, {}, ball, {})).toThrow(/shapeA/);
  expect(() => signedDistance(ball, {}, ball, { position: [0, NaN, 0] })).toThrow(/poseB.position/);
});
