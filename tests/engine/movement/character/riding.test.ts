import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { type BodyOptions, box, createWorld } from 'react-three-bodies/engine';
import { G, about, positionOf } from '../../world/scenes.js';
import { block, meshOf } from '../placement/furniture.js';
import { FLOOR, Walk, among, heights } from './rig.js';

const DECKS = { box: box([8, 0.1, 8]), mesh: meshOf(block([8, 0.1, 8], [0, 0, 0], 4)) };

describe.each([
  ['capsule', 'box'],
  ['capsule', 'mesh'],
  ['box', 'mesh'],
  ['cylinder', 'box'],
] as const)('a %s on a %s', (figure, kind) => {
  function onDeck(options?: Partial<BodyOptions>, at: [number, number, number] = [2, 0, 0]) {
    const world = createWorld();
    const deck = world.createBody({
      type: 'kinematic',
      shape: DECKS[kind],
      position: [0, -0.05, 0],
      ...options,
    });
    const walk = new Walk(world, figure, at);
    world.step(2);
    return { deck, walk, place: () => walk.feet.sub(positionOf(deck)) };
  }

  test('keeps its place on a lift, however that starts and stops', () => {
    const { deck, walk, place } = onDeck();
    const start = place();
    for (const velocity of [
      [1, 3, 0],
      [0, -40, 2],
      [-9, 90, 0],
      [0, 0, 0],
    ]) {
      deck.setLinearVelocity(velocity);
      expect(walk.go([0, 0, 0], 20).airborne).toBe(0);
      expect(place().distanceTo(start)).toBeLessThan(1e-4);
      expect(walk.character.getVelocity(new Vector3()).distanceTo(new Vector3(...velocity))).toBeLessThan(
        1e-3,
      );
    }
    const from = positionOf(deck);
    walk.go([0, 0, 1], 60, (step) =>
      deck.moveTo(new Vector3(Math.sin(step / 5), 2 * Math.sin(step / 9), 0).add(from)),
    );
    expect(place().distanceTo(start.setZ(1))).toBeLessThan(1e-4);
  });

  test.each(['velocity', 'moveTo'])('goes round with a platform that is turned by %s', (how) => {
    const { deck, walk } = onDeck();
    if (how === 'velocity') deck.setAngularVelocity([0, 2, 0]);
    walk.go(
      [0, 0, 0],
      300,
      (step) => how === 'moveTo' && deck.moveTo(undefined, about([0, 1, 0], (step + 1) / 30)),
    );
    expect(walk.feet.distanceTo(new Vector3(2, 0, 0).applyQuaternion(about([0, 1, 0], 10)))).toBeLessThan(
      2e-4,
    );
  });

  test.each([-6, 6])('jumps as high on a lift that goes up at %i m/s, and lands where it left', (speed) => {
    const { deck, walk, place } = onDeck();
    deck.setLinearVelocity([2, speed, 0]);
    walk.go([0, 0, 0], 5);
    expect(walk.character.jump(4)).toBe(true);
    expect(walk.character.jump(4)).toBe(false);
    let peak = 0;
    walk.go([0, 0, 0], 60, () => (peak = Math.max(peak, place().y - 0.05)));
    expect(peak).toBeCloseTo(16 / (2 * G), 2);
    expect(place().distanceTo(new Vector3(2, 0.05, 0))).toBeLessThan(1e-3);
  });

  test.each([5, 60, 300])('does not fall through a lift that comes up at %i m/s', (speed) => {
    const { walk, place } = onDeck({ linearVelocity: [0, speed, 0] }, [2, 41, 0]);
    walk.go([0, 0, 0], 180);
    expect(place().y).toBeCloseTo(0.05, 3);
  });

  test('rides a conveyor, turned with its body, and walks against it', () => {
    const { walk } = onDeck({
      type: 'fixed',
      surfaceVelocity: [1, 0, 0],
      quaternion: about([0, 1, 0], Math.PI / 2),
    });
    const start = walk.feet;
    walk.go([0, 0, 0], 60);
    expect(walk.feet.sub(start).distanceTo(new Vector3(0, 0, -1))).toBeLessThan(1e-4);
    const { path } = walk.go([0, 0, 1], 30);
    expect(path[29].distanceTo(path[0])).toBeLessThan(1e-4);
  });

  test('jumps up through a one-way platform and stands on it, or falls back if it is short', () => {
    const walk = among([FLOOR], figure);
    const shelf = walk.world.createBody({
      type: 'fixed',
      shape: DECKS[kind],
      position: [0, 1.95, 0],
      oneWay: [0, 1, 0],
    });
    for (const [peak, end] of [
      [1, 0],
      [1.96, 0],
      [2.1, 2],
    ]) {
      walk.character.jump(Math.sqrt(2 * G * peak));
      expect(Math.max(...heights(walk.go([0, 0, 0], 90).path))).toBeCloseTo(peak, 2);
      expect(walk.feet.y).toBeCloseTo(end, 3);
    }
    expect(walk.go([1, 0, 0], 30).airborne).toBe(0);
    expect(walk.character.ground!.body).toBe(shelf);
    walk.body.set({ ignore: [shelf] });
    expect(walk.go([0, 0, 0], 60).path[59].y).toBeCloseTo(0, 3);
  });
});

describe.each(['capsule', 'box'] as const)('a kinematic wall and a %s', (figure) => {
  const pusher = (walk: Walk, speed: number) =>
    walk.world.createBody({
      type: 'kinematic',
      shape: box([0.02, 3, 4]),
      position: [-1, 1.5, 0],
      linearVelocity: [speed, 0, 0],
    });

  test.each([1, 50])('pushes it along at %i m/s, even if it walks the other way', (speed) => {
    const walk = among(
      [
        [
          [400, 1, 9],
          [0, -0.5, 0],
        ],
      ],
      figure,
    );
    const wall = pusher(walk, speed);
    expect(walk.go([speed > 1 ? 0 : -2, 0, 0], 90).airborne).toBe(0);
    expect(walk.feet.x - positionOf(wall).x).toBeCloseTo(0.31, 3);
  });

  test.each(['boxes', 'mesh'] as const)('never presses it through a wall or a floor of %s', (build) => {
    const walk = among(
      [
        FLOOR,
        [
          [0.02, 4, 60],
          [1.01, 2, 0],
        ],
      ],
      figure,
      build,
    );
    pusher(walk, 2);
    expect(Math.max(...walk.go([0, 0, 0], 120).path.map(({ x }) => x))).toBeLessThan(0.7001);
    walk.world.createBody({
      type: 'kinematic',
      shape: box([9, 0.3, 9]),
      position: [0, 2.5, 0],
      linearVelocity: [0, -2, 0],
    });
    expect(Math.min(...heights(walk.go([0, 0, 0], 180).path))).toBeGreaterThan(-1e-4);
    expect(walk.feet.y).toBeCloseTo(0, 3);
  });
});

test('a beam sweeps it off a moving platform', () => {
  const walk = among(
    [
      FLOOR,
      [
        [0.1, 0.2, 9],
        [1, 1.5, 0],
      ],
    ],
    'capsule',
    'boxes',
    { at: [0, 0.5, 0] },
  );
  walk.world.createBody({
    type: 'kinematic',
    shape: box([2, 0.5, 2]),
    position: [0, 0.25, 0],
    linearVelocity: [2, 0, 0],
  });
  const { path } = walk.go([0, 0, 0], 120);
  expect(Math.max(...path.map(({ x }) => x))).toBeCloseTo(0.65, 3);
  expect(walk.feet.y).toBeCloseTo(0, 3);
});
