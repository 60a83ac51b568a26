import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildWithVite } from './app-checks.js';
import { buildStorybook, serve, type Site } from './site.js';
import { allApps, pasteIntoApp } from './story-apps.js';

const apps = await allApps();
const ids = Object.keys(apps);
const PATIENCE = { timeout: 120_000, interval: 200 };

/** Counts the draw calls of every canvas. */
const COUNT_DRAWS = `
  globalThis.draws = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      draws++;
      draw.apply(this, args);
    };
  }`;

describe('in the built Storybook', () => {
  let site: Site;
  let stories: string[];
  beforeAll(async () => {
    const { folder, index } = await buildStorybook('copy-from');
    stories = index.filter(({ type }) => type === 'story').map(({ id }) => id);
    site = await serve(folder);
    return site.close;
  });

  test('every story has an app', () => {
    expect([...ids].sort()).toEqual(stories.sort());
  });

  test.for(ids)('the Copy button of %s is in view, and gives its app', async (id) => {
    const { page } = await site.open(`?path=/story/${id}`);
    await page.getByRole('tab', { name: 'Code' }).click();
    await page.getByText('A whole app in one file').waitFor();
    const copy = page.getByRole('button', { name: 'Copy', exact: true });
    expect((await copy.boundingBox())!.y).toBeLessThan(page.viewportSize()!.height);
    await copy.click();
    await expect.poll(() => page.evaluate('navigator.clipboard.readText()'), PATIENCE).toBe(apps[id].trim());
  });
});

describe('pasted into a new app', () => {
  let site: Site;
  beforeAll(async () => {
    const app = await pasteIntoApp('paste-into', apps);
    await buildWithVite(app);
    site = await serve(join(app, 'dist'), COUNT_DRAWS);
    return site.close;
  });

  test.for(ids)('%s runs with no error', async (id) => {
    const { page, errors } = await site.open(`?${id}`, 700);
    // Fiber draws nothing on a canvas that has no size.
    const isShown = `document.querySelector('canvas') ? draws > 0 : document.body.innerText.length > 0`;
    await expect.poll(async () => errors.length > 0 || (await page.evaluate(isShown)), PATIENCE).toBe(true);
    for (let frame = 0; frame < 5; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
    expect(errors).toEqual([]);
  });
});
