import { Box3, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  type BodyOptions,
  box,
  compound,
  createWorld,
  cylinder,
  halfSpace,
  overlapsOf,
  type RigidBody,
  type Shape,
} from '../../../../src/engine/index.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { resizeTo } from '../../../../src/engine/movement/placement/resize-to.js';
import { block, chair, everyKind, meshOf, table, type Triple, yaw } from './furniture.js';
import { expectAt, namesOf, Room, ROOMS_AND_CABINETS } from './room.js';

const PUSH = { push: true, plane: 'xz' } as const;

/** A room from x = -2 to 2 m, with 2 mm walls and its back at z = -0.3, turned by `angle`. Arguments are in metres. */
class Kitchen {
  readonly world;
  readonly quaternion: Quaternion;

  constructor(
    readonly unit = 1,
    angle = 0,
    readonly isMesh = false,
  ) {
    this.world = createWorld({ unitsPerMeter: unit });
    this.quaternion = new Quaternion().fromArray(yaw(angle));
    this.add('floor', [9, 1, 9], [0, -0.5, 0], { type: 'fixed' });
    this.add('back', [9, 3, 0.002], [0, 1.5, -0.301], { type: 'fixed' });
    this.add('left', [0.002, 3, 9], [-2.001, 1.5, 0], { type: 'fixed' });
    this.add('right', [0.002, 3, 9], [2.001, 1.5, 0], { type: 'fixed' });
  }

  shape(width: number, height = 0.9, depth = 0.6): Shape {
    const size = [width, height, depth].map((part) => part * this.unit) as Triple;
    return this.isMesh ? meshOf(block(size, [0, 0, 0], 2)) : box(size);
  }

  place(at: Triple): Triple {
    return new Vector3(...at).multiplyScalar(this.unit).applyQuaternion(this.quaternion).toArray();
  }

  add(name: string, size: Triple, at: Triple, options: Partial<BodyOptions> = {}): RigidBody {
    const { quaternion } = this;
    const [shape, position] = [this.shape(...size), this.place(at)];
    return this.world.createBody({ name, type: 'kinematic', shape, position, quaternion, ...options });
  }

  run(...places: number[]): RigidBody[] {
    return places.map((x, i) => this.add(`unit ${i}`, [0.6, 0.9, 0.6], [x, 0.45, 0]));
  }

  expectAt(body: RigidBody, at: Triple): void {
    expectAt(body, this.place(at), 2e-5 * this.unit);
  }

  expectRun(units: RigidBody[], ...places: number[]): void {
    units.forEach((body, i) => this.expectAt(body, [places[i], 0.45, 0]));
  }
}

function fixedRoom(build?: Room['build']): Room {
  const room = new Room(build);
  for (const body of room.world.bodies) body.set({ type: 'fixed' });
  return room;
}

