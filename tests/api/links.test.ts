import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './compiler.js';
import { PAGES } from './pages.js';

/** A page without its code blocks, whose comments would pass for headings. */
const proseOf = (page: string): string =>
  readFileSync(join(ROOT, page), 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page: string): string[] =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const relativeLinksIn = (page: string): string[] =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.for(PAGES)('every relative link and anchor in %s resolves', (page) => {
  expect(relativeLinksIn(page).filter((link) => !resolves(page, link))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = relativeLinksIn('README.md').map((link) => join(link.split('#')[0]));
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(['README.md']);
});

test('a missing file or heading would fail', () => {
  expect(resolves('README.md', 'docs/components.md#world')).toBe(true);
  expect(resolves('README.md', 'docs/components.md#no-such-heading')).toBe(false);
  expect(resolves('README.md', 'docs/no-such-page.md')).toBe(false);
});
