/** Lists of bodies, planes and axes at any angle, and `within`. */
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import {
  box,
  compound,
  createWorld,
  cylinder,
  dropDown,
  findFreePosition,
  overlapsOf,
  slideTo,
  snapToNearby,
  turnTo,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { CABINETS, Room, ROOMS_AND_CABINETS, expectAt, namesOf } from './room.js';

const yaw = (angle: number) => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);
const cube = CABINETS.box;

describe('a list', () => {
  test.each(ROOMS_AND_CABINETS)(
    'of $kind cabinets stops and snaps as one among $build',
    ({ build, cabinet }) => {
      const room = new Room(build);
      const run = [0, 1, 2].map((x) => room.add('unit', cabinet, [x, 0.5, 2]));
      expect(namesOf(slideTo(run, [9, 0.5, 3.48], { plane: 'xz' }).blockedBy)).toEqual(room.named('wall'));
      snapToNearby(run, 0.03, { plane: 'xz' });
      run.forEach((body, i) => expectAt(body, [1.5 + i, 0.5, 3.5]));
      expect(overlapsOf(run)).toEqual([]);
    },
  );

  test("turns about the first one's origin, and lands on what any of it is above", () => {
    const room = new Room();
    const pair = [0, 2].map((x) => room.add('unit', cube, [x, 3, 0]));
    room.add('stool', cube, [0, 0.5, -2]);
    turnTo(pair, yaw(Math.PI / 2));
    expect(namesOf(dropDown(pair).blockedBy)).toEqual(['stool']);
    expectAt(pair[0], [0, 1.5, 0]);
    expectAt(pair[1], [0, 1.5, -2]);
  });

  test('lets each body through what its own groups let it through, and its sensors through all', () => {
    const room = new Room();
    const [ghost, solid] = [{ collidesWith: [] }, {}].map((options, i) =>
      room.add('unit', cube, [1 - i, 0.5, 0], options),
    );
    const zone = room.add('zone', cube, [2, 0.5, 0], { sensor: true });
    slideTo([zone, ghost, solid], [9, 0.5, 0]);
    expectAt(solid, [3.5, 0.5, 0]);
  });

  test('must hold bodies of one world', () => {
    const [a, b] = [new Room(), new Room()].map((room) => room.add('unit', cube));
    expect(() => slideTo([], [0, 0, 0])).toThrow(/bodies must be a list of one or more/);
    expect(() => slideTo([a, null as never], [0, 0, 0])).toThrow(/bodies\[1\] must be a body/);
    expect(() => slideTo([a, b], [0, 0, 0])).toThrow(/bodies\[1\] must be in the same world/);
  });
});

test('a plane of any normal, and an axis, hold a body to them even along a slanted obstacle', () => {
  const random = seededRandom(3);
  const vector = () => new Vector3(random(-1, 1), random(-1, 1), random(-1, 1));
  for (let i = 0; i < 40; i++) {
    const world = createWorld();
    const [normal, target] = [vector().normalize(), vector().setLength(6)];
    world.createBody({
      type: 'fixed',
      shape: box([2, 2, 2]),
      position: target.clone().setLength(3),
      quaternion: yaw(i),
    });
    const [flat, straight] = [0, 1].map(() => world.createBody({ type: 'kinematic', shape: cube }));
    const filter = ({ type }: { type: string }) => type === 'fixed';
    slideTo(flat, target, { plane: normal, filter });
    slideTo(straight, target, { axis: normal, filter });
    expect(normal.dot(flat.getPosition())).toBeCloseTo(0, 9);
    expect(normal.clone().cross(straight.getPosition()).length()).toBeCloseTo(0, 9);
    expect([flat, straight].flatMap((body) => overlapsOf(body, { filter }))).toEqual([]);
  }
});

