import { waitForStep } from 'react-three-bodies/storybook';
import { describe, expect, test } from 'vitest';
import { allStories, useStoryPage, textBoxes } from './story-page.js';

/** In milliseconds. Thousands of bodies in software WebGL can pass the default on a busy machine. */
const SLOW_MACHINE = 120_000;

const page = useStoryPage();

async function expectPicture(name: string): Promise<void> {
  await expect(page.element).toMatchScreenshot(name, {
    comparatorName: 'nearby',
    comparatorOptions: { ignore: textBoxes(page.element) },
    // The test has a limit of its own, and a timer here would keep Vitest from exiting.
    timeout: 0,
  });
}

describe('stories', () => {
  for (const { title, story } of allStories()) {
    test(title, async () => {
      const { step = 0, overlay = false } = story.parameters.screenshot ?? {};
      await story.run({ canvasElement: page.element });
      await waitForStep(step, { timeout: SLOW_MACHINE });
      await expectPicture(story.id);
      if (overlay) {
        await waitForStep(step, { debug: overlay });
        await expectPicture(`${story.id}-overlay`);
      }
    });
  }
});
