import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { ROOT } from '../api/compiler.js';
import {
  buildWithVite,
  expectSoundTypes,
  RESOLUTIONS,
  runVitest,
  simulateInNode,
  visitBuild,
} from './app-checks.js';
import { install, manifest, newApp, NEWEST } from './new-app.js';
import { run } from './run.js';

const app = newApp('oldest');

beforeAll(async () => {
  const oldest = Object.fromEntries(
    Object.entries(manifest.peerDependencies).map(([name, range]) => [name, range.match(/[\d.]+/)![0]]),
  );
  await install(app, inject('tarball'), {
    ...NEWEST,
    ...oldest,
    'react-dom': oldest.react,
    '@types/react': oldest.react,
    '@types/three': oldest.three,
    'fast-check': manifest.devDependencies['fast-check'],
  });
});

test("the README's example builds and runs on the oldest peers that we allow", async () => {
  await buildWithVite(app);
  expect(await visitBuild(app)).toEqual(await simulateInNode(app, 'react-three-bodies'));
  expect(await runVitest(app)).toMatch(/Tests.*2 passed/);
});

test('the types agree with theirs', () => {
  expectSoundTypes(app, RESOLUTIONS.bundler);
});

test('our tests of the components and of fitting pass on them', async () => {
  const folders = ['src', 'stories', 'tests', 'scripts', 'tsconfig.json'];
  for (const name of folders) cpSync(join(ROOT, name), join(app, 'checkout', name), { recursive: true });
  const vitest = 'node_modules/vitest/vitest.mjs';
  expect(await run(app, 'node', vitest, 'run', '--config', 'checkout.config.js')).toMatch(/Tests.*passed/);
});
