import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  compound,
  createWorld,
  halfSpace,
  overlapsOf,
  type Shape,
  signedDistance,
  sphere,
} from '../../../../src/engine/index.js';
import { boundsOf, type Swing, sweptShape } from '../../../../src/engine/movement/measuring/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomVector } from '../../shapes/samples.js';
import { block, everyKind, meshOf, type Triple } from '../placement/furniture.js';

const Y = [0, 1, 0];
const DOT = 1e-7;
const dot = sphere(DOT);

/** From a point to a shape, with the nearest point of the shape. */
function measure(shape: Shape, position: Vector3): { distance: number; nearest: Vector3 } {
  const { distance, pointA } = signedDistance(shape, {}, dot, { position });
  return { distance: distance + DOT, nearest: new Vector3().copy(pointA) };
}

describe.for(Object.keys(everyKind(seededRandom(1))))('a swept %s', (kind) => {
  test.for([
    { motion: 'swing', unit: 1 },
    { motion: 'slide', unit: 1000 },
  ])('contains its $motion and overshoots by little', ({ motion, unit }) => {
    const random = seededRandom(kind.length + unit);
    const shape = everyKind(random, unit)[kind];
    const point = (size: number): Vector3 => randomVector(random).multiplyScalar(size * unit);
    const [anchor, axis, offset, angle] = [point(0.5), point(1).normalize(), point(1), random(-3, 3)];
    const swept = sweptShape(shape, motion === 'swing' ? { anchor, axis, angle } : { offset });
    const moved = (from: Vector3, share: number): Vector3 =>
      motion === 'swing'
        ? from
            .clone()
            .sub(anchor)
            .applyAxisAngle(axis, share * angle)
            .add(anchor)
        : from.clone().addScaledVector(offset, share);

    for (let i = 0; i < 30; i++) {
      const onShape = measure(shape, point(1).setLength(1.2 * unit)).nearest;
      const share = i < 6 ? i % 2 : random();
      expect(measure(swept, moved(onShape, share)).distance).toBeLessThan(1e-6 * unit);
    }
    for (let i = 0; i < 4; i++) {
      const onZone = measure(swept, point(1).setLength(3 * unit)).nearest;
      const passes = Array.from({ length: 201 }, (_, k) => measure(shape, moved(onZone, -k / 200)).distance);
      expect(Math.min(...passes)).toBeLessThan(0.02 * unit);
    }
  });
});

test.for([Math.PI / 2, Math.PI, -5, 2 * Math.PI])(
  'a pivoting leaf fills under 1% of its reach too much in a swing of %f',
  (angle) => {
    const swept = sweptShape(box([1, 2, 0.02]), { anchor: [-0.2, 0, 0.15], axis: Y, angle });
    const random = seededRandom(3);
    const hinge = new Vector3(-0.2, 0, 0.15);
    const counts = { inside: 0, outside: 0 };
    for (let i = 0; i < 400; i++) {
      const point = new Vector3(random(-1, 0.6), 0, random(-0.6, 0.9));
      let exact = Infinity;
      for (let k = 0; k <= 2000; k++) {
        const { x, z } = point
          .clone()
          .sub(hinge)
          .applyAxisAngle(new Vector3(0, 1, 0), (-angle * k) / 2000)
          .add(hinge);
        exact = Math.min(exact, Math.hypot(Math.max(Math.abs(x) - 0.5, 0), Math.max(Math.abs(z) - 0.01, 0)));
      }
      const distance = Math.max(measure(swept, point).distance, 0);
      expect(distance).toBeLessThanOrEqual(exact + 1e-7);
      expect(exact - distance).toBeLessThan(0.01 * Math.hypot(0.7, 0.16));
      counts[exact > 0 ? 'outside' : 'inside']++;
    }
    expect(Math.min(counts.inside, counts.outside)).toBeGreaterThan(40);
  },
);

describe.for([1, 1000])('at %i units a metre', (unit) => {
  const scaled = (...values: Triple): Triple => values.map((value) => value * unit) as Triple;
  const [leaf, handle, handleAt] = [
    scaled(0.6, 0.9, 0.02),
    scaled(0.02, 0.15, 0.03),
    scaled(0.25, 0.2, 0.025),
  ];
  const doors = {
    box: box(leaf),
    compound: compound([{ shape: box(leaf) }, { shape: box(handle), position: handleAt }]),
    mesh: meshOf(block(leaf), block(handle, handleAt)),
  };

  test.for(Object.entries(doors))(
    'the zone of a %s door leaves out all that is flush with it',
    ([, door]) => {
      const world = createWorld({ unitsPerMeter: unit });
      const quaternion = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 0.7);
      const place = (...local: Triple): Vector3 =>
        new Vector3(...scaled(...local)).applyQuaternion(quaternion);
      const add = (name: string, size: Triple, position: Vector3): unknown =>
        world.createBody({ name, type: 'kinematic', shape: box(scaled(...size)), position, quaternion });
      add('own cabinet', [0.6, 0.9, 0.6], place(0, 0, -0.31));
      add('left cabinet', [0.6, 0.9, 0.6], place(-0.6, 0, -0.31));
      add('right wall', [0.1, 3, 3], place(0.35, 0, 0));
      add('worktop', [3, 0.04, 3], place(0, 0.47, 0));
      add('floor', [3, 0.04, 3], place(0, -0.47, 0));
      const shape = sweptShape(door, { anchor: scaled(-0.3, 0, -0.01), axis: Y, angle: -Math.PI / 2 });
      const zone = world.createBody({ type: 'kinematic', sensor: true, shape, quaternion });
      expect(overlapsOf(zone)).toEqual([]);
      add('1 mm in', [1, 0.5, 0.1], place(0, 0, 0.639));
      expect(overlapsOf(zone).map(({ other }) => other.name)).toEqual(['1 mm in']);
    },
  );
});

test('a drawer that is cut round a pipe slides clear of it', () => {
  const world = createWorld();
  const sides = [-0.2, 0.2].map((x) => block([0.2, 0.1, 0.4], [x, 0, -0.05]));
  const shape = sweptShape(meshOf(...sides, block([0.6, 0.1, 0.1], [0, 0, 0.2])), { offset: [0, 0, 0.45] });
  const zone = world.createBody({ type: 'fixed', sensor: true, shape });
  const pipe = world.createBody({ type: 'fixed', shape: box([0.19, 1, 0.1]) });
  expect(overlapsOf(zone)).toEqual([]);
  expect(boundsOf(zone).max.z).toBeCloseTo(0.7, 6);
  pipe.setPosition([0, 0, 0.5]);
  expect(overlapsOf(zone)).toHaveLength(1);
});

test('no motion gives the shape itself, and bad input is named', () => {
  const door = box([1, 1, 1]);
  expect(sweptShape(door, { axis: Y, angle: 0 })).toBe(door);
  expect(sweptShape(door, { offset: [0, 0, 0] })).toBe(door);
  expect(() => sweptShape(door, { axis: Y, angle: 90 })).toThrow(/angle must be in radians/);
  expect(() => sweptShape(door, { axis: [0, 0, 0], angle: 1 })).toThrow(/axis must be longer than 0/);
  expect(() => sweptShape(door, { axis: Y } as unknown as Swing)).toThrow(/angle must be a finite number/);
  expect(() => sweptShape(door, {} as Swing)).toThrow(/either/);
  expect(() => sweptShape(door, { axis: Y, angle: 1, offset: Y })).toThrow(/either/);
  expect(() => sweptShape(halfSpace(), { offset: Y })).toThrow(/finite size/);
});
