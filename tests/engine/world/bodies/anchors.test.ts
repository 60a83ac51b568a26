import { describe, expect, test } from 'vitest';
import { box, createWorld, overlapsOf, slideTo, sphere } from 'react-three-bodies/engine';

describe('a body with no shape', () => {
  test('holds a joint, and lets things fall through it with no event', () => {
    const world = createWorld();
    const anchor = world.createBody({ shape: null, type: 'fixed' });
    const bob = world.createBody({ shape: sphere(0.1), position: [0, 0, 2] });
    const stone = world.createBody({ shape: sphere(0.1), position: [0.22, 0.4, 0] });
    world.createJoint({ type: 'rod', a: anchor, b: bob });
    const events: unknown[] = [];
    anchor.on('collisionEnter', (event) => events.push(event));
    world.step(60);
    expect(Math.abs(Math.hypot(bob.getPosition().z, bob.getPosition().y) - 2)).toBeLessThan(0.001);
    expect(stone.getLinearVelocity().y).toBeCloseTo(-9.81, 3);
    expect(events).toEqual([]);
  });

  test('is found by no query, and stops no move', () => {
    const world = createWorld();
    world.createBody({ shape: null, type: 'fixed' });
    const crate = world.createBody({ shape: box([1, 1, 1]), type: 'kinematic', position: [-2, 0, 0] });
    expect(world.raycast([0, 1, 0], [0, -1, 0], { sensors: true })).toBeNull();
    expect(world.overlapShape(sphere(0.5), { position: [0, 0, 0] })).toEqual([]);
    slideTo(crate, [0, 0, 0]);
    expect(crate.getPosition().x).toBe(0);
    expect(overlapsOf(crate)).toEqual([]);
  });

  test('weighs 1 unless told, in any units', () => {
    const world = createWorld({ unitsPerMeter: 1000 });
    expect(world.createBody({ shape: null, density: 50 }).mass).toBe(1);
    expect(world.createBody({ shape: null, mass: 3 }).mass).toBe(3);
  });

  test('drops its load when it loses its shape, and catches when it is given one', () => {
    const world = createWorld();
    const shelf = world.createBody({ shape: box([1, 0.1, 1]), type: 'fixed' });
    const ball = world.createBody({ shape: sphere(0.1), position: [0, 0.15, 0] });
    world.step(120);
    shelf.set({ shape: null });
    shelf.set({ friction: 1 });
    world.step(30);
    expect(ball.getPosition().y).toBeLessThan(-1);
    shelf.set({ shape: box([1, 0.1, 1]), position: [0, -3, 0] });
    world.step(90);
    expect(ball.getPosition().y).toBeCloseTo(-2.85, 2);
  });
});
