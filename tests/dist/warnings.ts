import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { build, type Rolldown } from 'vite';
import { expect, test, vi } from 'vitest';

const WARNINGS = [
  /needs no ccd prop/,
  /props of <World>/,
  /restitution above 1/,
  /drawn skewed/,
  /slow motion/,
];

async function bundle(file: string, mode: string): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'silent',
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    build: {
      write: false,
      lib: {
        entry: fileURLToPath(new URL(`../../dist/${file}`, import.meta.url)),
        formats: ['iife'],
        name: 'library',
      },
      rolldownOptions: { external: /^(react|three|@react-three)/ },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

test.for(['development', 'production'])(
  'only a bundle for development holds the warnings: %s',
  async (mode) => {
    const code = await bundle('index.js', mode);
    expect(WARNINGS.filter((warning) => warning.test(code))).toEqual(mode === 'production' ? [] : WARNINGS);
  },
);

test('a bundle for development warns on a page that has no `process`', async () => {
  const code = await bundle('three/bindings/foreign-props.js', 'development');
  const log = { warn: vi.fn() };
  runInNewContext(`${code}; library.warnOfForeignProps('<Box>', { ccd: true }, log)`, { log });
  expect(log.warn).toHaveBeenCalledWith(expect.stringMatching(WARNINGS[0]));
});