describe.each([
  ['boxes', 1, 0, false],
  ['boxes in millimetres, at a slant', 1000, 0.7, false],
  ['meshes at a slant', 1, 2.1, true],
  ['meshes in millimetres', 1000, 0, true],
])('a kitchen of %s', (_, unit, angle, isMesh) => {
  const build = (): Kitchen => new Kitchen(unit, angle, isMesh);

  test('a run is pushed away from its wall, and a space in it is used up first', () => {
    const kitchen = build();
    const units = kitchen.run(-1.7, -1.1, -0.5, 0.15, 1.2);
    const result = resizeTo(units[1], kitchen.shape(0.8), PUSH);
    expect([result.fits, namesOf(result.moved), result.blockedBy]).toEqual([
      true,
      ['unit 1', 'unit 2', 'unit 3'],
      [],
    ]);
    kitchen.expectRun(units, -1.7, -1, -0.3, 0.3, 1.2);
  });

  test('it fills the room exactly, and with 1 mm more changes nothing', () => {
    const kitchen = build();
    const units = kitchen.run(-1.5, -0.9, -0.2, 0.4, 1.1);
    kitchen.world.step();
    const { shape } = units[1];
    const state = (): unknown[] => [kitchen.world.hash(), kitchen.world.internals.revision];
    const before = state();
    const { fits, moved, blockedBy } = resizeTo(units[1], kitchen.shape(1.601), PUSH);
    expect([fits, moved, namesOf(blockedBy)]).toEqual([false, [], ['left', 'right']]);
    expect(state()).toEqual(before);
    expect(units[1].shape).toBe(shape);
    expect(resizeTo(units[1], kitchen.shape(1.6), { push: true }).fits).toBe(true);
    kitchen.expectRun(units, -1.7, -0.6, 0.5, 1.1, 1.7);
  });

  test('neighbours move only with push, only if they must, and never when fixed', () => {
    const kitchen = build();
    const units = kitchen.run(-0.6, 0, 0.7);
    expect(namesOf(resizeTo(units[1], kitchen.shape(0.8)).blockedBy)).toEqual(['unit 0', 'unit 2']);
    expect(namesOf(resizeTo(units[1], kitchen.shape(0.7), PUSH).moved)).toEqual(['unit 1']);
    kitchen.expectRun(units, -0.6, 0.05, 0.7);
    resizeTo(units[1], kitchen.shape(0.9), PUSH);
    kitchen.expectRun(units, -0.7, 0.05, 0.8);
    units[2].set({ type: 'fixed' });
    resizeTo(units[1], kitchen.shape(1), PUSH);
    kitchen.expectRun(units, -0.8, 0, 0.8);
    expect(resizeTo(units[1], kitchen.shape(0.3), PUSH)).toEqual({ fits: true, moved: [], blockedBy: [] });
  });

  test('in a corner it grows wider, deeper and taller at once, unless the plane holds it in the floor', () => {
    const kitchen = build();
    const [corner, next] = kitchen.run(-1.7, -1.1);
    const front = kitchen.add('front', [0.6, 0.9, 0.6], [-1.7, 0.45, 0.6]);
    const shape = kitchen.shape(0.9, 1, 0.8);
    expect(namesOf(resizeTo(corner, shape, PUSH).blockedBy)).toEqual(['floor']);
    expect(resizeTo(corner, shape, { push: true }).fits).toBe(true);
    kitchen.expectAt(corner, [-1.55, 0.5, 0.1]);
    kitchen.expectAt(next, [-0.8, 0.45, 0]);
    kitchen.expectAt(front, [-1.7, 0.45, 0.8]);
  });

  test('what stands on a pushed unit goes along, as far as it can', () => {
    const kitchen = build();
    const units = kitchen.run(-1.7, -1.1, -0.5);
    const tray = kitchen.add('tray', [0.3, 0.02, 0.3], [-1.2, 0.91, 0]);
    const cup = kitchen.add('cup', [0.1, 0.1, 0.1], [-1.2, 0.97, 0]);
    const jar = kitchen.add('jar', [0.1, 0.1, 0.1], [-1, 0.95, 0]);
    const kettle = kitchen.add('kettle', [0.2, 0.3, 0.2], [-0.4, 1.05, 0]);
    kitchen.add('boiler', [0.4, 0.6, 0.6], [0, 1.4, 0], { type: 'fixed' });
    expect(resizeTo(units[0], kitchen.shape(0.8), PUSH).moved).toHaveLength(7);
    kitchen.expectAt(tray, [-1, 0.91, 0]);
    kitchen.expectAt(cup, [-1, 0.97, 0]);
    kitchen.expectAt(jar, [-0.8, 0.95, 0]);
    kitchen.expectAt(kettle, [-0.3, 1.05, 0]);
  });

  test('a thin panel that grows far past its thin neighbour and a wall passes neither', () => {
    const kitchen = build();
    const [panel, other] = [1.9, 1.95].map((x) => kitchen.add('panel', [0.018, 0.9, 0.6], [x, 0.45, 0]));
    resizeTo(panel, kitchen.shape(3.98), PUSH);
    kitchen.expectRun([panel, other], -0.008, 1.991);
  });

  test('a gap is kept, but not from what was nearer already', () => {
    const kitchen = build();
    const units = kitchen.run(-1.7, -1.1, -0.45);
    resizeTo(units[0], kitchen.shape(0.8), { ...PUSH, gap: 0.01 * unit });
    kitchen.expectRun(units, -1.6, -0.9, -0.29);
  });

  test('within, axis and filter hold for all that moves', () => {
    const kitchen = build();
    const units = kitchen.run(-0.6, 0, 0.6);
    const within = kitchen.add('zone', [2, 3, 3], [-0.1, 1.5, 0], {
      sensor: true,
      shape: box([2 * unit, 3 * unit, 3 * unit]),
    });
    expect(namesOf(resizeTo(units[1], kitchen.shape(0.81), { ...PUSH, within }).blockedBy)).toEqual(['zone']);
    expect(resizeTo(units[1], kitchen.shape(0.8), { push: true, axis: kitchen.place([0, 0, 1]) }).fits).toBe(
      false,
    );
    resizeTo(units[1], kitchen.shape(0.8), { ...PUSH, within });
    kitchen.expectRun(units, -0.8, -0.1, 0.6);
    expect(resizeTo(units[1], kitchen.shape(1), { filter: (other) => other.type === 'fixed' }).moved).toEqual(
      [],
    );
  });
});

