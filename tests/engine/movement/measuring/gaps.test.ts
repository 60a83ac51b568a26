import { type BufferGeometry, Line3, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  createWorld,
  cylinder,
  halfSpace,
  type RigidBody,
  signedDistance,
  slideTo,
  sphere,
  type Vector,
} from '../../../../src/engine/index.js';
import { boundsOf, distanceBetween, gapAlong } from '../../../../src/engine/movement/measuring/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { cornersOf, randomTurn, randomVector } from '../../shapes/samples.js';
import { chair, everyKind, meshOf, table, yaw } from '../placement/furniture.js';
import { Room, ROOMS_AND_CABINETS } from '../placement/room.js';

const X = [1, 0, 0];
const expectNear = (point: Vector, expected: number[]): void =>
  expect([point.x, point.y, point.z]).toEqual(expected.map((value): unknown => expect.closeTo(value, 6)));

describe('gapAlong', () => {
  test.for(ROOMS_AND_CABINETS)(
    'reaches from the middle of a $kind to the wall in a room of $build',
    ({ build, cabinet }) => {
      const room = new Room(build);
      const body = room.add('cabinet', cabinet, [1, 0.5, 3.5]);
      const gap = gapAlong(body, X)!;
      expect([gap.body.name]).toEqual(room.named('wall'));
      expect(gap.distance).toBeCloseTo(2.5, 6);
      expectNear(gap.pointA, [1.5, 0.5, 3.5]);
      expectNear(gap.pointB, [4, 0.5, 3.5]);
      expect(gapAlong(body, [0, 0, 1])!.distance).toBeCloseTo(0, 6);
      expect(gapAlong(body, [-1, 0, 0])).toBeNull();
      expect(gapAlong(body, X, { maxDistance: 2.49 })).toBeNull();
      expect(gapAlong(body, X, { maxDistance: 2.5 })).not.toBeNull();
    },
  );

  test('is negative in a wall, and passes over a floor that the body has sunk into', () => {
    const body = new Room().add('cabinet', box([1, 1, 1]), [1, 0.49, 0]);
    expect(gapAlong(body, X)!.distance).toBeCloseTo(2.5, 9);
    body.setPosition([3.51, 0.5, 0]);
    expect(gapAlong(body, X)!.distance).toBeCloseTo(-0.01, 9);
    expectNear(gapAlong(body, X)!.pointB, [4, 0.5, 0]);
  });

  test.for([undefined, 'xz'] as const)(
    'measures a run, with a filter and within a room, on plane %s',
    (plane) => {
      const room = new Room();
      const run = [0, 1].map((x) => room.add('unit', box([1, 1, 1]), [x, 0.5, 3.5]));
      const stool = room.add('stool', cylinder(0.2, 0.5), [3, 0.25, 3.5]);
      const within = room.add('room', box([8, 3, 8]), [0, 1.5, 0], { sensor: true });
      expect(gapAlong(run[0], X, { plane })).toMatchObject({
        body: { name: 'unit' },
        distance: expect.closeTo(0, 9) as number,
      });
      expect(gapAlong(run, X, { plane })!.distance).toBeCloseTo(1.3, 6);
      expect(gapAlong(run, X, { plane, filter: (other) => other !== stool })!.distance).toBeCloseTo(2.5, 9);
      expect(gapAlong(run, [-1, 0, 0], { plane })).toBeNull();
      expect(gapAlong(run, [-1, 0, 0], { plane, within })!.distance).toBeCloseTo(3.5, 9);
    },
  );

  test('is as far as any shape can slide, and ends on both bodies', () => {
    const random = seededRandom(5);
    const shapes = Object.values(everyKind(random, 1000));
    let hits = 0;
    for (let i = 0; i < 120; i++) {
      const world = createWorld({ unitsPerMeter: 1000 });
      const axis = randomVector(random).normalize();
      const [a, b] = [0, 2500].map((far, k) =>
        world.createBody({
          type: 'kinematic',
          shape: shapes[(k ? 5 * i + (i >> 3) : i) % shapes.length],
          quaternion: randomTurn(random),
          position: axis.clone().multiplyScalar(far),
        }),
      );
      const gap = gapAlong(a, axis);
      if (!gap) continue;
      hits++;
      for (const [body, position] of [
        [a, gap.pointA],
        [b, gap.pointB],
      ] as const) {
        const pose = { position: body.getPosition(), quaternion: body.getQuaternion() };
        expect(Math.abs(signedDistance(body.shape, pose, sphere(1e-3), { position }).distance)).toBeLessThan(
          0.1,
        );
      }
      slideTo(a, axis.clone().multiplyScalar(5000), { axis });
      expect(axis.dot(a.getPosition())).toBeCloseTo(gap.distance, 1);
    }
    expect(hits).toBeGreaterThan(90);
  });

  test('names bad input', () => {
    const body = new Room().add('cabinet', box([1, 1, 1]));
    expect(() => gapAlong(body, [0, 0, 0])).toThrow(/direction must be longer than 0/);
    expect(() => gapAlong(body, [0, 1, 0], { plane: 'xz' })).toThrow(/direction must be along the plane/);
    expect(() => gapAlong(body, X, { maxDistance: -1 })).toThrow(/maxDistance/);
    expect(() => distanceBetween(body, body, { plane: 'floor' as 'xz' })).toThrow(/plane must be one of/);
  });
});

