import type { RigidBody } from 'react-three-bodies';
import type { Vector3, Vector3Like } from 'three';
import { describe, expect, test } from 'vitest';
import { expectReadable, isInView } from './sight.js';
import { pass, soon } from './test-clock.js';
import { at, DEVICES, hand, named, pieces, pixel, useVisits, view, visit, world } from './visit.js';

useVisits();

/** Takes a body by its middle, and carries it by each offset in turn. It stays held, and the view stays put. */
async function carry(body: RigidBody, ...offsets: Vector3Like[]): Promise<Vector3> {
  const camera = view().camera.position.clone();
  const goal = at(body);
  await hand.press(pixel(goal));
  for (const offset of offsets) {
    const from = goal.clone();
    goal.add(offset);
    await hand.move(
      [0.25, 0.5, 0.75, 1].map((share) => pixel(from.clone().lerp(goal, share))),
      1,
    );
  }
  await pass(1);
  expect(view().camera.position.distanceTo(camera)).toBeLessThan(1e-9);
  return goal;
}

describe.each(DEVICES)('on a $name', (device) => {
  test("the lanyard's badge follows a drag as far as its cord lets it, and swings back to face the front", async () => {
    await visit('scenes-lanyard--lanyard', device);
    await pass(6);
    const badge = named('badge');
    const goal = await carry(badge, { x: 0.12, y: 0.08, z: 0 });
    expect(at(badge).distanceTo(goal)).toBeLessThan(0.02);
    await hand.move([pixel({ x: -0.25, y: -0.3, z: 0 })], 1);
    expect(at(badge).x).toBeLessThan(-0.1);
    expect(at(badge).length()).toBeLessThan(0.25);
    await hand.lift();
    await pass(10);
    expect(Math.abs(at(badge).x)).toBeLessThan(0.01);
    expect(Math.abs(badge.object.getWorldDirection(at(badge)).z)).toBeGreaterThan(0.9);
  });

  test('the net catches a ball that is lifted and dropped, and a knot can be pulled', async () => {
    await visit('scenes-net--net', device);
    await pass(3);
    const ball = named('ball 2');
    await carry(ball, { x: 0, y: 0.7, z: 0 });
    expect(at(ball).y).toBeGreaterThan(1.1);
    await hand.lift();
    await pass(3);
    expect(at(ball).y).toBeGreaterThan(0.4);
    expect(at(ball).y).toBeLessThan(0.9);

    // The far corner's, which nothing hides.
    const knot = pieces()[0];
    const start = at(knot);
    await carry(knot, { x: 0, y: 0.3, z: 0 });
    expect(at(knot).y - start.y).toBeGreaterThan(0.01);
  });

  test('the ragdoll can be lifted by its chest, and falls in one piece', async () => {
    await visit('scenes-ragdoll--ragdoll', device);
    await pass(6);
    const chest = named('chest');
    const start = at(chest);
    await carry(chest, { x: 0, y: 1.5, z: 0 });
    expect(at(chest).y - start.y).toBeGreaterThan(1);
    await hand.lift();
    await pass(4);
    expect(at(chest).y - start.y).toBeLessThan(0.5);
    for (const part of pieces().map(at)) {
      expect(part.distanceTo(at(chest))).toBeLessThan(1.2);
      expect(isInView(part)).toBe(true);
    }
  });

  describe('the rope bridge', () => {
    const ID = 'scenes-rope-bridge--rope-bridge';
    const HALF_SPAN = 1.9;
    const isWhole = () => world().joints.length === 26;

    /** Carries a crate over the bridge to x = `goal`, and sets it down gently: these ropes do not stretch. */
    async function load(name: string, goal: number): Promise<void> {
      const { x } = at(named(name));
      await carry(
        named(name),
        { x: 0, y: 0.2, z: 0 },
        { x: goal - x, y: 0, z: 0 },
        { x: 0, y: -0.55, z: 0 },
        { x: 0, y: -0.12, z: 0 },
      );
      await hand.lift();
      await pass(2);
      expectReadable();
    }

    test('bears 40 kg more, and breaks under 500 kg', async () => {
      await visit(ID, device);
      await pass(2);
      await load('40 kg', 0.8);
      expect(Math.abs(at(named('40 kg')).x)).toBeLessThan(HALF_SPAN);
      expect(at(named('40 kg')).y).toBeGreaterThan(1.2);
      expect(isWhole()).toBe(true);
      await load('500 kg', 0.2);
      expect(isWhole()).toBe(false);
      await soon(() => expect(at(named('500 kg')).y).toBeLessThan(0.8), 3);
    });

    test('bears 500 kg at its strongest', async () => {
      await visit(ID, device, { breakForce: 20_000 });
      await pass(2);
      await load('500 kg', 0.2);
      expect(Math.abs(at(named('500 kg')).x)).toBeLessThan(HALF_SPAN);
      expect(at(named('500 kg')).y).toBeGreaterThan(1.2);
      expect(isWhole()).toBe(true);
    });

    test('breaks under its first crate at its weakest', async () => {
      await visit(ID, device, { breakForce: 500 });
      await soon(() => expect(at(named('10 kg')).y).toBeLessThan(0.5), 5);
      expect(isWhole()).toBe(false);
    });
  });
});