test.each([
  [{ plane: [0, 0, 0] }, /plane must be longer than 0/],
  [{ plane: 'xz', axis: [0, 1, 0] }, /axis must be in the plane/],
  [{ within: { current: null } }, /within must be a body/],
])('%j is refused', (options, message) => {
  expect(() => slideTo(new Room().add('unit', cube), [0, 0, 0], options as never)).toThrow(message);
});

describe('within', () => {
  const setUp = (shape = box([6, 4, 6])) => {
    const room = new Room();
    const within = room.add('zone', shape, [0, 2, 0], { sensor: true });
    return { room, within, body: room.add('unit', cube, [0, 0.5, 0]) };
  };

  test('stops a slide, of a sensor too, and a turn', () => {
    const { within, body } = setUp();
    for (const sensor of [true, false]) {
      body.set({ sensor, position: [0, 0.5, 0] });
      expect(slideTo(body, [-9, 0.5, 1], { within }).blockedBy).toEqual([within]);
      expectAt(body, [-2.5, 0.5, 1]);
    }
    turnTo(body, yaw(Math.PI / 4), { within, nudge: true, plane: 'xz' });
    expect(body.getPosition().x).toBeCloseTo(Math.SQRT1_2 - 3, 3);
  });

  test('counts sticking out as an overlap, and finds the way back in', () => {
    const { within, body } = setUp();
    body.setPosition([-2.7, 0.5, -9]);
    expect(overlapsOf(body, { within }).map(({ other, depth }) => [other, depth])).toEqual([
      [within, expect.closeTo(6.5)],
    ]);
    body.setPosition(findFreePosition(body, { within, plane: 'xz' })!);
    expectAt(body, [-2.5, 0.5, -2.5]);
    body.set({ shape: box([7, 1, 1]) });
    expect(findFreePosition(body, { within, plane: 'xz' })).toBeNull();
  });

  test('may be round, to a third of a percent, but must be convex', () => {
    const { within, body } = setUp(cylinder(3, 4));
    slideTo(body, [-9, 0.5, 0], { within, axis: [1, 0, 0] });
    const corner = Math.hypot(body.getPosition().x - 0.5, 0.5);
    expect(corner).toBeLessThanOrEqual(3);
    expect(corner).toBeGreaterThan(2.99);
    within.set({ shape: compound([{ shape: cube }]) });
    expect(() => overlapsOf(body, { within })).toThrow(/within must be a body with a convex shape/);
  });
});

test.each(Object.keys(CABINETS).filter((kind) => kind !== 'open mesh'))(
  'a %s cabinet finds the one slot in a slanted run that it exactly fits',
  (kind) => {
    const world = createWorld();
    const quaternion = yaw(0.7);
    const place = (x: number, z = 0) => new Vector3(x, 0, z).applyQuaternion(quaternion);
    const add = (x: number, z = 0) =>
      world.createBody({ type: 'kinematic', shape: CABINETS[kind], position: place(x, z), quaternion });
    for (const x of [-3, -2, -1, 1, 2, 3]) add(x);
    const body = add(0, 5);
    for (const x of [-1.7, -0.3, 0.004, 1.2]) {
      const found = findFreePosition(body, { near: place(x), axis: place(1) })!;
      expect(place(0).distanceTo(found)).toBeLessThan(2e-4);
    }
    expect(place(0).distanceTo(findFreePosition(body, { near: place(0.6), plane: 'xz' })!)).toBeLessThan(
      2e-4,
    );
    expect(findFreePosition(body, { near: place(0.6), plane: 'xz', maxDistance: 0.5 })).toBeNull();
  },
);

test('without depths, overlapsOf names the same bodies', () => {
  const room = new Room();
  const body = room.add('unit', CABINETS.mesh, [3.7, 0.4, 0]);
  const overlaps = overlapsOf(body, { depth: false });
  expect(namesOf(overlaps.map(({ other }) => other))).toEqual(['floor', 'wall']);
  expect(overlaps.map(({ depth }) => depth)).toEqual([0, 0]);
});
