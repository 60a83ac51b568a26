import { join } from 'node:path';
import { publint } from 'publint';
import { beforeAll, expect, test } from 'vitest';
import {
  buildWithVite,
  expectSoundTypes,
  RESOLUTIONS,
  runVitest,
  simulateInNode,
  visitBuild,
} from './app-checks.js';
import { buildWithImportMap } from './import-map.js';
import { installOffline, newApp } from './new-app.js';
import { run } from './run.js';
import { REMOVE_WEBASSEMBLY } from './visit.js';

const app = newApp('quick');
let hash: string;

beforeAll(async () => {
  await installOffline(app);
  await buildWithVite(app);
  ({ hash } = await simulateInNode(app, 'react-three-bodies/engine'));
});

test('publint has nothing to say', async () => {
  const { messages } = await publint({ pkgDir: join(app, 'node_modules/react-three-bodies'), pack: false });
  expect(messages).toEqual([]);
});

test.for(['bundler', 'node16'] as const)('the types resolve for a %s consumer', (name) => {
  expectSoundTypes(app, RESOLUTIONS[name]);
});

test('R14: the main entry simulates in plain Node', async () => {
  expect(await simulateInNode(app, 'react-three-bodies')).toEqual({ hash, backend: 'simd' });
});

test('R14: every entry loads on a server, and a scene renders to a string', async () => {
  expect(await run(app, 'node', 'src/server.js')).toContain('<canvas');
});

test('R14: a scene runs in Vitest with no mocks and no configuration', async () => {
  expect(await runVitest(app)).toMatch(/Tests.*2 passed/);
});

test('R15: Node without WebAssembly gives the same bits', async () => {
  const outcome = await simulateInNode(app, 'react-three-bodies/engine', REMOVE_WEBASSEMBLY);
  expect(outcome).toEqual({ hash, backend: 'js' });
});

test("the README's example runs in Chromium, which gives the same bits as Node", async () => {
  expect(await visitBuild(app)).toEqual({ hash, backend: 'simd' });
});

test.for([
  ["script-src 'self'", 'js'],
  ["default-src 'self' 'wasm-unsafe-eval'", 'simd'],
])('R15: it runs under %s, on the %s back end, with the same bits', async ([policy, backend]) => {
  expect(await visitBuild(app, { 'Content-Security-Policy': policy })).toEqual({ hash, backend });
});

test('R15: it runs on a page with no WebAssembly or Worker, with the same bits', async () => {
  expect(await visitBuild(app, {}, REMOVE_WEBASSEMBLY)).toEqual({ hash, backend: 'js' });
});

test('every entry runs from an import map, with no bundler and no `process`', async () => {
  const page = newApp('import-map');
  await installOffline(page);
  await buildWithImportMap(page);
  expect(await visitBuild(page)).toEqual({ hash, backend: 'simd' });
});
