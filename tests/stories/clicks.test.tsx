import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { userEvent } from 'vitest/browser';
import { mouse, type Pixel } from '../browser/configurator/input.js';
import { captions, expectReadable, isInView } from './sight.js';
import { FRAME, pass, soon } from './test-clock.js';
import {
  asleep,
  at,
  DEVICES,
  find,
  hand,
  named,
  pieces,
  pixel,
  setControls,
  shifted,
  speedOf,
  useVisits,
  view,
  visit,
} from './visit.js';

useVisits();

/** Turns the view from this pixel: once a short way, and once far out and back to where it began. */
async function orbitFrom(start: () => Pixel): Promise<void> {
  const before = view().camera.position.clone();
  const from = start();
  await hand.drag([from, shifted(from, 40, 0), shifted(from, 80, 0), from]);
  await hand.drag([start(), shifted(start(), 20, 0)]);
  expect(view().camera.position.distanceTo(before)).toBeGreaterThan(0.01);
}

describe.each(DEVICES)('on a $name', (device) => {
  describe('the cabinet', () => {
    const ID = 'scenes-cabinet--cabinet';
    const doorDegrees = () =>
      (2 * Math.acos(Math.min(1, Math.abs(named('door').getQuaternion().w))) * 180) / Math.PI;
    const door = () => pixel(named('door').object.localToWorld(new Vector3(0.2, -0.1, 0)));
    const drawer = () => pixel(at(named('drawer')).add({ x: 0.2, y: 0.1, z: 0.22 }));

    async function expectOpenBy(degrees: number, travel: number): Promise<void> {
      await pass(8);
      expect(Math.abs(doorDegrees() - degrees)).toBeLessThan(2);
      expect(at(named('drawer')).z).toBeCloseTo(travel, 2);
    }

    test('shuts and opens at a click on its door or drawer, and not when the view is turned from them', async () => {
      await visit(ID, device);
      await expectOpenBy(100, 0.26);
      await orbitFrom(door);
      await expectOpenBy(100, 0.26);
      await orbitFrom(drawer);
      await expectOpenBy(100, 0.26);
      await hand.click(door());
      await expectOpenBy(0, 0.26);
      await hand.click(drawer());
      await expectOpenBy(0, 0);
      // The top hides the drawer.
      await hand.click(pixel({ x: 0, y: 0.905, z: 0.1 }));
      await expectOpenBy(0, 0);
      // An unsteady press is still a click.
      await hand.drag([door(), shifted(door(), 2, 1)]);
      await hand.click(drawer());
      await expectOpenBy(100, 0.26);
    });

    test('shuts at one click when its timeline has been taken back to before another', async () => {
      await visit(ID, device);
      await expectOpenBy(100, 0.26);
      await hand.click(door());
      await expectOpenBy(0, 0.26);
      await hand.click('Pause');
      find('input[type=range]').focus();
      await userEvent.keyboard('{Home}');
      await hand.click('Forget later steps');
      await hand.click('Play');
      await expectOpenBy(100, 0.26);
      await hand.click(door());
      await expectOpenBy(0, 0.26);
    });

    test('follows its controls to their ends', async () => {
      await visit(ID, device, { doorDegrees: 120, drawerTravel: 0.32, frequency: 3 });
      await expectOpenBy(120, 0.32);
      await setControls({ doorDegrees: 0, drawerTravel: 0, frequency: 0.3 });
      await expectOpenBy(0, 0);
    });
  });

  describe('the pyramid', () => {
    const ID = 'basics-pyramid--knock-it-down';
    const balls = () => pieces().filter(({ shape }) => shape.kind === 'sphere');

    test.each([
      { rows: 2, speed: 200 },
      { rows: 24, speed: 15 },
    ])('of $rows rows is hit where it is clicked, by a ball at $speed m/s', async (args) => {
      await visit(ID, device, args);
      await asleep();
      const top = pieces().at(-1)!;
      const start = at(top);
      await hand.click(pixel(start));
      await soon(() => expect(at(top).distanceTo(start)).toBeGreaterThan(1), 3);
      expect(balls()).toHaveLength(1);
    });

    test('gets a ball for a click on the sky, and none for turning the view or dragging a box', async () => {
      await visit(ID, device);
      await asleep();
      const top = pieces().at(-1)!;
      const lifted = at(top).add({ x: 1.5, y: 0, z: 0 });
      await hand.drag([pixel(at(top)), pixel(lifted)], 1);
      expect(at(top).distanceTo(lifted)).toBeLessThan(0.7);
      await orbitFrom(() => pixel({ x: -2, y: 0, z: 1.5 }));
      expect(balls()).toHaveLength(0);
      await hand.click(pixel({ x: -2.5, y: 5, z: 0 }));
      await soon(() => expect(balls()).toHaveLength(1), 1);
    });
  });

  describe('the ray picker', () => {
    const ID = 'scenes-ray-picker--ray-picker';

    test('pushes what is clicked at the speed that is set, and nothing when the view is turned', async () => {
      await visit(ID, device, { push: 0.5 });
      await asleep();
      await orbitFrom(() => pixel(at(named('crate'))));
      for (const fixed of [{ x: 0, y: 0, z: 2.5 }, at(named('hoop')).add({ x: 0, y: 0.65, z: 0 })])
        await hand.click(pixel(fixed));
      expect(pieces().every(({ sleeping }) => sleeping)).toBe(true);
      expect(captions('.label')[0].textContent).toMatch(/^hoop, /);

      const start = at(named('ball'));
      await hand.click(pixel(start));
      expect(speedOf(named('ball'))).toBeGreaterThan(0.2);
      expect(speedOf(named('ball'))).toBeLessThan(0.5);
      await asleep();
      expect(at(named('ball')).z).toBeLessThan(start.z);
    });

    test('keeps its bodies in view after the hardest pushes', async () => {
      await visit(ID, device, { push: 10 });
      await asleep();
      let fastest = 0;
      for (const body of [...pieces(), ...pieces()]) {
        await hand.click(pixel(at(body)));
        fastest = Math.max(fastest, speedOf(body));
        expectReadable();
        await pass(1);
      }
      expect(fastest).toBeGreaterThan(5);
      await pass(3);
      expect(pieces().map(at).filter(isInView)).toHaveLength(5);
    });
  });

  test('a die is thrown again by a click, and not when the view is turned from it', async () => {
    await visit('scenes-dice--dice', device, { dice: 1 });
    await asleep();
    const [die] = pieces();
    const start = at(die);
    await orbitFrom(() => pixel(start));
    expect(at(die)).toEqual(start);
    await hand.click(pixel(start));
    await soon(() => expect(at(die).y).toBeGreaterThan(start.y + 0.5), 1);
  });
});

test('the ray picker names what the mouse is over, and how far off it is', async () => {
  await visit('scenes-ray-picker--ray-picker');
  await asleep();
  for (const body of pieces()) {
    await mouse.move(pixel(at(body)));
    await pass(3 * FRAME);
    const [name, distance] = captions('.label')[0].textContent.split(', ');
    const toCentre = view().camera.position.distanceTo(at(body));
    expect(name).toBe(body.name);
    expect(toCentre - parseFloat(distance)).toBeGreaterThan(0.1);
    expect(toCentre - parseFloat(distance)).toBeLessThan(1);
    expectReadable();
  }
});
