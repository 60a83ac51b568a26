import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compile, errorsIn, ROOT } from './compiler.js';
import { type Example, examplesIn } from './examples.js';
import { PAGES } from './pages.js';

const examples = PAGES.flatMap(examplesIn);
const mistake: Example = {
  page: 'mistake.md',
  line: 1,
  language: 'tsx',
  code: `import { Box } from 'react-three-bodies';\n<Box mass="heavy" />;`,
};

const pathOf = ({ page, line, language }: Example): string => join(ROOT, `${page}.${line}.${language}`);
// Padded, so that errors give the page's own line numbers.
const texts = new Map([...examples, mistake].map((it) => [pathOf(it), '\n'.repeat(it.line) + it.code]));
const program = compile([...texts.keys()], texts);
const errorsOf = (example: Example): string[] => errorsIn(program, program.getSourceFile(pathOf(example))!);

test.for(examples)('the example at $page line $line type-checks', (example) => {
  expect(errorsOf(example)).toEqual([]);
});

test('examples are found, and a wrong one would fail', () => {
  expect(examples.length).toBeGreaterThan(10);
  expect(errorsOf(mistake)).toEqual([expect.stringMatching(/:3 Type 'string' is not assignable/)]);
});
