import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { finger } from '../browser/configurator/input.js';
import { isInView } from './sight.js';
import { pass, soon } from './test-clock.js';
import {
  at,
  DEVICES,
  find,
  hand,
  middleOf,
  named,
  PHONE,
  shifted,
  speedOf,
  status,
  useVisits,
  view,
  visit,
} from './visit.js';

const ID = 'scenes-car-on-hills--car-on-hills';

useVisits();
const car = () => named('car');
const uprightness = () => new Vector3(0, 1, 0).applyQuaternion(car().getQuaternion()).y;

test('keys drive the car through the crates with the camera behind, brake it and right it', async () => {
  await visit(ID);
  await userEvent.keyboard('{ArrowUp>}');
  await soon(() => expect(status()).toMatch(/down: [1-9]/));
  await userEvent.keyboard('{/ArrowUp}{Space>}');
  await soon(() => expect(speedOf(car())).toBeLessThan(0.1));
  await userEvent.keyboard('{/Space}');
  expect(view().camera.position.z - at(car()).z).toBeCloseTo(9, 0);
  car().set({ position: [0, 0.8, 0], quaternion: [0, 0, 1, 0] });
  await pass(0.05);
  await userEvent.keyboard('r');
  expect(uprightness()).toBeGreaterThan(0.99);
});

test('one finger steers while another brakes', async () => {
  await visit(ID, PHONE);
  const stick = shifted(middleOf(find('.stick')), 30, -30);
  await finger.down(stick);
  await soon(() => expect(at(car()).x).toBeGreaterThan(1));
  await finger.down(stick, middleOf(find('.gamepad button')));
  await soon(() => expect(speedOf(car())).toBeLessThan(0.1));
});

test.each(DEVICES)(
  'on a $name, the car stays in view at full tilt, and the buttons right it and start again',
  async (device) => {
    await visit(ID, device);
    await hand.press(shifted(middleOf(find('.stick')), 8, -50));
    for (let i = 0; i < 20; i++) {
      await pass(0.5);
      expect(isInView(at(car()))).toBe(true);
    }
    await hand.lift();
    expect(at(car()).x).toBeGreaterThan(1);

    car().set({ quaternion: [0, 0, 1, 0] });
    await hand.click('Right the car');
    expect(uprightness()).toBeGreaterThan(0.99);
    await hand.click('Start again');
    await soon(() => expect(at(car()).x).toBeCloseTo(0));
    // The space bar brakes, and does not press the button again.
    const restarted = car();
    await userEvent.keyboard('{Space}');
    await pass(0.1);
    expect(restarted.removed).toBe(false);
  },
);
