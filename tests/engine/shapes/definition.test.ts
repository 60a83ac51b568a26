import { expect, test } from 'vitest';
import { box, compound, convexHull, sphere } from 'react-three-bodies/engine';
import { sameShape } from '../../../src/engine/shapes/definition.js';

const wedge = (x: number) => convexHull([0, 0, 0, 1, 0, 0, x, 1, 0, 0, 0, 1]);
const lamp = (base = {}, shade = {}) =>
  compound([
    { shape: box([1, 1, 1]), ...base },
    { shape: compound([{ shape: wedge(0), position: [0, 1, 0], ...shade }, { shape: sphere(1) }]) },
  ]);

test('two compounds are the same just if every part is, at any depth', () => {
  expect(sameShape(lamp(), lamp())).toBe(true);
  const changes = [{ position: [0, 2, 0] }, { quaternion: [0, 1, 0, 0] }, { friction: 1 }, { name: 'top' }];
  for (const change of changes) {
    expect(sameShape(lamp(), lamp(change))).toBe(false);
    expect(sameShape(lamp({}, change), lamp())).toBe(false);
    expect(sameShape(lamp(change, change), lamp(change, change))).toBe(true);
  }
  expect(sameShape(lamp(), lamp({}, { shape: wedge(1) }))).toBe(false);
});
