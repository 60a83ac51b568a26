import type { RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { afterEach, expect, test } from 'vitest';
import { page } from 'vitest/browser';
import { KitchenPlanner } from '../../../stories/configurator/kitchen-planner.js';
import meta from '../../../stories/configurator/kitchen-planner.stories.js';
import { middleOf, PHONE, PHONE_ON_ITS_SIDE, SCREENS, type Screen } from '../screens.js';
import { drag, finger, frames, mouse, type Pixel } from './input.js';
import { degreesOf, expectAt, type, type Triple } from './scene.js';
import { focused, openShop } from './shop-page.js';

const KEY = 'kitchen-test';
const KEPT = ['No rule is broken'];

afterEach(() => localStorage.removeItem(KEY));

async function openKitchen(screen?: Screen) {
  const shop = await openShop(<KitchenPlanner unit="cm" storageKey={KEY} />, screen);
  const body = (name: string): RigidBody => shop.called(name).find(({ sensor }) => !sensor)!;
  return {
    ...shop,
    body,
    at: shop.pixel,
    expectAt: (name: string, position: Triple) => expectAt(body(name).getPosition(), position, 1e-3),
  };
}

const element = (name: string): HTMLElement => page.getByRole('button', { name }).element() as HTMLElement;
const button = (name: string): Pixel => middleOf(element(name));

/** Then waits for the page and the canvas, which are two React roots, to catch up. */
async function use(...gesture: Parameters<typeof drag>): Promise<void> {
  await drag(...gesture);
  await frames(4);
}

test('units are dragged in to a gap, the slanted wall and the window, and the plan survives a reload', async () => {
  const { at, body, close, expectAt, texts } = await openKitchen();
  await use(mouse, button('Add Cupboard'), at(2, 0, 2), at(3.85, 0, 1), at(3.88, 0, 0.35));
  expect(Math.abs(body('Cupboard 11').getPosition().x - 3.875)).toBeCloseTo(0.025, 3);
  expect(body('Cupboard 11').getPosition().z).toBeCloseTo(0.3, 3);
  await use(mouse, button('Add Drawers'), at(2, 0, 2), at(0.62, 0, 0.62));
  expect(degreesOf(body('Drawers 12'))).toBeCloseTo(45, 2);
  await use(mouse, button('Add Wall unit'), at(2, 0, 2), at(2.5, 1.7, 0));
  expect(body('Wall unit 13').getPosition().y).toBeCloseTo(1.45, 6);
  expect(texts('.rules li')).toEqual(['Wall unit 13 is in front of the window']);
  await use(mouse, button('Add Sink'), at(2, 0, 2), button('Add Fridge'));
  expect(texts('.total')).toEqual(['13 items€3,490']);
  await use(mouse, at(0.3, 1, 1.7), at(1, 1, 1), at(1.85, 1, 0.3));
  const { x, y, z } = body('Kettle 10').getPosition();
  expect([x > 1.55, y]).toEqual([true, expect.closeTo(0.9, 3)]);
  expectAt('Drawers 6', [0.3, 0, 1.7]);

  close();
  const again = await openKitchen();
  again.expectAt('Kettle 10', [x, y, z]);
  expect(degreesOf(again.body('Drawers 12'))).toBeCloseTo(45, 2);
  expect(again.texts('.rules li, .total')).toEqual([
    'Wall unit 13 is in front of the window',
    '13 items€3,490',
  ]);
});

test('a run moves as one with its kettle, under live dimensions, and one undo takes it back', async () => {
  const { at, expectAt, texts } = await openKitchen();
  await use(mouse, at(0.6, 0.5, 2.3));
  await page.getByLabelText('Move the run of 2').click();
  await mouse.down(at(0.6, 0.5, 2.3));
  await mouse.move(at(0.6, 0.5, 2.9));
  await frames();
  expect(texts('[data-clearance]').some((text) => /^(59|60)(\.\d)? cm$/.test(text))).toBe(true);
  await mouse.move(at(0.6, 0.5, 3.6));
  await mouse.up();
  await frames(4);
  expectAt('Cooker 5', [0.3, 0, 3.5]);
  expectAt('Drawers 6', [0.3, 0, 2.9]);
  expectAt('Kettle 10', [0.3, 0.9, 2.9]);

  await use(mouse, button('Undo'));
  expectAt('Drawers 6', [0.3, 0, 1.7]);
  expectAt('Kettle 10', [0.3, 0.9, 1.7]);
  expect(element('Undo')).toBeDisabled();
});

test('a width shifts the neighbours or is refused in words, and each change is one undo', async () => {
  const { at, expectAt, texts } = await openKitchen();
  await use(mouse, button('Add Cupboard'), at(2, 0, 2), at(3.85, 0, 1), at(3.85, 0, 0.35));
  await use(mouse, button('80 cm wide'));
  expectAt('Drawers 1', [1.7, 0, 0.3]);
  await use(mouse, button('100 cm wide'));
  expectAt('Drawers 1', [1.5, 0, 0.3]);
  expectAt('Fridge 4', [4.5, 0, 0.3]);

  await use(mouse, at(2.9, 0.5, 0.6));
  await use(mouse, button('100 cm wide'));
  expect(texts('[role=alert]')[0]).toMatch(/^Cupboard 3 cannot be 100 cm wide: it is stopped by .*wall/);
  expectAt('Cupboard 3', [2.9, 0, 0.3]);
  expect(texts('.rules li, .total')).toEqual([...KEPT, '11 items€3,210']);

  await use(mouse, button('Undo'));
  expectAt('Drawers 1', [1.7, 0, 0.3]);
  expect(texts('.total, [role=alert]')).toEqual(['11 items€3,170', '']);
});

test('the keyboard adds, moves, resizes and deletes, and deletes only what it is on', async () => {
  const { body, texts } = await openKitchen();
  element('Add Cupboard').focus();
  await type('{Backspace}{Delete}');
  expect(texts('.total')).toEqual(['10 items€2,960']);
  await type('{Enter}');
  await expect.poll(focused).toBe('Cupboard 11');
  const start = body('Cupboard 11').getPosition(new Vector3());
  await type('{Shift>}{ArrowDown}{/Shift}');
  expect(start.distanceTo(body('Cupboard 11').getPosition())).toBeCloseTo(0.1, 3);

  await type('{Tab}');
  expect(focused()).toBe('40 cm wide');
  await type('{Enter}{Backspace}');
  expect(texts('.options .name, .total')).toEqual(['11 items€3,090', 'Cupboard 11 €130']);
  await type('{Shift>}{Tab}{/Shift}');
  expect(focused()).toBe('Cupboard 11');
  await type('{Delete}');
  expect(texts('.total')).toEqual(['10 items€2,960']);
  expect(focused()).toBe('Undo');
  await type('{Control>}z{/Control}');
  expect(texts('.total')).toEqual(['11 items€3,090']);
  await type('{Control>}{Shift>}z{/Shift}{/Control}');
  expect(texts('.total')).toEqual(['10 items€2,960']);
});

test('clicks add products where they break no rule, on another wall once the first is full', async () => {
  const { texts } = await openKitchen();
  const products = ['Fridge', 'Sink', 'Cupboard', 'Drawers', 'Wall unit', 'Wall unit', 'Shelves', 'Kettle'];
  for (const [i, name] of products.entries()) {
    await use(mouse, button(`Add ${name}`));
    await expect.poll(() => texts('.total')[0], { message: name }).toContain(`${11 + i} items`);
    expect(texts('.rules li'), name).toEqual(KEPT);
  }
});

test('on a phone a finger taps a unit in, and drags one in to narrow a walkway', async () => {
  const { at, texts } = await openKitchen({ ...PHONE, height: 760 });
  await use(finger, button('Add Shelves'));
  await expect.poll(() => texts('.total')).toEqual(['11 items€3,035']);
  await use(finger, button('Add Cupboard'), at(2, 0, 2.5), at(2.55, 0, 1.6));
  expect(texts('.rules li')).toEqual([
    expect.stringMatching(
      /^The walkway between Sink 2 and Cupboard 12 is (6[7-9]|7[0-3])(\.\d)? cm, and needs 90$/,
    ),
  ]);
  expect(document.documentElement.scrollWidth).toBe(390);
  await use(finger, button('Remove'));
  await expect.poll(() => texts('.rules li')).toEqual(KEPT);
});

test.each(SCREENS)('on a $name every control works, and the page can be read throughout', async (screen) => {
  const { at, bring, click, expectAt, expectUsable, text, texts, update } = await openKitchen(screen);
  const { pointer } = screen;
  const gaps = { mm: '650 mm', cm: '65 cm', m: '0.65 m', in: '25.59 in' };
  for (const unit of meta.argTypes.unit.options) {
    await update(<KitchenPlanner unit={unit} storageKey={KEY} />);
    expect(texts('[data-clearance]')[0]).toBe(gaps[unit]);
  }
  for (const [width, price] of [
    [40, 130],
    [100, 250],
  ]) {
    await click(`${width} cm wide`);
    expect(text('.options .name')).toBe(`Cupboard 3 €${price}`);
  }
  await use(pointer, middleOf(page.getByRole('checkbox').element()));
  await use(pointer, at(3.25, 0.5, 0.6), at(3, 0.5, 0.6), at(3.05, 0.5, 0.6));
  expectAt('Drawers 1', [1.65, 0, 0.3]);

  await bring('Cooker', at(2.35, 0, 1.1));
  expect(texts('.rules li')).toContain('The door of Sink 2 hits Cooker 11');
  expect(text('.total')).toBe(`11 items${texts('.rules li').length} rules broken€3,740`);
  await use(pointer, at(1.2, 0, 3.2));
  expect(text('.options')).toBeUndefined();
  await use(pointer, middleOf(page.getByRole('list').getByRole('button').first().element()));
  expect(text('.options .name')).toBe('Cooker 11 €690');
  await expectUsable();
  await click('Remove');
  expect([focused(), ...texts('.rules li')]).toEqual(['Undo', ...KEPT]);

  await click('Reset');
  expect(text('.total')).toBe('10 items€2,960');
  expect(element('Reset')).toBeDisabled();
  await click('Undo');
  expectAt('Drawers 1', [1.65, 0, 0.3]);
  await click('Redo');
  expectAt('Drawers 1', [1.85, 0, 0.3]);
  expect(element('Redo')).toBeDisabled();

  await use(pointer, at(4.5, 1, 0.6));
  await type('{ArrowUp}');
  expect(text('[role=alert]')).toMatch(/^Fridge 4 can go no farther. In the way: .*the window wall/);
  expectAt('Fridge 4', [4.5, 0, 0.3]);
  await expectUsable();
});

test('on a phone on its side a finger scrolls the catalogue to its last product', async () => {
  const { host, text } = await openKitchen(PHONE_ON_ITS_SIDE);
  expect(button('Remove').y).toBeCloseTo(button('40 cm wide').y, 0);
  const { bottom } = host.querySelector('.catalogue')!.getBoundingClientRect();
  expect(button('Add Kettle').y).toBeGreaterThan(bottom);
  const { x, y } = button('Add Sink');
  await use(finger, { x, y }, ...[20, 40, 80, 120].map((up) => ({ x, y: y - up })));
  await expect.poll(() => button('Add Kettle').y).toBeLessThan(bottom);
  expect(text('.total')).toBe('10 items€2,960');
});
