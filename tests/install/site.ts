import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright';
import { preview } from 'vite';
import { inject, onTestFinished } from 'vitest';
import { findBrowser } from '../../scripts/browser.mjs';
import { ROOT } from '../api/compiler.js';
import { run } from './run.js';

export interface Site {
  /** Opens a page until the test ends. `errors` grows with all that it throws or logs as an error. */
  open(path: string, width?: number): Promise<{ page: Page; errors: string[] }>;
  close(): Promise<void>;
}

/** Serves a folder of built files to a Chromium. `firstScript` runs ahead of each page. */
export async function serve(outDir: string, firstScript = ''): Promise<Site> {
  const server = await preview({
    configFile: false,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  context.setDefaultTimeout(120_000);
  await context.addInitScript(firstScript);
  return {
    async open(path, width = 1000) {
      const page = await context.newPage();
      onTestFinished(() => page.close());
      const errors: string[] = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await page.setViewportSize({ width, height: 500 });
      await page.goto(server.resolvedUrls!.local[0] + path);
      return { page, errors };
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

export interface IndexEntry {
  id: string;
  title: string;
  type: 'story' | 'docs';
  /** A page's headings, which the search box finds. */
  anchors?: { title: string }[];
}

/** Builds the Storybook, and returns its folder and all that is in its sidebar. */
export async function buildStorybook(name: string): Promise<{ folder: string; index: IndexEntry[] }> {
  const folder = join(inject('scratch'), name);
  await run(ROOT, 'npm', 'run', 'build:storybook', '--', '--output-dir', folder);
  // Chromium asks for one by itself, and logs an error if there is none.
  writeFileSync(join(folder, 'favicon.ico'), '');
  const { entries } = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'));
  return { folder, index: Object.values(entries) };
}
