import { describeScene, type RigidBody } from 'react-three-bodies';
import { waitForStep } from 'react-three-bodies/storybook';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { page as screen } from 'vitest/browser';
import { expectAccessible } from '../browser/accessibility.js';
import { frames } from '../browser/configurator/input.js';
import { FRAME, pass, soon } from './test-clock.js';
import {
  asleep,
  at,
  button,
  DEVICES,
  find,
  hand,
  middleOf,
  named,
  pieces,
  pixel,
  setControls,
  shifted,
  useVisits,
  view,
  visit,
  world,
} from './visit.js';

const page = useVisits();
const now = (): number => world().stepCount;
const labels = (): string[] =>
  [...page.element.querySelectorAll('.label')].map((it) => it.textContent).sort();
const balls = (): RigidBody[] => pieces().filter(({ shape }) => shape.kind === 'sphere');
const panel = () => screen.getByRole('region', { name: 'Body' });

function drawnBalls(): number {
  let count = 0;
  view().scene.traverseVisible((object) => {
    const { geometry } = object as { geometry?: { type: string } };
    if (geometry?.type === 'SphereGeometry' && object.layers.test(view().camera.layers)) count++;
  });
  return count;
}

async function scrubTo(step: number): Promise<void> {
  await screen.getByRole('slider', { name: 'Step' }).fill(`${step}`);
  await expect.poll(now).toBe(step);
  await frames(3);
}

/** Lets time pass, and notes the scene at each step. */
async function watch(steps: number, seen: string[] = []): Promise<string[]> {
  for (let i = 0; i < steps; i++) {
    await pass(FRAME);
    seen[now()] = describeScene(world(), { digits: 9 });
  }
  return seen;
}

async function expectSteps(seen: string[], ...steps: number[]): Promise<void> {
  for (const step of steps) {
    await scrubTo(step);
    expect(describeScene(world(), { digits: 9 }), `step ${step}`).toBe(seen[step]);
  }
}

describe.each(DEVICES)('on a $name', (device) => {
  test('a thrown ball can be stepped back through its hit, and thrown elsewhere', async () => {
    await visit('basics-pyramid--knock-it-down', device);
    const seen = await watch(20);
    await hand.click(pixel({ x: 0, y: 1.2, z: 0 }));
    const thrown = now();
    await watch(70, seen);
    const end = now();
    await hand.click('Pause');
    await scrubTo(end);
    await hand.click('Step back');
    expect(describeScene(world(), { digits: 9 })).toBe(seen[end - 1]);
    await expectSteps(seen, thrown + 35, 10);
    expect([balls().length, drawnBalls()]).toEqual([0, 0]);
    await expectSteps(seen, end);
    expect([balls().length, drawnBalls()]).toEqual([1, 1]);

    const [first] = balls();
    await scrubTo(10);
    await hand.click('inspect');
    await hand.click(pixel({ x: 0, y: 3.2, z: 0 }));
    await expect.element(button('Forget later steps')).toBeDisabled();
    await scrubTo(end);
    expect([balls().length, drawnBalls(), first.removed]).toEqual([1, 1, true]);
  });

  test('a click on a paused body shows its state, and leaves the scene and its recording alone', async () => {
    await visit('scenes-dice--dice', device, { dice: 1 });
    await asleep();
    await hand.click('Pause');
    const [die] = pieces();
    const end = now();
    await hand.drag([pixel(at(die)), shifted(pixel(at(die)), 30, 0)]);
    await expect.element(panel()).not.toBeInTheDocument();
    await hand.click(pixel(at(die)));
    await expect.element(panel()).toHaveTextContent(/die 1.*dynamic, asleep.*Mass0\.216/);
    const rows = [
      ...screen.getByRole('table', { name: 'Contact with tray' }).element().querySelectorAll('tbody tr'),
    ];
    const total = rows.reduce((sum, row) => sum + Number(row.children[2].textContent), 0);
    expect(rows).toHaveLength(4);
    expect(total, 'the impulse that holds up its weight').toBeCloseTo((0.216 * 9.81) / 60, 3);
    await expectAccessible(page.element);

    await scrubTo(6);
    await expect.element(panel()).toHaveTextContent(/awake.*Velocity[\d.]+, -0\.981, 0.*It touches nothing/);
    await scrubTo(end);
    expect(die.sleeping).toBe(true);
    await hand.click('tray');
    await expect.element(panel()).toHaveTextContent(/^trayClose.*fixed/);
    await hand.click('Close');
    await expect.element(panel()).not.toBeInTheDocument();
  });
});

