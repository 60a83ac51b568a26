import { boundsOf, overlapsOf } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { CATALOGUE } from '../../../stories/configurator/planner/catalogue.js';
import { RoomPlanner, type RoomPlannerProps } from '../../../stories/configurator/room-planner.js';
import meta from '../../../stories/configurator/room-planner.stories.js';
import { PHONE, SCREENS, type Screen } from '../screens.js';
import { drag, finger, frames, mouse, type Pixel } from './input.js';
import { degreesOf, expectAt, type } from './scene.js';
import { focused, openShop } from './shop-page.js';

async function openPlanner(mode: 'block' | 'hop' = 'hop', screen?: Screen) {
  const shop = await openShop(<RoomPlanner mode={mode} unit="cm" walkway={0.9} />, screen);
  const pointer = screen?.pointer ?? mouse;
  const [table] = shop.called('Table');
  return {
    ...shop,
    table,
    selectTable: () => drag(pointer, shop.pixel(1.35, 0.75, 0.75)),
    width: () => boundsOf(table).max.x - boundsOf(table).min.x,
    /** Drags the piece that stands at x and z, by a point at some height over that. */
    move: (height: number, [x, z]: number[], [toX, toZ]: number[]) =>
      drag(pointer, shop.pixel(x, height, z), shop.pixel(toX, height, toZ)),
    slider(share: number): Pixel {
      const { left, top, width, height } = shop.host.querySelector('input')!.getBoundingClientRect();
      return { x: left + share * width, y: top + height / 2 };
    },
    walkways: () => [...shop.host.querySelectorAll('[data-clearance]')].map((label) => label.textContent),
  };
}

test('Tab goes from a piece through its controls to the next piece, and out after the last', async () => {
  const { selectTable, pixel, text } = await openPlanner();
  await selectTable();
  const stopsAfter = async (...keys: string[]): Promise<string[]> => {
    const stops: string[] = [];
    for (const key of keys) stops.push(await type(key).then(focused));
    return stops;
  };
  const [on, back] = ['{Tab}', '{Shift>}{Tab}{/Shift}'];
  expect(await stopsAfter(on, on, back, back)).toEqual(['Table width', 'Remove', 'Table width', 'Table']);
  expect(text('.options b')).toBe('Table');
  expect(await stopsAfter(on, on, on, on, on)).toEqual(['Table width', 'Remove', 'Chair', 'Remove', 'Chair']);

  await drag(mouse, pixel(-0.95, 1.55, -2.17));
  expect(await stopsAfter('{ArrowUp}', on, on)).toEqual(['Print', 'Remove', 'Undo']);
});

test('Backspace and Delete remove a piece only while it has the keyboard', async () => {
  const { selectTable, called } = await openPlanner();
  await selectTable();
  await type('{Tab}{Backspace}{Delete}');
  expect(focused()).toBe('Table width');
  await type('{Shift>}{Tab}{Tab}{/Shift}{Backspace}{Delete}');
  expect(focused()).toContain('Add Print');
  expect(called('Table')).toHaveLength(1);
  await type('{Tab}{Backspace}');
  await expect.poll(() => called('Table')).toEqual([]);
  expect(focused()).toBe('Undo');
});

test('each use of the width slider is one step to undo', async () => {
  const { selectTable, slider, width, click } = await openPlanner();
  await selectTable();
  await drag(mouse, slider(0.5), slider(0.6), slider(0.7));
  const afterPull = width();
  expect(afterPull).toBeGreaterThan(1.9);
  await drag(finger, slider(0.7), slider(0.9), slider(1));
  expect(width()).toBeCloseTo(2.6);
  await type('{ArrowLeft}');
  await type('{ArrowLeft>3/}');
  expect(width()).toBeCloseTo(2.2);
  for (const before of [2.5, 2.6, afterPull, 1.6]) {
    await click('Undo');
    expect(width()).toBeCloseTo(before);
  }
});

