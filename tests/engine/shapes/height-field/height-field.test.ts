/** A height field must answer every question as the mesh of its triangles does. */
import {
  boundsOf,
  box,
  compound,
  createWorld,
  distanceBetween,
  dropDown,
  findFreePosition,
  gapAlong,
  halfSpace,
  heightField,
  overlapsOf,
  type RigidBody,
  shapeFromGeometry,
  signedDistance,
  slideTo,
  snapToNearby,
  sphere,
  sweptShape,
  turnTo,
} from 'react-three-bodies';
import { DoubleSide, Mesh, MeshBasicMaterial, Raycaster, TorusGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { operationsOf } from '../../../../src/engine/shapes/operations.js';
import { contactsOf, place } from '../../collision/placed.js';
import { about, positionOf, randomShape } from '../../world/scenes.js';
import { randomTurn, randomVector, vectorsOf } from '../samples.js';
import { flat, groundOf, hills, type Relief, worldOn } from './grounds.js';

const DOWN = [0, -1, 0];
const ORIGIN = { position: [0, 0, 0] };
const holed: Relief = (x, z) => (Math.sin(5 * x + 3 * z * z) > 0.93 || x + z > 9 ? NaN : hills(x, z));

describe.each([
  ['hills', groundOf(hills)],
  ['hills with holes', groundOf(holed)],
  ['a long strip', groundOf(hills, [16, 12], [1, 96])],
  ['terraces', groundOf((x, z) => Math.round(2 * hills(x, z)) / 2, [15, 11.5], [60, 23])],
])('%s', (_, { field, mesh, geometry }) => {
  const pose = { position: new Vector3(30, -2, 7), quaternion: about([1, 5, 2], 0.8) };
  const [ours, theirs] = [field, mesh].map((shape) => worldOn(shape, pose));
  const toWorld = (point: Vector3) => point.applyQuaternion(pose.quaternion).add(pose.position);

  /** Shapes of every kind at random, up to `height` above the hills. */
  function* visitors(count: number, low: number, high: number) {
    const random = seededRandom(count);
    const ring = shapeFromGeometry(new TorusGeometry(0.3, 0.1, 4, 6), 'mesh');
    for (let i = 0; i < count; i++) {
      const [x, z] = [random(-8.5, 8.5), random(-6.5, 6.5)];
      const position = toWorld(new Vector3(x, hills(x, z) + random(low, high), z));
      const shape = i % 10 ? randomShape(random, i) : ring;
      yield { shape, at: { position, quaternion: randomTurn(random) }, way: randomVector(random) };
    }
  }

  test("rays hit where three's do, from either side", () => {
    const drawn = new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }));
    drawn.matrixWorld.compose(pose.position, pose.quaternion, drawn.scale);
    let hits = 0;
    for (const { at, way } of visitors(300, -2, 2)) {
      const [expected] = new Raycaster(at.position, way.normalize()).intersectObject(drawn);
      const hit = ours.world.raycast(at.position, way);
      expect(hit?.distance ?? -1).toBeCloseTo(expected?.distance ?? -1, 9);
      if (!hit) continue;
      hits++;
      const normal = expected.face!.normal.applyQuaternion(pose.quaternion);
      expect(normal.dot(hit.normal)).toBeCloseTo(-Math.sign(normal.dot(way)), 9);
    }
    expect(hits).toBeGreaterThan(40);
  });

  test('no ray slips through at a vertex', () => {
    const { world } = worldOn(field);
    const vertices = vectorsOf(geometry.attributes.position.array);
    for (const { x, y, z } of [...new Set(geometry.index!.array)].map((i) => vertices[i]))
      expect(world.raycast([x, 5, z], DOWN)?.point.y).toBeCloseTo(y, 9);
  });

  test("casts, overlaps and distances are the mesh's", () => {
    const counts = { hits: 0, overlaps: 0 };
    for (const { shape, at, way } of visitors(90, -1, 2)) {
      const [found, expected] = [ours, theirs].map(({ world, ground }) => ({
        cast: world.castShape(shape, at, way)?.distance ?? -1,
        overlaps: world.overlapShape(shape, at).length,
        gap: Math.max(signedDistance(ground.shape, pose, shape, at).distance, 0),
      }));
      expect(found.overlaps).toBe(expected.overlaps);
      expect(found.cast).toBeCloseTo(expected.cast, 5);
      expect(found.gap).toBeCloseTo(expected.gap, 6);
      counts.hits += +(found.cast > 0);
      counts.overlaps += found.overlaps;
    }
    expect(Math.min(counts.hits, counts.overlaps)).toBeGreaterThan(9);
  });

  test('the way out of an overlap leads out', () => {
    for (const { shape, at } of visitors(30, -0.2, 0.3)) {
      const { distance, normal } = signedDistance(field, pose, shape, at);
      if (distance >= 0) continue;
      expect(distance).toBeGreaterThan(-1.5);
      at.position.addScaledVector(normal, -distance);
      const gap = signedDistance(shape, at, field, pose).distance;
      expect(gap).toBeGreaterThan(-5e-5);
      // The way out is rough for a mesh, and may go too far through a hole or past the edge.
      const up = new Vector3(0, 1, 0).applyQuaternion(pose.quaternion);
      const isOverGround = ours.world.raycast(at.position.addScaledVector(up, 9), up.negate());
      if (isOverGround && shape.kind !== 'mesh' && shape.kind !== 'compound') expect(gap).toBeLessThan(5e-5);
    }
  });

  test("a shape that has landed has the mesh's contacts", () => {
    const down = new Vector3(0, -1, 0).applyQuaternion(pose.quaternion);
    let landings = 0;
    for (const { shape, at } of visitors(60, 2, 3)) {
      const hit = theirs.world.castShape(shape, at, down);
      if (!hit || shape.kind === 'mesh') continue;
      landings++;
      at.position.addScaledVector(down, hit.distance + 0.002);
      const [found, expected] = [field, mesh].map((ground) =>
        Math.min(1, ...contactsOf({ shape: ground, ...pose }, { shape, ...at }).map((it) => it.deepest)),
      );
      expect(found).toBeCloseTo(expected, 3);
    }
    expect(landings).toBeGreaterThan(30);
  });

  test("its bounds and its distance from a half space are the mesh's", () => {
    const [found, expected] = [ours, theirs].map(({ ground }) => {
      const { min, max } = boundsOf(ground);
      const { distance } = signedDistance(halfSpace(), ORIGIN, ground.shape, pose);
      return [min.x, min.y, min.z, max.x, max.y, max.z, distance];
    });
    expect(found).toEqual(expected.map((value) => expect.closeTo(value, 9)));
  });

  test('placement and measuring end as they do on the mesh', () => {
    const random = seededRandom(3);
    for (let i = 0; i < 7; i++) {
      const [shape, position] = [randomShape(random, i), [random(-5, 2), 3, random(-4, 3)]];
      const [found, expected] = [field, mesh].map((terrain) => {
        const { world, ground } = worldOn(terrain);
        const body = world.createBody({ type: 'kinematic', shape, position });
        const figures = [
          gapAlong(body, DOWN)?.distance ?? -1,
          distanceBetween(body, ground).distance,
          distanceBetween(body, ground, { plane: [1, 0, 0] }).distance,
        ];
        for (const move of [
          () => dropDown(body),
          () => turnTo(body, about([1, 0, 1], 1)),
          () => slideTo(body, positionOf(body).add(new Vector3(0, 0.1, 0))),
          () => snapToNearby(body, 0.3),
        ]) {
          move();
          figures.push(...positionOf(body), body.getQuaternion().w);
        }
        slideTo(body, positionOf(body).add(new Vector3(2, -1, 1)));
        expect(overlapsOf(body)).toEqual([]);
        return figures;
      });
      expect(found).toEqual(expected.map((value) => expect.closeTo(value, 3)));
    }
  });
});

