import { readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { appsOf } from '../../.storybook/source/apps.js';
import { ROOT } from '../api/compiler.js';
import { installOffline, newApp } from './new-app.js';

/** What the Code panel is given for each story, by its id. */
export async function allApps(): Promise<Record<string, string>> {
  const folder = join(ROOT, 'stories');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const all = {};
  for (const name of names.filter((it) => it.endsWith('.stories.tsx')))
    Object.assign(all, (await appsOf(join(folder, name))).apps);
  return all;
}

/** As in Vite's `react-ts` template, but the address says which App is mounted. */
const MAIN = `
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';

const apps = import.meta.glob('./*.tsx', { import: 'default' });
const App = await apps[\`./\${location.search.slice(1)}.tsx\`]();
createRoot(document.getElementById('root')).render(<StrictMode><App /></StrictMode>);
`;

/** The settings of that template. */
export const TEMPLATE_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.ReactJSX,
  types: ['vite/client'],
  strict: true,
  verbatimModuleSyntax: true,
  erasableSyntaxOnly: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noFallthroughCasesInSwitch: true,
};

/** A new app with the packed library, and each text pasted into `src/<id>.tsx`. Returns its folder. */
export async function pasteIntoApp(name: string, texts: Record<string, string>): Promise<string> {
  const app = newApp(name);
  await installOffline(app);
  // The template has these too.
  const types = 'node_modules/@types/react-dom';
  symlinkSync(join(ROOT, types), join(app, types), 'junction');
  for (const file of readdirSync(join(app, 'src'))) rmSync(join(app, 'src', file));
  for (const [id, text] of Object.entries(texts)) writeFileSync(join(app, `src/${id}.tsx`), text);
  writeFileSync(join(app, 'src/main.jsx'), MAIN);
  return app;
}