test.each(ROOMS_AND_CABINETS)('a $kind grows out of a corner of $build', ({ build, cabinet }) => {
  const room = fixedRoom(build);
  const [body, next] = [3.5, 2.5].map((x) => room.add('cabinet', cabinet, [x, 0.5, 3.5]));
  expect(resizeTo(body, box([1.4, 1.2, 1.6]), { push: true }).fits).toBe(true);
  expectAt(body, [3.3, 0.6, 3.2], 2e-5);
  expectAt(next, [2.1, 0.5, 3.5], 2e-5);
});

test('a run that ends at a slanted wall stays against its back wall', () => {
  const kitchen = new Kitchen();
  const units = kitchen.run(-0.6, 0, 0.6);
  kitchen.add('slant', [1, 1, 1], [0.9, 0.5, -0.3], {
    type: 'fixed',
    shape: halfSpace(),
    quaternion: yaw(-0.8),
  });
  resizeTo(units[1], kitchen.shape(0.8), PUSH);
  kitchen.expectRun(units, -0.8, -0.1, 0.6);
});

test('a shape that lies off to one side does not jump a wall', () => {
  const kitchen = new Kitchen();
  const [body] = kitchen.run(1.7);
  resizeTo(body, compound([{ shape: kitchen.shape(0.6), position: [1, 0, 0] }]));
  kitchen.expectRun([body], 0.7);
});

test('a round table takes only the room that it needs, and a longer one leaves the chair under it alone', () => {
  const room = fixedRoom();
  const round = room.add('round', cylinder(0.5, 1), [3.5, 0.5, 3.4]);
  resizeTo(round, cylinder(0.7, 1));
  expectAt(round, [3.3, 0.5, 3.3]);
  const body = room.add('table', meshOf(...table()), [3.2, 0, 0]);
  room.add('chair', meshOf(...chair()), [3.2, 0, -0.5]);
  const longer = meshOf(...table().map((part) => part.scale(1.25, 1, 1)));
  expect(namesOf(resizeTo(body, longer, PUSH).moved)).toEqual(['table']);
  expectAt(body, [3, 0, 0]);
});

test('a body that starts in a wall comes out, and neighbours that overlap go no deeper', () => {
  const kitchen = new Kitchen();
  const units = kitchen.run(-1.71, -1.11, -0.53);
  resizeTo(units[0], kitchen.shape(0.7), PUSH);
  kitchen.expectRun(units, -1.65, -1, -0.42);
});

test('settled dynamic bodies are pushed, and a refusal wakes none', () => {
  const kitchen = new Kitchen();
  const units = kitchen.run(-1.7, -1.1, -0.5);
  for (const body of units) body.set({ type: 'dynamic' });
  for (let i = 0; i < 120; i++) kitchen.world.step();
  expect(resizeTo(units[1], kitchen.shape(3), PUSH).fits).toBe(false);
  expect(units.map(({ sleeping }) => sleeping)).toEqual([true, true, true]);
  expect(resizeTo(units[1], kitchen.shape(0.8), PUSH).fits).toBe(true);
  expectAt(units[2], [-0.3, 0.45, 0], 0.005);
});

