import { describe, expect, test } from 'vitest';
import { box, cylinder, overlapsOf, type RigidBody, turnTo } from '../../../../src/engine/index.js';
import { yaw } from './furniture.js';
import { BUILDS, CABINETS, expectAt, namesOf, Room, ROOMS_AND_CABINETS } from './room.js';

function yawOf(body: RigidBody): number {
  const { y, w } = body.getQuaternion();
  return 2 * Math.atan2(y, w);
}

/** How far a unit square reaches from its centre along an axis when it is turned. */
const reachAt = (angle: number): number => (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle))) / 2;

describe.each(ROOMS_AND_CABINETS)('a $kind in a room of $build', ({ build, cabinet }) => {
  test('C13 stops at contact without a nudge', () => {
    const room = new Room(build);
    const body = room.add('cabinet', cabinet, [3.4, 0.5, 0]);
    expect(namesOf(turnTo(body, yaw(Math.PI / 2)).blockedBy)).toEqual(room.named('wall'));
    expect(reachAt(yawOf(body))).toBeCloseTo(0.6, 3);
    expect(overlapsOf(body)).toEqual([]);
    expect(turnTo(body, yaw(0)).blockedBy).toEqual([]);
    expectAt(body, [3.4, 0.5, 0], 0);
  });

  test('C13 moves out of a corner to make room, and no farther than it must', () => {
    const body = new Room(build).add('cabinet', cabinet, [3.5, 0.5, 3.5]);
    expect(turnTo(body, yaw(0.5), { nudge: true }).blockedBy).toEqual([]);
    expect(yawOf(body)).toBeCloseTo(0.5, 12);
    expectAt(body, [4 - reachAt(0.5), 0.5, 4 - reachAt(0.5)], 1e-4);
    expect(overlapsOf(body)).toEqual([]);
  });
});

test('a quarter turn with a nudge ends flush with the wall again', () => {
  const body = new Room().add('cabinet', CABINETS.mesh, [3.5, 0.5, 0]);
  turnTo(body, yaw(Math.PI / 2), { nudge: true, plane: 'xz' });
  expectAt(body, [3.5, 0.5, 0]);
});

test.each(BUILDS)('it keeps the gap from the wall and not from the floor in a room of %s', (build) => {
  const body = new Room(build).add('cabinet', CABINETS.mesh, [3.4, 0.5, 0]);
  turnTo(body, yaw(0.7), { gap: 0.02 });
  expect(reachAt(yawOf(body))).toBeCloseTo(0.58, 4);
  turnTo(body, yaw(0.7), { gap: 0.02, nudge: true });
  expectAt(body, [3.98 - reachAt(0.7), 0.5, 0], 1e-4);
});

test('a nudge gives up in a slot, and names both sides', () => {
  const room = new Room();
  room.add('twin', CABINETS.box, [2.4, 0.5, 0]);
  const body = room.add('cabinet', CABINETS.box, [3.5, 0.5, 0]);
  expect(namesOf(turnTo(body, yaw(1), { nudge: true }).blockedBy)).toEqual(['twin', 'wall']);
  expect(reachAt(yawOf(body))).toBeCloseTo(0.55, 2);
  expect(overlapsOf(body)).toEqual([]);
});

test('a door does not swing through a thin post, though it would be free beyond it', () => {
  const room = new Room();
  room.add('post', cylinder(0.003, 2), [0.6, 1, -0.6]);
  const door = room.add('door', box([2, 1, 0.004]), [0, 1, 0]);
  expect(namesOf(turnTo(door, yaw(Math.PI / 2)).blockedBy)).toEqual(['post']);
  expect(yawOf(door)).toBeCloseTo(Math.PI / 4 - Math.asin(0.005 / Math.hypot(0.6, 0.6)), 4);
});

test('a drum that touches a wall spins freely, settled into the floor or not', () => {
  for (const [type, y] of [
    ['kinematic', 0.5],
    ['dynamic', 0.498],
  ] as const) {
    const drum = new Room().add('drum', cylinder(0.5, 1), [3.5, y, 0], { type });
    expect(turnTo(drum, yaw(3)).blockedBy).toEqual([]);
  }
});

test('a body that starts in another can turn out of it', () => {
  const body = new Room().add('cabinet', CABINETS.mesh, [3.4, 0.5, 0], { quaternion: yaw(0.6) });
  expect(turnTo(body, yaw(0)).blockedBy).toEqual([]);
  expect(overlapsOf(body)).toEqual([]);
});

test('bad input is named', () => {
  const body = new Room().add('cabinet', CABINETS.box, [0, 0.5, 0]);
  expect(() => turnTo(body, [0, 0, 0, 0])).toThrow(/quaternion must/);
  expect(() => turnTo(body, yaw(1), { nudge: 1 as unknown as boolean })).toThrow(/nudge must/);
  expect(yawOf(body)).toBe(0);
});
