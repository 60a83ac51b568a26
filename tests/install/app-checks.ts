import { join } from 'node:path';
import ts from 'typescript';
import { preview } from 'vite';
import { expect } from 'vitest';
import { errorsIn } from '../api/compiler.js';
import { run } from './run.js';
import { type Outcome, visit } from './visit.js';

/** Simulates the scene of every kind in plain Node, through one of the entry points. */
export async function simulateInNode(app: string, entry: string, firstScript = ''): Promise<Outcome> {
  const script = `${firstScript}
    const { simulate } = await import('./src/every-kind.js');
    console.log(JSON.stringify(simulate(await import('${entry}'))));`;
  return JSON.parse(await run(app, 'node', '--input-type=module', '--eval', script));
}

export const buildWithVite = (app: string): Promise<string> =>
  run(app, 'node', 'node_modules/vite/bin/vite.js', 'build');

export const runVitest = (app: string): Promise<string> =>
  run(app, 'node', 'node_modules/vitest/vitest.mjs', 'run', '--globals', 'scene.spec');

/** Serves what Vite built, with these headers, and visits it. */
export async function visitBuild(app: string, headers = {}, firstScript = ''): Promise<Outcome> {
  const server = await preview({
    root: app,
    configFile: false,
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  try {
    return await visit(server.resolvedUrls!.local[0], firstScript);
  } finally {
    await server.close();
  }
}

export const RESOLUTIONS = {
  bundler: { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler },
  node16: { module: ts.ModuleKind.Node16, moduleResolution: ts.ModuleResolutionKind.Node16 },
};

/** Type-checks the app and every declaration file of ours that it reaches, as with `skipLibCheck` off. */
export function expectSoundTypes(app: string, resolution: ts.CompilerOptions): void {
  const roots = ['src/example.tsx', 'src/types.tsx'].map((path) => join(app, path));
  const program = ts.createProgram(roots, {
    ...resolution,
    target: ts.ScriptTarget.ES2022,
    jsx: ts.JsxEmit.ReactJSX,
    strict: true,
    types: [],
  });
  const ours = program.getSourceFiles().filter((it) => it.fileName.includes('/react-three-bodies/dist/'));
  expect(ours.length).toBeGreaterThan(3);
  const files = [...roots.map((path) => program.getSourceFile(path)!), ...ours];
  expect(files.flatMap((file) => errorsIn(program, file))).toEqual([]);
}