test('bad input is named, and changes nothing', () => {
  const kitchen = new Kitchen();
  const [body] = kitchen.run(0);
  body.set({ type: 'dynamic' });
  expect(() => resizeTo([body] as never, box([1, 1, 1]))).toThrow('body must be a body');
  expect(() => resizeTo(body, [1, 1, 1] as never)).toThrow('shape must be');
  expect(() => resizeTo(body, halfSpace())).toThrow('shape must be one that has a size');
  expect(() => resizeTo(body, box([1, 1, 1]), { push: 1 as never })).toThrow('push must be true or false');
  expect(() => resizeTo(body, meshOf(block([9, 9, 9])))).toThrow('for a triangle mesh');
  kitchen.expectRun([body], 0);
});

describe.each([1, 2, 3])('seed %i', (seed) => {
  test('a run fits just when its widths add up to the room or less, and keeps its order', () => {
    const random = seededRandom(seed);
    const kitchen = new Kitchen(1000, random(0, 6));
    const units = kitchen.run(-1.6, -0.9, -0.2, 0.5, 1.2);
    const widths = units.map(() => 600);
    const unturn = kitchen.quaternion.clone().invert();
    for (let i = 0; i < 150; i++) {
      const [index, width] = [Math.floor(random(0, 5)), 50 * Math.floor(random(1, 36))];
      const { fits } = resizeTo(units[index], kitchen.shape(width / 1000), PUSH);
      expect(fits).toBe(widths.reduce((sum, it) => sum + it) - widths[index] + width <= 4000);
      if (fits) widths[index] = width;
      let end = -2000;
      units.forEach((body, k) => {
        const { x, z } = body.getPosition(new Vector3()).applyQuaternion(unturn);
        expect(Math.abs(z)).toBeLessThan(1e-6);
        expect(x - widths[k] / 2).toBeGreaterThan(end - 0.02);
        end = x + widths[k] / 2;
      });
      expect(end).toBeLessThan(2000.02);
    }
  });

  test('no sequence of resizes among shapes of every kind leaves an overlap, crosses a wall or leaves the room', () => {
    const random = seededRandom(seed);
    const room = fixedRoom();
    const within = room.add('zone', box([4.5, 2.4, 3]), [2.25, 1, 0], { sensor: true });
    const inside = new Box3(new Vector3(0, 0, -1.5), new Vector3(4, 2.2, 1.5)).expandByScalar(1e-4);
    const shapes = [0.6, 1, 1.5, 2].flatMap((unit) => Object.values(everyKind(random, unit)));
    const bodies = Array.from({ length: 12 }, (_, i) =>
      room.add(`${i}`, box([0.5, 0.5, 0.5]), [0.5 + (i % 4), 0.6, (i >> 2) - 1], {
        quaternion: yaw(i % 2 ? random(0, 6) : 0),
      }),
    );
    const counts = { pushed: 0, refused: 0 };
    for (let i = 0; i < 100; i++) {
      const [body, shape] = [bodies[Math.floor(random(0, 12))], shapes[Math.floor(random(0, shapes.length))]];
      const before = bodies.map((it) => it.getPosition(new Vector3()));
      const { fits, moved } = resizeTo(body, shape, { push: i % 5 > 0, within, gap: i % 7 ? 0 : 0.01 });
      counts.pushed += +(moved.length > 1);
      counts.refused += +!fits;
      bodies.forEach((it, k) => {
        const position = it.getPosition(new Vector3());
        expect(position.equals(before[k])).toBe(!moved.includes(it));
        if (it !== body && !moved.includes(it)) return;
        expect(overlapsOf(it, { within, depth: false })).toEqual([]);
        const centre = new Vector3()
          .copy(it.shape.mass.center)
          .applyQuaternion(it.getQuaternion(new Quaternion()));
        expect(inside.containsPoint(centre.add(position))).toBe(true);
      });
    }
    expect(Math.min(counts.pushed, counts.refused)).toBeGreaterThan(3);
  });
});