test.each([0.3, 0, -0.3])('a cube with its centre at %s is led out of the ground upwards', (y) => {
  const { field } = groundOf(flat);
  for (const shape of [field, compound([{ shape: field }, { shape: sphere(1), position: [6, 0, 0] }])]) {
    const { world, ground } = worldOn(shape);
    const body = world.createBody({ type: 'kinematic', shape: box([1, 1, 1]), position: [0.2, y, 0.1] });
    expect(distanceBetween(ground, body)).toMatchObject({
      distance: expect.closeTo(y - 0.5, 4),
      normal: { y: expect.closeTo(1, 6) },
    });
    expect(distanceBetween(body, ground).distance).toBeCloseTo(y - 0.5, 4);
  }
});

test('a free position for a sunk body is above the ground', () => {
  const { world } = worldOn(groundOf(hills).field);
  const random = seededRandom(1);
  for (let i = 0; i < 20; i++) {
    const [x, z] = [random(-5, 5), random(-4, 4)];
    const position = [x, hills(x, z) - 0.05, z];
    const body: RigidBody = world.createBody({ type: 'kinematic', shape: randomShape(random, i), position });
    const free = findFreePosition(body)!;
    expect(free.y).toBeGreaterThan(hills(free.x, free.z));
    body.remove();
  }
});

test('a free position for a body in a cave is in the cave', () => {
  const { world } = worldOn(groundOf(hills).field);
  worldOn(box([0.2, 0.2, 0.2]), { position: [2.3, -0.2, 0] }, world);
  const body = world.createBody({ type: 'kinematic', shape: sphere(0.1), position: [2.3, -0.05, 0] });
  expect(findFreePosition(body)!.y).toBeCloseTo(0, 3);
});