test('a table that is widened moves off the wall, or is refused in words', async () => {
  const { table, move, bring, pixel, width, click, text } = await openPlanner();
  await move(0.75, [1.35, 0.75], [1.98, -0.6]);
  expectAt(table.getPosition(), [2, 0, -0.6], 0.02);
  await type('{Tab}{End}');
  expect(width()).toBeCloseTo(2.6);
  expect(boundsOf(table).max.x).toBeCloseTo(2.8, 3);
  expect(overlapsOf(table)).toEqual([]);

  await click('Undo');
  expect(table.getPosition().x).toBeCloseTo(2, 3);
  await bring('Cabinet', pixel(0.6, 0, -0.6));
  await drag(mouse, pixel(2, 0.75, -0.6));
  await type('{Tab}{End}');
  expect(text('[role=alert]')).toMatch(/no room for 260 cm.*Cabinet/);
  expect([width(), table.getPosition().x]).toEqual([expect.closeTo(1.6), expect.closeTo(2, 3)]);
});

test('a piece that is added breaks no rule, and stands under no table', async () => {
  const { host, called, click, table, move, text } = await openPlanner();
  // The table now stands where low pieces look first.
  await move(0.75, [1.35, 0.75], [-0.45, 1.5]);
  expectAt(table.getPosition(), [-0.45, 0, 1.5], 0.05);
  for (const name of ['Side table', 'Cabinet', 'Cabinet', 'Plant', 'Print']) await click(`Add ${name}`);
  expect(text('.total')).toBe('18 pieces€5,295');
  expect(host.querySelector('[data-clearance=broken]')).toBeNull();
  expect(host.textContent).not.toContain('blocks the door');
  for (const name of ['Side table', 'Cabinet', 'Plant', 'Print'])
    expect(called(name).flatMap((body) => overlapsOf(body).map(({ other }) => other.name))).toEqual([]);
  // Each swing starts at its own door.
  expect(called('Door swing').map((swing) => overlapsOf(swing).map(({ other }) => other))).toEqual(
    called('Cabinet').map((cabinet) => [cabinet]),
  );
  const { x, z } = called('Side table')[1].getPosition();
  const centre = table.getPosition();
  const outside = [Math.abs(x - centre.x) - 0.8, Math.abs(z - centre.z) - 0.45].map((it) => Math.max(it, 0));
  expect(Math.hypot(...outside)).toBeGreaterThan(0.35);
});

test('a walkway is measured on the floor plan, to whatever stands in it', async () => {
  const { table, move, bring, called, pixel, walkways } = await openPlanner();
  const sofaFront = boundsOf(called('Sofa')[0]).max.z;
  const shown = (z: number): unknown => expect.closeTo(100 * (z - sofaFront), 0.9);
  const ofSofa = (): number => parseFloat(walkways()[0]);
  // The table's top is 13 cm higher than the sofa's arms, and its legs are set back.
  await move(0.75, [1.35, 0.75], [-0.6, sofaFront + 0.55]);
  expect(boundsOf(table).min.z - sofaFront).toBeCloseTo(0.1, 1);
  expect(ofSofa()).toEqual(shown(boundsOf(table).min.z));
  expect(walkways()[0]).toContain('(min 90 cm)');

  await type('{Control>}z{/Control}');
  await frames();
  expect(walkways()[0]).toBe('135 cm');
  await bring('Bookcase', pixel(-0.2, 0, -0.6));
  expect(ofSofa()).toEqual(shown(boundsOf(called('Bookcase')[1]).min.z));
});

