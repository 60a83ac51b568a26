import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { box, createWorld } from 'react-three-bodies/engine';
import { G, about, cube, ground, pointOn, positionOf, spinOf, turnOf, velocityOf } from '../scenes.js';
import { chain, peak, ragdoll, range, topSpeed } from './rigs.js';

test.each([
  ['a die', 0.016, 0.004, 1],
  ['a piano', 1.5, 300, 1],
  ['a crate in millimetres', 400, 10, 1000],
])('%s is lifted by a corner without overshoot, and dangles still', (_, size, mass, unit) => {
  const { world } = ground({ unitsPerMeter: unit });
  const body = world.createBody({ shape: box([size, size, size]), mass, position: [0, size / 2, 0] });
  const corner = [size / 2, size / 2, size / 2];
  const target = new Vector3(unit, 3 * unit, 0);
  body.grab(pointOn(body, corner)).moveTo(target);
  expect(peak(world, 400, () => pointOn(body, corner).y) / unit).toBeLessThan(3.1);
  expect(pointOn(body, corner).distanceTo(target) / unit).toBeLessThan(0.02);
  expect(spinOf(body).length()).toBeLessThan(0.2);
});

test('with a quaternion it turns the body, and holds it so by one end', () => {
  const world = createWorld();
  const plank = world.createBody({ shape: box([1, 0.03, 0.1]), mass: 2 });
  const turn = about([1, 2, 0], 2);
  plank.grab([0.5, 0, 0]).moveTo([0, 1, 0], turn);
  world.step(120);
  expect(turnOf(plank).angleTo(turn)).toBeLessThan(0.03);
});

test('it pulls with no more than maxForce, in any direction', () => {
  const world = createWorld({ gravity: [0, 0, 0] });
  const body = world.createBody({ shape: cube, mass: 2 });
  body.grab([0, 0, 0], { maxForce: 10 }).moveTo([300, 400, 0]);
  world.step(60);
  expect(velocityOf(body).distanceTo(new Vector3(3, 4, 0))).toBeLessThan(0.1);
});

test('it cannot push a card through a thin wall, or crush a row of boxes', () => {
  const { world } = ground();
  world.createBody({ type: 'fixed', shape: box([0.01, 4, 4]), position: [1, 0, 0] });
  const card = world.createBody({ shape: box([0.001, 0.085, 0.055]), mass: 0.005, position: [0, 1, 1] });
  const row = range(4).map((i) =>
    world.createBody({ shape: box([0.2, 0.2, 0.2]), position: [0.2 * i, 0.1, 0] }),
  );
  card.grab([0, 1, 1]).moveTo([50, 1, 1]);
  row[0].grab([0, 0.1, 0]).moveTo([50, 0.1, 0]);
  expect(peak(world, 180, () => positionOf(card).x)).toBeLessThan(1);
  expect(Math.abs(positionOf(row[0]).x - 0.295)).toBeLessThan(0.01);
});

test('a ragdoll is lifted by its hand, and thrown', () => {
  const { world } = ground();
  const { parts, gap } = ragdoll(world, [0, 0, 0]);
  world.step(120);
  const hand = parts[4];
  const hold = hand.grab(positionOf(hand));
  hold.moveTo([0, 3, 0]);
  expect(peak(world, 180, gap)).toBeLessThan(0.02);
  expect(positionOf(hand).y).toBeCloseTo(3, 1);
  for (const i of range(60)) {
    hold.moveTo([i / 12, 3, 0]);
    world.step();
  }
  hold.release();
  world.step(10);
  expect(velocityOf(parts[0]).x).toBeGreaterThan(3);
});

test('a chain that is pulled past its length stays shut and still', () => {
  const world = createWorld({ gravity: [G, 0, 0] });
  const { links, gap } = chain(world, { count: 10, length: 0.05, weight: 10 });
  links[9].grab(positionOf(links[9])).moveTo([3, 3, 0]);
  // Nothing damps a taut chain but the hold, so it rings for a while.
  world.step(480);
  expect(peak(world, 60, () => topSpeed(links))).toBeLessThan(0.1);
  expect(gap()).toBeLessThan(0.002);
});

test('a hold ends with its body, or with a return to before it', () => {
  const world = createWorld();
  const body = world.createBody({ shape: cube });
  const snapshot = world.snapshot();
  const hold = body.grab([0, 0, 0]);
  world.step(10);
  world.restore(snapshot);
  hold.moveTo([0, 5, 0]);
  world.step(60);
  expect(velocityOf(body).y).toBeCloseTo(-G, 3);
  const last = body.grab(positionOf(body));
  body.remove();
  last.moveTo([0, 0, 0]);
  last.release();
  world.step();
  expect(world.stats.joints).toBe(0);
});

test('a snapshot taken during a hold replays it', () => {
  const world = createWorld();
  const hold = world.createBody({ shape: cube }).grab([0.5, 0, 0]);
  hold.moveTo([2, 2, 0]);
  world.step(5);
  const snapshot = world.snapshot();
  world.step(30);
  const hash = world.hash();
  hold.moveTo([-4, 0, 0]);
  world.step(5);
  world.restore(snapshot);
  world.step(30);
  expect(world.hash()).toBe(hash);
});