describe('on a floor plan', () => {
  test('P6: a sofa and a higher table top are 10 cm apart, and whatever stands between them counts', () => {
    const room = new Room();
    const sofa = room.add('sofa', box([1, 0.6, 2]), [0, 0.3, 0]);
    const top = room.add('table', meshOf(...table()), [1.4, 0.012, 0]);
    room.add('cushion', box([0.4, 0.1, 0.4]), [0.2, 0.65, 0]);
    expect(distanceBetween(sofa, top).distance).toBeCloseTo(0.15, 3);
    const { distance, normal, pointA, pointB } = distanceBetween(sofa, top, { plane: 'xz' });
    expect(distance).toBeCloseTo(0.1, 6);
    expectNear(normal, X);
    expectNear(pointA, [0.5, 0.306, 0]);
    expectNear(pointB, [0.6, 0.306, 0]);
    expect(gapAlong(sofa, X)!.distance).toBeCloseTo(0.175, 6);
    expect(gapAlong(sofa, X, { plane: 'xz' })!.distance).toBeCloseTo(0.1, 6);
    room.add('lamp', sphere(0.02), [0.56, 1.5, 0.8]);
    expect(gapAlong(sofa, X, { plane: 'xz' })).toMatchObject({
      body: { name: 'lamp' },
      distance: expect.closeTo(0.04, 6) as number,
    });
  });

  test('an upright half space is a line, and any other covers the plan', () => {
    const room = new Room('half spaces');
    const [floor, wall, back] = room.world.bodies;
    const drum = room.add('drum', cylinder(0.5, 1), [1, 0.5, 0]);
    const apart = (a: RigidBody, b: RigidBody): number => distanceBetween(a, b, { plane: 'xz' }).distance;
    const opposite = room.add('opposite', halfSpace(), [-2, 0, 0], {
      type: 'fixed',
      quaternion: yaw(Math.PI / 2),
    });
    expect([
      apart(drum, wall),
      apart(wall, drum),
      apart(drum, floor),
      apart(wall, back),
      apart(wall, opposite),
    ]).toEqual([2.5, 2.5, 0, 0, 6].map((value): unknown => expect.closeTo(value, 9)));
    expectNear(distanceBetween(wall, drum, { plane: 'xz' }).pointA, [4, 0.5, 0]);
    expect(gapAlong(drum, [2, 0, 1], { plane: 'xz' })!.distance).toBeCloseTo(1.25 * Math.sqrt(5), 9);
  });

  /** By brute force over flattened triangles: crossing edges aside, the nearest points include a corner. */
  function flatDistance(first: Vector3[], second: Vector3[]): number {
    let least = Infinity;
    for (const [points, corners] of [
      [first, second],
      [second, first],
    ])
      for (let i = 0; i < corners.length; i++) {
        const edge = new Line3(corners[i], corners[i % 3 === 2 ? i - 2 : i + 1]);
        if (edge.distance() < 1e-9) continue;
        for (const point of points)
          least = Math.min(least, edge.closestPointToPoint(point, true, new Vector3()).distanceTo(point));
      }
    return least;
  }

  test('meshes on any plane agree with brute force, and touch after the gap along any direction', () => {
    const random = seededRandom(8);
    for (let i = 0; i < 12; i++) {
      const world = createWorld();
      const plane = randomVector(random).normalize();
      const way = randomVector(random).cross(plane).normalize();
      const add = (parts: BufferGeometry[], position: Vector3): [RigidBody, () => Vector3[]] => {
        const quaternion = randomTurn(random);
        const body = world.createBody({ type: 'kinematic', shape: meshOf(...parts), position, quaternion });
        const flat = (): Vector3[] =>
          cornersOf(...parts).map((it) =>
            it.applyQuaternion(quaternion).add(body.getPosition()).projectOnPlane(plane),
          );
        return [body, flat];
      };
      const [a, flatA] = add(chair(), new Vector3());
      const [b, flatB] = add(table(), way.clone().multiplyScalar(2.5).addScaledVector(plane, random(-3, 3)));
      expect(distanceBetween(a, b, { plane }).distance).toBeCloseTo(flatDistance(flatA(), flatB()), 8);
      const gap = gapAlong(a, way, { plane });
      if (!gap) continue;
      a.setPosition(way.clone().multiplyScalar(gap.distance - 1e-3));
      expect(distanceBetween(a, b, { plane }).distance).toBeGreaterThan(0);
      a.setPosition(way.clone().multiplyScalar(gap.distance));
      expect(flatDistance(flatA(), flatB())).toBeCloseTo(0, 8);
    }
  });

  test('round things have round outlines, and a ring has a hole', () => {
    const room = new Room();
    const ball = room.add('ball', sphere(0.1), [0, 2, 0]);
    const drum = room.add('drum', cylinder(0.5, 1), [3, 0.5, 0.36]);
    expect(distanceBetween(ball, drum, { plane: 'xz' }).distance).toBeCloseTo(Math.hypot(3, 0.36) - 0.6, 8);
    expect(gapAlong(ball, X, { plane: 'xz' })!.distance).toBeCloseTo(3 - 0.48, 8);
    const ring = room.add('ring', everyKind(seededRandom(1)).ring, [0, 1, 0], { quaternion: [1, 0, 0, 1] });
    const inner = (0.35 - 0.1 * Math.cos(Math.PI / 5)) * Math.cos(Math.PI / 8);
    expect(distanceBetween(ball, ring, { plane: 'xz' }).distance).toBeCloseTo(inner - 0.1, 6);
    ball.setPosition([0.35, 2, 0]);
    expect(distanceBetween(ball, ring, { plane: 'xz' }).distance).toBe(0);
  });
});

