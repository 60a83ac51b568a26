import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { errorsIn } from '../api/compiler.js';
import { buildWithVite } from './app-checks.js';
import { allApps, pasteIntoApp, TEMPLATE_OPTIONS } from './story-apps.js';

const apps = await allApps();
const ids = Object.keys(apps);
const app = await pasteIntoApp('story-source', apps);
const pathOf = (id: string) => join(app, `src/${id}.tsx`);
const program = ts.createProgram(ids.map(pathOf), {
  ...TEMPLATE_OPTIONS,
  configFilePath: join(app, 'tsconfig.json'),
});

test.for(ids)("%s type-checks in Vite's template, and says what to install", (id) => {
  expect(errorsIn(program, program.getSourceFile(pathOf(id))!)).toEqual([]);

  const installed = [...apps[id].matchAll(/^\/\/ npm i (.*)/gm)].flatMap((line) => line[1].split(' '));
  const known = ['react', 'react-dom', ...installed.map((it) => it.replace(/^\.\.\/|-[\d.]+\.tgz$/g, ''))];
  const imports = ts.preProcessFile(apps[id]).importedFiles.map(({ fileName }) => fileName);
  const packages = imports.map((it) => /^(?:\.\.\/node_modules\/)?((?:@[^/]+\/)?[^/]+)/.exec(it)![1]);
  if (imports.includes('react-three-bodies/storybook')) packages.push('@react-three/drei');
  expect(known).toEqual(expect.arrayContaining(packages));
});

test("only the inspector, which needs the engine's unpublished types, turns the checker off", () => {
  expect(ids.filter((id) => /@ts-|node_modules/.test(apps[id]) && !id.startsWith('inspector-'))).toEqual([]);
});

test('every story builds', async () => {
  await buildWithVite(app);
  const chunks = readdirSync(join(app, 'dist/assets'));
  expect(ids.length).toBeGreaterThan(30);
  expect(ids.filter((id) => !chunks.some((name) => name.startsWith(id)))).toEqual([]);
});
