import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import postcss from 'postcss';
import ts from 'typescript';
import { ROOT } from '../root.js';
import { sheetsOf } from './modules.js';

const read = (path: string): string => readFileSync(path, 'utf8');

/** The rules of a sheet whose classes are all among `words`. Its fonts are files that an app does not have. */
function rulesFor(words: Set<string>, sheet: string): string {
  const root = postcss.parse(read(sheet));
  const isUsed = (selector: string) => selector.match(/(?<=\.)[\w-]+/g)?.every((it) => words.has(it)) ?? true;
  root.walkComments((comment) => void comment.remove());
  root.walkAtRules('font-face', (rule) => void rule.remove());
  root.walkRules((rule) => void (rule.selectors.some(isUsed) || rule.remove()));
  root.walkAtRules((rule) => void (rule.nodes?.length === 0 && rule.remove()));
  return root.toString();
}

/** What `code` uses of the styles that every story gets, and then the sheets that its `files` import. */
export function stylesFor(code: string, files: ts.SourceFile[]): string {
  const preview = join(ROOT, '.storybook/preview.ts');
  const shared = sheetsOf(ts.createSourceFile(preview, read(preview), ts.ScriptTarget.Latest));
  const own = [...new Set(files.flatMap(sheetsOf))].filter((sheet) => !shared.includes(sheet));
  const words = new Set(code.match(/[\w-]+/g));
  return [...shared.map((sheet) => rulesFor(words, sheet)), ...own.map(read)]
    .map((it) => it.trim())
    .join('\n\n');
}
