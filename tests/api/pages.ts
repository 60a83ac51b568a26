import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './compiler.js';

/** The README and the manual's pages, as paths from the project's root. */
export const PAGES: string[] = ['.', 'docs']
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name)))
  .filter((page) => page.endsWith('.md'));
