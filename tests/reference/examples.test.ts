import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compile, errorsIn, ROOT } from '../api/compiler.js';
import { examplesIn } from '../api/examples.js';

test("the examples on Storybook's pages type-check", () => {
  const examples = readdirSync(join(ROOT, 'stories'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.mdx'))
    .flatMap((name) => examplesIn(join('stories', name)));
  const texts = new Map(examples.map(({ page, line, code }) => [join(ROOT, `${page}.${line}.tsx`), code]));
  const program = compile([...texts.keys()], texts);
  expect(examples.length).toBeGreaterThan(15);
  expect([...texts.keys()].flatMap((path) => errorsIn(program, program.getSourceFile(path)!))).toEqual([]);
});
