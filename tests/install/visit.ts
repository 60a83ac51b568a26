import { chromium } from 'playwright';
import { expect } from 'vitest';
import { findBrowser } from '../../scripts/browser.mjs';

/** What `app/src/every-kind.js` returns. */
export interface Outcome {
  hash: string;
  backend: string;
}

export const REMOVE_WEBASSEMBLY = 'delete globalThis.WebAssembly; delete globalThis.Worker;';

/** Opens a page of the app, sees a mesh drawn as it falls with no error, and returns what the page simulated. */
export async function visit(url: string, firstScript = ''): Promise<Outcome> {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.addInitScript(firstScript);
    await page.goto(url, { timeout: 120_000 });
    await expect
      .poll(async () => errors.length > 0 || (await page.evaluate('globalThis.haveAllFallen')), {
        timeout: 120_000,
        interval: 500,
      })
      .toBe(true);
    expect(errors).toEqual([]);
    return await page.evaluate<Outcome>('globalThis.outcome');
  } finally {
    await browser.close();
  }
}
