import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { waitForStep } from 'react-three-bodies/storybook';
import { beforeEach, expect, it } from 'vitest';
import { page } from 'vitest/browser';
import { Inspector } from '../../stories/inspector/inspector.js';
import '../../stories/look/look.css';
import { drag, mouse } from './configurator/input.js';

const ON_B = { x: 275, y: 235 };
const ON_NOTHING = { x: 60, y: 100 };

const button = (name: string) => page.getByRole('button', { name, exact: true });
const expectCaption = (text: string | RegExp) =>
  expect.element(page.getByRole('status')).toHaveTextContent(text);

/** Two boxes 1.4 wide, side by side and 0.2 apart. */
beforeEach(async () => {
  const host = document.body.appendChild(document.createElement('div'));
  const root = createRoot(host);
  root.render(
    <StrictMode>
      <Inspector
        a={{ kind: 'box', position: [-0.8, 0, 0], rotation: [0, 0, 0] }}
        b={{ kind: 'box', position: [0.8, 0, 0], rotation: [0, 0, 0] }}
        stage="Contact"
        step={0}
      />
    </StrictMode>,
  );
  await waitForStep(0);
  await expectCaption('0.200 apart');
  return () => {
    root.unmount();
    host.remove();
  };
});

it('follows a shape that is dragged into the other, and then offers EPA', async () => {
  await expect.element(button('EPA')).toBeDisabled();
  await drag(mouse, ON_B, { x: ON_B.x - 50, y: ON_B.y });
  await expectCaption(/The depth is 0\.2/);
  await button('EPA').click();
  await button('Next').click();
  await expectCaption('The nearest face');
});

it('turns a shape when Turn is pressed', async () => {
  await button('Turn').click();
  await drag(mouse, ON_B, { x: ON_B.x + 10, y: ON_B.y });
  await expectCaption(/0\.1\d\d apart/);
});

it('only looks around when the background is dragged', async () => {
  const outline = (): string | undefined => document.querySelector('.drawing svg')?.innerHTML;
  const before = outline();
  await drag(mouse, ON_NOTHING, { x: ON_NOTHING.x + 60, y: ON_NOTHING.y + 20 });
  expect(outline()).not.toBe(before);
  await expectCaption('0.200 apart');
});

it('leaves SAT for the answer when a shape stops being a box', async () => {
  await button('SAT').click();
  await expectCaption('Axis 1 of 15');
  await page.getByRole('combobox').last().selectOptions('sphere');
  await expectCaption('0.250 apart');
});