describe('boundsOf', () => {
  test('is tight for every kind of shape, however it is turned', () => {
    const random = seededRandom(2);
    const world = createWorld();
    for (const shape of Object.values(everyKind(random))) {
      const pose = { position: randomVector(random), quaternion: randomTurn(random) };
      const { min, max } = boundsOf(world.createBody({ type: 'kinematic', shape, ...pose }));
      for (const [i, key] of (['x', 'y', 'z'] as const).entries())
        for (const sign of [-1, 1]) {
          const out = new Vector3().setComponent(i, sign);
          const quaternion = new Quaternion().setFromUnitVectors(new Vector3(0, 0, -1), out);
          const { distance } = signedDistance(shape, pose, halfSpace(), {
            position: out.multiplyScalar(9),
            quaternion,
          });
          expect((sign > 0 ? max : min)[key]).toBeCloseTo(sign * (9 - distance), 9);
        }
    }
  });

  test('takes a list, an anchor and a half space', () => {
    const { world } = new Room('half spaces');
    const crate = world.createBody({ shape: box([1, 2, 3]) });
    const anchor = world.createBody({ type: 'fixed', shape: null, position: [5, 0, 0] });
    expect(boundsOf([crate, anchor])).toEqual({
      min: { x: -0.5, y: -1, z: -1.5 },
      max: { x: 5, y: 1, z: 1.5 },
    });
    expect(boundsOf(world.bodies[0]).max).toEqual({ x: Infinity, y: 0, z: Infinity });
  });
});
