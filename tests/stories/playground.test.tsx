import { expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { finger } from '../browser/configurator/input.js';
import { expectReadable, isInView } from './sight.js';
import { FRAME, pass, soon } from './test-clock.js';
import {
  at,
  DEVICES,
  find,
  hand,
  middleOf,
  named,
  PHONE,
  shifted,
  status,
  useVisits,
  visit,
} from './visit.js';

const ID = 'scenes-playground--playground';

useVisits();
const place = () => at(named('player'));

/** What the status says, in turn, in the next `seconds`. */
async function statuses(seconds: number): Promise<string[]> {
  const said = [status()];
  for (let time = 0; time < seconds; time += FRAME) {
    await pass(FRAME);
    if (status() !== said.at(-1)) said.push(status());
  }
  return said;
}

test('the keys take the player up the stairs and into the air, and it can start again', async () => {
  await visit(ID);
  await userEvent.keyboard('{ArrowUp>}');
  expect(await statuses(2.5)).toEqual(['On the floor', 'On the stairs', 'On the terrace']);
  await userEvent.keyboard('{/ArrowUp}');
  expect(place().z).toBeLessThan(-4.1);
  expect(place().y).toBeCloseTo(2.5, 4);
  await userEvent.keyboard(' ');
  expect(await statuses(0.5)).toEqual(['On the terrace', 'In the air']);
  expect(place().y).toBeGreaterThan(3);
  expect(await statuses(1)).toEqual(['In the air', 'On the terrace']);

  await hand.click('Start again');
  await soon(() => expect([place().z, status()]).toEqual([4, 'On the floor']));
  await userEvent.keyboard('{ArrowDown} ');
  await soon(() => expect(place().y).toBeGreaterThan(1.5));
});

test('one finger steers while another jumps', async () => {
  await visit(ID, PHONE);
  const stick = middleOf(find('.stick'));
  const left = shifted(stick, -50, 0);
  await finger.down(stick);
  await finger.move(left);
  await soon(() => expect(place().x).toBeLessThan(-0.5));
  await finger.down(left, middleOf(find('.gamepad button')));
  await soon(() => expect(place().y).toBeGreaterThan(1.5));
  await finger.up();
  await soon(() => expect(named('player').getLinearVelocity().x).toBeGreaterThan(-2), 0.5);
});

test.each(DEVICES)(
  'on a $name, the player stays in view and the labels can be read all round the yard',
  async (device) => {
    await visit(ID, device);
    const stick = middleOf(find('.stick'));
    await hand.press(stick);
    for (const [right, down] of [
      [0, -40],
      [-40, 0],
      [0, 40],
      [40, 0],
      [0, -40],
    ]) {
      const from = place();
      await hand.move([shifted(stick, right, down)], 0);
      for (let i = 0; i < 10; i++) {
        await pass(0.4);
        expect(isInView(place())).toBe(true);
        expectReadable();
      }
      expect(place().distanceTo(from)).toBeGreaterThan(5);
    }
    await hand.lift();
    await hand.click('Start again');
    await soon(() => expect(place().z).toBe(4));
    await hand.click('Jump');
    await soon(() => expect(status()).toBe('In the air'), 0.5);
  },
);
