import { expect, test } from 'vitest';
import { boundsOf, box } from 'react-three-bodies/engine';
import { cube, positionOf, space } from '../scenes.js';

/** A cube that glides past a wall, 10 cm off. */
function besideWall() {
  const world = space();
  world.createBody({ type: 'fixed', shape: box([1, 4, 40]), position: [1.1, 0, 0] });
  const body = world.createBody({ shape: cube, linearVelocity: [0, 0, 1] });
  world.step(5);
  return { world, body };
}

test.each([1, 1000])(
  'a body that is sent at a wall by %i impulses between two steps stops on it',
  (count) => {
    const { world, body } = besideWall();
    for (let i = 0; i < count; i++) body.applyImpulse([(12 * body.mass) / count, 0, 0]);
    world.step();
    expect(boundsOf(body).max.x).toBeCloseTo(0.6, 2);
  },
);

test('a body that is steered a little more towards a wall in each step does not sink into it', () => {
  const { world, body } = besideWall();
  for (let i = 1; i <= 30; i++) {
    body.setLinearVelocity([0.25 * i, 0, 1]);
    world.step();
    expect(positionOf(body).x).toBeLessThan(0.105);
  }
  expect(positionOf(body).x).toBeCloseTo(0.1, 2);
});
