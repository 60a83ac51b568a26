import { expect, test } from 'vitest';
import { box, createWorld, cylinder } from '../../../../src/engine/index.js';
import { shapeDistance } from '../../../../src/engine/collision/distance/shape-distance.js';
import { Separation } from '../../../../src/engine/collision/separation.js';
import { seededRandom } from '../../../../src/engine/math/random.js';
import { randomTurn } from '../../shapes/samples.js';
import { contactsOf, place, SLOP, terrain, transformOf, turned, type Placed } from '../placed.js';

function lowerTo(ground: Placed, body: Placed, gap: number): void {
  const found = new Separation();
  for (let i = 0; i < 4; i++) {
    shapeDistance(ground.shape, transformOf(ground), body.shape, transformOf(body), found, Infinity);
    body.position.addScaledVector(found.normal, gap - found.distance);
  }
}

test('a box that is about to land on a dome is never taken to pass beside it', () => {
  const random = seededRandom(1);
  const dome = place(terrain(4, 8, (x, z) => -(x * x + z * z) / 2));
  for (let i = 0; i < 200; i++) {
    const body = place(box([1, 0.5, 0.5]), random(-0.4, 0.4), 2.5, random(-0.4, 0.4), randomTurn(random));
    lowerTo(dome, body, 0.4 * SLOP);
    expect(contactsOf(dome, body)).not.toEqual([]);
  }
});

test('a crest pushes up the end of a long plank, whose centre is behind the planes of the far slope', () => {
  const hill = place(terrain(4, 40, (x) => -0.01 * x * x));
  const plank = place(box([7, 0.025, 0.2]), -2.5, 0.0125 - 1.6 * SLOP, 0.03);
  expect(contactsOf(hill, plank).map(({ normal }) => normal.y > 0.99)).toEqual([true]);
});

test('a puck slides along the foot of a wall without catching on the floor', () => {
  const random = seededRandom(2);
  const gutter = terrain(4, 20, (_, z) => Math.max(0, 3 * z));
  for (let i = 0; i < 40; i++) {
    const world = createWorld({ canSleep: false });
    world.createBody({ type: 'fixed', shape: gutter });
    const puck = world.createBody({
      shape: cylinder(0.04, 0.02),
      position: [random(-1.8, -1.5), 0.011, random(-0.06, -0.045)],
      quaternion: turned(0, random(0.1, 6), 0),
      friction: 0,
    });
    world.step(12);
    const speed = random(0.3, 3);
    puck.setLinearVelocity([speed, 0, 0]);
    world.step(60);
    const { x, y, z } = puck.getLinearVelocity();
    expect(Math.hypot(x - speed, y, z)).toBeLessThan(0.05 * speed);
    world.dispose();
  }
});
