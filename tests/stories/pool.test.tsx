import type { RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { drag, finger, mouse } from '../browser/configurator/input.js';
import { pass, soon } from './test-clock.js';
import {
  asleep,
  at,
  button,
  DESKTOP,
  DEVICES,
  hand,
  named,
  pieces,
  pixel,
  status,
  useVisits,
  visit,
} from './visit.js';

const RADIUS = 0.05715 / 2;
const HEAD_SPOT = new Vector3(-0.635, RADIUS, 0);
const CORNER = new Vector3(-1.27, RADIUS, 0.635);

useVisits();
const ball = (number: number): RigidBody => named(`${number}`);

async function open(device = DESKTOP): Promise<void> {
  await visit('scenes-pool--pool', device);
  await asleep();
}

/** Presses in the middle of the table, and pulls back by `pull` metres from the way to `target`. */
async function shoot(target: Vector3, pull: number): Promise<void> {
  const back = at(ball(0)).sub(target).setY(0).setLength(pull);
  await hand.drag([new Vector3(), back.clone().divideScalar(2), back].map(pixel));
}

function expectAllOnTheCloth(): void {
  for (const { x, y, z } of pieces().map(at)) {
    expect(y).toBeCloseTo(RADIUS, 3);
    expect(Math.abs(x)).toBeLessThan(1.3);
    expect(Math.abs(z)).toBeLessThan(0.665);
  }
}

describe.each(DEVICES)('on a $name', (device) => {
  test('the break scatters the rack, every ball comes to rest, and it can be racked again', async () => {
    await open(device);
    const places = () => new Map(pieces().map((it) => [it.name, at(it)]));
    const racked = places();
    const moved = (by: number) => [...places()].filter(([name, to]) => to.distanceTo(racked.get(name)!) > by);
    expect(pieces().map(({ mass }) => mass)).toEqual(Array(16).fill(expect.closeTo(0.17)));

    await hand.click('Break');
    await expect.element(button('Break')).toBeDisabled();
    expect(status()).toContain('Rolling');
    await soon(() => expect(status()).toContain('Your shot'), 40);
    await asleep();
    expect(moved(0.15).length).toBeGreaterThan(7);
    expectAllOnTheCloth();
    expect(status()).toContain(`${16 - pieces().length} of 15 potted`);

    await hand.click('Rack again');
    await asleep();
    expect(status()).toBe('0 of 15 potted. Your shot.');
    expect(pieces()).toHaveLength(16);
    expect(moved(0.001)).toEqual([]);
    await expect.element(button('Break')).toBeEnabled();
  });

  test('a shot pots the cue ball, and it comes back', async () => {
    await open(device);
    const potted = ball(0);
    await shoot(CORNER, 0.25);
    await soon(() => expect(potted.removed).toBe(true));
    expect(at(potted).y).toBeLessThan(-0.1);
    expect(at(potted).setY(RADIUS).distanceTo(CORNER)).toBeLessThan(0.12);
    await soon(() => expect(status()).toBe('0 of 15 potted. Your shot.'));
    await asleep();
    expect(at(ball(0)).distanceTo(HEAD_SPOT)).toBeLessThan(0.001);
  });
});

test('each of the six pockets takes a ball, which is counted', async () => {
  await open();
  const pockets = [-1.27, 0, 1.27].flatMap((x) => [-0.635, 0.635].map((z) => new Vector3(x, RADIUS, z)));
  for (const [i, pocket] of pockets.entries()) {
    const out = new Vector3(Math.sign(pocket.x), 0, Math.sign(pocket.z)).normalize();
    ball(i + 1).setPosition(pocket.clone().addScaledVector(out, -0.15));
    ball(0).setPosition(pocket.clone().addScaledVector(out, -0.45));
    await asleep();
    await shoot(pocket, 0.2);
    await soon(() => expect(status()).toBe(`${i + 1} of 15 potted. Your shot.`));
    await asleep();
    expect(ball(i + 1)).toBeUndefined();
  }
});

test('a cue ball comes back beside a ball that lies on its spot', async () => {
  await open();
  ball(0).setPosition([-0.935, RADIUS, 0.3]);
  ball(7).setPosition(HEAD_SPOT);
  await asleep();
  const potted = ball(0);
  await shoot(CORNER, 0.2);
  await soon(() => expect(potted.removed).toBe(true));
  await soon(() => expect(status()).toContain('Your shot'));
  await asleep();
  expect(at(ball(7)).distanceTo(HEAD_SPOT)).toBeLessThan(0.001);
  expect(at(ball(0)).distanceTo(HEAD_SPOT)).toBeLessThan(4 * RADIUS);
  expectAllOnTheCloth();
});

test('a tap, Escape and a lost touch shoot nothing', async () => {
  await open();
  const [from, to] = [pixel(new Vector3()), pixel(new Vector3(-0.4, 0, 0))];
  await drag(mouse, from);
  await mouse.down(from);
  await mouse.move(to);
  await userEvent.keyboard('{Escape}');
  await mouse.up();
  await finger.down(from);
  await finger.move(to);
  await finger.cancel();
  await drag(mouse, to);
  await pass(0.1);
  expect(ball(0).sleeping).toBe(true);
  await expect.element(button('Break')).toBeEnabled();
});
