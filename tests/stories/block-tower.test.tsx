import type { RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { soon } from './test-clock.js';
import {
  asleep,
  at,
  button,
  DESKTOP,
  DEVICES,
  hand,
  pieces,
  pixel,
  status,
  useVisits,
  view,
  visit,
} from './visit.js';

useVisits();
const layer = (index: number): RigidBody[] => pieces().slice(3 * index, 3 * index + 3);
const isLoose = (block: RigidBody): boolean => block.shape.volume < 0.075 * 0.025 * 0.0149;

async function open(device = DESKTOP): Promise<void> {
  await visit('scenes-block-tower--block-tower', device);
  await asleep();
}

/** Takes a block by the end that faces the camera, and draws it out at 4 cm a second. */
async function pull(block: RigidBody): Promise<void> {
  const along = new Vector3(1, 0, 0).applyQuaternion(block.getQuaternion());
  const end = at(block).addScaledVector(along, 0.0375);
  const path = Array.from({ length: 26 }, (_, i) => pixel(end.clone().addScaledVector(along, 0.004 * i)));
  await hand.drag(path, 2.5);
  await asleep();
}

function expectStanding(): void {
  const { x, y, z } = at(layer(17)[1]);
  expect(y).toBeGreaterThan(17.5 * 0.015 - 0.003);
  expect(Math.hypot(x, z)).toBeLessThan(0.006);
}

describe.each(DEVICES)('on a $name', (device) => {
  test('it stays up as loose blocks are drawn out, by hand and by the button, and can be rebuilt', async () => {
    await open(device);
    expect(pieces()).toHaveLength(54);
    expectStanding();
    const camera = view().camera.position.clone();
    const block = pieces().find((it, i) => i > 21 && i % 3 === 1 && isLoose(it))!;
    await pull(block);
    expect(status()).toBe('Blocks out: 1');
    expect(at(block).y).toBeLessThan(0.04);
    expectStanding();
    expect(view().camera.position.distanceTo(camera)).toBeLessThan(1e-9);

    await hand.click('Pull a block');
    await soon(() => expect(status()).toBe('Blocks out: 2'));
    await hand.click('Rebuild');
    await asleep();
    expect(status()).toBe('Blocks out: 0');
  });
});

test('it falls when a layer is left with one side block, and can be rebuilt', async () => {
  await open();
  const [, middle, side] = [8, 9, 10, 11].map(layer).find((blocks) => isLoose(blocks[1]))!;
  await pull(middle);
  expectStanding();
  await pull(side);
  expect(status()).toBe('The tower has fallen.');
  expect(at(layer(17)[1]).y).toBeLessThan(0.15);
  for (const block of pieces()) expect(at(block).y).toBeGreaterThan(0.007);
  await expect.element(button('Pull a block')).toBeDisabled();

  await hand.click('Rebuild');
  await asleep();
  expect(status()).toBe('Blocks out: 0');
  expect(pieces()).toHaveLength(54);
  expectStanding();
});

test('the keyboard pulls one block for each press', async () => {
  await open();
  await userEvent.tab();
  await expect.element(button('Pull a block')).toHaveFocus();
  await userEvent.keyboard('{Enter}{Enter}{Enter}');
  await soon(() => expect(status()).toBe('Blocks out: 3'));
  await asleep();
  expect(status()).toBe('Blocks out: 3');
  expectStanding();
});