test('two fields are as far apart as their meshes', () => {
  const { field, mesh } = groundOf(hills, [4, 4], [8, 8]);
  const above = { position: [0.3, 2, 0.2], quaternion: about([1, 2, 0], 0.4) };
  const { distance } = signedDistance(mesh, ORIGIN, mesh, above);
  for (const other of [field, mesh])
    expect(signedDistance(field, ORIGIN, other, above).distance).toBeCloseTo(distance, 9);
  expect(contactsOf(place(field), place(field, 0.1))).toEqual([]);
});

describe('the outline', () => {
  function edgesOf(shape: ReturnType<typeof groundOf>['field' | 'mesh']): string[] {
    const lines: number[] = [];
    operationsOf(shape).outline(shape, lines);
    const ends = vectorsOf(lines).map((end) => end.toArray().map((n) => +n.toFixed(5) + 0));
    return Array.from({ length: ends.length / 2 }, (_, i) =>
      [ends[2 * i], ends[2 * i + 1]].sort().join(),
    ).sort();
  }

  test.each([hills, holed])("of a small field is the mesh's", (relief) => {
    const { field, mesh } = groundOf(relief);
    expect(edgesOf(field)).toEqual(edgesOf(mesh));
  });

  test('of a large field has a bounded number of lines', () => {
    const field = heightField(new Float32Array(513 * 513), { columns: 513, size: [9, 9] });
    expect(edgesOf(field)).toHaveLength(2 * 65 * 256);
  });
});

test('the largest field is exact at its far corners, and keeps its heights in 32 bits', () => {
  const side = 4097;
  const heights = new Float32Array(side * side);
  heights.fill(3, side * (side - 2));
  const field = heightField(heights, { columns: side, size: [side - 1, side - 1] });
  expect(field.grid.heights.byteLength).toBe(heights.byteLength);
  const { world } = worldOn(field);
  for (const x of [-2047.5, 2047.5]) {
    expect(world.raycast([x, 9, 2046.5], DOWN)!.point.y).toBeCloseTo(1.5, 9);
    const ball = world.createBody({ shape: sphere(0.2), position: [x, 4, 2047.5] });
    world.step(60);
    expect(positionOf(ball).y).toBeCloseTo(3.2, 2);
  }
  expect(world.raycast([-2000, 1.5, -2000], [1, 0, 1])!.point.z).toBeCloseTo(2046.5, 9);
});

test('heights are copied, and lose no precision', () => {
  for (const heights of [
    [0.1, 0.1, 0.1, 0.1],
    new Int32Array(4).fill(2 ** 24 + 1),
    new Uint16Array(4).fill(65535),
  ]) {
    const [height] = heights;
    const field = heightField(heights, { columns: 2, size: [1, 1] });
    heights.fill(0);
    expect(field.bounds.max.y).toBe(height);
  }
});

test.each<[unknown, object, RegExp]>([
  [undefined, {}, /heights must be a list/],
  [[], {}, /heights must be a list/],
  ['0000', {}, /heights must be a list/],
  [[0, 0, 0, 0, 0], {}, /rows.*whole number/],
  [[0, 0], {}, /rows.*from 2/],
  [new Float32Array(2 * 4098), {}, /rows.*4097/],
  [new Float32Array(2 * 4098), { columns: 4098 }, /columns.*4097/],
  [[0, 0, 0, 0], { columns: undefined }, /columns/],
  [[0, 0, 0, 0], { size: [1, 1, 1] }, /size must be two numbers/],
  [[0, 0, 0, 0], { size: [1, 0] }, /depth/],
  [[0, 0, 0, 0], { size: [NaN, 1] }, /width/],
  [[0, 0, null, 0], {}, /heights\[2\]/],
  [
    [
      [0, 0],
      [0, 0],
    ],
    {},
    /heights\[0\]/,
  ],
  [[0, Infinity, 0, 0], {}, /heights\[1\]/],
  [[0, Infinity, -Infinity, 0], {}, /heights\[1\]/],
  [Float32Array.of(0, 0, 0, -2e9), {}, /heights\[3\]/],
  [[0, NaN, 0, 0], {}, /no NaN corner/],
])('bad input is named (%#)', (heights, options, message) => {
  expect(() => heightField(heights as number[], { columns: 2, size: [1, 1], ...options })).toThrow(message);
});

test('a field is never dynamic, and sweeps out no shape', () => {
  const { field } = groundOf(flat);
  const { world, ground } = worldOn(field);
  for (const shape of [field, compound([{ shape: field }])]) {
    expect(() => createWorld().createBody({ shape })).toThrow(/'fixed' or 'kinematic' for a height field/);
    expect(() => sweptShape(shape, { offset: [1, 0, 0] })).toThrow(/without a height field/);
  }
  expect(() => ground.set({ type: 'dynamic' })).toThrow(/height field/);
  expect(world.bodies.map(({ type }) => type)).toEqual(['fixed']);
});
