import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from '../api/compiler.js';
import { run } from '../install/run.js';
import { CACHES, type Results } from './run.js';
import { SCENES } from './scenes/index.js';
import { findShells } from './shells.js';

const shells = findShells();
const scratch = mkdtempSync(join(tmpdir(), 'react-three-bodies-runtimes-'));
const results: Record<string, Results> = {};

beforeAll(async () => {
  const stored = readFileSync(join(ROOT, 'tests/engine/saves/fixtures/v1/sample.world'));
  await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { alias: { 'react-three-bodies/engine': join(ROOT, 'dist/engine/index.js') } },
    define: { STORED_SAVE: JSON.stringify([...stored]) },
    build: {
      outDir: scratch,
      emptyOutDir: true,
      minify: false,
      lib: {
        entry: join(import.meta.dirname, 'run-scenes.ts'),
        formats: ['iife'],
        name: 'scenes',
        fileName: () => 'scenes.js',
      },
    },
  });
  await Promise.all(
    Object.entries(shells).map(async ([engine, shell]) => {
      results[engine] = JSON.parse(await run(scratch, shell, 'scenes.js'));
    }),
  );
});

afterAll(() => rmSync(scratch, { recursive: true }));

function expectSame(notes: string[], expected: string[], where: string): void {
  const first = expected.findIndex((note, i) => note !== notes[i]);
  expect.soft(notes[first], `The first difference ${where}`).toBe(expected[first]);
  expect.soft(notes.length, `The number of notes ${where}`).toBe(expected.length);
}

test.for(Object.keys(SCENES))('%s: the same bits in every engine, on both back ends', (scene) => {
  const inV8 = results.V8[scene];
  expect(inV8.simd.notes, inV8.simd.error).not.toEqual([]);
  for (const engine of Object.keys(shells)) {
    for (const backend of ['simd', 'js'] as const) {
      const { notes, error } = results[engine][scene][backend];
      const where = `in ${engine} on the ${backend} back end`;
      expect.soft(error, where).toBeUndefined();
      expectSame(notes, inV8[backend].notes, where);
    }
  }
  const [js, simd] = [inV8.js, inV8.simd].map(({ notes }) => notes.filter((it) => !it.startsWith(CACHES)));
  expectSame(js, simd, 'between the back ends');
});
