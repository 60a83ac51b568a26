import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './compiler.js';

export interface Example {
  page: string;
  /** The line of the opening fence. */
  line: number;
  language: string;
  code: string;
}

/** The `ts` and `tsx` blocks of a Markdown page. */
export function examplesIn(page: string): Example[] {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(/^ *```(tsx?)\b.*\n([^]*?)^ *```/gm)].map(({ index, 1: language, 2: code }) => ({
    page,
    line: text.slice(0, index).split('\n').length,
    language,
    code,
  }));
}
