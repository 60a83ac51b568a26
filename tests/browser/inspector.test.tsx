import { describe, expect, it } from 'vitest';
import { page, userEvent } from 'vitest/browser';
import type { InspectorProps } from '../../stories/inspector/inspector.js';
import { STAGES } from '../../stories/inspector/step.js';
import { expectAccessible } from './accessibility.js';
import { drag, frames, mouse, type Pixel } from './configurator/input.js';
import { openInspector } from './inspector-page.js';
import { expectLegible } from './legibility.js';
import { DESKTOP, middleOf, SCREENS, type Screen } from './screens.js';

/** Two boxes 1.4 wide, side by side and 0.2 apart. */
const BOXES: InspectorProps = {
  a: { kind: 'box', position: [-0.8, 0, 0], rotation: [0, 0, 0] },
  b: { kind: 'box', position: [0.8, 0, 0], rotation: [0, 0, 0] },
  stage: 'Contact',
  step: 0,
};

const shifted = ({ x, y }: Pixel, right: number, down = 0): Pixel => ({ x: x + right, y: y + down });

async function openBoxes(screen: Screen) {
  const inspector = await openInspector(screen, BOXES);
  await inspector.ready();
  expect(inspector.caption()).toContain('0.200 apart');
  return inspector;
}

describe.each(SCREENS)('on a $name', (screen) => {
  const { pointer } = screen;

  it('follows a shape that is dragged into the other, and then offers every stage and step', async () => {
    const { host, button, caption, press, solid } = await openBoxes(screen);
    expect(button('EPA')).toBeDisabled();
    const b = solid(1);
    await drag(pointer, b, shifted(b, -0.45 * b.scale));
    expect(caption()).toMatch(/The depth is 0\.2/);
    expect(solid(1).x).toBeCloseTo(b.x - 0.45 * b.scale, 0);

    for (const stage of STAGES) {
      await press(stage);
      expect(host.querySelector('nav [aria-pressed=true]')!.textContent).toBe(stage);
    }
    expect(caption()).toContain('Axis 1 of 15');
    await expectAccessible(host);
    await press('EPA');
    await press('Next');
    expect(caption()).toContain('The nearest face');
    await press('Back');
    expect(caption()).toContain('EPA starts');

    const slider = host.querySelector('input')!;
    await drag(pointer, middleOf(slider), shifted(middleOf(slider), slider.clientWidth / 2));
    expect(caption()).toContain('No axis shows a gap');
    expect(button('Next')).toBeDisabled();
    slider.focus();
    await userEvent.keyboard('{Home}');
    expect(caption()).toContain('The axis-aligned boxes overlap');
    expect(button('Back')).toBeDisabled();
  });

  it('looks around, turns a shape, and keeps one that is pulled far away in its pane', async () => {
    const { host, caption, press, solid } = await openBoxes(screen);
    const drawing = host.querySelector('.drawing')!.getBoundingClientRect();
    const corner = { x: drawing.left + 5, y: drawing.top + 5 };
    const b = solid(1);
    await drag(pointer, corner, shifted(corner, 30, 20));
    expect(solid(1).y).not.toBeCloseTo(b.y, 0);
    expect(caption()).toContain('0.200 apart');

    await press('Turn');
    expect(host.querySelector('.gestures')!.textContent).toContain('to turn it');
    const before = solid(1);
    await drag(pointer, before, shifted(before, 20));
    expect(caption()).toMatch(/0\.0\d\d apart/);
    expect(solid(1)).toMatchObject({ x: before.x, y: before.y });
    await press('Turn');

    const pane = host.querySelector('.pane rect')!.getBoundingClientRect();
    await drag(pointer, solid(1), { x: innerWidth - 2, y: innerHeight - 2 });
    await drag(pointer, solid(0), { x: 2, y: 2 });
    const [farA, farB] = [solid(0), solid(1)];
    expect(Math.hypot(farB.x - farA.x, farB.y - farA.y) / b.scale).toBeGreaterThan(2.4);
    expect(Math.min(farA.x - pane.left, farA.y - pane.top)).toBeGreaterThan(0);
    expect(Math.min(pane.right - farB.x, pane.bottom - farB.y)).toBeGreaterThan(0);
    expectLegible(host);

    await press('SAT');
    await page.getByRole('combobox').last().selectOptions('sphere');
    expect(caption()).toMatch(/The shapes are [\d.]+ apart/);
  });
});

it('turns a shape while Shift is held, and moves nothing with the right button', async () => {
  const { caption, solid } = await openBoxes(DESKTOP);
  const b = solid(1);
  await mouse.down(b, 'right');
  await mouse.move(shifted(b, 60));
  await mouse.up();
  expect(caption()).toContain('0.200 apart');

  const drawing = page.getByRole('img').element().parentElement!;
  const { left, top } = drawing.getBoundingClientRect();
  const position = { x: b.x - left, y: b.y - top };
  await userEvent.keyboard('{Shift>}');
  await userEvent.dragAndDrop(drawing, drawing, {
    sourcePosition: position,
    targetPosition: shifted(position, 10),
  });
  await userEvent.keyboard('{/Shift}');
  expect(caption()).toMatch(/0\.1\d\d apart/);
  expect(solid(1)).toMatchObject({ x: b.x, y: b.y });

  await page.getByRole('combobox').last().selectOptions('sphere');
  expect(caption()).toContain('0.250 apart');
});

it('shows each control clearly under the pointer and with the keyboard, pressed or not', async () => {
  const { host, press } = await openBoxes(DESKTOP);
  await press('Turn');
  const controls = [...host.querySelectorAll<HTMLElement>('select, button:enabled, input')];
  controls[0].focus();
  for (const control of controls.slice(1)) {
    await userEvent.tab();
    expect(control).toHaveFocus();
    expect(getComputedStyle(control).outlineStyle).not.toBe('none');
    await mouse.move(middleOf(control));
    await frames();
    expect(control.matches(':hover')).toBe(true);
    expectLegible(host, control.textContent);
  }
});