test('a walkway ends at a wall, and no warning or length covers another', async () => {
  const { host, bring, pixel, draw, walkways } = await openPlanner();
  await bring('Armchair', pixel(-1.4, 0, 1.5));
  expect(parseFloat(walkways().find((text) => text.includes('min'))!)).toBeCloseTo(27, -0.5);
  for (const x of [-0.55, 0.2]) await bring('Cabinet', pixel(x, 0, 1.9));
  await draw();
  expect(host.querySelectorAll('.label:not([hidden])')).toHaveLength(2);
  const boxes = [...host.querySelectorAll('.label, [data-clearance], .panel')].map((it) =>
    it.getBoundingClientRect(),
  );
  const covered = boxes.filter((a) =>
    boxes.some(
      (b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
    ),
  );
  expect(covered).toEqual([]);
});

test('the planner warns of a blocked door, keeps pieces in the room, and undoes it all', async () => {
  const { host, called, pixel, click, bring, move, text } = await openPlanner('block');
  const [chair] = called('Chair');
  await drag(mouse, pixel(1.03, 0.82, 0.235), pixel(1.9, 0.82, -1.5));
  await expect.poll(() => host.textContent).toContain('Chair blocks the door');

  await bring('Cabinet', pixel(-0.5, 0, 1.2), finger);
  await move(1.34, [-0.5, 1.2], [-0.5, 3]);
  expect(boundsOf(called('Cabinet')[1]).max.z).toBeCloseTo(2.2, 3);
  await expect.poll(() => host.textContent).toContain('The wall blocks the door');

  for (let i = 0; i < 3; i++) await click('Undo');
  expect(text('.history :disabled')).toBe('Undo');
  expect(called('Cabinet')).toHaveLength(1);
  expectAt(chair.getPosition(), [1.03, 0, 0.42], 1e-9);
  expect(host.textContent).not.toContain('blocks the door');
});

test.each(SCREENS)('on a $name every control works, and the page can be read throughout', async (screen) => {
  const planner = await openPlanner('block', screen);
  const { called, click, move, pixel, selectTable, slider, text, texts, walkways, width } = planner;
  const set = (args: Partial<RoomPlannerProps>) => planner.update(<RoomPlanner {...meta.args} {...args} />);
  const { mode, unit, walkway } = meta.argTypes;
  const lengths = { mm: '1350 mm', cm: '135 cm', m: '1.35 m', in: '53.15 in' };
  for (const option of unit.options) {
    await set({ unit: option, walkway: walkway.control.min });
    expect(walkways()[0]).toBe(lengths[option]);
  }

  // The armchair is dragged over the table: it stops short, or in highlight mode is sent back.
  const [armchair] = called('Armchair');
  const outcomes = [];
  for (const option of mode.options) {
    await set({ mode: option });
    await move(0.45, [-2.1, 0.45], [1.35, 0.75]);
    outcomes.push(text('[role=alert]') ?? armchair.getPosition().x > -1);
    expect(overlapsOf(armchair)).toEqual([]);
    await type('{Control>}z{/Control}');
  }
  expect(outcomes).toEqual([
    true,
    true,
    expect.stringMatching(/^Armchair does not fit there. In the way: .*Table/),
  ]);

  await set({ walkway: walkway.control.max });
  expect(walkways()).toEqual(['135 cm (min 200 cm)', '222 cm']);
  await move(0.82, [1.03, 0.235], [1.9, -1.5]);
  await planner.draw();
  expect(texts('.label')).toEqual(['Chair blocks the door']);
  await planner.expectUsable();
  await type('r');
  expect(Math.abs(degreesOf(called('Chair')[0]))).toBeCloseTo(15);
  await drag(screen.pointer, pixel(-0.5, 0, 1.7));
  expect(text('.options')).toBeUndefined();

  const pull = (share: number) => drag(screen.pointer, slider(0.5), slider(0.75), slider(share));
  await selectTable();
  await pull(0.01);
  expect(text('[role=alert]')).toBe('There is no room for 100 cm. In the way: Chair.');
  await planner.expectUsable();
  await pull(0.99);
  expect(width()).toBeCloseTo(2.6);
  await set({ mode: 'hop' });
  await move(0.75, [1.35, 0.75], [0.2, -0.6]);
  await pull(0.01);
  expect(width()).toBeCloseTo(1);
  await click('Remove');
  expect(text('.total')).toBe('12 pieces€3,440');
  await click('Undo');
  await click('Redo');
  expect([text('.total'), text('.history :disabled')]).toEqual(['12 pieces€3,440', 'Redo']);
});

test('on a phone a tap adds each product, until the room is full', async () => {
  const { called, click, text } = await openPlanner('block', PHONE);
  for (const { name } of Object.values(CATALOGUE)) {
    const before = called(name).length;
    await click(`Add ${name}`);
    expect(
      called(name).map((body) => overlapsOf(body)),
      name,
    ).toEqual(Array(before + 1).fill([]));
  }
  expect(text('.total')).toBe('23 pieces€7,800');
  for (let i = 0; i < 5 && !text('[role=alert]'); i++) await click('Add Sofa');
  expect(text('[role=alert]')).toBe('Sofa needs a free place.');
});
