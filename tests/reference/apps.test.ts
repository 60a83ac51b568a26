import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createElement } from 'react';
import * as jsxRuntime from 'react/jsx-runtime';
import { renderToStaticMarkup } from 'react-dom/server';
import * as three from 'three';
import ts from 'typescript';
import { expect, onTestFinished, test } from 'vitest';
import { appsOf } from '../../.storybook/source/apps.js';

/** The app of the story `A` in `story`, beside these other files. */
async function appOf(story: string, files: Record<string, string> = {}): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'story-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries({ ...files, 'a.stories.tsx': story }))
    writeFileSync(join(folder, name), text);
  return (await appsOf(join(folder, 'a.stories.tsx'))).apps['test--a'];
}

/** Runs an app whose stage only prints its props. */
function render(app: string): { text: string; css: string } {
  const PhysicsStage = ({ children, ...props }: { children: unknown }) => [JSON.stringify(props), children];
  const packages = {
    three,
    'react/jsx-runtime': jsxRuntime,
    'react-three-bodies/storybook': { PhysicsStage },
  };
  const compilerOptions = { module: ts.ModuleKind.CommonJS, jsx: ts.JsxEmit.ReactJSX };
  const { outputText } = ts.transpileModule(app, { compilerOptions, fileName: 'App.tsx' });
  const exports = { default: () => null };
  new Function('exports', 'require', outputText)(exports, (name: keyof typeof packages) => packages[name]);
  const [, css, html] = /^<style>(.*)<\/style>(.*)$/s.exec(
    renderToStaticMarkup(createElement(exports.default)),
  )!;
  return { css, text: html.replace(/<.*?>/g, '').replaceAll('&quot;', '"') };
}

const showing = (value: string) => `
  export default { title: 'Test', parameters: { physics: false } };
  export const A = { render: () => <p>{JSON.stringify(${value})}</p> };`;

test('one name for several things keeps each meaning', async () => {
  const app = await appOf(
    `import { Color } from 'three';
     import { left } from './left.js';
     import { right as other, size as depth } from './right.js';
     const size = 1;
     const styles = 'mine';
     const hidden = (size2: number) => size2 + depth;
     ${showing('[size, left, other, hidden(10), styles, new Color(0xff0000).r]')}`,
    {
      'left.ts': `const { size } = { size: 2 }; const Color = 'red'; const JSON = 0;
        export const left = { size, Color, JSON };`,
      'right.ts': `export const size = 3; export const right = [size, ((size) => size)(4)];`,
    },
  );
  expect(JSON.parse(render(app).text)).toEqual([
    1,
    { size: 2, Color: 'red', JSON: 0 },
    [3, 4],
    13,
    'mine',
    1,
  ]);
});

test('re-exports and effects are followed, and what is not used is left out', async () => {
  const app = await appOf(
    `import { list, unused } from './index.js'; const idle = unused; ${showing('list')}`,
    {
      'index.ts': `export * from './list.js';`,
      'list.ts': `import { Mesh } from 'three';
      /** Kept with its comment. */
      export const list: number[] = [];
      export const unused = new Mesh();
      for (const n of [1, 2]) list.push(n);`,
    },
  );
  expect(render(app).text).toBe('[1,2]');
  expect(app).toContain('Kept with its comment');
  expect(app).not.toMatch(/unused|idle|Mesh/);
});

test("a story's args and stage replace its file's, and the camera is given the args", async () => {
  const app = await appOf(`
    const Scene = (args: object) => <p>{JSON.stringify(args)}</p>;
    const shared = { rows: 1, tint: 'red' };
    const meta = {
      title: 'Test',
      component: Scene,
      args: { ...shared },
      parameters: { physics: { steps: 5, orbit: false, restartOnArgs: true } },
    };
    export default meta;
    export const A = {
      args: { rows: 7 },
      parameters: { physics: { steps: 9, camera: ({ rows }: { rows: number }) => ({ fov: rows }) } },
    };`);
  expect(render(app).text).toBe('{"steps":9,"orbit":false,"camera":{"fov":7}}{"rows":7,"tint":"red"}');
});

test('imported sheets arrive unchanged, with only the shared rules that are used', async () => {
  const sheet = ".tip::after { content: '`${a}\\2192'; }";
  const app = await appOf(`import { tip } from './tip.js'; ${showing('tip')}`, {
    'tip.ts': `import './tip.css'; export const tip = 'tip panel';`,
    'tip.css': sheet,
  });
  const { css } = render(app);
  expect(css).toContain(sheet);
  expect(css).toContain('.panel {');
  expect(css).not.toMatch(/\.gallery|url\(/);
});

test('a story that cannot be an app is refused, with the line and the reason', async () => {
  const story = `export default { title: 'Test', component: () => null };\nexport const A = { decorators: [] };`;
  await expect(appOf(story)).rejects.toThrow(/a\.stories\.tsx:2 cannot be shown as an app: .*decorators/);
});
