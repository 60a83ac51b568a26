import { expect, test } from 'vitest';
import { page } from 'vitest/browser';
import meta from '../../../stories/configurator/packing.stories.js';
import { DESKTOP, PHONE, SCREENS, type Screen } from '../screens.js';
import { drag, frames, mouse } from './input.js';
import { degreesOf, expectAt, type } from './scene.js';
import { openShop } from './shop-page.js';

/** The height of each good's top, where it is pressed. */
const TOPS = { Biscuits: 60, Honey: 82, Jam: 82, Tea: 75, Pasta: 50, Chocolate: 40 };
/** The radius of the ring that turns the tea. */
const RING = 115;
type Name = keyof typeof TOPS;

async function openPuzzle(args: Partial<typeof meta.args> = {}, screen?: Screen) {
  const shop = await openShop(<meta.component {...meta.args} {...args} />, screen);
  const { host, pixel } = shop;
  const pointer = screen?.pointer ?? mouse;
  const positionOf = (name: Name) => shop.called(name)[0].getPosition();
  const move = async (name: Name, x: number, z: number, keys?: string): Promise<void> => {
    const from = positionOf(name);
    await pointer.down(pixel(from.x, TOPS[name], from.z));
    await pointer.move(pixel(x, TOPS[name], z));
    if (keys) await type(keys);
    await pointer.up();
    await frames();
  };
  const packTheRest = async (): Promise<void> => {
    await move('Tea', -90, 70, 'r');
    await move('Pasta', 15, 0, 'r');
    await move('Chocolate', 65, 0);
  };
  const status = (): string => host.querySelector('[role=status]')!.textContent;
  return { ...shop, positionOf, move, packTheRest, status };
}

test('the puzzle states its goal, and is finished only with the jars apart', async () => {
  const { host, move, packTheRest, status } = await openPuzzle();
  expect(host.textContent).toContain('Fit all 6 goods in the carton, with the jars 30 mm apart.');
  await move('Jam', 130, 20);
  await packTheRest();
  await expect.poll(status).toMatch(/6 of 6 in the carton\s+The jars are too close/);
  await move('Jam', 130, 30);
  await expect.poll(() => status().trim()).toBe('Packed and ready to ship');
  expect(host.querySelector('[data-clearance=kept]')).toBeTruthy();
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect.poll(status).toContain('3 of 6');
});

test('it can be finished with the most padding on offer', async () => {
  const { move, packTheRest, status } = await openPuzzle({ padding: 80 });
  await move('Jam', 130, 80);
  await packTheRest();
  await expect.poll(() => status().trim()).toBe('Packed and ready to ship');
});

test('a good that is dropped or nudged off the bench goes back', async () => {
  const { pixel, positionOf, move, status } = await openPuzzle();
  await move('Tea', -470, 20);
  expectAt(positionOf('Tea'), [-290, 0, 20]);
  expect(status()).toContain('Tea would fall off the bench');
  await move('Tea', -360, 20);
  expectAt(positionOf('Tea'), [-360, 0, 20]);
  expect(status()).not.toContain('would fall');

  await drag(mouse, pixel(-40, TOPS.Pasta, 250));
  await type('{Shift>}{ArrowDown}{/Shift}');
  expectAt(positionOf('Pasta'), [-40, 0, 250]);
  expect(status()).toContain('Pasta would fall off the bench');
});

const { grid, snap, padding } = meta.argTypes;
const end = (which: 'min' | 'max') => ({
  grid: grid.control[which],
  snap: snap.control[which],
  padding: padding.control[which],
});

test.each([
  { screen: DESKTOP, args: end('max') },
  { screen: PHONE, args: end('min') },
  { screen: PHONE, args: { ...end('max'), snap: snap.control.min } },
])(
  'on a $screen.name it can be finished with $args, by a hand that is 4 mm off',
  async ({ screen, args }) => {
    const { move, status } = await openPuzzle(args, screen);
    await move('Jam', 134, 76);
    await move('Tea', -86, 74, 'r');
    await move('Pasta', 19, -4, 'r');
    await move('Chocolate', 61, 4);
    expect(status().trim()).toBe('Packed and ready to ship');
  },
);

test.each(SCREENS)('on a $name a good is turned by its ring, and a refusal can be read', async (screen) => {
  const { called, click, expectUsable, move, pixel, positionOf, status } = await openPuzzle({}, screen);
  await move('Tea', -170, 70);
  expect(status()).toMatch(/Tea does not fit there. In the way: .*Carton/);
  expectAt(positionOf('Tea'), [-290, 0, 20]);
  await expectUsable();

  await drag(
    screen.pointer,
    pixel(-290, 0, 20 + RING),
    pixel(-290 - RING, 0, 20 + RING),
    pixel(-290 - RING, 0, 20),
  );
  expect(Math.abs(degreesOf(called('Tea')[0]))).toBeCloseTo(90);
  await move('Tea', -90, 70);
  expect(status()).toMatch(/^4 of 6 in the carton The jars are too close.\s*$/);
  await click('Start again');
  expectAt(positionOf('Tea'), [-290, 0, 20]);
  expect(degreesOf(called('Tea')[0])).toBe(0);
});
