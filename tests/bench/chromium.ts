import { chromium } from 'playwright';
import { findBrowser } from '../../scripts/browser.mjs';
import { bundle } from './bundle.js';
import type { measure } from './page/measure.js';
import { progress } from './report.js';

type Measure = typeof measure;

/** Lends `work` a way to measure frames, each time in a fresh page holding a production build. */
export async function withChromium<T>(work: (measure: Measure, version: string) => Promise<T>): Promise<T> {
  const executablePath = findBrowser();
  if (!executablePath)
    throw new Error('No Chromium found. Run `node scripts/browser.mjs`, or set CHROMIUM_PATH.');
  const content = await bundle("import { measure } from './page/measure.js'; globalThis.measure = measure;");
  const browser = await chromium.launch({ executablePath });
  try {
    const measureInPage: Measure = async (...args) => {
      progress(`chromium ${args.join(' ')}`);
      const page = await browser.newPage();
      page.on('pageerror', (error) => console.error(error));
      await page.addScriptTag({ content, type: 'module' });
      await page.waitForFunction('globalThis.measure');
      const times = await page.evaluate(
        (given) => (Reflect.get(globalThis, 'measure') as Measure)(...given),
        args,
      );
      await page.close();
      return times;
    };
    return await work(measureInPage, browser.version().split('.')[0]);
  } finally {
    await browser.close();
  }
}