test('a drag is played back, and the later steps can be forgotten', async () => {
  await visit('basics-pyramid--knock-it-down', undefined, { rows: 3 });
  const top = pieces().at(-1)!;
  await hand.press(pixel(at(top)));
  await hand.move([shifted(pixel(at(top)), 150, -40)], FRAME);
  const seen = await watch(40);
  await hand.lift();
  await watch(30, seen);
  const end = now();
  expect(at(top).x).toBeGreaterThan(0.3);
  await hand.click('Pause');
  await expectSteps(seen, 30, 5);
  await hand.click('Play');
  await soon(() => expect(now()).toBeGreaterThan(20));
  expect(describeScene(world(), { digits: 9 })).toBe(seen[now()]);
  await hand.click('Forget later steps');
  await soon(() => expect(now()).toBeGreaterThanOrEqual(end));
  await hand.click('Pause');
  await scrubTo(end);
  expect(describeScene(world(), { digits: 9 })).not.toBe(seen[end]);
});

test("the dice's labels follow the step, across a second throw", async () => {
  // Opposite faces add up to seven: one is +z, two +x, and three -y.
  const tops = (): string[] =>
    pieces()
      .filter(({ sleeping }) => sleeping)
      .map((die) =>
        new Vector3(0, 1, 0).applyQuaternion(die.getQuaternion(new Quaternion()).invert()).round(),
      )
      .map(({ x, y, z }) => `${3.5 - 2.5 * z - 1.5 * x + 0.5 * y}`)
      .sort();
  await visit('scenes-dice--dice');
  await asleep();
  const rest = now();
  await hand.click(pixel(at(named('die 1'))));
  await asleep();
  const end = now();
  await hand.click('Pause');
  for (const [step, isAtRest] of [
    [rest, true],
    [rest + 20, false],
    [end, true],
    [10, false],
    [end, true],
    [rest, true],
  ] as const) {
    await scrubTo(step);
    expect(labels(), `step ${step}`).toEqual(tops());
    expect(labels().length === 5).toBe(isAtRest);
  }
});

test('a play function can click at a held step, and look at the steps on both sides', async () => {
  await visit('scenes-dice--dice', undefined, { dice: 1 });
  await waitForStep('settled');
  const [[die], rest] = [pieces(), now()];
  await hand.click(pixel(at(die)));
  expect(now()).toBe(rest);
  const heights = [];
  for (const step of [rest + 30, rest - 1, rest + 30]) {
    await waitForStep(step);
    heights.push(at(die).y - 0.4);
  }
  const flight = 5 * 0.5 - (9.81 * 0.5 ** 2) / 2;
  expect(heights).toEqual([flight, 0, flight].map((height) => expect.closeTo(height, 1)));
  await expect.element(panel()).not.toBeInTheDocument();
  await waitForStep('settled');
  expect([die.sleeping, now() > rest + 30]).toEqual([true, true]);
});

test('turning the view at a held step leaves it a replay from props', async () => {
  await visit('scenes-dice--dice', undefined, { dice: 1 });
  await waitForStep(30);
  const untouched = describeScene(world());
  const from = view().camera.position.clone();
  await waitForStep(20);
  const corner = shifted(middleOf(find('canvas')), -500, -250);
  await hand.drag([corner, shifted(corner, 60, 0)]);
  expect(view().camera.position).not.toEqual(from);
  pieces()[0].applyImpulse([0, 1, 0]);
  await waitForStep(10);
  await waitForStep(30);
  expect(describeScene(world())).toBe(untouched);
});

test("the toolbar's switches show and change a story's own overlay", async () => {
  const pressed = () => [...page.element.querySelectorAll('[aria-pressed=true]')].map((it) => it.textContent);
  const overlays = () => view().scene.getObjectsByProperty('name', 'Debug').length;
  await visit('basics-overlay--broadphase');
  await expect.poll(pressed).toEqual(['inspect', 'bounds', 'pairs', 'tree', 'stats']);
  expect([overlays(), page.element.querySelectorAll('pre').length]).toEqual([1, 1]);
  for (const name of ['bounds', 'pairs', 'tree', 'stats']) await hand.click(name);
  expect([pressed(), overlays(), find('pre')]).toEqual([['inspect'], 0, null]);
  await hand.click('tree');
  expect([pressed(), overlays()]).toEqual([['inspect', 'tree'], 1]);
  await setControls({ tree: false, contacts: true });
  await expect.poll(pressed).toEqual(['inspect', 'contacts']);
});
