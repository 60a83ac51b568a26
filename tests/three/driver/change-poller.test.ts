import { expect, test } from 'vitest';
import { ChangePoller } from '../../../src/three/driver/change-poller.js';

/** A poller of the items 1 to `count`. `frame` polls once and returns the items that it checked. */
function pollerOf(count: number, perFrame: number): { changed: Set<number>; frame(all?: boolean): number[] } {
  const changed = new Set<number>();
  const checked: number[] = [];
  const poller = new ChangePoller<number>(perFrame, (item) => {
    checked.push(item);
    return changed.delete(item);
  });
  for (let item = 1; item <= count; item++) poller.add(item);
  return {
    changed,
    frame(all = false) {
      poller.poll(all);
      return checked.splice(0);
    },
  };
}

test('a few items are all checked on every frame', () => {
  const { frame } = pollerOf(3, 3);
  expect([frame(), frame()]).toEqual([
    [1, 2, 3],
    [1, 2, 3],
  ]);
});

test('many items take turns, unless all are asked for', () => {
  const { frame } = pollerOf(6, 2);
  expect([...frame(), ...frame(), ...frame()]).toEqual([1, 2, 3, 4, 5, 6]);
  expect(frame(true)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('an unexpected change has all items checked, and those that changed go first from then on', () => {
  const { changed, frame } = pollerOf(6, 2);
  changed.add(1).add(6);
  frame();
  expect(changed.size).toBe(0);
  expect(frame()).toEqual([1, 6, 2, 3]);
});
