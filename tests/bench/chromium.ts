import { chromium } from 'playwright';
import { findBrowser } from '../../scripts/browser.mjs';
import { servePages } from './page-server.js';
import type { KitName } from './page/kits/kit.js';
import type { LayoutName } from './page/layouts.js';
import type * as trials from './page/trials.js';
import { progress } from './report.js';

type Trials = typeof trials;
type RunInPage = <Name extends keyof Trials>(
  trial: Name,
  kit: KitName,
  layout: LayoutName,
) => Promise<Awaited<ReturnType<Trials[Name]>>>;

/** Lends `work` a way to run trials, each in a fresh page with empty caches. */
export async function withChromium<T>(work: (run: RunInPage, version: string) => Promise<T>): Promise<T> {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error('No Chromium found. Run `node scripts/browser.mjs`, or set CHROMIUM_PATH.');
  const browser = await chromium.launch({ executablePath });
  const server = await servePages();
  try {
    const run: RunInPage = async (trial, kit, layout) => {
      progress(`chromium ${trial} ${kit} ${layout}`);
      const page = await browser.newPage();
      page.on('pageerror', (error) => console.error(error));
      await page.goto(`${server.origin}/${kit}?trial=${trial}&layout=${layout}`);
      const result = await page.evaluate(() => Reflect.get(globalThis, 'result'));
      await page.close();
      return result;
    };
    return await work(run, browser.version().split('.')[0]);
  } finally {
    server.close();
    await browser.close();
  }
}
