import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { GrowthTable } from '../../stories/inspector/growth-table.js';
import type { InspectorProps } from '../../stories/inspector/inspector.js';
import meta, * as stories from '../../stories/inspector/inspector.stories.js';
import type { Kind, Specimen } from '../../stories/inspector/specimens.js';
import { expectAccessible } from './accessibility.js';
import { openInspector } from './inspector-page.js';
import { expectLegible } from './legibility.js';
import {
  BETWEEN_PANELS,
  expectQuietConsole,
  loadFonts,
  PHONE_ON_ITS_SIDE,
  resizeTo,
  SCREENS,
} from './screens.js';

const at = (kind: Kind, x: number, y = 0, z = 0): Specimen => ({
  kind,
  position: [x, y, z],
  rotation: [0, 0, 0],
});

const PAIRS: Record<string, Partial<InspectorProps>> = {
  'a box and a hull': {},
  'curved shapes apart': stories.ShapesApart.args!,
  'a box on a box': stories.ContactPoints.args!,
  'boxes that touch at a corner, with four contacts close together': {
    a: at('box', -0.68, -0.49, -0.53),
    b: at('box', 0.68, 0.49, 0.53),
  },
  'spheres at one spot': { a: at('sphere', 0), b: at('sphere', 0) },
  'as far apart as a drag takes them': { a: at('cone', 0, 1.3), b: at('cylinder', 0, -1.3) },
  'as far apart as args may put them': { a: at('box', 30), b: at('box', -8, 5) },
};

describe.each([...SCREENS, BETWEEN_PANELS, PHONE_ON_ITS_SIDE])('on a $name', (screen) => {
  it('every step can be read, and the buttons hold still from step to step', async () => {
    const { host, show, button, caption } = await openInspector(screen);
    const footerHeights = new Set<number>();
    for (const [name, args] of Object.entries(PAIRS)) {
      show({ ...args, stage: 'Bounds', step: 0 });
      for (let isLast = false; !isLast; flushSync(() => button('Next').click())) {
        expectLegible(host, `${name}: ${caption()}`);
        footerHeights.add(host.querySelector('footer')!.clientHeight);
        isLast = button('Next').disabled;
      }
    }
    expect(footerHeights.size).toBe(1);
  });
});

describe.each(SCREENS)('on a $name', (screen) => {
  it('the controls start it at the first or last step of each stage, with no scrolling', async () => {
    // Storybook's own bars take 80 px.
    const { host, show, button } = await openInspector({ ...screen, height: screen.height - 80 });
    const count = (): number => parseInt(host.querySelector('footer span')!.textContent);
    let last = 0;
    for (const stage of meta.argTypes.stage.options) {
      show({ ...stories.SeparatingAxes.args, stage, step: meta.argTypes.step.control.min });
      expect(count()).toBe(last + 1);
      show({ ...stories.SeparatingAxes.args, stage, step: 1e9 });
      expect(button(stage).ariaPressed).toBe('true');
      expect(document.documentElement.scrollHeight).toBe(innerHeight);
      last = count();
    }
    expect(button('Next')).toBeDisabled();
  });

  it('the table of growth can be read', async () => {
    await Promise.all([resizeTo(screen), loadFonts()]);
    expectQuietConsole();
    const host = document.body.appendChild(document.createElement('div'));
    const app = createRoot(host);
    onTestFinished(() => (app.unmount(), host.remove()));
    flushSync(() => app.render(<GrowthTable />));
    expect(host.querySelectorAll('tbody tr')).toHaveLength(8);
    expectLegible(host);
    await expectAccessible(host);
  });
});
