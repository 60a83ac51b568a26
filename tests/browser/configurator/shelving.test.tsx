import { overlapsOf, type RigidBody } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { page } from 'vitest/browser';
import meta from '../../../stories/configurator/shelving.stories.js';
import { SCREENS, type Screen } from '../screens.js';
import { drag, finger, frames, mouse } from './input.js';
import { expectAt, type } from './scene.js';
import { focused, openShop } from './shop-page.js';

const BAYS = [-945, -315, 315, 945];
const heightOf = (hole: number): number => 96 + 32 * hole;

/** Its bay and hole. It fails for a part that is anywhere else. */
function placeOf(part: RigidBody): [bay: number, hole: number] {
  const { x, y } = part.getPosition();
  const [bay, hole] = [Math.round((x + 945) / 630), Math.round((y - 96) / 32)];
  expectAt(part.getPosition(), [BAYS[bay], heightOf(Math.min(Math.max(hole, 0), 42)), 0], 0.1);
  expect(overlapsOf(part)).toEqual([]);
  return [Math.abs(bay), Math.abs(hole)];
}

async function openShelving(screen?: Screen) {
  const shop = await openShop(<meta.component />, screen);
  /** A point on a shelf's top, in front of what stands there. */
  const top = (bay: number, hole: number) => shop.pixel(BAYS[bay] + 60, heightOf(hole) + 22, 130);
  return { ...shop, top };
}

test.each(SCREENS)('on a $name a shelf and its books go to other holes and another bay', async (screen) => {
  const { called, pixel, top, click, text, expectUsable } = await openShelving(screen);
  const { pointer } = screen;
  const [shelf, books] = [called('Shelf')[2], called('Books')[0]];
  await drag(pointer, top(0, 28), top(0, 30), top(0, 31.3));
  expect(placeOf(shelf)).toEqual([0, 31]);
  await drag(pointer, top(0, 31), top(1, 28), top(2, 19.8));
  expect(placeOf(shelf)).toEqual([2, 20]);
  expectAt(books.getPosition(), [315 - 150, heightOf(20) + 22, 0], 0.1);

  await click('Undo', pointer);
  expect(placeOf(shelf)).toEqual([0, 31]);
  expectAt(books.getPosition(), [-945 - 150, heightOf(31) + 22, 0], 0.1);
  await click('Redo');
  expect(placeOf(shelf)).toEqual([2, 20]);

  await drag(pointer, top(2, 41));
  await type('{ArrowUp}{ArrowUp}');
  expect(text('[role=alert]')).toBe('Shelf needs a free hole at each end');
  await expectUsable();
  await click('Remove');
  for (const name of ['Shelf', 'Drawer', 'Books', 'Basket', 'Plant']) await click(`Add ${name}`);
  expect([text('.total'), text('.options b')]).toEqual([`21 pieces€${574 + 79 + 35 + 18 + 15}`, 'Plant']);
  await drag(pointer, pixel(0, 0, 450));
  expect(text('.options')).toBeUndefined();
});

test('arrows go from hole to hole, past other parts and from bay to bay, and never off the holes', async () => {
  const { called, top, text } = await openShelving();
  const shelf = called('Shelf')[1];
  await drag(mouse, top(0, 15));
  await type('{ArrowUp}'.repeat(12));
  expect(placeOf(shelf)).toEqual([0, 27]);
  // The next shelf's books are 250 mm tall.
  await type('{ArrowUp}');
  expect(placeOf(shelf)).toEqual([0, 37]);
  await type('{ArrowRight}');
  expect(placeOf(shelf)).toEqual([1, 37]);
  await type('{ArrowUp>9/}');
  expect(placeOf(shelf)).toEqual([1, 42]);
  await type('{ArrowUp}');
  expect(placeOf(shelf)).toEqual([1, 42]);
  expect(text('[role=alert]')).toBe('Shelf needs a free hole at each end');
});

test('parts come in by a drag, a click, a tap or a key, each to free holes, and are charged for', async () => {
  const { called, pixel, bring, click, button, text } = await openShelving();
  expect(text('.total')).toBe('17 pieces€574');
  await bring('Shelf', pixel(900, heightOf(11) + 11, 0));
  expect(placeOf(called('Shelf').at(-1)!)).toEqual([3, 11]);
  await bring('Drawer', pixel(-300, heightOf(41) - 87, 0), finger);
  expect(placeOf(called('Drawer').at(-1)!)).toEqual([1, 41]);

  await page.getByRole('button', { name: 'Add Shelf' }).dblClick();
  await frames(4);
  await click('Add Shelf', finger);
  await click('Add Drawer');
  expect(focused()).toBe('Drawer');
  document.querySelector<HTMLElement>('.catalogue button')!.focus();
  await type('{Enter}');
  await frames(4);
  // Neither a drag that ends on the catalogue nor the right button buys anything.
  await bring('Shelf', button('Add Plant'));
  await mouse.down(button('Add Shelf'), 'right');
  await mouse.up();
  await frames(4);

  expect(text('.total')).toBe(`24 pieces€${574 + 5 * 24 + 2 * 79}`);
  const places = [...called('Shelf'), ...called('Drawer')].map((part) => placeOf(part).join());
  expect(new Set(places).size).toBe(19);
});

test('things stand on shelves, go along with them, and are removed with them', async () => {
  const { called, pixel, top, bring, click, text } = await openShelving();
  await bring('Plant', pixel(-1080, heightOf(15) + 22, 0));
  const plant = called('Plant')[1];
  expectAt(plant.getPosition(), [-1080, heightOf(15) + 22, 0], 15);
  await drag(mouse, top(0, 15));
  await type('{ArrowUp}');
  expect(plant.getPosition().y).toBeCloseTo(heightOf(16) + 22, 1);
  await click('Remove');
  expect([called('Shelf').length, called('Plant').length]).toEqual([8, 1]);
  expect(text('.total')).toBe('16 pieces€550');

  // One shelf has no room for them all.
  for (let i = 0; i < 3; i++) await click('Add Basket');
  expect(called('Basket').map((basket) => overlapsOf(basket))).toEqual([[], [], [], [], []]);
});

test('a part on its way in says where it can go, and is not bought if it is let go elsewhere', async () => {
  const { button, pixel, text } = await openShelving();
  await mouse.down(button('Add Plant'));
  await mouse.move(pixel(0, 1750, -160));
  await frames();
  expect(text('.hints')).toBe('Drop it on top of a shelf');
  await mouse.up();
  await frames();
  expect(text('.total')).toBe('17 pieces€574');
});
