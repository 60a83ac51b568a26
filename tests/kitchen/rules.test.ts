/** The kitchen planner's rules and edits, as a server would run them: in Node, on a plan that has been JSON. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { worldOf } from '../../stories/configurator/kitchen/bodies.js';
import { CATALOGUE, type Item, type Kind } from '../../stories/configurator/kitchen/catalogue.js';
import { resized, runsOf, without } from '../../stories/configurator/kitchen/edits.js';
import { FIRST_PLAN } from '../../stories/configurator/kitchen/layout.js';
import { brokenRules } from '../../stories/configurator/kitchen/rules.js';
import { loadPlan } from '../../stories/configurator/kitchen/storage.js';

function item(id: number, kind: Kind, position: Item['position'], degrees = 0, width?: number): Item {
  const half = (degrees * Math.PI) / 360;
  const quaternion: Item['quaternion'] = [0, Math.sin(half), 0, Math.cos(half)];
  return { id, kind, width: width ?? CATALOGUE[kind].width, position, quaternion };
}

const check = (...items: Item[]): string[] =>
  brokenRules(worldOf(JSON.parse(JSON.stringify(items))))
    .map(({ text }) => text)
    .sort();
const ids = (items: Item[]): number[] => items.map(({ id }) => id).sort((a, b) => a - b);

describe('rules', () => {
  const drawers = item(1, 'drawers', [1.5, 0, 0.3]);

  test('the first plan breaks none', () => expect(check(...FIRST_PLAN)).toEqual([]));

  test('every width of every unit opens between a neighbour and a wall', () => {
    for (const kind of Object.keys(CATALOGUE) as Kind[]) {
      const { mount, prices, depth } = CATALOGUE[kind];
      for (const width of mount === 'worktop' ? [] : Object.keys(prices).map(Number)) {
        const unit = item(1, kind, [4.8 - width / 200, mount === 'wall' ? 1.45 : 0, depth / 2], 0, width);
        expect(check(unit, item(2, 'fridge', [4.5 - width / 100, 0, 0.3])), `${kind} ${width}`).toEqual([]);
      }
    }
  });

  test.each<[string, Item[], string[]]>([
    ['an overlap', [drawers, item(2, 'sink', [2.19, 0, 0.3])], ['Sink 2 overlaps Drawers 1']],
    [
      'a unit in a wall',
      [item(1, 'shelves', [4.6, 1.45, 0.17])],
      ['Shelves 1 is not inside the room', 'Shelves 1 overlaps the right wall'],
    ],
    ['a unit far outside', [item(1, 'sink', [20, 0, 0])], ['Sink 1 is not inside the room']],
    ['a tall unit at the window', [item(1, 'fridge', [3.4, 0, 0.3])], ['Fridge 1 is in front of the window']],
    ['a tall unit beside the window', [item(1, 'fridge', [3.45, 0, 0.3])], []],
    ['a kettle in the air', [drawers, item(2, 'kettle', [1.5, 1, 0.3])], ['Kettle 2 is not on a worktop']],
    [
      'a kettle past an edge',
      [drawers, item(2, 'kettle', [1.85, 0.9, 0.3])],
      ['Kettle 2 is not on a worktop'],
    ],
    [
      'a kettle partly over a sink',
      [item(3, 'sink', [2.2, 0, 0.3]), drawers, item(2, 'kettle', [1.8, 0.9, 0.3])],
      [],
    ],
    ['a wall unit in the air', [item(1, 'shelves', [1.5, 1.45, 0.2])], ['Shelves 1 is not on a wall']],
    ['a walkway of just 90 cm', [drawers, item(2, 'cupboard', [1.5, 0, 1.8], 180)], []],
    [
      'two units that face each other, as one line',
      [drawers, item(2, 'cupboard', [1.5, 0, 1.7], 180)],
      ['The walkway between Drawers 1 and Cupboard 2 is 80 cm, and needs 90'],
    ],
    [
      'a door that reaches farther than a drawer',
      [drawers, item(2, 'cupboard', [1.5, 0, 1.42], 180)],
      [
        'The door of Cupboard 2 hits Drawers 1',
        'The walkway between Drawers 1 and Cupboard 2 is 52 cm, and needs 90',
      ],
    ],
    [
      'a drawer',
      [drawers, item(2, 'cupboard', [1.5, 0, 1.3])],
      [
        'The drawer of Drawers 1 hits Cupboard 2',
        'The walkway between Drawers 1 and Cupboard 2 is 40 cm, and needs 90',
      ],
    ],
    [
      'a walkway to something higher up, as on a floor plan',
      [item(1, 'drawers', [1.3, 0, 2.5], -90), item(2, 'shelves', [0.17, 1.45, 2.5], 90)],
      ['The walkway between Drawers 1 and Shelves 2 is 66 cm, and needs 90'],
    ],
  ])('%s', (_, items, broken) => expect(check(...items)).toEqual(broken));
});

describe('edits', () => {
  /** Leaves 30 cm between itself and the slanted wall. */
  const run = [1.5, 2.1, 2.7, 3.3, 3.9, 4.5].map((x, i) => item(i + 1, 'cupboard', [x, 0, 0.3]));
  const xs = (plan: Item[] | string): number[] =>
    (plan as Item[]).map(({ position }) => +position[0].toFixed(3));

  test('runs are the units that touch, with the floor and the wall apart', () => {
    expect(runsOf(FIRST_PLAN).map(ids)).toEqual([[1, 2, 3], [4], [5, 6], [7], [8], [9], [10]]);
  });

  test('a run does not go round a corner', () => {
    const plan = [run[4], run[5], item(7, 'sink', [4.5, 0, 1], -90), item(8, 'cooker', [4.5, 0, 1.7], -90)];
    expect(runsOf(plan).map(ids)).toEqual([
      [5, 6],
      [7, 8],
    ]);
  });

  test('a narrower unit closes up with its kettle, unless that would be left in the air', () => {
    const wide = item(1, 'drawers', [3.7, 0, 0.3], 0, 100);
    const plan = (x: number): Item[] => [wide, run[5], item(7, 'kettle', [x, 0.9, 0.3])];
    expect(xs(resized(plan(3.7), wide, 40))).toEqual([4, 4.5, 4]);
    expect(resized(plan(3.4), wide, 40)).toBe('Drawers 1 cannot be 40 cm wide: move Kettle 7 first.');
  });

  test('a wider unit shifts its neighbours, and the kettle on them', () => {
    const plan = [...run, item(7, 'kettle', [1.5, 0.9, 0.3])];
    expect(xs(resized(plan, run[3], 80))).toEqual([1.3, 1.9, 2.5, 3.2, 3.9, 4.5, 1.3]);
  });

  test('no unit of a full run can be widened, not even out of line', () => {
    for (const unit of run)
      expect(resized(run, unit, 100)).toMatch(/cannot be 100 cm wide.*the slanted wall/);
  });

  test('a unit that is removed takes its kettle, and no other', () => {
    const plan = [run[0], run[1], item(7, 'kettle', [1.5, 0.9, 0.3]), item(8, 'kettle', [2.1, 0.9, 0.3])];
    expect(ids(without(plan, run[0]))).toEqual([2, 8]);
  });
});

describe('a stored plan', () => {
  afterEach(() => void vi.unstubAllGlobals());
  const load = (text: string | null): Item[] => {
    vi.stubGlobal('localStorage', { getItem: () => text });
    return loadPlan('plan');
  };

  test.each([null, '', '{', '7', '{}', '[null]'])('gives way to the first if it is %j', (text) => {
    expect(load(text)).toBe(FIRST_PLAN);
  });

  test('loses only the items that are damaged or no longer sold', () => {
    const [good, other] = FIRST_PLAN;
    const faults = [
      { kind: 'sofa' },
      { width: 55 },
      { position: [0, null, 0] },
      { quaternion: [0, 0, 0, 0] },
    ];
    const damaged = faults.map((fault, i) => ({ ...other, id: 20 + i, ...fault }));
    expect(load(JSON.stringify([good, good, ...damaged]))).toEqual([good]);
    expect(load('[]')).toEqual([]);
  });
});
